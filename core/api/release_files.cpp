#include "api/release_files.h"

#include "data/privacy_file.h"
#include "formats/csv_records.h"

namespace pate {
namespace {

template <typename More>
std::string rows_csv(std::string text, std::span<const int> labels, const Classes& classes,
                     const More& more) {
  std::vector<std::string> cells;
  for (const std::string& name : classes.names()) cells.push_back(csv_cell(name));
  for (std::size_t row = 0; row < labels.size(); ++row) {
    text.append(std::to_string(row)).append(",").append(labels[row] < 0 ? "" : cells[labels[row]]);
    text.append(more(row)).append("\n");
  }
  return text;
}

}  // namespace

std::string labels_csv(std::span<const int> labels, const Classes& classes) {
  return rows_csv("row,label\n", labels, classes, [](std::size_t) { return ""; });
}

std::int64_t labels_csv_bytes(int rows, const Classes& classes) {
  constexpr std::int64_t kPerRow = 12;
  constexpr std::int64_t kBesides = 16 << 10;
  return kBesides +
         rows * (kPerRow + std::ssize(*std::ranges::max_element(classes.names(), {}, &std::string::size)));
}

std::string predictions_csv(const Predictions& predictions, const Classes& classes) {
  return rows_csv("row,label,confidence\n", predictions.labels, classes, [&](std::size_t row) {
    // Four decimals, without a stream for each of millions of rows.
    std::string digits = std::to_string(100'000 + std::lrint(predictions.confidences[row] * 10'000));
    digits[0] = ',';
    return digits.insert(2, ".");
  });
}

Files files_of(const Release& release) {
  return {{"labels.csv", labels_csv(release.labels, release.model.classes())},
          {"student.safetensors", write_model(release.model)},
          {"privacy.json", write_guarantee(release.guarantee)}};
}

}  // namespace pate
