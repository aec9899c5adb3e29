// The fuzzers' checks, on seeded damage, so that every build runs them.
#include <doctest/doctest.h>

#include "../fuzz/seeds.h"
#include "base/errors.h"
#include "data/votes_file.h"
#include "formats/array.h"
#include "formats/json.h"
#include "learning/dice.h"
#include "model/model.h"

namespace pate {
namespace {

std::string with_damage(std::string bytes, Dice& dice) {
  using namespace std::string_view_literals;
  constexpr std::array kTokens{
      "\0"sv,    "\xFF\xFF\xFF\xFF"sv, "\xC3"sv, "\""sv,   ","sv,  ";"sv, "\n"sv, "\r"sv, "-"sv, "0"sv,
      "1e999"sv, "4294967296"sv,       "nan"sv,  "null"sv, "[]"sv, "{}"sv};
  for (int edits = 1 + dice.below(3); edits > 0 && !bytes.empty(); --edits) {
    const int at = dice.below(static_cast<int>(bytes.size()));
    const std::string_view token = kTokens[dice.below(kTokens.size())];
    switch (dice.below(4)) {
      case 0:
        bytes[at] = static_cast<char>(bytes[at] ^ (1 << dice.below(8)));
        break;
      case 1:
        bytes.replace(at, token.size(), token);
        break;
      case 2:
        bytes.insert(at, token);
        break;
      default:
        bytes.erase(at, 1 + dice.below(8));
    }
  }
  return bytes;
}

TEST_CASE("parsers: damaged input is read soundly or refused") {
  Dice dice(1);
  for (const FuzzTarget& target : fuzz_targets()) {
    for (std::size_t round = 0; round < 600; ++round) {
      const std::string& seed = target.seeds[round % target.seeds.size()];
      const std::string bytes = round < target.seeds.size() ? seed : with_damage(seed, dice);
      CAPTURE(target.name);
      CAPTURE(round);
      CHECK_NOTHROW(target.read(bytes));
    }
  }
}

// A file tells its size beforehand, and a pipe does not.
template <typename Read>
void check_only_whole_is_read(const std::string& whole, const Read& read) {
  for (const bool tells_size : {false, true}) {
    const auto read_first = [&](std::size_t size) {
      const std::string bytes = (whole + '\0').substr(0, size);
      Reader file = Reader::of("file", bytes);
      Reader pipe("pipe", [rest = std::string_view(bytes)](std::span<char> buffer) mutable {
        const std::size_t sent = rest.copy(buffer.data(), 7);
        rest.remove_prefix(sent);
        return sent;
      });
      read(tells_size ? file : pipe);
    };
    CHECK_NOTHROW(read_first(whole.size()));
    for (std::size_t size = 0; size <= whole.size() + 1; ++size) {
      CAPTURE(size);
      if (size != whole.size()) CHECK_THROWS_AS(read_first(size), InputError);
    }
  }
}

TEST_CASE("parsers: a binary file that is cut anywhere, or one byte too long, is refused") {
  using namespace std::string_literals;
  const auto as_array = [](Reader& reader) { read_array(reader); };
  check_only_whole_is_read("\0\0\x0B\2\0\0\0\2\0\0\0\1"s + "abcd", as_array);
  const std::string header = "{'descr': '<i2', 'fortran_order': True, 'shape': (1, 2), }\n";
  check_only_whole_is_read("\x93NUMPY\1\0"s + static_cast<char>(header.size()) + '\0' + header + "abcd",
                           as_array);

  const Classes classes({"a", "b"});
  check_only_whole_is_read(write_votes(Votes({1, 2}, 2), 3, classes, {"record", "pool", "source", {}}),
                           [&](Reader& reader) { read_votes(reader, classes, {}); });
  const Features features{TableEncoder{{Column{.name = "x"}}}};
  check_only_whole_is_read(write_model({classes, features, Mlp(std::vector{features.width(), 2})}),
                           read_model);
}

TEST_CASE("parsers: JSON may repeat a name in different objects, but not in one") {
  CHECK(parse_json(R"([{"a": {"a": 1, "b": 2}, "b": {"a": 3}}, {"a": 4}])").size() == 2);
  CHECK_THROWS_AS(parse_json(R"({"a": {"b": 1}, "c": [{"d": 1}], "a": 2})"), InputError);
  CHECK_THROWS_AS(parse_json(R"([[{"b": 1, "b": 2}]])"), InputError);
  CHECK_THROWS_AS(parse_json(std::string(100, '[') + std::string(100, ']')), InputError);
}

}  // namespace
}  // namespace pate
