#include "native/commands/commands.h"
#include "native/console.h"
#include "native/input_files.h"
#include "pipeline/release_files.h"

namespace pate {
namespace {

struct PredictCommand {
  std::string model_path;
  std::string rows_path;
  Reading reading;
  int threads = 0;
  bool json = false;

  void add_flags(CLI::App& command) {
    command.add_option("model", model_path, "A student.safetensors")->type_name("FILE")->required();
    command.add_option("rows", rows_path, "Images or a table: IDX, npy or CSV")
        ->type_name("FILE")
        ->required();
    add_spelling(command, reading);
    add_threads(command, threads);
    add_json(command, json);
    set_examples(command, {"pate predict pate-out/release/student.safetensors new.csv > predictions.csv"});
  }

  void run() const {
    Reader model_reader = open_reader(model_path);
    const Model model = read_model(model_reader);
    Reader rows_reader = open_reader(rows_path);
    const Records records = read_unlabelled(rows_reader, model.features.encoder, reading);
    const Predictions predictions = model.predict(records, Console(threads).context());
    if (!json) {
      print(predictions_csv(predictions, model.classes));
      return;
    }
    std::vector<std::string> labels;
    for (const int label : predictions.labels) labels.push_back(model.classes.name(label));
    print_result(true, {{"labels", labels}, {"confidences", predictions.confidences}}, {});
  }
};

}  // namespace

void add_predict_command(CLI::App& app) {
  add_command<PredictCommand>(app, "predict", "Label new rows with a released model");
}

}  // namespace pate
