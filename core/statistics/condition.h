#pragma once

#include "base/errors.h"
#include "formats/cells.h"

namespace pate {

// COLUMN=VALUE. A number or a date equals any spelling of itself.
class Condition {
 public:
  Condition(const std::string& text, Spelling spelling);

  [[nodiscard]] const std::string& column() const { return column_; }
  [[nodiscard]] const std::string& text() const { return text_; }

  [[nodiscard]] const std::string& written() const { return written_; }

  // Refuses a cell that would match if it were read one way, and not the other.
  [[nodiscard]] bool holds(std::string_view cell, char separator) const;

 private:
  std::string text_;
  std::string column_;
  std::string written_;
  std::string canonical_;
  Spelling spelling_;
  std::optional<double> number_;
  std::optional<double> date_;
};

}  // namespace pate
