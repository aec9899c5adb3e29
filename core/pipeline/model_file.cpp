#include "base/limits.h"
#include "formats/json.h"
#include "formats/safetensors.h"
#include "formats/schema_file.h"
#include "pipeline/model.h"

namespace pate {
namespace {

constexpr int kWidestLayer = 1 << 15;

// An affine map is stored as PyTorch stores a Linear: weight is outputs by inputs.
void store_affine(TensorFile& file, const std::string& name, const ConstView& weights, const float* bias,
                  int outputs) {
  const Matrix turned = weights.leftCols(outputs).transpose();
  file.tensors[name + ".weight"] = {
      "F32",
      {turned.rows(), turned.cols()},
      std::string(bytes_of<float>({turned.data(), static_cast<std::size_t>(turned.size())}))};
  file.tensors[name + ".bias"] = {
      "F32", {outputs}, std::string(bytes_of<float>({bias, static_cast<std::size_t>(outputs)}))};
}

Layer load_affine(const TensorFile& file, const std::string& name, int inputs) {
  const auto& weight = file.tensor(name + ".weight", "F32", 2);
  const auto& bias = file.tensor(name + ".bias", "F32", 1);
  if (weight.shape[1] != inputs || weight.shape[0] != bias.shape[0] || bias.shape[0] > kWidestLayer) {
    refuse("the shape of ", quote(name), " does not fit the layer before it");
  }
  const auto outputs = static_cast<int>(bias.shape[0]);
  Layer layer(inputs, outputs);
  layer.parameters().topLeftCorner(inputs, outputs) =
      Eigen::Map<const Matrix>(weight.values<float>().data(), outputs, inputs).transpose();
  layer.parameters().row(inputs).head(outputs) =
      Eigen::Map<const RowVector>(bias.values<float>().data(), outputs);
  if (!layer.parameters().allFinite()) refuse(quote(name), " holds NaN or infinity");
  return layer;
}

ImageEncoder read_image_encoder(const Json& json) {
  return {.shape = {json_field<int>(json, "height", 1, limits::kImageSide),
                    json_field<int>(json, "width", 1, limits::kImageSide),
                    json_field<int>(json, "channels", 1, 4)},
          .invert = json.at("invert"),
          .straighten = json.at("straighten"),
          .histograms = json.at("histograms")};
}

std::string table_weights() {
  return to_text({{"score", TableEncoder::kScoreWeight}, {"knot", TableEncoder::kKnotWeight}});
}

TableEncoder read_table_encoder(const TensorFile& file) {
  if (file.text("feature_weights") != table_weights())
    refuse("it was made by a release of pate that weighs a table's features differently");
  return {read_stored_schema(file.text("columns"))};
}

Model model_from(const TensorFile& file) {
  Classes classes(read_json(file.text("classes"), "a list",
                            [](const Json& json) { return json.get<std::vector<std::string>>(); }));
  Features features{file.metadata.contains("image")
                        ? Encoder(read_json(file.text("image"), "an image encoder", read_image_encoder))
                        : Encoder(read_table_encoder(file))};
  int width = features.width();
  if (file.tensors.contains("projection.weight")) {
    const Layer layer = load_affine(file, "projection", width);
    features.projection = {layer.weights(), layer.parameters().row(width)};
    width = layer.outputs();
  }
  std::vector<Layer> layers;
  do {
    width = layers.emplace_back(load_affine(file, concat("layers.", layers.size()), width)).outputs();
  } while (file.tensors.contains(concat("layers.", layers.size(), ".weight")));
  if (width != classes.count()) refuse("it has ", width, " outputs for ", classes.count(), " classes");
  return {std::move(classes), std::move(features), Mlp(std::move(layers))};
}

}  // namespace

std::string write_model(const Model& model) {
  TensorFile file;
  file.metadata["classes"] = to_text(model.classes.names());
  if (const auto* image = std::get_if<ImageEncoder>(&model.features.encoder)) {
    file.metadata["image"] = to_text({{"height", image->shape.height},
                                      {"width", image->shape.width},
                                      {"channels", image->shape.channels},
                                      {"invert", image->invert},
                                      {"straighten", image->straighten},
                                      {"histograms", image->histograms}});
  } else {
    file.metadata["columns"] = write_stored_schema(std::get<TableEncoder>(model.features.encoder).schema);
    file.metadata["feature_weights"] = table_weights();
  }
  if (const auto& projection = model.features.projection) {
    store_affine(file, "projection", projection->basis, projection->offset.data(), model.features.width());
  }
  for (std::size_t depth = 0; depth < model.mlp.layers.size(); ++depth) {
    const Layer& layer = model.mlp.layers[depth];
    store_affine(file, concat("layers.", depth), layer.weights(), layer.bias(), layer.outputs());
  }
  return write_safetensors(file, "model");
}

Model read_model(Reader& reader) {
  return naming(reader.name(), [&] { return model_from(read_safetensors(reader, "model")); });
}

}  // namespace pate
