#pragma once

#include "base/errors.h"
#include "data/classes.h"

namespace pate {

// What a model predicts: one of some classes, or a number.
class Target {
 public:
  Target(Classes classes) : classes_(std::move(classes)) {}
  static Target number() { return {}; }

  [[nodiscard]] bool is_number() const { return !classes_; }
  [[nodiscard]] int outputs() const { return classes_ ? classes_->count() : 1; }

  [[nodiscard]] const Classes& classes() const {
    if (!classes_) refuse("needs_classes", "this needs classes, and the target is a number");
    return *classes_;
  }

 private:
  Target() = default;

  std::optional<Classes> classes_;
};

}  // namespace pate
