#pragma once

#include "data/bottom_sample.h"
#include "data/openings.h"
#include "data/sketch.h"
#include "formats/array.h"
#include "formats/csv.h"

namespace pate {

// Sketches rows as they are read, in constant memory.
class Sketcher {
 public:
  explicit Sketcher(std::size_t size) : sample_(size) {}

  Sketcher(const Sketcher&) = delete;
  Sketcher& operator=(const Sketcher&) = delete;

  // The row that `csv` stands at. Its key does not depend on the separator, quotes, letter case, the order of
  // the columns, a data frame's index, or how numbers, dates and missing cells are spelt.
  void add(const CsvReader& csv);

  // A row that has one spelling.
  void add(std::string_view bytes);

  [[nodiscard]] Sketch finish() const;

 private:
  struct Sampled {
    std::uint64_t count = 0;
    std::vector<std::pair<std::uint64_t, double>> cells;  // each one's hash, and the number in it
  };

  static constexpr std::size_t kRecent = 1 << 14;

  struct Recent {
    std::uint64_t text = 0;
    std::uint64_t key = 0;
    Sampled* sampled = nullptr;  // valid while the key is in the sample
  };

  void tally(std::uint64_t rough);
  [[nodiscard]] double alike() const;

  Sketch sketch_;
  Openings openings_;
  BottomSample<Sampled> sample_;
  std::vector<Recent> recent_ = std::vector<Recent>(kRecent);  // by the hash of a row's text
  std::uint64_t last_row_ = 0;
  int changes_ = 0;
};

Sketch sketch_of(const Array& array, std::size_t size);

// A whole file of CSV, IDX or npy, with no check on its rows.
Sketch sketch_of_file(Reader& reader);

}  // namespace pate
