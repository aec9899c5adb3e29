#include "base/limits.h"
#include "native/commands/commands.h"
#include "native/commands/inputs.h"
#include "native/commands/summary.h"
#include "native/console.h"
#include "native/output_files.h"

namespace pate {
namespace {

struct TeachCommand {
  PrivateFiles files;
  std::string classes;
  int teachers = 0;
  std::pair<int, int> shard{1, 1};
  std::string out;
  int threads = 0;
  bool json = false;

  void add_flags(CLI::App& command) {
    files.add_flags(command);
    for (const char* name : {"--private", "--public"}) command.get_option(name)->required();
    add_classes(command, classes)->required();
    add_teachers(command, teachers, "Teachers to train; pate plan suggests a total for all sites")
        ->required();
    command.add_option("--shard", shard, "Use only part I of N disjoint parts of the records, from 1")
        ->delimiter('/')
        ->transform(whole_within(1, limits::kTeachers))
        ->type_name("I/N");
    command.add_option("--out", out, "The votes file. It is as sensitive as the records")
        ->type_name("FILE")
        ->required();
    add_threads(command, threads);
    add_json(command, json);
    set_examples(command, {"pate teach --private site.csv --public public.csv --label outcome \\",
                           "    --classes well,ill --teachers 100 --out site.safetensors"});
  }

  void run() const {
    if (shard.first > shard.second) refuse("--shard must be I/N with I from 1 to N");
    require_new_file(out);
    Console console(threads);
    const Context& context = console.context();

    context.progress("read", 0);
    const Classes known = Classes::parse(classes);
    const PublicRecords pool = files.read_pool(context);
    PrivateRecords records = files.read_records(pool, known, context);
    const Provenance provenance{
        std::string(records.unit()),
        pool.fingerprint(),
        records.fingerprint(),
        {shard.first - 1, shard.second},
        fold(files.reading.group_by),
        fs::is_regular_file(files.records) ? fs::canonical(files.records).string() : ""};
    records.keep(provenance.shard);

    const Votes votes = vote_on_pool(records, pool, known.count(), teachers, Secret(), context);
    write_private_file(out, write_votes(votes, teachers, known, provenance));
    print_result(
        json,
        {{"teachers", teachers}, {"queries", votes.queries()}, {"votes", out}, {"seconds", console.finish()}},
        summary_line("Votes", concat(counted(teachers, "teacher"), " on ",
                                     counted(votes.queries(), "public row"), ", in ", out)) +
            summary_line("Private",
                         "These are raw votes, with no noise. Give them only to someone you trust to run "
                         "pate run --votes."));
  }
};

}  // namespace

void add_teach_command(CLI::App& app) {
  add_command<TeachCommand>(app, "teach", "Train one site's teachers, and save their votes");
}

}  // namespace pate
