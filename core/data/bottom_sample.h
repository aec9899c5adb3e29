#pragma once

#include <cstdint>
#include <limits>
#include <map>

namespace pate {

// The distinct keys of a stream that have the lowest values, each with what has been noted of it. If the keys
// are hashes, that is a uniform sample of the distinct items, and two streams sample the same ones.
template <typename Noted>
class BottomSample {
 public:
  explicit BottomSample(std::size_t capacity) : capacity_(capacity) {}

  // Every key of the stream up to this one is in the sample.
  [[nodiscard]] std::uint64_t threshold() const { return threshold_; }
  [[nodiscard]] const std::map<std::uint64_t, Noted>& entries() const { return entries_; }

  // Null if the key is not in the sample.
  Noted* add(std::uint64_t key) {
    if (key > threshold_) return nullptr;
    Noted* noted = &entries_[key];
    if (entries_.size() <= capacity_) return noted;
    threshold_ = entries_.rbegin()->first - 1;
    entries_.erase(std::prev(entries_.end()));
    return key > threshold_ ? nullptr : noted;
  }

 private:
  std::size_t capacity_;
  std::uint64_t threshold_ = std::numeric_limits<std::uint64_t>::max();
  std::map<std::uint64_t, Noted> entries_;
};

}  // namespace pate
