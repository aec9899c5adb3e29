#include "native/dataset.h"

#include "base/errors.h"

namespace pate {

Dataset::Dataset(const std::string& name) {
  const fs::path folder = name == "mnist" ? installed("mnist") : fs::path(name);
  if (name == "mnist" && !fs::is_directory(folder))
    refuse("MNIST is not at ", folder.string(), ". In a checkout, make mnist fetches it");
  if (!fs::is_directory(folder)) refuse("--dataset must be mnist or a folder, not ", quote(name));
  const auto file = [&](const std::string& stem) {
    return folder / (fs::exists(folder / (stem + ".gz")) ? stem + ".gz" : stem);
  };
  train_images = file("train-images-idx3-ubyte");
  train_labels = file("train-labels-idx1-ubyte");
  test_images = file("t10k-images-idx3-ubyte");
  test_labels = file("t10k-labels-idx1-ubyte");
}

Job Dataset::job(const Options& options, Classes classes, const Reading& reading) const {
  Reader for_shape = open_reader(test_images);
  const PublicRecords whole = read_public(for_shape, reading);
  if (!std::holds_alternative<Images>(whole.records))
    refuse(test_images.string(), ": it does not hold images");
  Reader image_reader = open_reader(test_images);
  Reader label_reader = open_reader(test_labels);
  const TestRecords labelled = read_test(image_reader, &label_reader, whole, classes, reading);

  const auto& images = std::get<Images>(labelled.records);
  const int public_rows = images.count() / 10 * 9;
  TestRecords test{images.select(indices(images.count() - public_rows, public_rows)),
                   {labelled.labels.begin() + public_rows, labelled.labels.end()}};
  return {options, std::move(classes), PublicRecords::of(images.select(indices(public_rows))),
          std::move(test)};
}

}  // namespace pate
