#pragma once

#include "data/target.h"
#include "learning/mlp.h"
#include "model/features.h"

namespace pate {

struct Predictions {
  std::vector<int> labels;  // these two for classes
  std::vector<float> confidences;
  std::vector<float> values;  // this for a number
};

// Classes are fitted by cross-entropy and given by softmax. A number is fitted by squared error, and is the
// network's one output.
struct Model {
  Target target;
  Features features;
  Mlp mlp;

  [[nodiscard]] const Classes& classes() const { return target.classes(); }
  [[nodiscard]] Predictions predict(const Records& records, const Context& context = {}) const;
};

// student.safetensors; docs/formats.md describes it.
std::string write_model(const Model& model);
Model read_model(Reader& reader);

}  // namespace pate
