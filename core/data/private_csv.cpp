#include "data/private_csv.h"

#include <algorithm>

namespace pate {
namespace {

// "Total", "Subtotal:", "Grand total" or, as a spreadsheet writes them, "North Total".
bool says_total(std::string_view cell) {
  if (cell.ends_with(':')) cell.remove_suffix(1);
  if (!cell.empty() && (cell.back() | ' ') == 's') cell.remove_suffix(1);
  if (cell.size() < 5 || (cell.back() | ' ') != 'l' || (cell[cell.size() - 3] | ' ') != 't') return false;
  const std::string words = fold(cell);
  return words == "total" || words == "subtotal" || words == "sub-total" || words.ends_with(" total");
}

}  // namespace

PrivateCsv::PrivateCsv(Reader& reader, std::span<const std::string> wanted, const Reading& reading)
    : csv(CsvReader::of_private(reader, wanted)),
      allowed_(reading.allowed),
      could_group_(reading.could_group),
      looks_for_people_(reading.group_by.empty() && !reading.allowed.per_record),
      sketcher_(reading.sketch_size) {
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
  const auto first = std::ranges::find_if(csv.cells().subspan(csv.names().front().empty() ? 1 : 0),
                                          [](std::string_view cell) { return !cell.empty(); });
  if (csv.cells().size() == 1 || first == csv.cells().end() || !says_total(*first)) {
    totals_.in_a_row = 0;
    return;
  }
  if (totals_.count++ == 0) totals_.first_line = csv.line();
  totals_.most_in_a_row = std::max(totals_.most_in_a_row, ++totals_.in_a_row);
}

// A row of totals depends on many records, so each would reach the result twice. A category that is called
// "total" differs in being common, or in coming up several times in a row.
void PrivateCsv::refuse_totals() const {
  if (allowed_.totals || totals_.count == 0 || totals_.most_in_a_row > 2) return;
  if (totals_.in_a_row == 0 && totals_.count > 1 && totals_.count * 10 > rows_) return;
  refuse("totals_row",
         "line {} looks like a row of totals. Remove such rows or, if they are records, say {@allow=totals}",
         totals_.first_line);
}

Sketch PrivateCsv::finish() const {
  if (rows_ == 0) refuse("only_header", "it has a header and no rows");
  refuse_totals();
  people_.refuse_repeated_people(could_group_);
  return sketcher_.finish();
}

}  // namespace pate
