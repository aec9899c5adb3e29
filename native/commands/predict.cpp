#include "api/release_files.h"
#include "api/released.h"
#include "native/commands/commands.h"
#include "native/console.h"

namespace pate {

void commands::predict(const Request& request) {
  const auto [classes, predictions] = pate::predict(request, Console(request.whole("threads")).context());
  if (!request.flag("json")) {
    print(predictions_csv(predictions, classes));
    return;
  }
  std::vector<std::string> labels;
  for (const int label : predictions.labels) labels.push_back(classes.name(label));
  print_result(true, {{"labels", labels}, {"confidences", predictions.confidences}}, {});
}

}  // namespace pate
