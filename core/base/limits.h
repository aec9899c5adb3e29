#pragma once

#include <cstdint>

// Input past these limits is refused before it is read. docs/formats.md lists them for users.
namespace pate::limits {

inline constexpr int kRecords = 50'000'000;
inline constexpr int kColumns = 4096;
inline constexpr int kClasses = 1000;
inline constexpr int kTeachers = 100'000;
inline constexpr int kQueries = 1'000'000;
inline constexpr int kImageSide = 1024;
inline constexpr int kThreads = 1024;
inline constexpr int kCsvRowBytes = 1 << 20;
inline constexpr int kJsonBytes = 16 << 20;
inline constexpr int kLedgerEntries = 1'000'000;
inline constexpr int kLedgerBytes = 512 << 20;
inline constexpr std::int64_t kArrayBytes = std::int64_t{4} << 30;
inline constexpr std::int64_t kVoteCells = 200'000'000;

inline constexpr int kFewestTrials = 100;
inline constexpr int kMostTrials = 100'000'000;
inline constexpr int kFewestMembers = 50;
inline constexpr double kLeastConfidence = 0.5;
inline constexpr double kMostConfidence = 1 - 1e-9;

inline constexpr double kMostCapEpsilon = 1e6;
inline constexpr double kLeastEpsilon = 1e-6;
inline constexpr double kMostEpsilon = 1e3;
inline constexpr double kLeastDelta = 1e-15;
inline constexpr double kMostDelta = 0.1;
inline constexpr double kLeastScale = 1e-3;
inline constexpr double kMostScale = 1e15;

}  // namespace pate::limits
