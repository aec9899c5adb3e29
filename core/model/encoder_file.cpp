#include "model/encoder_file.h"

#include "base/limits.h"
#include "data/schema_file.h"
#include "formats/json.h"

namespace pate {
namespace {

const Message kAnEncoder{"an_encoder", "an encoder"};

Json image_json(const ImageEncoder& image) {
  const ImageTuning& tuning = image.tuning;
  return {{"height", image.shape.height},
          {"width", image.shape.width},
          {"channels", image.shape.channels},
          {"invert", image.invert},
          {"straighten", image.straighten},
          {"histograms", image.histograms},
          {"canvas", kCanvasSide},
          {"most_slant", tuning.most_slant},
          {"faint", tuning.faint},
          {"cells", tuning.cells},
          {"directions", tuning.directions},
          {"window_deviation", tuning.window_deviation},
          {"window_radius", tuning.window_radius},
          {"least_cosine", tuning.least_cosine},
          {"brightness", tuning.brightness},
          {"stroke_brightness", tuning.stroke_brightness}};
}

ImageEncoder read_image_encoder(const Json& json) {
  json_field<int>(json, "canvas", kCanvasSide, kCanvasSide);
  const ImageTuning tuning{.most_slant = json_field<float>(json, "most_slant", 0, 1),
                           .faint = json_field<float>(json, "faint", 0, 1),
                           .cells = json_field<int>(json, "cells", 1, kColumnBlock),
                           .directions = json_field<int>(json, "directions", 2, 64),
                           .window_deviation = json_field<float>(json, "window_deviation", 0.1, kCanvasSide),
                           .window_radius = json_field<float>(json, "window_radius", 0, kCanvasSide),
                           .least_cosine = json_field<float>(json, "least_cosine", 0, 1),
                           .brightness = json_field<float>(json, "brightness", 0, 100),
                           .stroke_brightness = json_field<float>(json, "stroke_brightness", 0, 100)};
  if (tuning.directions % 2 != 0) refuse("odd_directions", "its number of directions must be even");
  return {.shape = {json_field<int>(json, "height", 1, limits::kImageSide),
                    json_field<int>(json, "width", 1, limits::kImageSide),
                    json_field<int>(json, "channels", 1, 4)},
          .invert = json.at("invert"),
          .straighten = json.at("straighten"),
          .histograms = json.at("histograms"),
          .tuning = tuning};
}

TableWeights read_table_weights(const Json& json) {
  return {json_field<float>(json, "score", 0, 100), json_field<float>(json, "knot", 0, 100),
          json_field<float>(json, "score_limit", 0, 100)};
}

void add_fields(TensorFile& file, const std::string& key, const Json& fields) {
  file.metadata[key] = read_json(file.text(key), kAnEncoder, [&](Json json) {
    json.update(fields);
    return to_text(json);
  });
}

}  // namespace

void store_encoder(const Encoder& encoder, TensorFile& file) {
  if (const auto* image = std::get_if<ImageEncoder>(&encoder)) {
    file.metadata["features"] = "image";
    file.metadata["image"] = to_text(image_json(*image));
    return;
  }
  const auto& table = std::get<TableEncoder>(encoder);
  const TableWeights& weights = table.weights();
  file.metadata["features"] = "table";
  file.metadata["columns"] = write_stored_schema(table.schema());
  file.metadata["feature_weights"] =
      to_text({{"score", weights.score}, {"knot", weights.knot}, {"score_limit", weights.score_limit}});
}

Encoder load_encoder(const TensorFile& file) {
  const std::string& features = file.text("features");
  if (features == "image") return read_json(file.text("image"), kAnEncoder, read_image_encoder);
  if (features != "table") refuse("unknown_features", "its features, {:q}, are unknown", features);
  return TableEncoder(read_stored_schema(file.text("columns")),
                      read_json(file.text("feature_weights"), kAnEncoder, read_table_weights));
}

// These values are part of format 1, and do not follow the tuning.
void migrate_encoder_of_format_1(TensorFile& file) {
  const bool is_image = file.metadata.contains("image");
  file.metadata["features"] = is_image ? "image" : "table";
  if (is_image) {
    add_fields(file, "image",
               {{"canvas", 28},
                {"most_slant", 1},
                {"faint", 0.25},
                {"cells", 7},
                {"directions", 12},
                {"window_deviation", 2},
                {"window_radius", 5},
                {"least_cosine", 0.86},
                {"brightness", 0.05},
                {"stroke_brightness", 0.005}});
  } else {
    add_fields(file, "feature_weights", {{"score_limit", 4}});
  }
}

}  // namespace pate
