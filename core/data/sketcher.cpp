#include "data/sketcher.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>
#include <unordered_map>

#include "formats/cells.h"
#include "learning/dice.h"

// Reading every cell properly would double a query's time. So a key's high half is a rough hash that costs
// one look-up a byte, and the low half is worked out only for the few rows that the high half lets into the
// sample. Sketches are stored, so none of this may change without a new format.
namespace pate {
namespace {

constexpr int kChangesInOpening = 32;
constexpr double kGridMargin = 1.5;  // since a sample of a full grid has fewer equal cells than chance gives
constexpr std::uint64_t kHighHalf = ~std::uint64_t{0} << 32;

std::uint64_t mixed(std::uint64_t value) { return Dice(value).next(); }

// Marks, zeros and the letters of NA, NaN, null and None weigh nothing, since they come and go with the
// dialect.
const auto kWeights = [] {
  std::array<std::uint64_t, 256> weights{};
  for (const char c : std::string_view("123456789")) weights[c] = mixed(c);
  for (const char c : std::string_view("bcdfghijkmpqrstvwxyz"))
    weights[c] = weights[c - 'a' + 'A'] = mixed(c);
  for (std::size_t byte = 0x80; byte < weights.size(); ++byte) weights[byte] = mixed(byte);
  return weights;
}();

inline std::uint64_t rough_sum(std::string_view text) {
  std::array<std::uint64_t, 4> sums{};  // separate sums do not wait for each other
  for (; text.size() >= sums.size(); text.remove_prefix(sums.size())) {
    for (std::size_t at = 0; at < sums.size(); ++at)
      sums[at] += kWeights[static_cast<unsigned char>(text[at])];
  }
  for (const char c : text) sums[0] += kWeights[static_cast<unsigned char>(c)];
  return sums[0] + sums[1] + sums[2] + sums[3];
}

// R writes "a b" as a.b
std::uint64_t hash_of_name(const std::string& name) {
  std::string letters = fold(name);
  std::erase_if(letters, [](unsigned char c) { return c < 'a' && (c < '0' || c > '9'); });
  return fingerprint(letters);
}

double chance_of_equal(std::span<const std::uint64_t> hashes) {
  std::unordered_map<std::uint64_t, double> seen;
  double pairs = 0;
  for (const std::uint64_t hash : hashes) pairs += seen[hash]++;
  return pairs / (static_cast<double>(hashes.size()) * static_cast<double>(hashes.size() - 1) / 2);
}

}  // namespace

inline void Sketcher::tally(std::uint64_t rough) {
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
  const std::uint64_t rough =
      mixed(rough_sum(csv.text()) - (csv.index().empty() ? 0 : rough_sum(csv.index())));
  tally(rough);
  openings_.add(csv);
  if ((rough & kHighHalf) > sample_.threshold()) return;

  // Where there are few kinds of row, all of them get this far.
  const std::string_view text = csv.text();
  const std::size_t index_end = csv.index().empty() ? 0 : std::min(text.find(csv.separator()), text.size());
  const std::uint64_t text_hash = quick_hash(text.substr(index_end));
  Recent& recent = recent_[text_hash & (kRecent - 1)];
  if (recent.text != text_hash) {
    constexpr std::size_t kMostCellsKept = 64;
    decltype(Sampled::cells) cells;
    std::uint64_t sum = 0;
    for (std::size_t column = 0; column < csv.cells().size(); ++column) {
      if (csv.names()[column].empty()) continue;
      const auto [essence, number] = essence_of(csv.cells()[column]);
      const std::uint64_t hash = fingerprint(essence, hash_of_name(csv.names()[column]));
      sum += hash;
      if (cells.size() < kMostCellsKept) cells.emplace_back(hash, number);
    }
    const std::uint64_t key = (rough & kHighHalf) | mixed(sum) >> 32;
    recent = {text_hash, key, sample_.add(key)};
    if (recent.sampled != nullptr) recent.sampled->cells = std::move(cells);
  }
  if (recent.sampled != nullptr && recent.key <= sample_.threshold()) ++recent.sampled->count;
}

// Two unrelated files that number their rows 1, 2, 3, ... share a row whenever its other cells agree. So do
// two that fill the same grid, such as subjects by trials.
double Sketcher::alike() const {
  const auto& rows = sample_.entries();
  if (rows.size() < 2) return 0;
  const auto all_rows = static_cast<double>(sketch_.rows);
  std::vector<std::uint64_t> others(rows.size());
  bool is_numbered = false;
  double in_a_grid = all_rows;
  for (std::size_t column = 0; column < rows.begin()->second.cells.size(); ++column) {
    std::vector<std::uint64_t> hashes;
    std::set<double> numbers;
    for (const auto& [key, row] : rows) {
      const auto [hash, number] = row.cells.at(column);
      hashes.push_back(hash);
      if (number == std::floor(number)) numbers.insert(number);
    }
    in_a_grid *= chance_of_equal(hashes);
    const double span = numbers.empty() ? 0 : *numbers.rbegin() - *numbers.begin();
    if (numbers.size() * 4 > rows.size() && span < 4 * all_rows && span > all_rows / 20) {
      is_numbered = true;
    } else {
      std::ranges::transform(others, hashes, others.begin(), std::plus());
    }
  }
  if (rows.begin()->second.cells.empty()) return 0;
  return std::max(is_numbered ? chance_of_equal(others) : 0, std::min(1.0, kGridMargin * in_a_grid));
}

Sketch Sketcher::finish() const {
  Sketch sketch = sketch_;
  if (changes_ < kChangesInOpening) sketch.opening = 0;
  sketch.alike = alike();
  sketch.openings = openings_.hashes();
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
