#include "statistics/query.h"

#include "data/people.h"
#include "data/private_csv.h"
#include "statistics/condition.h"

namespace pate {
namespace {

constexpr int kFewestSummed = 10;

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

// The rows that all the conditions hold for.
class Filter {
 public:
  explicit Filter(const Question& question) {
    for (const std::string& text : question.where) parts_.push_back({{text, question.reading.spelling}});
  }

  [[nodiscard]] std::vector<std::string> columns() const {
    std::vector<std::string> names;
    for (const Part& part : parts_) names.push_back(part.condition.column());
    return names;
  }

  void find_columns(const CsvReader& csv) {
    for (Part& part : parts_) part.column = csv.column(part.condition.column());
    for (const Part& part : parts_) {
      const Part& first = *std::ranges::find(parts_, part.column, &Part::column);
      if (!first.condition.holds(part.condition.written(), csv.separator()))
        refuse("where_contradicts",
               "no row can have both {:q} and {:q}, and each {@where} must hold. Ask once for each",
               first.condition.text(), part.condition.text());
    }
  }

  bool passes(const CsvReader& csv) {
    bool all_hold = true;
    for (Part& part : parts_) {
      if (!all_hold && part.has_held) continue;
      const bool holds = csv.read_cell(
          part.column, [&](std::string_view cell) { return part.condition.holds(cell, csv.separator()); });
      part.has_held = part.has_held || holds;
      if (holds && part.spellings.size() < 2 &&
          std::ranges::count(part.spellings, csv.cells()[part.column]) == 0 &&
          plain_number(csv.cells()[part.column]))
        part.spellings.emplace_back(csv.cells()[part.column]);
      all_hold = all_hold && holds;
    }
    return all_hold;
  }

  void warn_of_unmatched(const Context& context) const {
    for (const Part& part : parts_) {
      if (part.spellings.size() > 1)
        context.warn(say("where_spellings",
                         "{:q} matches {:q}, which are one number. If they are different codes, make them "
                         "differ as numbers.",
                         part.condition.text(), part.spellings));
      if (part.has_held) continue;
      context.warn(say("where_matches_nothing",
                       "No row has {:q}, so the answer is noise alone. Is the value written as in the file? "
                       "This warning is not part of the private result.",
                       part.condition.text()));
    }
  }

 private:
  struct Part {
    Condition condition;
    int column = 0;
    bool has_held = false;
    std::vector<std::string> spellings{};  // the first two, of a number
  };

  std::vector<Part> parts_;
};

}  // namespace

std::string_view name_of(Question::Kind kind) {
  constexpr std::array<std::string_view, 4> kNames{"count", "histogram", "mean", "top"};
  return kNames.at(static_cast<std::size_t>(kind));
}

Statistic::Statistic(Question question, Reader& reader, const Context& context)
    : question_(std::move(question)), exact_(empty_sum(question_)) {
  naming(reader.name(), [&] { read(reader, context); });
  if (question_.kind != Question::Kind::kCount) tell_of_cells(context);
}

void Statistic::read(Reader& reader, const Context& context) {
  const Reading& reading = question_.reading;
  Filter filter(question_);
  std::vector<std::string> wanted = filter.columns();
  for (const std::string& name : {question_.column, reading.group_by}) {
    if (!name.empty()) wanted.push_back(name);
  }
  PrivateCsv file(reader, wanted, reading);
  CsvReader& csv = file.csv;
  filter.find_columns(csv);
  bool passes = true;
  if (!question_.where.empty()) file.filter = [&] { return passes = filter.passes(csv); };
  const int column = question_.column.empty() ? 0 : csv.column(question_.column);
  const int person_column = reading.group_by.empty() ? -1 : csv.column(reading.group_by);

  People people;
  while (csv.next()) {
    if (!passes) continue;
    std::optional<UnitId> person;
    if (person_column >= 0)
      person = csv.read_cell(person_column, [&](std::string_view cell) { return people.number_of(cell); });
    csv.read_cell(column, [&](std::string_view cell) {
      add(cell, person, person ? fingerprint(csv.cells()[person_column]) : 0, csv);
    });
  }
  sketch_ = file.finish();
  if (seen_.line_of_sum > 0 && !reading.allowed.totals) refuse_totals_row(seen_.line_of_sum);
  if (person_column >= 0) people.refuse_groups(reading);
  filter.warn_of_unmatched(context);
}

void Statistic::add(std::string_view cell, std::optional<UnitId> person, std::uint64_t lot,
                    const CsvReader& csv) {
  ++seen_.rows;
  if (auto* mean = std::get_if<BoundedMean>(&exact_)) {
    const double value = to_number(cell, question_.reading.spelling.decimal, csv.separator());
    seen_.missing += std::isnan(value) ? 1 : 0;
    seen_.outside += value < question_.low || value > question_.high ? 1 : 0;
    if (!std::isnan(value)) {
      const bool is_sum =
          seen_.rows - seen_.missing > kFewestSummed && std::abs(value / seen_.sum - 1) < 1e-4 && value > 1;
      seen_.line_of_sum = is_sum ? csv.line() : 0;
      seen_.sum += value;
    }
    mean->add(value, person);
  } else if (const auto label =
                 question_.kind == Question::Kind::kCount ? 0 : question_.classes->find(cell)) {
    std::get<Tally>(exact_).add(*label, person, lot);
  } else if (is_missing(cell)) {
    ++seen_.missing;
  } else if (seen_.outside++ == 0) {
    seen_.first_line_outside = csv.line();
  }
}

void Statistic::tell_of_cells(const Context& context) const {
  const Message missing = say("cells_missing",
                              "{:,} of the {:#cell} of {:q} were missing, and are not counted. That figure "
                              "is not part of the private result.",
                              seen_.missing, seen_.rows, question_.column);
  (seen_.missing * 2 > seen_.rows ? context.warn : context.note)(missing);
  if (seen_.outside == 0) return;
  if (question_.kind == Question::Kind::kMean) {
    const Message clamped = say("values_clamped",
                                "{:#value} lay outside {@bounds}, and each counts as the nearer bound. That "
                                "figure is not part of the private result.",
                                seen_.outside);
    (seen_.outside * 20 > seen_.rows ? context.warn : context.note)(clamped);
    return;
  }
  context.warn(say("values_not_counted",
                   "Values outside {@classes} are not counted: there are {:,}, and the first is on line {}. "
                   "This warning is not part of the private result.",
                   seen_.outside, seen_.first_line_outside));
}

Budget Statistic::budget() const {
  return Budget::pure(question_.epsilon,
                      std::visit([&](const auto& sum) { return sum.charge(question_.epsilon); }, exact_));
}

std::string_view Statistic::unit() const {
  return question_.reading.group_by.empty() ? unit::kRecord : unit::kPerson;
}

Reply Statistic::answer(Curator& curator) const {
  if (const auto* mean = std::get_if<BoundedMean>(&exact_))
    return {{mean->mean(curator, question_.epsilon)}, {}};
  const Tally& tally = std::get<Tally>(exact_);
  if (question_.kind == Question::Kind::kTop) return {{}, tally.top(curator, question_.epsilon)};
  return {tally.histogram(curator, question_.epsilon), {}};
}

}  // namespace pate
