#include "data/sketcher.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "formats/cells.h"
#include "learning/dice.h"

// Reading every cell properly would double a query's time. So a key's high half is a rough hash that costs
// one look-up a byte, and the low half is worked out only for the few rows that the high half lets into the
// sample. Sketches are stored, so none of this may change without a new format.
namespace pate {
namespace {

constexpr int kChangesInOpening = 32;
constexpr std::uint64_t kHighHalf = ~std::uint64_t{0} << 32;

std::uint64_t mixed(std::uint64_t value) { return Dice(value).next(); }

// Marks, zeros and the letters of NA, NaN, null and None weigh nothing, since they come and go with the
// dialect.
std::uint64_t rough_sum(std::string_view text) {
  static const auto kWeights = [] {
    std::array<std::uint64_t, 256> weights{};
    for (const char c : std::string_view("123456789")) weights[c] = mixed(c);
    for (const char c : std::string_view("bcdfghijkmpqrstvwxyz"))
      weights[c] = weights[c - 'a' + 'A'] = mixed(c);
    return weights;
  }();
  std::array<std::uint64_t, 4> sums{};  // separate sums do not wait for each other
  for (; text.size() >= sums.size(); text.remove_prefix(sums.size())) {
    for (std::size_t at = 0; at < sums.size(); ++at)
      sums[at] += kWeights[static_cast<unsigned char>(text[at])];
  }
  for (const char c : text) sums[0] += kWeights[static_cast<unsigned char>(c)];
  return sums[0] + sums[1] + sums[2] + sums[3];
}

template <typename Keep>
std::string only(std::string text, const Keep& keep) {
  std::erase_if(text, [&](char c) { return !keep(c); });
  return text;
}

bool is_decimal_digit(char c) { return c >= '0' && c <= '9'; }

// What is left of a cell whichever way it is read, and the number in it.
std::pair<std::string, double> essence_of(std::string_view cell) {
  if (is_missing(cell)) return {};
  std::string digits = only(std::string(cell), is_decimal_digit);
  if (const auto number = read_number(cell)) {
    digits.erase(digits.find_last_not_of('0') + 1).erase(0, digits.find_first_not_of('0'));
    return {"#" + digits, number->first.value_or(0)};
  }
  if (const auto date = read_date(cell)) {
    std::erase(digits, '0');
    std::ranges::sort(digits);
    return {"@" + digits, date->first.value_or(date->second.value_or(0))};
  }
  return {fold(cell), plain_number(digits).value_or(std::nan(""))};
}

// R writes "a b" as a.b
std::uint64_t hash_of_name(const std::string& name) {
  return fingerprint(
      only(fold(name), [](char c) { return is_decimal_digit(c) || (c & 0x80) != 0 || c >= 'a'; }));
}

}  // namespace

void Sketcher::tally(std::uint64_t rough) {
  ++sketch_.rows;
  sketch_.whole += rough;
  if (changes_ == kChangesInOpening) return;
  sketch_.opening = mixed(sketch_.opening + rough);
  changes_ += std::exchange(last_row_, rough) != rough ? 1 : 0;
}

void Sketcher::add(std::string_view bytes) {
  const std::uint64_t key = fingerprint(bytes);
  tally(key);
  if (Sampled* sampled = sample_.add(key)) ++sampled->count;
}

void Sketcher::add(const CsvReader& csv) {
  const std::uint64_t rough = mixed(rough_sum(csv.text()) - rough_sum(csv.index()));
  tally(rough);
  if ((rough & kHighHalf) > sample_.threshold()) return;

  // Where there are few kinds of row, all of them get this far.
  constexpr std::size_t kMostRemembered = 4096;
  constexpr std::size_t kMostCellsKept = 64;
  if (keys_of_texts_.size() > kMostRemembered) keys_of_texts_.clear();
  const std::string_view text = csv.text();
  const std::size_t index_end = csv.index().empty() ? 0 : std::min(text.find(csv.separator()), text.size());
  const auto [known, is_new] = keys_of_texts_.try_emplace(fingerprint(text.substr(index_end)));
  decltype(Sampled::cells) cells;
  if (is_new) {
    std::uint64_t sum = 0;
    for (std::size_t column = 0; column < csv.cells().size(); ++column) {
      if (csv.names()[column].empty()) continue;
      const auto [essence, number] = essence_of(csv.cells()[column]);
      const std::uint64_t hash = fingerprint(essence, hash_of_name(csv.names()[column]));
      sum += hash;
      if (cells.size() < kMostCellsKept) cells.emplace_back(hash, number);
    }
    known->second = (rough & kHighHalf) | mixed(sum) >> 32;
  }
  Sampled* sampled = sample_.add(known->second);
  if (sampled != nullptr && sampled->count++ == 0) sampled->cells = std::move(cells);
}

// Two unrelated files that number their rows 1, 2, 3, ... share a row whenever its other cells agree.
double Sketcher::alike() const {
  const auto& rows = sample_.entries();
  if (rows.size() < 2) return 0;
  std::vector<std::uint64_t> others(rows.size());
  bool is_numbered = false;
  for (std::size_t column = 0; column < rows.begin()->second.cells.size(); ++column) {
    std::vector<double> numbers;
    for (const auto& [key, row] : rows) {
      if (const double number = row.cells.at(column).second; number == std::floor(number))
        numbers.push_back(number);
    }
    std::ranges::sort(numbers);
    numbers.erase(std::unique(numbers.begin(), numbers.end()), numbers.end());
    if (numbers.size() * 4 > rows.size() &&
        numbers.back() - numbers.front() < 4 * static_cast<double>(sketch_.rows) &&
        numbers.back() - numbers.front() > static_cast<double>(sketch_.rows) / 20) {
      is_numbered = true;
      continue;
    }
    for (std::size_t at = 0; const auto& [key, row] : rows) others[at++] += row.cells[column].first;
  }
  if (!is_numbered) return 0;
  std::unordered_map<std::uint64_t, double> seen;
  double pairs = 0;
  for (const std::uint64_t rest : others) pairs += seen[rest]++;
  return pairs / (static_cast<double>(rows.size()) * static_cast<double>(rows.size() - 1) / 2);
}

Sketch Sketcher::finish() const {
  Sketch sketch = sketch_;
  if (changes_ < kChangesInOpening) sketch.opening = 0;
  sketch.alike = alike();
  sketch.threshold = sample_.threshold();
  for (const auto& [key, row] : sample_.entries()) sketch.sample.push_back({key, row.count});
  return sketch;
}

Sketch sketch_of(const Array& array, std::size_t size) {
  Sketcher sketcher(size);
  const std::size_t row_bytes = array.bytes.size() / std::max<std::int64_t>(array.shape[0], 1);
  for (std::size_t first = 0; first < array.bytes.size(); first += row_bytes)
    sketcher.add(bytes_of(std::span(array.bytes).subspan(first, row_bytes)));
  return sketcher.finish();
}

Sketch sketch_of_file(Reader& reader) {
  if (is_array(reader)) return sketch_of(read_label_array(reader), Sketch::kForLedgers);
  Sketcher sketcher(Sketch::kForLedgers);
  for (CsvReader csv(reader); csv.next();) sketcher.add(csv);
  return sketcher.finish();
}

}  // namespace pate
