#include "data/privacy_file.h"
#include "data/schema_file.h"
#include "support.h"

namespace pate::test {
namespace {

using namespace std::string_literals;

std::vector<double> array_values(std::string_view bytes) {
  Reader reader = Reader::of("array", bytes);
  const Array array = read_array(reader);
  std::vector<double> values(array.size());
  for (std::size_t at = 0; at < values.size(); ++at) values[at] = array[at];
  return values;
}

VotesFile votes_from(std::string_view bytes, std::optional<Layout> layout, std::string_view classes = "3") {
  Reader reader = Reader::of("votes", bytes);
  return read_votes(reader, Classes::parse(classes), layout);
}

std::vector<int> counts_in(const VotesFile& file) {
  return {file.votes.raw().begin(), file.votes.raw().end()};
}

TEST_CASE("IDX and npy are read in any type, byte order and layout") {
  const std::vector<double> expected{1, 2, 3, 4, 5, 6};
  CHECK(array_values("\0\0\x08\x02\0\0\0\x02\0\0\0\x03\1\2\3\4\5\6"s) == expected);
  CHECK(array_values(npy(">i2", "2, 3", "\0\1\0\2\0\3\0\4\0\5\0\6"s)) == expected);
  CHECK(array_values(npy("|u1", "2, 3", "\1\4\2\5\3\6", true)) == expected);
  CHECK(array_values(npy("<f8", "6,", bytes_of<double>(expected))) == expected);
  CHECK(array_values(npy("<f2", "2,", "\0\x3c\0\xc5"s)) == std::vector<double>{1, -5});
  CHECK(array_values(npy("|i1", "1,", "\xff")) == std::vector<double>{-1});
}

TEST_CASE("a damaged array is refused with the cause") {
  CHECK_REFUSED(array_values("\0\0\x08\x01\0\0\0\x03\1\2"s), "truncated");
  CHECK_REFUSED(array_values("\0\0\x08\x01\0\0"s), "truncated");
  CHECK_REFUSED(array_values("\0\0\x08\x01\0\0\0\x01\1\2"s), "oversized");
  CHECK_REFUSED(array_values(npy("<f8", "4000000000, 4000000000", "")), "too large");
  CHECK_REFUSED(array_values(npy("|O", "1,", "x")), "Python objects");
  CHECK_REFUSED(array_values(npy("<c8", "1,", "12345678")), "plain integers or floats");
  CHECK_REFUSED(array_values(npy("|S1", "1,", "x")), "holds text");
  CHECK_REFUSED(array_values("a,b\n"), "not an IDX or npy");
}

TEST_CASE("private pixels take their range from the public file or the flag, never from each other") {
  std::vector<float> half(64, 0.5F);
  half.back() = 0;
  const std::string floats = npy("<f4", "1, 8, 8", bytes_of<float>(half));
  const auto first_pixel = [&](const std::string& pool, const Reading& reading) {
    const std::string label = npy("|u1", "1,", "\1");
    Reader images = Reader::of("x", floats);
    Reader labels = Reader::of("y", label);
    const PublicRecords public_images = public_from(pool, reading);
    return std::get<Images>(
               read_private(images, &labels, &public_images, Classes::parse("2"), reading).records)
        .pixels[0];
  };
  const std::string bytes = npy("|u1", "1, 8, 8", std::string(63, '\7') + '\1');
  CHECK(first_pixel(floats, {}) == 128);
  CHECK_REFUSED(first_pixel(bytes, {}), "pixel_range");
  CHECK(first_pixel(bytes, {.pixel_range = PixelRange{0, 5.1}}) == 25);
}

TEST_CASE("channels first and channels last give the same image") {
  const auto pixels = [](const std::string& file) {
    return std::get<Images>(public_from(file, {}).records).pixels;
  };
  CHECK(pixels(npy("|u1", "1, 3, 1, 5", "aaaaabbbbbccccc")) ==
        pixels(npy("|u1", "1, 1, 5, 3", "abcabcabcabcabc")));
}

TEST_CASE("votes from other software are counted the same in every form") {
  const std::vector expected{0, 2, 1, 3, 0, 0};
  CHECK(counts_in(votes_from(npy("<f4", "3, 2", bytes_of<float>(std::array{1.F, 0.F, 1.F, 0.F, 2.F, 0.F})),
                             Layout::kPredictions)) == expected);
  CHECK(counts_in(votes_from("1,0\n1,0\n2.0,0\n", Layout::kPredictions)) == expected);
  CHECK(counts_in(votes_from("q1;q2\nB;a\nb;a\nc;a\n", Layout::kPredictions, "a,b,c")) == expected);
  CHECK(counts_in(votes_from("0,2,1\n3,0,0\n", Layout::kCounts)) == expected);
  CHECK(counts_in(votes_from(",0,1,2\n0,0,2,1\n1,3,0,0\n", Layout::kCounts)) == expected);
  CHECK(counts_in(votes_from("c,a,b\n1,0,2\n0,3,0\n", Layout::kCounts, "a,b,c")) == expected);
}

TEST_CASE("votes that are not votes are refused by name") {
  CHECK_REFUSED(votes_from("0.1,0.2,0.7\n", Layout::kCounts), "probabilities");
  CHECK_REFUSED(votes_from("4,-1,0\n", Layout::kCounts), "negative");
  CHECK_REFUSED(votes_from(npy("|u1", "1, 2", "\1\3"), Layout::kPredictions), "outside the classes");
  CHECK_REFUSED(votes_from("1,2\n", Layout::kCounts), "3 classes");
  CHECK_REFUSED(votes_from("1,2,0\n", std::nullopt), "layout=");
}

TEST_CASE("votes are summed only if their records are disjoint and their pool is the same") {
  const auto sum_with = [](const Provenance& second) {
    VoteSum sum;
    for (const Provenance& provenance : {Provenance{"record", "pool", "site", {0, 2}}, second}) {
      sum.add(votes_from(write_votes(Votes({1, 2, 0}, 3), 3, Classes::parse("3"), provenance), std::nullopt));
    }
    return sum;
  };
  CHECK(sum_with({"record", "pool", "site", {1, 2}}).votes().raw()[1] == 4);
  CHECK(sum_with({"record", "pool", "other site", {0, 2}}).teachers() == 6);
  CHECK_REFUSED(sum_with({"record", "pool", "site", {0, 2}}), "same records");
  CHECK_REFUSED(sum_with({"record", "pool", "site", {1, 3}}), "same records");
  CHECK_REFUSED(sum_with({"record", "pool", "site", {1, 2}, "household"}), "same records");
  CHECK_REFUSED(sum_with({"record", "other pool", "other site", {}}), "different public pools");
  CHECK_REFUSED(sum_with({"person", "pool", "other site", {}}), "group_by");
}

TEST_CASE("privacy.json keeps every digit, and a later format is refused") {
  std::string text = write_guarantee(
      {1, 1e-5, "record", "pate", "", {{"noisy votes", Noise::kGaussian, 100 / 3.0, std::sqrt(2.0), 7}}});
  const auto read = [&] {
    Reader reader = Reader::of("privacy.json", text);
    return read_guarantee(reader);
  };
  CHECK(read().charges[0].scale == 100 / 3.0);
  CHECK(write_guarantee(read()) == text);
  text.replace(text.find("\"format\": 1"), 11, "\"format\": 2");
  CHECK_REFUSED(read(), "format version");
}

TEST_CASE("a schema gives ranges and categories, and its mistakes are named") {
  const auto read = [](std::string_view text) {
    Reader reader = Reader::of("schema", text);
    return read_user_schema(reader);
  };
  const Schema schema =
      read(R"({"Ward": {"categories": ["B", "a", 3]}, "seen": {"range": ["1970-01-02", "2024-03-15"]}})");
  CHECK(schema[0].high == 19797);
  CHECK(schema[1].categories == std::vector<std::string>{"3", "a", "b"});
  CHECK_REFUSED(read(R"({"age": {"range": [9, 1]}})"), "low to high");
  CHECK_REFUSED(read(R"({"age": {}})"), "\"age\"");
  CHECK_REFUSED(read("age,0,100"), "not a schema");
}

}  // namespace
}  // namespace pate::test
