#include "data/votes_file.h"

#include <cmath>
#include <numeric>

#include "base/limits.h"
#include "formats/array.h"
#include "formats/cells.h"
#include "formats/csv.h"
#include "formats/json.h"
#include "formats/safetensors.h"
#include "privacy/guarantee.h"

namespace pate {
namespace {

void require_whole(double value) {
  if (std::isnan(value)) refuse("vote_missing", "a vote is missing or NaN");
  if (value != std::floor(value))
    refuse("vote_not_whole",
           "{} is not a whole number. Give vote counts or class labels, not probabilities or scores", value);
}

std::int32_t to_count(double value) {
  require_whole(value);
  if (value < 0) refuse("negative_count", "the count {} is negative", value);
  require_range({"vote_count", "a vote count"}, value, 0, limits::kRecords);
  return static_cast<std::int32_t>(value);
}

int to_choice(double value, const Classes& classes) {
  if (const auto label = classes.find_number(value)) return *label;
  require_whole(value);
  throw InputError(classes.outside(brief(value, 15)));
}

void require_class_columns(std::int64_t columns, const Classes& classes) {
  if (columns == classes.count()) return;
  refuse("class_columns", "it has {} columns, but {@layout=counts} needs one for each of the {} classes",
         columns, classes.count());
}

VotesFile from_counts(std::vector<std::int32_t> counts, const Classes& classes) {
  VotesFile file{{}, Votes(std::move(counts), classes.count()), {}, {}};
  require_range({"teacher_count", "the number of teachers"}, static_cast<double>(file.votes.most_cast()), 1,
                limits::kRecords);
  return file;
}

void require_queries(std::int64_t queries, const Classes& classes) {
  if (queries > limits::kQueries)
    refuse("too_many_queries", "it has more queries than the limit of {:,}", limits::kQueries);
  if (queries * classes.count() > limits::kVoteCells)
    refuse("too_many_vote_cells", "queries × classes is over the limit of {:,}", limits::kVoteCells);
}

VotesFile from_array(Reader& reader, const Classes& classes, Layout layout) {
  const Array array = read_array(reader, [&](const Array& header) {
    if (header.shape.size() == 3) {
      refuse("votes_are_probabilities",
             "votes must be a table with rows and columns, not {}. For probabilities, take each teacher's "
             "argmax first",
             header.shape_text());
    }
    if (header.shape.size() != 2 || header.shape[0] == 0 || header.shape[1] == 0)
      refuse("votes_not_table", "votes must be a table with rows and columns, not {}", header.shape_text());
    if (layout == Layout::kCounts) require_class_columns(header.shape[1], classes);
    require_queries(header.shape[layout == Layout::kCounts ? 0 : 1], classes);
  });
  const auto width = static_cast<std::size_t>(array.shape[1]);
  std::size_t at = 0;
  try {
    if (layout == Layout::kCounts) {
      std::vector<std::int32_t> counts;
      for (; at < array.size(); ++at) counts.push_back(to_count(array[at]));
      return from_counts(std::move(counts), classes);
    }
    Votes votes(static_cast<int>(width), classes.count());
    std::vector<int> choices(width);
    while (at < array.size()) {
      for (int& choice : choices) {
        choice = to_choice(array[at], classes);
        ++at;
      }
      votes.cast(choices);
    }
    return {{}, std::move(votes), array.shape[0], {}};
  } catch (const InputError& error) {
    refuse_within(say("row", "row {}", std::min(at, array.size() - 1) / width), error);
  }
}

// The columns that hold votes, in class order if the header names the classes. A nameless first column is a
// data frame's index.
std::vector<int> vote_columns(const CsvReader& csv, const Classes& classes, Layout layout) {
  const auto& names = csv.names();
  std::vector<int> of_class(classes.count(), -1);
  std::vector<int> named;
  for (int column = 0; column < std::ssize(names); ++column) {
    // NumPy's savetxt writes its header as a comment.
    const auto label = classes.find(names[column]);
    if (const auto found =
            label || !names[column].starts_with('#') ? label : classes.find(names[column].substr(1)))
      of_class[*found] = column;
    if (!names[column].empty()) named.push_back(column);
  }
  const auto unmatched = std::ranges::count(of_class, -1);
  if (layout == Layout::kCounts && unmatched == 0) return of_class;
  if (layout == Layout::kCounts && unmatched < classes.count()) {
    refuse("class_not_in_header",
           "its header names some of {@classes}, but not {:q}. Name all of them there, or none",
           classes.name(static_cast<int>(std::ranges::find(of_class, -1) - of_class.begin())));
  }
  if (!named.empty()) return named;
  named.resize(names.size());
  std::iota(named.begin(), named.end(), 0);
  return named;
}

// Whether the first line holds votes. A line of 0, 1, 2, ... is how pandas heads its columns. In a line of
// predictions one class is enough, so that a misspelt label is reported and not taken for a header.
bool holds_votes(std::span<const std::string> cells, const Classes& classes, Layout layout) {
  const bool has_index = cells[0].empty();  // as a data frame writes it
  cells = cells.subspan(has_index ? 1 : 0);
  if (cells.empty()) return false;
  if (const auto words = split(cells[0], ' '); cells.size() == 1 && words.size() > 1 && read_number(words[0]))
    refuse("spaces_between", "its numbers are separated by spaces. Save it as npy, or with commas");
  bool counts_up = cells.size() > 2 || layout == Layout::kCounts;
  bool all_numbers = true;
  bool has_label = false;
  for (std::size_t at = 0; at < cells.size(); ++at) {
    counts_up = counts_up && cells[at] == std::to_string(at);
    all_numbers = all_numbers && (cells[at].empty() || read_number(cells[at]));
    has_label = has_label || (layout == Layout::kPredictions && classes.find(cells[at]));
  }
  if (has_index && (counts_up || layout == Layout::kCounts)) return false;
  if (!counts_up) return all_numbers || has_label;
  if (layout == Layout::kPredictions && std::ssize(cells) > classes.count()) return false;
  refuse("header_or_votes",
         "its first line, {:q}, could be a header or votes. Save it as npy, or with a header of words such "
         "as class0,class1",
         join(cells, ","));
}

VotesFile from_csv(Reader& reader, const Classes& classes, Layout layout) {
  CsvReader csv(reader,
                [&](std::span<const std::string> cells) { return holds_votes(cells, classes, layout); });
  const std::vector<int> columns = vote_columns(csv, classes, layout);
  const auto number = [&](std::string_view cell) {
    return to_number(cell, DecimalMark::kUnknown, csv.separator());
  };

  if (layout == Layout::kCounts) {
    require_class_columns(std::ssize(columns), classes);
    std::vector<std::int32_t> counts;
    while (csv.next()) {
      if (csv.empty_rows_before() > 0)
        refuse("votes_row_empty",
               "an empty row stands above line {}. Give that query counts of 0, or remove it", csv.line());
      require_queries(std::ssize(counts) / classes.count() + 1, classes);
      for (const int column : columns) {
        counts.push_back(
            csv.read_cell(column, [&](std::string_view cell) { return to_count(number(cell)); }));
      }
    }
    return from_counts(std::move(counts), classes);
  }
  const auto choice = [&](std::string_view cell) {
    if (const auto label = classes.find(cell)) return *label;
    if (!read_number(cell)) throw InputError(classes.outside(cell));
    return to_choice(number(cell), classes);
  };
  VotesFile file{{}, Votes(static_cast<int>(columns.size()), classes.count()), 0, {}};
  std::vector<int> choices(columns.size());
  for (; csv.next(); ++*file.teachers) {
    for (std::size_t query = 0; query < columns.size(); ++query)
      choices[query] = csv.read_cell(columns[query], choice);
    file.votes.cast(choices);
  }
  return file;
}

VotesFile from_safetensors(Reader& reader, const Classes& classes) {
  const TensorFile file = read_safetensors(reader, "votes", kVotesFormat);
  const auto& counts = file.tensor("counts", "I32", 2);
  const auto names = read_json(file.text("classes"), {"a_list", "a list"},
                               [](const Json& json) { return json.get<std::vector<std::string>>(); });
  bool same_classes = std::ssize(names) == classes.count() && counts.shape[1] == classes.count();
  for (int label = 0; same_classes && label < classes.count(); ++label)
    same_classes = classes.find(names[label]) == label;
  if (!same_classes)
    refuse("other_classes", "its classes are {:q}, and {@classes} must list the same, in that order",
           join(names, ","));
  require_queries(counts.shape[0], classes);

  const auto number = [&](const char* key, int low, int high) {
    return read_json(file.text(key), {"a_number", "a number"},
                     [&](const Json& json) { return json_number<int>(json, key, low, high); });
  };
  const int shards = number("shards", 1, limits::kTeachers);
  const std::string& unit = file.text("unit");
  if (unit != unit::kRecord && unit != unit::kPerson)
    refuse("unknown_unit", "its unit {:q} is unknown", unit);
  Provenance provenance{unit,
                        file.text("pool"),
                        file.text("source"),
                        {number("shard", 1, shards) - 1, shards},
                        file.text("group_by"),
                        file.text("path"),
                        file.format};
  if (file.format > 1) {
    std::string_view sketch = file.tensor("sketch", "I32", 1).bytes;
    provenance.sketch = unpack_sketch(sketch);
    provenance.as_read = unpack_sketch(sketch);
  }
  if (file.tensors.contains("people")) {
    const TensorFile::Tensor& people = file.tensor("people", "I32", 2);
    if (people.shape[1] != 2) refuse("people_shape", "its list of people is damaged");
    provenance.people = distinct(people.values<std::uint64_t>());
  }
  return {{},
          Votes(counts.values<std::int32_t>(), classes.count()),
          number("teachers", 1, limits::kTeachers),
          std::move(provenance)};
}

}  // namespace

std::string write_votes(const Votes& votes, int teachers, const Classes& classes,
                        const Provenance& provenance) {
  const std::string sketch = pack(provenance.sketch) + pack(provenance.as_read);
  TensorFile file{
      kVotesFormat,
      {{"classes", to_text(classes.names())},
       {"teachers", std::to_string(teachers)},
       {"unit", provenance.unit},
       {"pool", provenance.pool},
       {"source", provenance.source},
       {"group_by", provenance.group_by},
       {"path", provenance.path},
       {"shard", std::to_string(provenance.shard.index + 1)},
       {"shards", std::to_string(provenance.shard.count)}},
      {{"counts", {"I32", {votes.queries(), votes.classes()}, std::string(bytes_of(votes.raw()))}},
       {"sketch", {"I32", {std::ssize(sketch) / 4}, sketch}}}};
  if (!provenance.people.empty())
    file.tensors["people"] = {
        "I32", {std::ssize(provenance.people), 2}, std::string(bytes_of<std::uint64_t>(provenance.people))};
  return write_safetensors(file, "votes");
}

VotesFile read_votes(Reader& reader, const Classes& classes, std::optional<Layout> layout) {
  VotesFile file = naming(reader.name(), [&] {
    if (is_safetensors(reader) && !is_array(reader)) return from_safetensors(reader, classes);
    if (!layout)
      refuse("needs_layout",
             "say what it holds with {@layout=counts} (queries by classes) or {@layout=predictions} "
             "(teachers by queries)");
    return is_array(reader) ? from_array(reader, classes, *layout) : from_csv(reader, classes, *layout);
  });
  file.name = reader.name();
  if (file.votes.queries() == 0 || file.teachers == 0) refuse("no_votes", "{}: it holds no votes", file.name);
  return file;
}

}  // namespace pate
