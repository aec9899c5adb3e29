#pragma once

#include <map>
#include <set>

#include "data/reading.h"

namespace pate {

// How a file writes numbers and dates, column by column.
struct FileSpelling {
  char separator = ',';
  std::map<std::string, Spelling> shown{};  // by each column's own cells; its name is folded
  Spelling common{};                        // on which all the columns that show one agree
  std::set<std::string> lists{};            // columns of answers such as "1,3", which are not decimals

  [[nodiscard]] Spelling shown_by(const std::string& column) const;

  // A public column's own cells come first, since the user's word may be meant for the private file.
  [[nodiscard]] Spelling in_public(const std::string& column, const Reading& reading) const;
};

// It looks across rows, so it is never given a private file. `wanted` finds the header, and the columns that
// `reading` leaves out have no say.
FileSpelling spelling_of(std::string_view csv_text, const Reading& reading,
                         std::span<const std::string> wanted = {});

}  // namespace pate
