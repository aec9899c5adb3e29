#pragma once

#include <array>
#include <cstdint>
#include <optional>

namespace pate {

// The key of all randomness in one run. It is never written anywhere.
class Secret {
 public:
  // Keyed by the operating system. With a seed the run repeats exactly, and so has no guarantee.
  explicit Secret(std::optional<std::uint64_t> seed = std::nullopt);

  [[nodiscard]] bool is_seeded() const { return seeded_; }

 private:
  friend class Random;
  std::array<std::uint32_t, 8> key_{};
  bool seeded_;
};

// Each purpose has streams of its own, so that how much one part draws never shifts what another part gets.
enum class Purpose : std::uint8_t { kNoise, kShare, kTeacher, kPublic };

// One ChaCha20 block (RFC 8439, section 2.3). `position` holds the counter and the nonce.
std::array<std::uint32_t, 16> chacha20_block(const std::array<std::uint32_t, 8>& key,
                                             const std::array<std::uint32_t, 4>& position);

// A source of random bits.
class Bits {
 public:
  Bits() = default;
  virtual ~Bits() = default;

  // A copy would repeat the noise, and two answers with the same noise can be subtracted.
  Bits(const Bits&) = delete;
  Bits& operator=(const Bits&) = delete;

  virtual std::uint64_t next() = 0;

  // Exactly uniform on 0 to bound - 1.
  std::uint64_t below(std::uint64_t bound);
};

// A ChaCha20 stream. Without the key, no stream tells anything about another.
class Random final : public Bits {
 public:
  Random(const Secret& secret, Purpose purpose, std::uint32_t index = 0);

  std::uint64_t next() override;

 private:
  std::array<std::uint32_t, 8> key_;
  std::array<std::uint32_t, 4> position_;
  std::array<std::uint32_t, 16> block_{};
  std::size_t used_ = 16;
};

}  // namespace pate
