#include "api/released.h"

#include "api/inputs.h"
#include "data/privacy_file.h"

namespace pate {

Predicted predict(const Request& request, const Context& context) {
  request.require_whole();
  Reader model_reader = request.input("model").open();
  const Model model = read_model(model_reader);
  Reader rows = request.input("rows").open();
  return {model.classes(),
          model.predict(read_unlabelled(rows, model.features.encoder, reading_in(request)), context)};
}

Verified verify(const Request& request) {
  request.require_whole();
  Reader reader = request.input("file").open();
  return naming(reader.name(), [&] {
    const Guarantee guarantee = read_guarantee(reader);
    return Verified{guarantee, verify(guarantee)};
  });
}

}  // namespace pate
