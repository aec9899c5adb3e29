#pragma once

#include <atomic>

#include "data/private_records.h"
#include "model/features.h"

namespace pate {

// All that one teacher may see.
struct TrainingSet {
  Matrix rows;
  std::vector<int> labels;
  std::uint64_t seed;
};

// Draws `count` shares, and calls teach(teacher, training_set) for each that is not empty, on any thread.
template <typename Teach>
void for_each_share(const PrivateRecords& records, const Features& features, int count, const Secret& secret,
                    const Context& context, const Teach& teach) {
  context.progress("teach", 0);
  const std::vector<Share> shares = partition(records.units, count, secret);
  std::atomic<int> done = 0;
  context.for_each(count, [&](int teacher) {
    if (const Share& share = shares[teacher]; !share.empty()) {
      TrainingSet own{
          features.of(records.records, share), {}, Random(secret, Purpose::kTeacher, teacher).next()};
      for (const int row : share) own.labels.push_back(records.labels[row]);
      teach(teacher, own);
    }
    context.progress("teach", static_cast<double>(++done) / count);
  });
}

}  // namespace pate
