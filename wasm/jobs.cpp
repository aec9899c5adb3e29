#include "wasm/jobs.h"

#include "base/errors.h"
#include "pipeline/release_files.h"

namespace pate::js {
namespace {

// 0 if the field is absent, 1 for the first name and 2 for the second.
int choice_in(const Request& request, const char* name, std::string_view first, std::string_view second) {
  if (!request.has(name)) return 0;
  if (request.text(name) != first && request.text(name) != second)
    refuse(name, " must be ", first, " or ", second);
  return request.text(name) == first ? 1 : 2;
}

Reading reading_in(const Request& request) {
  constexpr std::array kMarks{DecimalMark::kUnknown, DecimalMark::kPoint, DecimalMark::kComma};
  constexpr std::array kOrders{DateOrder::kUnknown, DateOrder::kDayFirst, DateOrder::kMonthFirst};
  return {.label = request.text("label", Reading().label),
          .ignore = request.has("ignore") ? parse_list(request.text("ignore")) : std::vector<std::string>(),
          .group_by = request.text("groupBy", ""),
          .drop_other_labels = request.flag("dropOtherLabels", false),
          .spelling = {kMarks.at(choice_in(request, "decimal", "point", "comma")),
                       kOrders.at(choice_in(request, "dateOrder", "dmy", "mdy"))}};
}

PublicRecords public_in(const Request& request) {
  const bool by_schema = request.has("schema");
  if (by_schema == request.has("public")) refuse("give either public rows or a schema");
  Reader reader = request.file(by_schema ? "schema" : "public");
  return by_schema ? read_public_schema(reader, reading_in(request))
                   : read_public(reader, reading_in(request), request.context());
}

}  // namespace

Mechanism mechanism_in(const Request& request) {
  const Request given = request.part("mechanism");
  return {mechanism_named(given.text("kind")), given.number("scale", 0), given.number("threshold", 0),
          given.number("thresholdSigma", 0)};
}

Options options_in(const Request& request) {
  const Options options{
      .epsilon = request.number("epsilon"),
      .delta = request.number("delta", Options().delta),
      .method = method_named(request.text("method", "auto")),
      .classic = request.flag("classic", false),
      .mechanism = request.has("mechanism") ? std::optional(mechanism_in(request)) : std::nullopt,
      .teachers = request.whole("teachers", 0),
      .queries = request.whole("queries", 0),
      .baseline = request.flag("baseline", false)};
  validate(options);
  return options;
}

Job job_in(const Request& request) {
  Job job{{}, Classes::parse(request.text("classes")), public_in(request)};
  if (auto test = request.optional_file("test")) {
    auto labels = request.optional_file("testLabels");
    job.test = read_test(*test, labels ? &*labels : nullptr, job.pool, job.classes, reading_in(request));
  }
  return job;
}

PrivateRecords records_in(const Request& request, const Job& job) {
  Reader reader = request.file("private");
  auto labels = request.optional_file("privateLabels");
  PrivateRecords records =
      read_private(reader, labels ? &*labels : nullptr, job.pool, job.classes, reading_in(request));
  check_overlap(records, job.pool, request.context());
  return records;
}

void announce(const Request& request, const Reservation& reservation, const PrivateRecords& records) {
  const Budget& budget = reservation.budget;
  const val cost =
      object({{"epsilon", budget.epsilon()}, {"delta", budget.delta()}, {"unit", records.unit()}});
  request.tell(object({{"type", "charge"}, {"cost", cost}}));
}

val guarantee_out(const Guarantee& guarantee) {
  return object(
      {{"epsilon", guarantee.epsilon},
       {"delta", guarantee.delta},
       {"unit", guarantee.unit},
       {"private", guarantee.is_private()},
       {"bestGuessRate", guarantee.is_private() ? best_guess_rate(guarantee.epsilon, guarantee.delta) : 1},
       {"explanation", explain(guarantee)}});
}

val plan_out(const Plan& plan) {
  return object({{"method", name_of(plan.method)},
                 {"teachers", plan.teachers},
                 {"queries", plan.queries},
                 {"mechanism", object({{"kind", name_of(plan.mechanism.kind)},
                                       {"scale", plan.mechanism.scale},
                                       {"threshold", plan.mechanism.threshold},
                                       {"thresholdSigma", plan.mechanism.threshold_sigma}})},
                 {"description", describe(plan)}});
}

val outcome_out(const Outcome& outcome) {
  val files = val::object();
  for (const auto& [name, content] : files_of(outcome.release)) files.set(name, bytes(content));
  const auto score_out = [](const std::optional<Score>& score) {
    return score ? object({{"accuracy", score->accuracy}, {"majorityRate", score->majority_rate}})
                 : val::null();
  };
  return object({{"files", files},
                 {"guarantee", guarantee_out(outcome.release.guarantee)},
                 {"plan", plan_out(outcome.findings.plan)},
                 {"score", score_out(outcome.findings.score)},
                 {"baseline", score_out(outcome.findings.baseline)}});
}

}  // namespace pate::js
