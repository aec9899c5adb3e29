#pragma once

#include <doctest/doctest.h>

#include <cmath>
#include <functional>
#include <limits>
#include <string>

#include "../entropy/entropy.h"
#include "api/run.h"
#include "base/errors.h"
#include "data/labelled_files.h"
#include "learning/dice.h"

namespace pate::test {

// Statistical tests allow this many standard errors, and six more hits for the skew of a rare count. On real
// noise one comparison then raises a false alarm about twice in a billion runs.
inline constexpr double kSigmas = 6;

inline bool is_plausible(double hits, double trials, double rate) {
  return std::abs(hits - trials * rate) <= kSigmas * std::sqrt(trials * rate * (1 - rate)) + 6;
}

inline doctest::Approx near(double value, double relative) {
  return doctest::Approx(value).epsilon(relative).scale(1e-12);
}

// What every parameter that must be positive is tried with.
inline constexpr std::array kBadNumbers{-1.0, 0.0, std::numeric_limits<double>::quiet_NaN(),
                                        std::numeric_limits<double>::infinity()};

// The message of the InputError that `act` throws, or "" if it throws none.
inline std::string refusal(const std::function<void()>& act) {
  try {
    act();
  } catch (const InputError& error) {
    return error.what();
  }
  return "";
}

#define CHECK_REFUSED(expression, words) \
  CHECK(pate::test::refusal([&] { static_cast<void>(expression); }).c_str() == doctest::Contains(words))

inline Curator curator_of(Budget budget, const Secret& secret = Secret(), Curator::Tap tap = {}) {
  return {std::move(budget), Receipt::without_ledger(), secret, std::move(tap)};
}

// Prepares and executes a run on records or votes.
template <typename Data>
Outcome run(const Job& job, const Data& data, const Secret& secret, const Context& context,
            Curator::Tap tap = {}) {
  return prepare_run(job, data, secret, context)
      .execute(Receipt::without_ledger(), context, std::move(tap))
      .outcome;
}

// A request as the command would make it. The value of an option that takes a file is that file's content.
inline Request request_for(Jobs job, const std::map<std::string_view, std::string>& given) {
  Request request(job, Host::kCommand);
  std::size_t used = 0;
  for (const Option* option : request.options()) {
    const auto found = given.find(option->name);
    if (found == given.end()) continue;
    ++used;
    const std::string name(option->name);
    if (option->type == Option::Type::kFile || option->type == Option::Type::kFiles) {
      request.set(*option,
                  std::vector<Input>{{name, [name, bytes = std::make_shared<std::string>(found->second)] {
                                        return Reader::of(name, *bytes);
                                      }}});
    } else if (option->type == Option::Type::kFlag) {
      request.set(*option, true);
    } else {
      request.set_typed(*option, found->second);
    }
  }
  REQUIRE(used == given.size());
  return request;
}

struct Pictures {
  Images images;
  std::vector<int> labels;
};

// Three classes of shaky strokes: a level bar, an upright bar and a ring.
inline Pictures strokes(int count, std::uint64_t seed, ImageShape shape = {16, 16, 1}) {
  Dice dice(seed);
  Pictures made{{shape, {}}, {}};
  for (int image = 0; image < count; ++image) {
    const int label = made.labels.emplace_back(dice.below(3));
    const double reach = 0.25 + 0.1 * dice.uniform();
    const double tilt = 0.1 * dice.bell();
    for (int pixel = 0; pixel < shape.height * shape.width; ++pixel) {
      const int row = pixel / shape.width;
      const double x = (pixel % shape.width + 0.5) / shape.width - 0.5;
      const double y = (row + 0.5) / shape.height - 0.5;
      const std::array distance{std::abs(y - tilt * x), std::abs(x - tilt * y),
                                std::abs(std::hypot(x, y) - reach)};
      const bool inked = distance[label] < 0.06 && std::hypot(x, y) < reach + 0.08;
      made.images.pixels.insert(made.images.pixels.end(), shape.channels, inked ? 155 + dice.below(100) : 0);
    }
  }
  return made;
}

inline const std::string kTableHeader = "person,age,dose,ward,seen,outcome\n";

// Rows of a made-up ward register. The outcome follows age and ward; each person has about two rows.
inline std::vector<std::string> register_rows(int count, std::uint64_t seed) {
  Dice dice(seed);
  std::vector<std::string> rows;
  for (int row = 0; row < count; ++row) {
    const int age = 20 + dice.below(60);
    const int ward = dice.below(3);
    const bool ill = age + 15 * ward + dice.below(6) > 67;
    const int person = dice.below(count / 2);
    const std::string dose = dice.below(10) == 0 ? "" : decimals(dice.uniform() * 9, 2);
    const int month = 1 + dice.below(9);
    rows.push_back(concat('p', seed, '-', person, ',', age, ',', dose, ',', "ABC"[ward], ",2024-0", month,
                          '-', 10 + dice.below(18), ',', ill ? "ill" : "well", '\n'));
  }
  return rows;
}

inline std::string register_csv(int count, std::uint64_t seed) {
  return kTableHeader + join(register_rows(count, seed), "");
}

inline PublicRecords public_from(std::string_view bytes, const Reading& reading) {
  Reader reader = Reader::of("public", bytes);
  return read_public(reader, reading);
}

inline PrivateRecords private_from(std::string_view bytes, const Job& job, Reading reading) {
  reading.allowed.per_record = true;
  Reader reader = Reader::of("private", bytes);
  return read_private(reader, nullptr, &job.pool, job.classes(), reading);
}

inline std::string npy(std::string_view type, std::string_view shape, std::string_view data,
                       bool fortran = false) {
  const std::string header = concat("{'descr': '", type, "', 'fortran_order': ", fortran ? "True" : "False",
                                    ", 'shape': (", shape, "), }\n");
  return concat("\x93NUMPY\x01", '\0', static_cast<char>(header.size()), '\0', header, data);
}

// Runs tasks backwards and claims several threads, to show that results depend on neither.
inline Context shuffled_context() {
  return {.for_each =
              [](int count, const Context::Task& task) {
                while (count > 0) task(--count);
              },
          .threads = 3};
}

}  // namespace pate::test
