#include "formats/csv_header.h"

#include <algorithm>
#include <map>
#include <optional>
#include <unordered_set>

#include "base/errors.h"
#include "base/limits.h"
#include "formats/csv_records.h"

namespace pate {
namespace {

constexpr std::size_t kLinesSearched = 30;
constexpr std::size_t kWidest = limits::kColumns + 1;  // enough to be refused, with no more held in memory

struct Candidate {
  CsvLayout layout;  // if this line is the header
  std::size_t start;
  std::size_t filled;  // cells that are not empty
  bool has_sound_quotes;
};

// In a tie the earlier wins: commas also turn up inside the cells of the other two. R's write.table puts
// spaces between quoted names.
std::string_view separators_for(std::string_view text) {
  CsvRecord first;
  first.parse(text, ' ');
  const std::string_view line = text.substr(0, first.size);
  const bool is_spaced = first.fault == nullptr && line.starts_with('"') &&
                         line.find("\" \"") != std::string_view::npos &&
                         std::ranges::count(line, '"') >= 2 * std::ssize(first.cells);
  return is_spaced ? " " : "\t;,";
}

std::vector<Candidate> leading_lines(std::string_view text, char separator,
                                     std::size_t most_cells = kWidest) {
  std::vector<Candidate> found;
  CsvRecord record;
  int lines = 0;
  for (std::size_t at = 0; at < text.size() && found.size() < kLinesSearched; at += record.size) {
    record.parse(text.substr(at), separator);
    lines += record.lines;
    if (record.is_blank()) continue;
    record.cells.resize(std::min(record.cells.size(), most_cells));
    std::size_t empty = std::count(record.cells.begin(), record.cells.end(), "");
    if (at == 0 && record.cells.size() == 2 && record.cells[0].empty()) --empty;  // a data frame's index
    found.push_back(
        {{separator, {record.cells.begin(), record.cells.end()}, at + record.size, lines, text[at] == '"'},
         at,
         record.cells.size() - empty,
         record.fault == nullptr});
  }
  if (found.empty()) refuse("file_empty", "the file is empty");
  return found;
}

std::vector<std::string> names_lacking(const CsvLayout& layout, std::span<const std::string> wanted) {
  std::unordered_set<std::string> present;
  for (const std::string& name : layout.names) present.insert(fold(without_formula_guard(name)));
  std::vector<std::string> lacking;
  std::copy_if(wanted.begin(), wanted.end(), std::back_inserter(lacking),
               [&](const std::string& name) { return !present.contains(fold(name)); });
  return lacking;
}

Message some_of(std::vector<std::string> names) {
  constexpr std::size_t kShown = 20;
  if (names.size() <= kShown) return say("names", "{:q}", names);
  names.resize(kShown);
  return say("some_names", "{:q}, ...", names);
}

}  // namespace

CsvLayout find_header_by_names(std::string_view text, std::span<const std::string> wanted) {
  std::optional<CsvLayout> first;
  std::optional<CsvLayout> closest;
  std::size_t fewest_lacking = wanted.size();
  bool also_in_a_wider_line = false;
  for (const char separator : separators_for(text)) {
    for (const Candidate& line : leading_lines(text, separator)) {
      if (!line.has_sound_quotes) continue;
      const std::size_t lacking = names_lacking(line.layout, wanted).size();
      if (lacking < fewest_lacking) closest = line.layout;
      fewest_lacking = std::min(fewest_lacking, lacking);
      if (lacking > 0) continue;
      also_in_a_wider_line = also_in_a_wider_line || line.filled > 1;
      if (!first || line.layout.size < first->size) first = line.layout;
    }
  }
  if (!first) {
    const CsvLayout header = closest ? *closest : find_header_by_shape(text);
    refuse("header_lacks", "there is no column {}. Line {} has {}", some_of(names_lacking(header, wanted)),
           header.lines, some_of(header.names));
  }
  if (first->names.size() > 1) return *first;
  if (also_in_a_wider_line)
    refuse("title_or_header", "line {} could be a title or the header. Remove the title", first->lines);
  first->separator = '\0';
  return *first;
}

CsvLayout find_header_on_top(std::string_view text) {
  const CsvLayout likeliest = find_header_by_shape(text);
  const CsvLayout top = leading_lines(text, likeliest.separator).front().layout;
  if (top.size != likeliest.size)
    refuse("title_or_header_unnamed",
           "line {} could be a title or the header. Name any column of the header with {@column}", top.lines);
  return find_header_by_shape(text.substr(0, top.size));
}

CsvLayout find_header_by_shape(std::string_view text, const RowTest& is_data) {
  // The separator and width that the most lines agree on. One column wins only if no line has more.
  std::vector<Candidate> lines;
  std::pair<int, std::size_t> best{0, 1};  // lines, width
  for (const char separator : separators_for(text)) {
    std::vector<Candidate> tried = leading_lines(text, separator, is_data ? limits::kQueries : kWidest);
    std::map<std::size_t, int> lines_of_width;
    for (const Candidate& line : tried) {
      if (line.layout.names.size() > 1 && (line.filled > 1 || &line != tried.data()))
        ++lines_of_width[line.layout.names.size()];
    }
    for (const auto& [width, count] : lines_of_width) {
      const bool same_separator = !lines.empty() && lines[0].layout.separator == separator;
      if (count < best.first + (same_separator ? 0 : 1)) continue;
      best = {count, width};
      lines = tried;
    }
  }
  if (lines.empty()) lines = leading_lines(text, ',');

  // Titles are narrow. A line more than half as full as the rows are wide is the header, even if it is wrong.
  const std::size_t width = best.second;
  auto header = std::find_if(lines.begin(), lines.end(), [&](const Candidate& line) {
    return line.filled * 2 > width && (line.layout.names.size() + 1 >= width) &&
           (line.filled > 1 || width == 1);
  });
  if (header == lines.end()) header = lines.begin();
  if (header != lines.begin() && header + 1 == lines.end()) {
    refuse("header_wider", "line {} has more cells than the lines above it", header->layout.lines);
  }
  CsvLayout layout = header->layout;
  if (!is_data) return layout;
  while (layout.names.size() > 1 && layout.names.back().empty()) layout.names.pop_back();
  if (!is_data(layout.names)) return layout;
  return {layout.separator, std::vector<std::string>(layout.names.size()), header->start, layout.lines - 1};
}

}  // namespace pate
