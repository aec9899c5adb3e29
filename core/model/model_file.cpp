
#include "formats/json.h"
#include "model/encoder_file.h"
#include "model/model.h"

namespace pate {
namespace {

constexpr int kModelFormat = 2;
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
    refuse("layer_shape", "the shape of {:q} does not fit the layer before it", name);
  }
  const auto outputs = static_cast<int>(bias.shape[0]);
  Layer layer(inputs, outputs);
  layer.parameters().topLeftCorner(inputs, outputs) =
      Eigen::Map<const Matrix>(weight.values<float>().data(), outputs, inputs).transpose();
  layer.parameters().row(inputs).head(outputs) =
      Eigen::Map<const RowVector>(bias.values<float>().data(), outputs);
  if (!layer.parameters().allFinite()) refuse("layer_not_finite", "{:q} holds NaN or infinity", name);
  return layer;
}

// A model's file lists its layers in order, each with what follows its affine map.
using Steps = std::vector<std::pair<std::string, std::string>>;

Steps steps_of(bool projects, std::size_t layers, const Target& target) {
  Steps steps;
  if (projects) steps.emplace_back("projection", "unit length");
  for (std::size_t depth = 0; depth < layers; ++depth) {
    const char* last = target.is_number() ? "identity" : "softmax";
    steps.emplace_back(concat("layers.", depth), depth + 1 < layers ? "relu" : last);
  }
  return steps;
}

void store_steps(const Steps& steps, TensorFile& file) {
  Json layers = Json::array();
  for (const auto& [name, then] : steps) layers.push_back({{"name", name}, {"then", then}});
  file.metadata["layers"] = to_text(layers);
}

Steps load_steps(const TensorFile& file) {
  return read_json(file.text("layers"), {"a_list", "a list"}, [](const Json& json) {
    Steps steps;
    for (const Json& layer : json) steps.emplace_back(layer.at("name"), layer.at("then"));
    return steps;
  });
}

Target load_target(const TensorFile& file) {
  const std::string& loss = file.text("loss");
  if (loss == "squared error") return Target::number();
  if (loss != "cross-entropy") refuse("unknown_loss", "its loss, {:q}, is unknown", loss);
  return Classes(read_json(file.text("classes"), {"a_list", "a list"},
                           [](const Json& json) { return json.get<std::vector<std::string>>(); }));
}

TensorFile migrated(TensorFile file) {
  if (file.format > 1) return file;
  migrate_encoder_of_format_1(file);
  file.metadata["loss"] = "cross-entropy";
  std::size_t layers = 1;
  while (file.tensors.contains(concat("layers.", layers, ".weight"))) ++layers;
  store_steps(steps_of(file.tensors.contains("projection.weight"), layers, load_target(file)), file);
  return file;
}

Model model_from(const TensorFile& file) {
  Target target = load_target(file);
  Features features{load_encoder(file)};
  const Steps steps = load_steps(file);
  const bool projects = steps.size() > 1 && steps.front().first == "projection";
  if (steps.empty() || steps != steps_of(projects, steps.size() - (projects ? 1 : 0), target))
    refuse("unknown_layers", "its layers are not of a kind that this release of pate can run");

  std::vector<Layer> layers;
  int width = features.width();
  for (const auto& [name, then] : steps)
    width = layers.emplace_back(load_affine(file, name, width)).outputs();
  if (width != target.outputs())
    refuse("output_count", "it has {:#output}, and its target needs {}", width, target.outputs());
  if (projects) {
    features.projection = {layers.front().weights(),
                           layers.front().parameters().row(layers.front().inputs())};
    layers.erase(layers.begin());
  }
  return {std::move(target), std::move(features), Mlp(std::move(layers))};
}

}  // namespace

std::string write_model(const Model& model) {
  TensorFile file{kModelFormat};
  file.metadata["loss"] = model.target.is_number() ? "squared error" : "cross-entropy";
  if (!model.target.is_number()) file.metadata["classes"] = to_text(model.classes().names());
  store_encoder(model.features.encoder, file);
  const auto& projection = model.features.projection;
  store_steps(steps_of(projection.has_value(), model.mlp.layers.size(), model.target), file);
  if (projection)
    store_affine(file, "projection", projection->basis, projection->offset.data(), model.features.width());
  for (std::size_t depth = 0; depth < model.mlp.layers.size(); ++depth) {
    const Layer& layer = model.mlp.layers[depth];
    store_affine(file, concat("layers.", depth), layer.weights(), layer.bias(), layer.outputs());
  }
  return write_safetensors(file, "model");
}

Model read_model(Reader& reader) {
  return naming(reader.name(),
                [&] { return model_from(migrated(read_safetensors(reader, "model", kModelFormat))); });
}

}  // namespace pate
