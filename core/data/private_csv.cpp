#include "data/private_csv.h"

#include <algorithm>
#include <array>

namespace pate {
namespace {

// "Total", "Subtotal:", "Total (n=9)" or, as a spreadsheet writes them, "North Total".
bool says_total(std::string_view cell) {
  if (cell.ends_with(')') && (cell.front() | ' ') == 't') cell = trim(cell.substr(0, cell.find('(')));
  if (cell.ends_with(':')) cell.remove_suffix(1);
  if (!cell.empty() && (cell.back() | ' ') == 's') cell.remove_suffix(1);
  if (cell.size() < 5 || (cell.back() | ' ') != 'l' || (cell[cell.size() - 3] | ' ') != 't') return false;
  const std::string words = fold(cell);
  return words == "total" || words == "subtotal" || words == "sub-total" || words.ends_with(" total");
}

// These head a row of totals too, but only at the end, since each could be a category.
bool could_say_total(std::string_view cell) {
  constexpr std::array<std::string_view, 5> kWords{"all", "sum", "mean", "overall", "average"};
  return std::ranges::any_of(kWords, [cell](std::string_view word) {
    return std::ranges::equal(cell, word, [](char a, char b) { return (a | ' ') == b; });
  });
}

// A column that is plainly named for people is taken at its word.
bool looks_for_people(const Reading& reading) {
  if (reading.group_by.empty()) return !reading.allowed.per_record;
  return !reading.allowed.overlap && (!names_a_person(reading.group_by) || fold(reading.group_by) == "id");
}

}  // namespace

void refuse_totals_row(std::int64_t line) {
  refuse("totals_row",
         "line {} looks like a row of totals. Remove such rows or, if they are records, say {@allow=totals}",
         line);
}

PrivateCsv::PrivateCsv(Reader& reader, std::span<const std::string> wanted, const Reading& reading)
    : csv(CsvReader::of_private(reader, wanted)),
      allowed_(reading.allowed),
      could_group_(reading.could_group),
      looks_for_people_(looks_for_people(reading)),
      sketcher_(reading.sketch_size),
      people_(reading.group_by) {
  csv.on_row = [this] { watch_row(); };
}

void PrivateCsv::watch_row() {
  const auto cells = csv.cells();
  if (++rows_ <= 2 && cells.front().starts_with("{\"ImportId\""))
    refuse(
        "qualtrics_headers",
        "line {} and the line above it are the extra headers of a Qualtrics export, not records. Remove both",
        csv.line());
  if (cells.size() > 1 && std::ranges::equal(cells, csv.names()))
    refuse("header_repeated", "line {} repeats the header. Remove it or, if the file has no header, add one",
           csv.line());
  note_totals();
  sketcher_.add(csv);
  if ((!filter || filter()) && looks_for_people_) people_.add(csv);
}

void PrivateCsv::note_totals() {
  const std::string_view start = csv.cells().front();
  if (csv.cells().size() == 1 ||
      (!start.empty() && start.back() >= '0' && start.back() <= '9' && !csv.names().front().empty())) {
    totals_.in_a_row = 0;
    return;
  }
  const auto first = std::ranges::find_if(csv.cells().subspan(csv.names().front().empty() ? 1 : 0),
                                          [](std::string_view cell) { return !cell.empty(); });
  if (could_say_total(start)) {
    ++totals_.doubtful_rows;
    totals_.last_doubtful_row = rows_;
    totals_.last_doubtful_line = csv.line();
  }
  if (first == csv.cells().end() || !says_total(*first)) {
    totals_.in_a_row = 0;
    return;
  }
  if (totals_.count++ == 0) totals_.first_line = csv.line();
  totals_.most_in_a_row = std::max(totals_.most_in_a_row, ++totals_.in_a_row);
}

// A row of totals depends on many records, so each would reach the result twice. A category that is called
// "total" differs in being common, or in coming up several times in a row.
void PrivateCsv::refuse_totals() const {
  const bool is_category =
      totals_.most_in_a_row > 2 || (totals_.in_a_row == 0 && totals_.count > 1 && totals_.count * 10 > rows_);
  const bool says_so = totals_.count > 0 && !is_category;
  if (allowed_.totals || (!says_so && (totals_.doubtful_rows != 1 || totals_.last_doubtful_row != rows_)))
    return;
  refuse_totals_row(says_so ? totals_.first_line : totals_.last_doubtful_line);
}

Sketch PrivateCsv::finish() const {
  if (rows_ == 0) refuse("only_header", "it has a header and no rows");
  refuse_totals();
  people_.refuse_repeated_people(could_group_);
  return sketcher_.finish();
}

}  // namespace pate
