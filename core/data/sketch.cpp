#include "data/sketch.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include "base/errors.h"
#include "data/openings.h"
#include "privacy/randomized_response.h"

namespace pate {
namespace {

constexpr std::size_t kFewKindsOfRow = 32;
constexpr double kFalseMatch = 1e-6;

// The chance that one more row from the same source would repeat one of these (Good 1953).
double coverage(const Sketch& sketch) {
  double rows = 0;
  double repeated = 0;
  for (const Sketch::Row& row : sketch.sample) {
    rows += static_cast<double>(row.count);
    if (row.count > 1) repeated += static_cast<double>(row.count);
  }
  return (repeated + 0.5) / (rows + 1);
}

bool beats_chance(std::int64_t hits, std::int64_t trials, double chance) {
  return static_cast<double>(hits) > chance * static_cast<double>(trials) &&
         binomial_interval(hits, trials, kFalseMatch).low > chance;
}

// The distinct rows that both samples would hold if both files had them.
struct Comparison {
  std::int64_t in_a = 0;
  std::int64_t in_b = 0;
  std::int64_t shared = 0;
  std::int64_t equally_often = 0;
};

Comparison compare(const Sketch& a, const Sketch& b) {
  const auto end_of = [threshold = std::min(a.threshold, b.threshold)](const Sketch& sketch) {
    return std::ranges::upper_bound(sketch.sample, threshold, {}, &Sketch::Row::key) - sketch.sample.begin();
  };
  Comparison found{end_of(a), end_of(b)};
  for (std::int64_t at_a = 0, at_b = 0; at_a < found.in_a && at_b < found.in_b;) {
    const Sketch::Row& row_a = a.sample[at_a];
    const Sketch::Row& row_b = b.sample[at_b];
    found.shared += row_a.key == row_b.key ? 1 : 0;
    found.equally_often += row_a == row_b ? 1 : 0;
    at_a += row_a.key <= row_b.key ? 1 : 0;
    at_b += row_b.key <= row_a.key ? 1 : 0;
  }
  return found;
}

template <typename Word>
std::vector<Word> take_words(std::string_view& bytes, std::uint64_t count) {
  if (count > bytes.size() / sizeof(Word))
    refuse("sketch_truncated", "its sketch of the records is cut short");
  std::vector<Word> words(count);
  if (count > 0) bytes.remove_prefix(bytes.copy(reinterpret_cast<char*>(words.data()), count * sizeof(Word)));
  return words;
}

}  // namespace

Sketch Sketch::cut_to(std::size_t size) const {
  Sketch cut = *this;
  if (sample.size() <= size) return cut;
  cut.threshold = sample[size].key - 1;
  cut.sample.resize(size);
  return cut;
}

bool share_records(const Sketch& a, const Sketch& b) {
  if (a.rows == 0 || b.rows == 0) return false;
  if (open_alike(a.openings, b.openings) || (a.rows == b.rows && a.sample == b.sample)) return true;
  const Comparison found = compare(a, b);
  // With a column renamed no key is left in common, and only the rough hash can tell.
  if (found.shared == 0) return a.rows == b.rows && a.whole == b.whole && a.sample.size() >= kFewKindsOfRow;

  const double chance = std::max({coverage(a), coverage(b), a.alike, b.alike});
  if (beats_chance(found.shared, std::min(found.in_a, found.in_b), chance)) return true;
  // Where rows repeat anyway, their order or their counts must tell. Two unrelated files hold a row equally
  // often at most half of the time.
  if (a.opening != 0 && a.opening == b.opening && std::min(coverage(a), coverage(b)) > 0.5) return true;
  return beats_chance(found.equally_often, found.in_a + found.in_b - found.shared,
                      std::max({0.5, a.alike, b.alike}));
}

std::string pack(const Sketch& sketch) {
  const std::array<std::uint64_t, 7> head{sketch.rows,           sketch.whole,
                                          sketch.opening,        std::bit_cast<std::uint64_t>(sketch.alike),
                                          sketch.threshold,      sketch.sample.size(),
                                          sketch.openings.size()};
  return concat(bytes_of<std::uint64_t>(head), bytes_of<Sketch::Row>(sketch.sample),
                bytes_of<std::uint64_t>(sketch.openings));
}

Sketch unpack_sketch(std::string_view& bytes) {
  const auto head = take_words<std::uint64_t>(bytes, 7);
  return {head[0],
          head[1],
          head[2],
          std::bit_cast<double>(head[3]),
          head[4],
          take_words<Sketch::Row>(bytes, head[5]),
          take_words<std::uint64_t>(bytes, head[6])};
}

}  // namespace pate
