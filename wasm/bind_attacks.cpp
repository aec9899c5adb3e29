// The attacks of `pate audit`.
#include "audit/inversion.h"
#include "audit/membership.h"
#include "wasm/jobs.h"

namespace pate::js {
namespace {

Job attacked_job(const Request& request) {
  const Options options = options_in(request);
  Job job = job_in(request);
  job.options = options;
  return job;
}

Context audit_context(const Request& request) {
  return {.progress = [tell = request.context().progress](std::string_view, double fraction) {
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

val invert(const Request& request) {
  Picture secret;
  std::ranges::copy(request.pixels("secret", secret.size()), secret.begin());
  const Job job = attacked_job(request);
  const auto tell = [&](const InversionFinding& finding) {
    request.tell(object({{"type", "inversion"}, {"finding", inversion_out(finding)}}));
  };
  return list(audit_inversion(job, records_in(request, job), secret, audit_context(request), tell),
              inversion_out);
}

val roc_out(const Roc& roc) {
  return object({{"falsePositives", list(roc, [](RocPoint point) { return point.false_positives; })},
                 {"truePositives", list(roc, [](RocPoint point) { return point.true_positives; })},
                 {"auc", area_under(roc)},
                 {"caught", true_positives_at(roc, kFewFalsePositives)}});
}

val infer_members(const Request& request) {
  const int members = request.whole("members", Membership::kUsualMembers);
  const Job job = attacked_job(request);
  const Membership attack = audit_membership(job, records_in(request, job), members, audit_context(request));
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
  bind<invert>("auditInversion");
  bind<infer_members>("auditMembership");
}

}  // namespace pate::js
