#include "statistics/survey.h"

#include <algorithm>

#include "data/private_csv.h"

namespace pate {
namespace {

constexpr std::string_view kEpsilonColumn = "randomized_at_epsilon";

void note_epsilon(Answers& answers, std::string_view cell, char separator) {
  const double epsilon = to_number(cell, DecimalMark::kUnknown, separator);
  require_epsilon(epsilon);
  if (epsilon != answers.randomized_at.value_or(epsilon))
    refuse("survey_mixed", "the rows above it were randomized at ε = {}. Estimate from each ε apart",
           *answers.randomized_at);
  answers.randomized_at = epsilon;
}

}  // namespace

Answers read_answers(Reader& reader, const std::string& column, const Classes& classes,
                     const Reading& reading) {
  return naming(reader.name(), [&] {
    PrivateCsv file(reader, {&column, 1}, reading);
    CsvReader& csv = file.csv;
    const int place = csv.column(column);
    const int epsilon_place =
        std::ranges::count(csv.folded_names(), kEpsilonColumn) > 0 ? csv.column(kEpsilonColumn) : -1;
    Answers answers;
    while (csv.next()) {
      answers.labels.push_back(csv.read_cell(place, [&](std::string_view cell) {
        const auto answer = classes.find(cell);
        if (!answer) throw InputError(classes.outside(cell));
        return *answer;
      }));
      if (epsilon_place >= 0)
        csv.read_cell(epsilon_place,
                      [&](std::string_view cell) { note_epsilon(answers, cell, csv.separator()); });
    }
    answers.sketch = file.finish();
    return answers;
  });
}

std::string randomize_answers(std::span<const int> answers, const std::string& column, const Classes& classes,
                              Curator& curator) {
  const double epsilon = curator.budget().epsilon();
  // The typed spelling of each class, since a respondent's own would give a kept answer away.
  std::vector<std::string> lines;
  for (const std::string& name : classes.names())
    lines.push_back(concat(csv_cell(name), ',', brief(epsilon, 12), '\n'));
  std::string text = concat(csv_cell(column), ',', kEpsilonColumn, '\n');
  for (const int answer : curator.randomize(answers, RandomizedResponse(classes.count(), epsilon)))
    text += lines[answer];
  return text;
}

std::vector<Interval> estimate_shares(std::span<const int> randomized, const Classes& classes, double epsilon,
                                      bool is_assumed) {
  std::vector<std::int64_t> counts(classes.count());
  for (const int answer : randomized) ++counts[answer];
  const RandomizedResponse protocol(classes.count(), epsilon);

  // Even a class that nobody holds is drawn this often. A default is given up sooner than a stated ε.
  const double least = (1 - protocol.keep_probability()) / classes.count();
  const double false_alarm = is_assumed ? 0.05 : 1e-6 / classes.count();
  for (int label = 0; label < classes.count(); ++label) {
    const Interval seen = binomial_interval(counts[label], std::ssize(randomized), false_alarm);
    if (seen.high >= least) continue;
    refuse("survey_impossible",
           "{} of the answers are {:q}, but randomizing at ε = {} gives every class at least {}. Give the "
           "{@epsilon} and the {@classes} that they were randomized with",
           percent(seen.estimate), classes.name(label), epsilon, percent(least));
  }
  return protocol.estimate(counts);
}

}  // namespace pate
