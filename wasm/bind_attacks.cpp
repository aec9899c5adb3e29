// The attacks of `pate audit`.
#include "api/inputs.h"
#include "audit/inversion.h"
#include "audit/membership.h"
#include "wasm/requests.h"

namespace pate::js {
namespace {

Context audit_context(const Fields& fields) {
  return {.progress = [tell = fields.context().progress](std::string_view, double fraction) {
    tell("audit", fraction);
  }};
}

val inversion_out(const InversionFinding& finding) {
  return object({{"subject", name_of(finding.subject)},
                 {"recovered", bytes(bytes_of<std::uint8_t>(finding.recovered))},
                 {"correlation", finding.correlation},
                 {"rank", finding.rank},
                 {"pictures", kDecoys + 1}});
}

val invert(const Fields& fields) {
  Picture secret;
  std::ranges::copy(fields.pixels("secret", secret.size()), secret.begin());
  const Request request = request_of(jobs::kInversion, fields, {"secret"});
  const Job job = read_job(request, fields.context());
  const auto tell = [&](const InversionFinding& finding) {
    fields.tell(object({{"type", "inversion"}, {"finding", inversion_out(finding)}}));
  };
  return list(
      audit_inversion(job, read_records(request, job, fields.context()), secret, audit_context(fields), tell),
      inversion_out);
}

val roc_out(const Roc& roc) {
  return object({{"falsePositives", list(roc, [](RocPoint point) { return point.false_positives; })},
                 {"truePositives", list(roc, [](RocPoint point) { return point.true_positives; })},
                 {"auc", area_under(roc)},
                 {"caught", true_positives_at(roc, kFewFalsePositives)}});
}

val infer_members(const Fields& fields) {
  const Request request = request_of(jobs::kMembership, fields);
  const Job job = read_job(request, fields.context());
  const Membership attack = audit_membership(job, read_records(request, job, fields.context()),
                                             request.whole("members"), audit_context(fields));
  const auto finding_out = [](const MembershipFinding& finding) {
    return object({{"subject", name_of(finding.subject)},
                   {"roc", roc_out(finding.roc)},
                   {"aucMargin", finding.auc_margin},
                   {"accuracy", finding.accuracy}});
  };
  return object({{"members", attack.members},
                 {"others", attack.others},
                 {"fewFalsePositives", kFewFalsePositives},
                 {"bound", roc_out(attack.bound)},
                 {"findings", list(attack.findings, finding_out)}});
}

}  // namespace

EMSCRIPTEN_BINDINGS(attacks) {
  bind_job<invert>("auditInversion");
  bind_job<infer_members>("auditMembership");
}

}  // namespace pate::js
