#include "native/commands/commands.h"
#include "native/commands/summary.h"
#include "native/console.h"
#include "native/input_files.h"
#include "pipeline/statistic.h"

namespace pate {
namespace {

struct QueryCommand {
  std::string name{};
  Question question{};
  std::string path{};
  std::string classes{};
  std::pair<double, double> bounds{};
  LedgerChoice ledger{};
  bool json = false;

  void add_flags(CLI::App& command) {
    command.add_option("file", path, "The sensitive CSV file")->type_name("FILE")->required();
    add_epsilon(command, question.epsilon)->required();
    command.add_option("--where", question.where, "Use only rows with this value; may be repeated")
        ->type_name("COLUMN=VALUE")
        ->allow_extra_args(false);
    command.add_option("--group-by", question.group_by, "Count each person once, and protect all their rows")
        ->type_name("COLUMN");
    command
        .add_option("--column", question.column,
                    question.kind == Question::Kind::kCount ? "Any column, to find a header below a title"
                                                            : "The column to summarise")
        ->type_name("COLUMN")
        ->required(question.kind != Question::Kind::kCount);
    if (question.kind == Question::Kind::kMean) {
      command.add_option("--bounds", bounds, "Values are clamped to these. Do not take them from the data")
          ->delimiter(',')
          ->check(within(-1e100, 1e100))
          ->type_name("LOW,HIGH")
          ->required();
      add_decimal(command, question.decimal);
    } else if (question.kind != Question::Kind::kCount) {
      add_classes(command, classes)->required();
    }
    add_ledger(command, ledger);
    add_json(command, json);
  }

  void run() {
    if (!classes.empty()) question.classes = Classes::parse(classes);
    std::tie(question.low, question.high) = bounds;
    const Console console;
    Reader reader = open_reader(path);
    Statistic statistic(question, reader, console.context());
    const Guarantee guarantee = statistic.guarantee();
    charge_ledgers(ledger, {&path, 1}, "query " + name, guarantee, console.context());
    const Reply reply = std::move(statistic).answer(Secret());

    Json result = json_of(guarantee);
    std::vector<std::pair<std::string, std::string>> lines;
    if (reply.top) {
      result["value"] = question.classes.value().name(*reply.top);
      lines.emplace_back(name, question.classes.value().name(*reply.top));
    }
    for (int index = 0; index < std::ssize(reply.values); ++index) {
      const std::string heading = question.classes ? question.classes->name(index) : name;
      const auto set = [&](const char* key, double value) {
        const bool is_mean = question.kind == Question::Kind::kMean;
        (question.classes ? result[key][heading] : result[key]) =
            is_mean ? Json(value) : Json(std::llround(value));
        return brief(value, is_mean ? 6 : 15);
      };
      const Interval& interval = reply.values[index];
      const std::array shown{set("value", interval.estimate), set("low", interval.low),
                             set("high", interval.high)};
      lines.emplace_back(heading, concat(shown[0], "  (95%: ", shown[1], " to ", shown[2], ")"));
    }
    print_result(json, result, summary_lines(lines) + summary_of(guarantee));
  }
};

}  // namespace

void add_query_command(CLI::App& app) {
  CLI::App* query = app.add_subcommand("query", "One private statistic of a CSV file");
  query->require_subcommand(1);
  const auto add = [&](const char* name, Question::Kind kind, const char* summary, const char* flags) {
    add_command<QueryCommand>(*query, name, summary, {.name = name, .question = {.kind = kind}});
    set_examples(*query->get_subcommand(name),
                 {concat("pate query ", name, " patients.csv --epsilon 0.5 ", flags)});
  };
  add("count", Question::Kind::kCount, "How many rows, or people", "--where outcome=ill");
  add("histogram", Question::Kind::kHistogram, "How many in each class", "--column sex --classes f,m");
  add("mean", Question::Kind::kMean, "The mean of a column, within stated bounds",
      "--column age --bounds 0,100");
  add("top", Question::Kind::kTop, "The commonest class, and nothing else",
      "--column blood --classes a,b,ab,o");
  set_examples(*query,
               {"pate query count patients.csv --epsilon 0.5 --where outcome=ill", "pate query mean --help"});
}

}  // namespace pate
