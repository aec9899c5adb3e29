#include "audit/membership.h"
#include "native/commands/audit.h"
#include "native/commands/commands.h"
#include "native/commands/summary.h"
#include "native/console.h"

namespace pate {
namespace {

Json roc_json(const Roc& roc) {
  Json points = Json::array();
  for (const RocPoint& point : roc) points.push_back({point.false_positives, point.true_positives});
  return points;
}

}  // namespace

void commands::audit_membership(const Request& request) {
  Console console(request.whole("threads"));
  const auto [job, records] = read_attacked(request, console.context());
  const Membership attack = pate::audit_membership(job, records, request.whole("members"), console.context());
  console.finish();

  const double most_auc = area_under(attack.bound);
  const double most_found = true_positives_at(attack.bound, kFewFalsePositives);
  Json result{{"epsilon", job.settings.epsilon}, {"delta", job.settings.delta}};
  result.update({{"members", attack.members}, {"non_members", attack.others}});
  result["bound"] = {
      {"auc", most_auc}, {"tpr_at_1_percent_fpr", most_found}, {"roc", roc_json(attack.bound)}};
  std::string text = "\n" + audit_row("Model", {"Accuracy", "AUC (95%)", "Found at 1%"});
  for (const MembershipFinding& finding : attack.findings) {
    result[std::string(name_of(finding.subject))] = {{"auc", finding.auc},
                                                     {"auc_margin", finding.auc_margin},
                                                     {"tpr_at_1_percent_fpr", finding.true_positives},
                                                     {"test_accuracy", finding.accuracy.value()},
                                                     {"roc", roc_json(finding.roc)}};
    text += audit_row(title_of(finding.subject),
                      {percent(finding.accuracy.value()),
                       concat(decimals(finding.auc, 3), " ±", decimals(finding.auc_margin, 3)),
                       percent(finding.true_positives)});
  }
  text += audit_row("Guessing", {"", decimals(0.5, 3), percent(kFewFalsePositives)});
  text += audit_row("Bound, if private", {"", decimals(most_auc, 3), percent(most_found)}) + '\n';
  text += summary_line("Attack", concat("Tell ", counted(attack.members, "training image"), " from ",
                                        with_commas(attack.others),
                                        " others. \"Found at 1%\" is the share of the training images "
                                        "named when 1% of the others are wrongly named."));
  text += summary_line("Private", "The gradient method and the student, at " + budget_of(job) + ".");
  print_result(request.flag("json"), result, text);
}

}  // namespace pate
