#pragma once

#include <string_view>

// Each reads the bytes in every way that the command can. An InputError is the right answer to bad input; any
// other exception, a sanitizer's report, a hang or a large allocation is a find.
namespace pate {

void fuzz_idx(std::string_view bytes);
void fuzz_npy(std::string_view bytes);
void fuzz_csv(std::string_view bytes);
void fuzz_safetensors(std::string_view bytes);
void fuzz_ledger(std::string_view bytes);
void fuzz_schema(std::string_view bytes);

}  // namespace pate
