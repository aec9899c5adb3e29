#include "statistics/query.h"

#include "data/people.h"
#include "formats/csv.h"

namespace pate {
namespace {

struct Condition {
  std::string column;
  std::string value;
  int place = 0;
};

Condition parse_condition(const std::string& text) {
  const std::size_t equals = text.find('=');
  if (equals == 0 || equals == std::string::npos)
    refuse("where_shape", "{@where} must be COLUMN=VALUE, not {:q}", text);
  return {text.substr(0, equals), canonical(text.substr(equals + 1))};
}

std::variant<Tally, BoundedMean> empty_sum(const Question& question) {
  require_epsilon(question.epsilon);
  if (question.kind == Question::Kind::kCount) return Tally(1);
  if (question.column.empty()) refuse("query_needs_column", "this query needs {@column}");
  if (question.kind == Question::Kind::kMean) return BoundedMean(question.low, question.high);
  if (!question.classes)
    refuse("query_needs_classes",
           "this query needs {@classes}, since classes read from private data would give it away");
  return Tally(question.classes->count());
}

}  // namespace

std::string_view name_of(Question::Kind kind) {
  constexpr std::array<std::string_view, 4> kNames{"count", "histogram", "mean", "top"};
  return kNames.at(static_cast<std::size_t>(kind));
}

Statistic::Statistic(Question question, Reader& reader, const Context& context)
    : question_(std::move(question)), exact_(empty_sum(question_)) {
  naming(reader.name(), [&] { read(reader, context); });
}

void Statistic::read(Reader& reader, const Context& context) {
  std::vector<Condition> conditions;
  std::vector<std::string> wanted;
  for (const std::string& text : question_.where)
    wanted.push_back(conditions.emplace_back(parse_condition(text)).column);
  for (const std::string& name : {question_.column, question_.group_by}) {
    if (!name.empty()) wanted.push_back(name);
  }
  CsvReader csv = CsvReader::of_private(reader, wanted);
  for (Condition& condition : conditions) condition.place = csv.column(condition.column);
  const int column = question_.column.empty() ? 0 : csv.column(question_.column);
  const int person_column = question_.group_by.empty() ? -1 : csv.column(question_.group_by);

  People people;
  std::int64_t first_stray_line = 0;
  const auto holds = [&](const Condition& condition) {
    return canonical(csv.cells()[condition.place]) == condition.value;
  };
  const auto number = [&](std::string_view cell) {
    return to_number(cell, question_.decimal, csv.separator());
  };
  while (csv.next()) {
    if (!std::all_of(conditions.begin(), conditions.end(), holds)) continue;
    std::optional<UnitId> person;
    if (person_column >= 0)
      person = csv.read_cell(person_column, [&](std::string_view cell) { return people.number_of(cell); });
    if (auto* mean = std::get_if<BoundedMean>(&exact_)) {
      mean->add(csv.read_cell(column, number), person);
    } else if (const auto label = question_.kind == Question::Kind::kCount
                                      ? 0
                                      : question_.classes->find(csv.cells()[column])) {
      std::get<Tally>(exact_).add(*label, person);
    } else if (first_stray_line == 0 && !is_missing(csv.cells()[column])) {
      first_stray_line = csv.line();
    }
  }
  if (first_stray_line > 0) {
    context.warn(say("values_not_counted",
                     "Values outside {@classes} are not counted; the first is on line {}. This warning is "
                     "not part of the private result.",
                     first_stray_line));
  }
}

Budget Statistic::budget() const {
  return Budget::pure(question_.epsilon,
                      std::visit([&](const auto& sum) { return sum.charge(question_.epsilon); }, exact_));
}

std::string_view Statistic::unit() const {
  return question_.group_by.empty() ? unit::kRecord : unit::kPerson;
}

Reply Statistic::answer(Curator& curator) const {
  if (const auto* mean = std::get_if<BoundedMean>(&exact_))
    return {{mean->mean(curator, question_.epsilon)}, {}};
  const Tally& tally = std::get<Tally>(exact_);
  if (question_.kind == Question::Kind::kTop) return {{}, tally.top(curator, question_.epsilon)};
  return {tally.histogram(curator, question_.epsilon), {}};
}

}  // namespace pate
