#pragma once

#include <algorithm>
#include <vector>

#include "base/allowed.h"
#include "data/image_file.h"
#include "data/sketch.h"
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
  Allowed allowed{};
  bool could_group = true;  // whether the job takes a `group_by`
  std::size_t sketch_size = Sketch::kForLedgers;
  bool as_format_1 = false;  // by the rules that votes of format 1 knew their pool by

  [[nodiscard]] std::vector<std::string> never_features() const {
    std::vector<std::string> names = ignore;
    names.push_back(label);
    if (!group_by.empty()) names.push_back(group_by);
    return names;
  }

  [[nodiscard]] bool may_learn_from(const std::string& folded_name) const {
    return std::ranges::none_of(never_features(),
                                [&](const std::string& name) { return fold(name) == folded_name; });
  }
};

}  // namespace pate
