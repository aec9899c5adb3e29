#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace pate {

// Enough of a file's rows to know them again in another file. It is as private as they are.
struct Sketch {
  static constexpr std::size_t kForLedgers = 512;
  static constexpr std::size_t kForVotes = 16'384;  // where a slight overlap already breaks the guarantee

  struct Row {
    std::uint64_t key;
    std::uint64_t count;

    bool operator==(const Row&) const = default;
  };

  std::uint64_t rows = 0;
  std::uint64_t whole = 0;    // a hash of all the rows, in any order
  std::uint64_t opening = 0;  // a hash of the first rows, in order; 0 if they are too few to tell by
  double alike = 0;  // the chance that an unrelated file with the same numbering or grid holds a given row
  std::uint64_t threshold = 0;
  std::vector<Row> sample{};              // every distinct row whose key is at most `threshold`, rising
  std::vector<std::uint64_t> openings{};  // of its columns

  [[nodiscard]] Sketch cut_to(std::size_t size) const;
  bool operator==(const Sketch&) const = default;
};

// Whether they have more rows in common than two unrelated files of their kind would have, but for about one
// time in a million. So files of few kinds of row, such as one-column surveys, match only if one is the other
// reordered or grown.
bool share_records(const Sketch& a, const Sketch& b);

// As 64-bit words. unpack_sketch() moves `bytes` past the one that it reads.
std::string pack(const Sketch& sketch);
Sketch unpack_sketch(std::string_view& bytes);

}  // namespace pate
