#pragma once

#include "data/public_records.h"
#include "formats/safetensors.h"

// An encoder in a model's metadata, with every constant that its features depend on.
namespace pate {

void store_encoder(const Encoder& encoder, TensorFile& file);
Encoder load_encoder(const TensorFile& file);

// Adds what format 1 left unsaid.
void migrate_encoder_of_format_1(TensorFile& file);

}  // namespace pate
