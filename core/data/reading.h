#pragma once

#include <vector>

#include "data/image_file.h"
#include "formats/cells.h"

namespace pate {

// What the user says about the files.
struct Reading {
  std::string label = "label";  // the column of labels
  std::vector<std::string> ignore{};
  std::string group_by{};
  bool drop_other_labels = false;
  Spelling spelling{};
  std::optional<PixelRange> pixel_range{};

  [[nodiscard]] std::vector<std::string> never_features() const {
    std::vector<std::string> names = ignore;
    names.push_back(label);
    if (!group_by.empty()) names.push_back(group_by);
    return names;
  }
};

}  // namespace pate
