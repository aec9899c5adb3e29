#pragma once

#include "api/run.h"

namespace pate {

// A model to attack.
enum class Subject : std::uint8_t {
  kPlain,     // softmax regression on pixels, with no privacy and nothing to stop it overfitting
  kControl,   // the gradient method with its noise turned off
  kGradient,  // as run() releases it
  kStudent,   // as run() releases it
};

// "plain", "control", "gradient" or "student"
std::string_view name_of(Subject subject);

inline bool is_private(Subject subject) {
  return subject == Subject::kGradient || subject == Subject::kStudent;
}

// These rows, each as a unit of its own. Refuses a table.
PrivateRecords images_among(const PrivateRecords& records, std::span<const int> rows);

// Trains on images, with fresh noise, at the job's ε and δ. The job's other options are not used.
Model train_subject(Subject subject, const Job& job, const PrivateRecords& records, const Context& context);

// On the job's test rows, if it has any.
std::optional<double> accuracy_of(const Model& model, const Job& job, const Context& context);

// Seeded by the operating system.
Dice fresh_dice();

// Reports all of its work as `stage`, standing at `fraction`, and drops notes and warnings. `context` must
// outlive it.
Context quietly(const Context& context, std::string_view stage, double fraction);

}  // namespace pate
