#include "pipeline/plan.h"

#include "base/limits.h"
#include "native/commands/commands.h"
#include "native/commands/summary.h"
#include "native/console.h"
#include "pipeline/pool.h"

namespace pate {
namespace {

struct PlanCommand {
  int records = 0;
  std::string classes;
  int public_rows = 9000;
  std::string data = "clustered-images";
  Options options;
  bool json = false;

  void add_flags(CLI::App& command) {
    command.add_option("--records", records, "Roughly how many private records, or people")
        ->transform(whole_within(1, limits::kRecords))
        ->type_name("N")
        ->required();
    add_classes(command, classes)->required();
    command.add_option("--public-rows", public_rows, "How many public rows")
        ->transform(whole_within(0, limits::kRecords))
        ->type_name("N")
        ->capture_default_str();
    command.add_option("--data", data, "What the rows are; digits are clustered-images")
        ->check(CLI::IsMember({"clustered-images", "images", "table"}))
        ->capture_default_str();
    add_planning(command, options);
    add_json(command, json);
    set_examples(command, {"pate plan --records 60000 --classes 10 --epsilon 0.1",
                           "pate plan --records 5000 --classes 2 --data table"});
  }

  void run() const {
    const Facts facts{static_cast<double>(records), Classes::parse(classes).count(),
                      options.classic ? public_rows : std::min(public_rows, Pool::kMostStudied),
                      data != "table", data == "clustered-images"};
    const Plan plan = dry_run(options, facts);
    const double epsilon = reserve(options, facts.classes, facts.pool_rows).budget.epsilon();
    const Console console;
    for (const std::string& warning : plan.warnings) console.context().warn(warning);
    const bool by_teachers = plan.method == Method::kPate;
    print_result(json,
                 {{"epsilon", epsilon},
                  {"delta", options.delta},
                  {"method", name_of(plan.method)},
                  {"teachers", plan.teachers},
                  {"queries", plan.queries},
                  {"mechanism", by_teachers ? Json(name_of(plan.mechanism.kind)) : Json()},
                  {"scale", by_teachers ? plan.mechanism.scale : plan.sigma},
                  {"passes", plan.passes},
                  {"warnings", plan.warnings}},
                 summary_line("Plan", describe(plan)) +
                     summary_line("Assuming", concat(counted(public_rows, "public row"), " of ", data,
                                                     " (--public-rows, --data).")) +
                     summary_line("Would cost",
                                  concat("ε = ", epsilon, ", δ = ", options.delta, ". Nothing was spent.")));
  }
};

}  // namespace

void add_plan_command(CLI::App& app) {
  add_command<PlanCommand>(app, "plan", "Show what a run would do; spends nothing");
}

}  // namespace pate
