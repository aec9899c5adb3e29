#include "native/commands/audit.h"

#include "native/commands/commands.h"
#include "native/commands/inputs.h"
#include "native/dataset.h"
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

void AttackFlags::add_flags(CLI::App& command) {
  command.add_option("--dataset", dataset, "mnist, or a folder of four IDX files named as MNIST's are")
      ->type_name("NAME")
      ->capture_default_str();
  add_epsilon(command, options.epsilon)->capture_default_str();
  add_delta(command, options.delta);
  add_threads(command, threads);
  add_json(command, json);
}

std::pair<Job, PrivateRecords> AttackFlags::read(const Context& context) const {
  constexpr int kPublicRows = 3000;  // each model studies them anew
  const Dataset found(dataset);
  Job job = found.job(options, Classes::parse("10"), {});
  job.pool = PublicRecords::of(
      std::get<Images>(job.pool.records).select(indices(std::min(job.pool.count(), kPublicRows))));
  PrivateRecords records = PrivateFiles{found.train_images, found.train_labels, {}, {}}.read_records(
      job.pool, job.classes, context);
  if (dataset != "mnist")
    context.warn(
        "An audit is for the data's holder. Its results have no guarantee, and no ledger is charged.");
  return {std::move(job), std::move(records)};
}

void add_audit_command(CLI::App& app) {
  CLI::App* audit = app.add_subcommand("audit", "Attack models, and test each mechanism's ε");
  audit->require_subcommand(1);
  set_examples(*audit, {"pate audit mechanisms", "pate audit membership", "pate audit inversion"});
  add_mechanisms_audit(*audit);
  add_membership_audit(*audit);
  add_inversion_audit(*audit);
}

}  // namespace pate
