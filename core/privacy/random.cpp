#include "privacy/random.h"

#include <sys/random.h>
#include <unistd.h>

#include <algorithm>
#include <bit>
#include <cerrno>
#include <system_error>

namespace pate {

Secret::Secret(std::optional<std::uint64_t> seed) : seeded_(seed.has_value()) {
  if (seed) {
    key_[0] = static_cast<std::uint32_t>(*seed);
    key_[1] = static_cast<std::uint32_t>(*seed >> 32);
  } else if (getentropy(key_.data(), sizeof key_) != 0) {
    throw std::system_error(errno, std::generic_category(), "the operating system gave no randomness");
  }
}

std::array<std::uint32_t, 16> chacha20_block(const std::array<std::uint32_t, 8>& key,
                                             const std::array<std::uint32_t, 4>& position) {
  std::array<std::uint32_t, 16> start{0x61707865, 0x3320646e, 0x79622d32, 0x6b206574};
  std::copy(key.begin(), key.end(), start.begin() + 4);
  std::copy(position.begin(), position.end(), start.begin() + 12);

  auto x = start;
  const auto quarter_round = [&x](int a, int b, int c, int d) {
    x[d] = std::rotl(x[d] ^ (x[a] += x[b]), 16);
    x[b] = std::rotl(x[b] ^ (x[c] += x[d]), 12);
    x[d] = std::rotl(x[d] ^ (x[a] += x[b]), 8);
    x[b] = std::rotl(x[b] ^ (x[c] += x[d]), 7);
  };
  for (int double_round = 0; double_round < 10; ++double_round) {
    quarter_round(0, 4, 8, 12);
    quarter_round(1, 5, 9, 13);
    quarter_round(2, 6, 10, 14);
    quarter_round(3, 7, 11, 15);
    quarter_round(0, 5, 10, 15);
    quarter_round(1, 6, 11, 12);
    quarter_round(2, 7, 8, 13);
    quarter_round(3, 4, 9, 14);
  }
  for (std::size_t word = 0; word < x.size(); ++word) x[word] += start[word];
  return x;
}

Random::Random(const Secret& secret, Purpose purpose, std::uint32_t index)
    : key_(secret.key_), position_{0, 0, index, static_cast<std::uint32_t>(purpose)} {}

std::uint64_t Random::next() {
  if (used_ == block_.size()) {
    block_ = chacha20_block(key_, position_);
    if (++position_[0] == 0) ++position_[1];
    used_ = 0;
  }
  used_ += 2;
  return std::uint64_t{block_[used_ - 1]} << 32 | block_[used_ - 2];
}

std::uint64_t Bits::below(std::uint64_t bound) {
  const std::uint64_t mask = std::bit_ceil(bound) - 1;
  while (true) {
    if (const std::uint64_t draw = next() & mask; draw < bound) return draw;
  }
}

}  // namespace pate
