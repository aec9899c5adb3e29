#include <set>

#include "native/commands/commands.h"
#include "native/commands/summary.h"
#include "native/console.h"
#include "native/input_files.h"
#include "native/ledger_files.h"

namespace pate {
namespace {

Json ledger_json(const fs::path& path, const Ledger& ledger) {
  const auto cost = [](const std::optional<Cost>& of) {
    return of ? Json{{"epsilon", of->epsilon}, {"delta", of->delta}} : Json();
  };
  Json json{{"ledger", path.string()},
            {"source", ledger.source},
            {"cap", cost(ledger.cap)},
            {"entries", ledger.entries.size()},
            {"totals", Json::array()}};
  for (const std::string& unit : ledger.units()) {
    json["totals"].push_back(
        {{"unit", unit}, {"spent", cost(ledger.spent(unit))}, {"left", cost(ledger.left(unit))}});
  }
  return json;
}

std::string ledger_text(const fs::path& path, const Ledger& ledger) {
  std::string text = summary_line("Data", printable(ledger.source)) + summary_line("Ledger", path.string());
  for (const Ledger::Entry& entry : ledger.entries) {
    text += printable(concat("  ", entry.time, "  ", padded_to(18, entry.what),
                             "ε = ", brief(entry.cost.epsilon, 8), ", δ = ", entry.cost.delta, " per ",
                             entry.unit, entry.is_private ? "" : " (seeded)")) +
            '\n';
  }
  if (ledger.cap)
    text += summary_line("Cap", concat("ε = ", ledger.cap->epsilon, ", δ = ", ledger.cap->delta));
  for (const std::string& unit : ledger.units()) text += summary_line("Total", describe_totals(ledger, unit));
  return text;
}

// A damaged ledger must not pass for a private file on which nothing was spent.
bool names_a_ledger(const std::string& file) {
  Reader reader = open_reader(file);
  return trim(reader.peek(64)).starts_with('{') || file.ends_with(".json") ||
         fs::exists(fs::weakly_canonical(file).string() + ".lock");
}

void show_ledger_of(const std::string& file, bool json) {
  const fs::path own = default_ledger_for(file);
  if (!fs::exists(own) && !names_a_ledger(file)) {
    print_result(json, ledger_json(own, {file, {}, {}}),
                 concat("Nothing is recorded under the path ", file, ".\n"));
    return;
  }
  const fs::path path = fs::exists(own) ? own : fs::path(file);
  const Ledger ledger = load_ledger(path);
  print_result(json, ledger_json(path, ledger), ledger_text(path, ledger));
}

}  // namespace

void commands::ledger(const Request& request) {
  const bool json = request.flag("json");
  if (request.has("file")) {
    show_ledger_of(request.input("file").name, json);
    return;
  }
  Json all{{"ledgers", Json::array()}};
  std::vector<std::string> texts;
  std::error_code absent;
  for (const fs::path& path :
       std::set<fs::path>(fs::directory_iterator(default_ledger_folder(), absent), {})) {
    if (path.extension() != ".json") continue;
    const Ledger ledger = load_ledger(path);
    all["ledgers"].push_back(ledger_json(path, ledger));
    texts.push_back(ledger_text(path, ledger));
  }
  print_result(json, all, texts.empty() ? "Nothing has been spent yet.\n" : join(texts, "\n"));
}

}  // namespace pate
