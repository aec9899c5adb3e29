#include "formats/csv.h"

#include <algorithm>
#include <cstring>

#include "base/limits.h"
#include "formats/other_files.h"

namespace pate {
namespace {

// How far the text is ASCII with no NUL, to within a word.
std::size_t plain_bytes_in(std::string_view text) {
  constexpr std::uint64_t kOnes = 0x0101010101010101;
  std::size_t at = 0;
  for (std::uint64_t word = 0; at + sizeof word <= text.size(); at += sizeof word) {
    std::memcpy(&word, text.data() + at, sizeof word);
    if (((word | (word - kOnes)) & (0x80 * kOnes)) != 0) break;
  }
  return at;
}

void require_text(std::string_view text, std::int64_t line) {
  if (is_utf8(text) && text.find('\0') == std::string_view::npos) return;
  refuse("not_utf8", "line {} is not UTF-8 text. Save the file as \"CSV UTF-8\"", line);
}

[[noreturn]] void refuse_long_line(std::int64_t line) {
  refuse("line_too_long", "line {} is longer than the limit of 1 MB", line);
}

}  // namespace

std::string_view CsvReader::opening() {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  refuse_other_formats(reader_);
  if (reader_.peek(3).starts_with(kByteOrderMark)) reader_.skip(3);
  const std::string_view text = reader_.peek(limits::kCsvRowBytes).substr(0, limits::kCsvRowBytes);
  require_text(text.substr(0, text.find_first_of("\r\n")), 1);
  if (text.size() < limits::kCsvRowBytes) return text;
  const std::size_t last_line_end = text.find_last_of("\r\n");
  if (last_line_end == std::string_view::npos) refuse_long_line(1);
  return text.substr(0, last_line_end + 1);
}

CsvReader::CsvReader(Reader& reader, std::span<const std::string> wanted) : reader_(reader) {
  layout_ = wanted.empty() ? find_header_by_shape(opening()) : find_header_by_names(opening(), wanted);
  pass_header(limits::kColumns);
}

CsvReader::CsvReader(Reader& reader, const RowTest& is_data) : reader_(reader) {
  layout_ = find_header_by_shape(opening(), is_data);
  pass_header(limits::kQueries);
}

CsvReader::CsvReader(Reader& reader, HeaderOnTop) : reader_(reader), layout_(find_header_on_top(opening())) {
  pass_header(limits::kColumns);
}

void CsvReader::pass_header(int most_columns) {
  if (std::ssize(names()) > most_columns)
    refuse("too_many_columns", "it has more columns than the limit of {:,}", most_columns);
  reader_.skip(layout_.size);
  next_line_ = layout_.lines + 1;
  for (const std::string& name : names()) {
    require_text(name, layout_.lines);
    folded_names_.push_back(fold(without_formula_guard(name)));
    if (!name.empty()) named_columns_ = folded_names_.size();
  }
  if (named_columns_ == 0) named_columns_ = names().size();
}

Message CsvReader::place_of(int column) const {
  if (names()[column].empty()) return say("cell_by_number", "line {}, column {}", line_, column + 1);
  return say("cell_by_name", "line {}, column {:q}", line_, names()[column]);
}

int CsvReader::column(std::string_view name) const {
  const auto found = std::find(folded_names_.begin(), folded_names_.end(), fold(name));
  if (found == folded_names_.end()) refuse("no_column", "there is no column {:q}", name);
  if (std::find(found + 1, folded_names_.end(), *found) != folded_names_.end()) {
    refuse("column_twice", "line {} names the column {:q} twice", layout_.lines, name);
  }
  return static_cast<int>(found - folded_names_.begin());
}

// Drops empty cells past the header's end.
bool CsvReader::fits_header(std::vector<std::string_view>& cells) const {
  while (cells.size() > names().size() && cells.back().empty()) cells.pop_back();
  return cells.size() >= named_columns_ && cells.size() <= names().size();
}

// R's write.table puts a name before each row, and none in the header. Between commas or semicolons it must
// be in quotes, or a stray separator would look the same. If one row has it then all must, so none decides
// for another.
void CsvReader::take_index(std::string_view text) {
  auto& cells = record_.cells;
  const bool has_one_more = cells.size() == names().size() + 1;
  if (rows_ == 0)
    has_row_names_ = has_one_more && !cells.back().empty() &&
                     (separator() == '\t' || (layout_.is_quoted && text.starts_with('"')));
  index_ =
      has_row_names_ || (names().front().empty() && names().size() > 1) ? cells.front() : std::string_view();
  if (!has_row_names_) return;
  if (!has_one_more)
    refuse("row_name_missing", "line {} has {:#cell}, but the rows above it have {}", line_,
           std::ssize(cells), names().size() + 1);
  cells.erase(cells.begin());
}

void CsvReader::check_row(std::string_view text) {
  if (record_.fault != nullptr) refuse("on_line", "line {}: {}", line_, *record_.fault);
  take_index(text);
  auto& cells = record_.cells;
  if (!fits_header(cells)) {
    refuse("row_width", "line {} has {:#cell}, but line {} has {}", line_, std::ssize(cells),
           std::max(layout_.lines, 1), named_columns_);
  }
  cells.resize(names().size());
  if (record_.lines == 1) return;

  // A stray quote in one row must not swallow the rows after it. So the first line must be too short for a
  // row, or the last must be no row by itself.
  text = trim(text);
  const std::string_view first = text.substr(0, text.find_first_of("\r\n"));
  if (std::count(first.begin(), first.end(), separator()) + 1 < static_cast<std::ptrdiff_t>(named_columns_))
    return;
  CsvRecord last;
  last.parse(text.substr(text.find_last_of("\r\n") + 1), separator());
  if (has_row_names_) last.cells.erase(last.cells.begin());
  if (last.fault == nullptr && fits_header(last.cells)) {
    refuse("quote_joins_rows", "line {}: a quote joins it to line {}, but both look like whole rows", line_,
           next_line_ - 1);
  }
}

bool CsvReader::next() {
  empty_rows_before_ = 0;
  for (std::string_view text; !(text = reader_.peek(1)).empty();) {
    line_ = next_line_;
    record_.parse(text, separator());
    if (record_.size == text.size()) {  // it may go on past what has been read
      text = reader_.peek(limits::kCsvRowBytes + 1);
      record_.parse(text, separator());
    }
    if (record_.size > limits::kCsvRowBytes) {
      if (record_.lines == 1) refuse_long_line(line_);
      refuse("open_quote_too_long", "line {} is longer than the limit of 1 MB. Is a quote left open?", line_);
    }
    if (plain_bytes_ < record_.size) plain_bytes_ = plain_bytes_in(text);
    if (plain_bytes_ < record_.size)
      require_text(text.substr(plain_bytes_, record_.size - plain_bytes_), line_);
    plain_bytes_ -= std::min(plain_bytes_, record_.size);
    reader_.skip(record_.size);
    next_line_ += record_.lines;
    if (line_ > 2 * std::int64_t{limits::kRecords})
      refuse("too_many_lines", "the file has more lines than the limit");
    if (record_.is_blank()) {
      if (record_.cells.size() > 1 || named_columns_ == 1) ++empty_rows_before_;
      continue;
    }
    check_row(text_ = text.substr(0, record_.size));
    if (++rows_ > limits::kRecords)
      refuse("too_many_rows", "it has more rows than the limit of {:,}", limits::kRecords);
    if (on_row) on_row();
    return true;
  }
  return false;
}

}  // namespace pate
