#include "entropy.h"

#include <atomic>
#include <cstring>

#ifdef __EMSCRIPTEN__
#include <emscripten.h>
#else
#include <sys/random.h>
#endif

namespace pate::test {
namespace {

std::atomic<int> keys_given = 0;
bool is_real = false;

int fill_at_random(unsigned char* bytes, std::size_t size) {
#ifdef __EMSCRIPTEN__
  while (size > 0) bytes[--size] = static_cast<unsigned char>(256 * emscripten_random());
  return 0;
#else
  return getrandom(bytes, size, 0) < 0 ? -1 : 0;
#endif
}

}  // namespace

void restart_entropy() { keys_given = 0; }
RealNoise::RealNoise() { is_real = true; }
RealNoise::~RealNoise() { is_real = false; }

extern "C" int getentropy(void* buffer, std::size_t size) {
  if (is_real) return fill_at_random(static_cast<unsigned char*>(buffer), size);
  const int key = ++keys_given;
  std::memset(buffer, 1, size);
  if (size >= sizeof key) std::memcpy(buffer, &key, sizeof key);
  return 0;
}

}  // namespace pate::test
