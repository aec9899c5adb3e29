#pragma once

#include <map>

#include "methods/outcome.h"

namespace pate {

// File names and their bytes.
using Files = std::map<std::string, std::string>;

// labels.csv, student.safetensors and privacy.json.
Files files_of(const Release& release);

// row,label. A label below zero is left empty: the row was not answered.
std::string labels_csv(std::span<const int> labels, const Classes& classes);

// Room for those labels and a privacy.json.
std::int64_t labels_csv_bytes(int rows, const Classes& classes);

// row,label,confidence
std::string predictions_csv(const Predictions& predictions, const Classes& classes);

}  // namespace pate
