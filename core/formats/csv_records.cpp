#include "formats/csv_records.h"

#include <algorithm>

#include "base/text.h"

namespace pate {
namespace {

const Message kOpenQuote{"open_quote", "a quote is opened and never closed"};
const Message kTextAfterQuote{"text_after_quote", "text follows a closing quote"};

bool is_visible_ascii(char c) { return c > ' ' && c <= '~'; }

inline std::string_view trimmed(std::string_view cell) {
  return cell.empty() || (is_visible_ascii(cell.front()) && is_visible_ascii(cell.back())) ? cell
                                                                                           : trim(cell);
}

bool starts_formula(std::string_view text) {
  const bool is_number =
      text.size() > 1 && text.find_first_not_of("0123456789.", 1) == std::string_view::npos;
  return text.find_first_of(is_number ? "=@\t\r" : "=@\t\r+-") == 0;
}

}  // namespace

std::string_view CsvRecord::parse_quoted(std::string_view text, std::size_t& at) {
  const std::size_t start = ++at;
  std::string* copy = nullptr;
  for (; at < text.size(); ++at) {
    if (text[at] == '"') {
      if (!text.substr(at + 1).starts_with('"')) break;
      if (copy == nullptr) copy = &unescaped_.emplace_back(text.substr(start, at - start));
      ++at;
    }
    if (text[at] == '\n' || (text[at] == '\r' && !text.substr(at + 1).starts_with('\n'))) ++lines;
    if (copy != nullptr) *copy += text[at];
  }
  const std::string_view cell = copy != nullptr ? *copy : text.substr(start, at - start);
  if (at == text.size()) fault = &kOpenQuote;
  at = std::min(at + 1, text.size());
  return cell;
}

// Most lines have no quotes. Their separators are found with no branch, which the processor would mispredict
// at the end of every cell.
bool CsvRecord::parse_plain(std::string_view text, char separator) {
  if (separator == ' ' || separator == '\0') return false;
  constexpr std::size_t kLongest = 4096;
  const std::size_t line_end = text.substr(0, kLongest).find('\n');
  if (line_end == std::string_view::npos) return false;
  std::string_view line = text.substr(0, line_end);
  if (line.ends_with('\r')) line.remove_suffix(1);
  if (line.find('"') != std::string_view::npos || line.find('\r') != std::string_view::npos) return false;
  ends_.resize(kLongest);
  std::uint16_t* ends = ends_.data();
  std::size_t last = 0;
  for (std::size_t at = 0; at < line.size(); ++at) {
    ends[last] = at;
    last += line[at] == separator ? 1 : 0;
  }
  ends[last] = line.size();
  cells.resize(last + 1);
  for (std::size_t cell = 0, start = 0; cell <= last; start = ends[cell++] + 1)
    cells[cell] = trimmed({line.data() + start, ends[cell] - start});
  size = line_end + 1;
  return true;
}

void CsvRecord::parse(std::string_view text, char separator) {
  lines = 1;
  fault = nullptr;
  if (parse_plain(text, separator)) return;
  cells.clear();
  unescaped_.clear();
  std::size_t at = 0;
  const auto rest_of_cell = [&] {
    const std::size_t start = at;
    while (at < text.size() && text[at] != separator && text[at] != '\n' && text[at] != '\r') ++at;
    return text.substr(start, at - start);
  };
  for (bool more = true; more; ++at) {
    while (at < text.size() && text[at] == ' ') ++at;
    const bool quoted = at < text.size() && text[at] == '"';
    const std::string_view cell = quoted ? parse_quoted(text, at) : rest_of_cell();
    if (quoted && !trim(rest_of_cell()).empty()) fault = &kTextAfterQuote;
    cells.push_back(trimmed(cell));
    more = at < text.size() && text[at] == separator;
    if (text.substr(at).starts_with("\r\n")) ++at;
  }
  size = std::min(at, text.size());
}

bool CsvRecord::is_blank() const {
  return fault == nullptr && std::all_of(cells.begin(), cells.end(), [](std::string_view cell) {
           return cell.empty() ||
                  (cell.front() <= ';' && cell.find_first_not_of(",;\t") == std::string_view::npos);
         });
}

std::string csv_cell(std::string_view text) {
  std::string cell = starts_formula(text) ? "'" : "";
  if (text.find_first_of("\",;\t\r\n") == std::string_view::npos) return cell.append(text);
  for (const char c : text) cell.append(c == '"' ? 2 : 1, c);
  return '"' + cell + '"';
}

std::string_view without_formula_guard(std::string_view cell) {
  return cell.starts_with('\'') && starts_formula(cell.substr(1)) ? cell.substr(1) : cell;
}

}  // namespace pate
