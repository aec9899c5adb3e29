#pragma once

#include <optional>

#include "base/cell.h"
#include "base/errors.h"
#include "base/schema.h"

namespace pate {

// A table, one row at a time. A cell is read by itself, never by comparison with other rows.
class RowSource {
 public:
  virtual ~RowSource() = default;

  [[nodiscard]] virtual const std::vector<std::string>& names() const = 0;

  // Refuses a name that the table lacks.
  [[nodiscard]] virtual int column(std::string_view name) const = 0;

  // Moves to the next row, if there is one.
  virtual bool next() = 0;

  // How many empty rows that move passed over.
  [[nodiscard]] virtual int empty_rows_before() const { return 0; }

  // Refuses a cell that is neither missing nor of this kind. With no kind, the cell is whatever it looks
  // like.
  [[nodiscard]] virtual Cell cell(int column, std::optional<Column::Kind> kind) const = 0;

  // False if the cells are stored as numbers.
  [[nodiscard]] virtual bool holds_text() const = 0;

  // The cell as written, valid until the next call.
  [[nodiscard]] virtual std::string_view text(int column) const = 0;

  [[nodiscard]] virtual Message place_of(int column) const = 0;

  // Runs `read`, and says where this cell is in any complaint.
  template <typename Read>
  auto at(int column, const Read& read) const {
    try {
      return read();
    } catch (const InputError& error) {
      refuse_within(place_of(column), error);
    }
  }
};

}  // namespace pate
