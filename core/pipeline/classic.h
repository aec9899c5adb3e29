#pragma once

#include "learning/trainer.h"
#include "pipeline/public_records.h"

// The classic recipe's network: 784-256-128-64-classes with dropout 0.2, and Adam in batches of 32 for 10
// epochs.
namespace pate {

Features classic_features(const PublicRecords& pool);

Mlp train_classic_teacher(const Matrix& rows, std::span<const int> labels, int classes, std::uint64_t seed);

Mlp train_classic_student(const Matrix& rows, std::span<const int> labels, int classes, std::uint64_t seed,
                          std::vector<float>& losses, const Context& context);

}  // namespace pate
