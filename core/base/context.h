#pragma once

#include <algorithm>
#include <functional>
#include <string_view>

#include "base/message.h"

namespace pate {

// What the core asks of its host. Every member may be left as it is.
struct Context {
  using Task = std::function<void(int)>;

  // Runs task(0) to task(count - 1) in any order, on any threads, and returns when all are done. No result
  // depends on the order, so a seeded run repeats at any thread count.
  std::function<void(int count, const Task&)> for_each = [](int count, const Task& task) {
    for (int index = 0; index < count; ++index) task(index);
  };

  int threads = 1;  // only a hint for how finely to cut the work

  // May be called from any of those threads. Throwing from it cancels the work.
  std::function<void(std::string_view stage, double fraction)> progress = [](std::string_view, double) {};

  // Messages for the data's holder. They may tell of private data.
  std::function<void(const Message&)> note = [](const Message&) {};
  std::function<void(const Message&)> warn = [](const Message&) {};

  // Runs work(first, size) over 0 to total - 1, in blocks.
  template <typename Work>
  void for_blocks(int total, int block, const Work& work) const {
    for_each((total + block - 1) / block,
             [&](int index) { work(index * block, std::min(block, total - index * block)); });
  }
};

}  // namespace pate
