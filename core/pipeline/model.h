#pragma once

#include "formats/classes.h"
#include "formats/reader.h"
#include "learning/mlp.h"
#include "pipeline/features.h"

namespace pate {

struct Predictions {
  std::vector<int> labels;
  std::vector<float> confidences;
};

struct Model {
  Classes classes;
  Features features;
  Mlp mlp;

  [[nodiscard]] Predictions predict(const Records& records, const Context& context = {}) const;
};

// student.safetensors; docs/formats.md describes it.
std::string write_model(const Model& model);
Model read_model(Reader& reader);

}  // namespace pate
