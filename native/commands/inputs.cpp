#include "native/commands/inputs.h"

#include "base/errors.h"
#include "native/input_files.h"

namespace pate {

void PrivateFiles::add_flags(CLI::App& command) {
  CLI::Option* private_flag =
      command.add_option("--private", records, "The sensitive records: CSV, IDX or npy")->type_name("FILE");
  command.add_option("--private-labels", labels, "Their labels, if in a file of their own")
      ->type_name("FILE")
      ->needs(private_flag);
  command.add_option("--public", pool, "Unlabelled rows to label. They get no protection")->type_name("FILE");
  command.add_option("--label", reading.label, "The column of labels")
      ->type_name("COLUMN")
      ->capture_default_str();
  command.add_option("--group-by", reading.group_by, "Protect all the rows of one person together")
      ->type_name("COLUMN");
  command
      .add_option_function<std::string>(
          "--ignore", [this](const std::string& names) { reading.ignore = parse_list(names); },
          "Columns to leave out")
      ->type_name("A,B");
  add_choice(command, "--other-labels", {"stop", "drop"}, "What to do at a label outside --classes",
             [this](const std::string& name) { reading.drop_other_labels = name == "drop"; });
  add_spelling(command, reading);
}

PublicRecords PrivateFiles::read_pool(const Context& context) const {
  if (std::error_code ignored; fs::equivalent(records, pool, ignored)) {
    refuse("--private and --public are the same file, and public rows get no protection");
  }
  Reader reader = open_reader(pool);
  return read_public(reader, reading, context);
}

PrivateRecords PrivateFiles::read_records(const PublicRecords& public_records, const Classes& classes,
                                          const Context& context) const {
  Reader reader = open_reader(records);
  auto label_reader = labels.empty() ? std::nullopt : std::optional(open_reader(labels));
  PrivateRecords read =
      read_private(reader, label_reader ? &*label_reader : nullptr, public_records, classes, reading);
  if (read.dropped_rows > 0)
    context.warn(concat("Left out ", counted(read.dropped_rows, "row"),
                        " with a label outside --classes, and kept ", with_commas(read.count()), "."));
  check_columns_match(read, public_records, context);
  check_overlap(read, public_records, context);
  return read;
}

CLI::Option* VoteFiles::add_flags(CLI::App& command, const std::string& name) {
  CLI::Option* files =
      command.add_option(name, paths, "Votes from pate teach, or npy or CSV from other software")
          ->type_name("FILE");
  add_choice(command, "--layout", {"counts", "predictions"},
             "For npy and CSV: queries by classes, or teachers by queries",
             [this](const std::string& chosen) { layout = layout_named(chosen); });
  return files;
}

VoteSum VoteFiles::read(const Classes& classes) const {
  VoteSum sum;
  for (const std::string& path : paths) {
    Reader reader = open_reader(path);
    sum.add(read_votes(reader, classes, layout));
  }
  return sum;
}

std::vector<std::string> VoteFiles::sources(const VoteSum& sum) const {
  std::vector<std::string> found = sum.record_paths();
  for (std::size_t file = 0; file < found.size(); ++file) {
    if (std::error_code ignored; !fs::is_regular_file(found[file], ignored)) found[file] = paths[file];
  }
  return found;
}

}  // namespace pate
