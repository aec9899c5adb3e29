#pragma once

#include <string>
#include <vector>

namespace pate {

using Seeds = std::vector<std::string>;

struct FuzzTarget {
  std::string name;
  void (*read)(std::string_view bytes);
  Seeds seeds;  // small valid inputs to start from
};

std::vector<FuzzTarget> fuzz_targets();

}  // namespace pate
