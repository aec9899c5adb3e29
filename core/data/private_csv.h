#pragma once

#include "data/person_hints.h"
#include "data/reading.h"
#include "data/sketcher.h"

namespace pate {

[[noreturn]] void refuse_totals_row(std::int64_t line);

// A private CSV file. Its rows are sketched as they are read, and watched for rows that are not records and
// for people with several. That can stop a job, and changes no row.
class PrivateCsv {
 public:
  // `wanted` are the names that find the header.
  PrivateCsv(Reader& reader, std::span<const std::string> wanted, const Reading& reading);

  PrivateCsv(const PrivateCsv&) = delete;
  PrivateCsv& operator=(const PrivateCsv&) = delete;

  // Called once for each row. Only those that pass are searched for repeated people.
  std::function<bool()> filter;

  CsvReader csv;

  // After the last row.
  [[nodiscard]] Sketch finish() const;

 private:
  void watch_row();
  void note_totals();
  void refuse_totals() const;

  Allowed allowed_;
  bool could_group_;
  bool looks_for_people_;
  Sketcher sketcher_;
  PersonHints people_;
  std::int64_t rows_ = 0;

  struct Totals {
    std::int64_t count = 0;
    std::int64_t first_line = 0;
    int in_a_row = 0;
    int most_in_a_row = 0;
    std::int64_t doubtful_rows = 0;
    std::int64_t last_doubtful_row = 0;
    std::int64_t last_doubtful_line = 0;
  } totals_;
};

}  // namespace pate
