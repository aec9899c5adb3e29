#pragma once

#include "native/input_files.h"
#include "pipeline/run.h"

namespace pate {

// MNIST, or a folder laid out like it. The training set is private. Of the test set, the first nine tenths
// are public, without their labels, and the rest is for testing.
struct Dataset {
  explicit Dataset(const std::string& name);

  [[nodiscard]] Job job(const Options& options, Classes classes, const Reading& reading) const;

  fs::path train_images;
  fs::path train_labels;
  fs::path test_images;
  fs::path test_labels;
};

}  // namespace pate
