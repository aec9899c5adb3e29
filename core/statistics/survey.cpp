#include "statistics/survey.h"

#include "formats/csv.h"

namespace pate {

std::vector<int> read_answers(Reader& reader, const std::string& column, const Classes& classes) {
  return naming(reader.name(), [&] {
    CsvReader csv(reader, {&column, 1});
    const int place = csv.column(column);
    std::vector<int> answers;
    while (csv.next()) {
      answers.push_back(csv.read_cell(place, [&](std::string_view cell) {
        const auto answer = classes.find(cell);
        if (!answer) throw InputError(classes.outside(cell));
        return *answer;
      }));
    }
    if (answers.empty()) refuse("no_answers", "it has no answers");
    return answers;
  });
}

std::string randomize_answers(std::span<const int> answers, const std::string& column, const Classes& classes,
                              const RandomizedResponse& protocol, Curator& curator) {
  // The typed spelling of each class, since a respondent's own would give a kept answer away.
  std::string text = csv_cell(column) + "\n";
  for (const int answer : curator.randomize(answers, protocol))
    text.append(csv_cell(classes.name(answer))).append("\n");
  return text;
}

std::vector<Interval> estimate_shares(std::span<const int> randomized, const Classes& classes,
                                      const RandomizedResponse& protocol) {
  std::vector<std::int64_t> counts(classes.count());
  for (const int answer : randomized) ++counts[answer];
  return protocol.estimate(counts);
}

}  // namespace pate
