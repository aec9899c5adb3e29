#include "native/commands/audit.h"

#include "api/inputs.h"
#include "native/input_files.h"
#include "native/text_layout.h"

namespace pate {

std::string audit_row(std::string_view name, std::initializer_list<std::string> figures) {
  std::string line = padded_to(22, name);
  for (const std::string& figure : figures)
    line += padded_to(std::max(14 - letters_in(figure), 1), "") + figure;
  return line + '\n';
}

std::string_view title_of(Subject subject) {
  constexpr std::array<std::string_view, 4> kTitles{"Ordinary model", "Gradient, noise off",
                                                    "Gradient method", "PATE student"};
  return kTitles.at(static_cast<std::size_t>(subject));
}

std::pair<Job, PrivateRecords> read_attacked(Request request, const Context& context) {
  constexpr int kPublicRows = 3000;  // each model studies them anew
  if (!request.has("dataset")) request.set("dataset", dataset_files("mnist"));
  Job job = read_job(request, context);
  job.pool = PublicRecords::of(
      std::get<Images>(job.pool.records).select(indices(std::min(job.pool.count(), kPublicRows))));
  PrivateRecords records = read_records(request, job, context);
  if (!names_bundled_mnist(request))
    context.warn(
        say("audit_not_private",
            "An audit is for the data's holder. Its results have no guarantee, and no ledger is charged."));
  return {std::move(job), std::move(records)};
}

}  // namespace pate
