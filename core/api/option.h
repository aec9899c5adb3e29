#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace pate {

// A set of kinds of job.
using Jobs = std::uint32_t;

namespace jobs {
inline constexpr Jobs kRun = 1U << 0;
inline constexpr Jobs kPlan = 1U << 1;
inline constexpr Jobs kVerify = 1U << 2;
inline constexpr Jobs kPredict = 1U << 3;
inline constexpr Jobs kTeach = 1U << 4;
inline constexpr Jobs kLabel = 1U << 5;
inline constexpr Jobs kAnalyze = 1U << 6;
inline constexpr Jobs kRandomize = 1U << 7;
inline constexpr Jobs kEstimate = 1U << 8;
inline constexpr Jobs kCount = 1U << 9;
inline constexpr Jobs kHistogram = 1U << 10;
inline constexpr Jobs kMean = 1U << 11;
inline constexpr Jobs kTop = 1U << 12;
inline constexpr Jobs kLedger = 1U << 13;
inline constexpr Jobs kServe = 1U << 14;
inline constexpr Jobs kMechanisms = 1U << 15;
inline constexpr Jobs kMembership = 1U << 16;
inline constexpr Jobs kInversion = 1U << 17;
inline constexpr Jobs kStudy = 1U << 18;  // a lab's public side
inline constexpr Jobs kLab = 1U << 19;

inline constexpr Jobs kQueries = kCount | kHistogram | kMean | kTop;
inline constexpr Jobs kSurveys = kRandomize | kEstimate;
inline constexpr Jobs kAttacks = kMembership | kInversion;
inline constexpr Jobs kSpenders = kRun | kLabel | kRandomize | kQueries;
inline constexpr Jobs kTableReaders = kRun | kTeach | kStudy | kLab;
inline constexpr Jobs kVoteCounters = kRun | kPlan | kLabel | kAnalyze | kLab;
}  // namespace jobs

enum class Host : std::uint8_t { kCommand, kScript };

// One row of the table in api/options.h.
struct Option {
  enum class Type : std::uint8_t {
    kFlag,
    kNumber,   // from `low` to `high`
    kWhole,    // the same
    kNumbers,  // two of those, or one if `form` has brackets
    kChoice,   // one of the words in `form`; the first is the default
    kText,
    kTexts,    // it may be given several times
    kNames,    // with commas between them, quoted as in CSV if need be
    kClasses,  // the same, or one number N for 0 to N - 1
    kFile,
    kFiles,
  };

  std::string_view name;
  Type type;
  std::string_view form;  // how its value looks, for help
  std::string_view help;
  Jobs jobs = 0;          // that take it in every host
  Jobs command_jobs = 0;  // that take it in one host only
  Jobs script_jobs = 0;
  Jobs required = 0;
  Jobs positional = 0;

  double low = 0;
  double high = 0;
  std::optional<double> initial{};
  std::string_view initial_text{};
  bool planned = false;  // left out, or 0 in a script, it is the planner's to choose

  std::string_view only_with{};   // another option, or option=value
  std::string_view never_with{};  // other options, with commas between them
  std::string_view group{};       // a heading in help

  // In a script an option is its name in camel case, unless this gives a path such as "mechanism.kind". A
  // choice of two may be a boolean there, which is true for the second.
  std::string_view script_path{};
  bool script_boolean = false;

  [[nodiscard]] constexpr bool is_for(Jobs job, Host host) const {
    return ((jobs | (host == Host::kCommand ? command_jobs : script_jobs)) & job) != 0;
  }
};

}  // namespace pate
