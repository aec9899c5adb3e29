#include "data/sketcher.h"
#include "native/commands/commands.h"
#include "native/commands/summary.h"
#include "native/console.h"
#include "native/input_files.h"
#include "native/payment.h"

namespace pate {
namespace {

Json cost_json(const std::optional<Cost>& cost) {
  return cost ? Json{{"epsilon", cost->epsilon}, {"delta", cost->delta}} : Json();
}

Json ledger_json(const fs::path& path, const Ledger& ledger) {
  Json json{{"ledger", path.string()},          {"source", ledger.source}, {"cap", cost_json(ledger.cap)},
            {"entries", ledger.entries.size()}, {"totals", Json::array()}, {"also_in", ledger.also_in}};
  for (const LedgerUnit& unit : ledger.units()) {
    Json total{
        {"unit", unit.name}, {"spent", cost_json(ledger.spent(unit))}, {"left", cost_json(ledger.left())}};
    if (!unit.column.empty()) total["group_by"] = unit.column;
    if (const auto tighter = ledger.tighter_total(unit)) total["tighter"] = cost_json(tighter);
    json["totals"].push_back(total);
  }
  return json;
}

std::string entry_text(const Ledger::Entry& entry, const Ledger& ledger) {
  constexpr std::size_t kColumnsShown = 8;
  const Purchase& bought = entry.purchase;
  std::vector<std::string> details;
  if (!bought.source.empty() && bought.source != ledger.source) details.push_back("from " + bought.source);
  if (!bought.columns.empty()) {
    const std::size_t shown = std::min(bought.columns.size(), kColumnsShown);
    details.push_back(
        concat("of ", join(std::span(bought.columns).first(shown)),
               shown < bought.columns.size() ? concat(" and ", bought.columns.size() - shown, " more") : ""));
  }
  if (!bought.where.empty()) details.push_back("where " + join(bought.where, " and "));
  if (!bought.group_by.empty()) details.push_back("people by " + bought.group_by);
  if (!bought.out.empty()) details.push_back("into " + bought.out);
  const std::string line =
      concat("  ", entry.time, "  ", padded_to(18, entry.what), "ε = ", brief(entry.cost.epsilon, 8),
             ", δ = ", entry.cost.delta, " per ", entry.unit.name, entry.is_private ? "" : " (seeded)");
  return printable(line) + '\n' +
         (details.empty() ? "" : "    " + wrapped(printable(join(details, "; ")), 76, 4) + '\n');
}

std::string ledger_text(const fs::path& path, const Ledger& ledger) {
  std::string text = summary_line("Data", printable(ledger.source)) + summary_line("Ledger", path.string());
  for (const Ledger::Entry& entry : ledger.entries) text += entry_text(entry, ledger);
  if (ledger.cap)
    text += summary_line("Cap", concat("ε = ", ledger.cap->epsilon, ", δ = ", ledger.cap->delta));
  for (const LedgerUnit& unit : ledger.units()) {
    text += summary_line("Total", describe_totals(ledger, unit));
    if (const auto tighter = ledger.tighter_total(unit)) {
      text += summary_line(
          "Tighter",
          concat("ε = ", decimals(std::ceil(tighter->epsilon * 100) / 100, 2), ", δ = ", tighter->delta,
                 " for the same runs. Quote it only if their number and each one's ε were settled before "
                 "any result was seen. The cap goes by the total above."));
    }
  }
  for (const std::string& named : ledger.also_in) text += summary_line("Also in", printable(named));
  return text;
}

void show_ledgers(const std::vector<fs::path>& paths, bool json, bool as_list) {
  Json all = Json::array();
  std::vector<std::string> texts;
  for (const fs::path& path : paths) {
    const Ledger ledger = load_ledger(path);
    all.push_back(ledger_json(path, ledger));
    texts.push_back(ledger_text(path, ledger));
  }
  Json result = as_list ? Json{{"ledgers", all}} : all.front();
  if (!as_list && all.size() > 1) result["others"] = Json(all.begin() + 1, all.end());
  print_result(json, result, texts.empty() ? "Nothing has been spent yet.\n" : join(texts, "\n"));
}

// A damaged ledger must not pass for a private file on which nothing was spent.
bool names_a_ledger(const std::string& file) {
  Reader reader = open_reader(file);
  return trim(reader.peek(64)).starts_with('{') || file.ends_with(".json") ||
         fs::exists(real_path(file).string() + ".lock");
}

Holding holding_in(const Input& file) {
  Reader reader = file.open();
  return {file.path, naming(file.name, [&] { return sketch_of_file(reader); })};
}

void part(const Holding& records, const std::string& other, LedgerStore& store) {
  OpenLedgers ledgers;
  bool parted = !records.path.empty() && store.part(records, real_path(other), ledgers);
  for (const LedgerStore::Match& match : store.ledgers_of(records)) {
    if (std::erase(ledgers.open(match.ledger, {}).also_in, real_path(other).string()) == 0) continue;
    ledgers.save(match.ledger);
    parted = true;
  }
  if (!parted) refuse("not_together", "{} shares no ledger with {}", records.path, other);
}

void show_ledgers_of(const Request& request) {
  const Holding records = holding_in(request.input("file"));
  std::vector<fs::path> paths;
  if (fs::exists(LedgerStore::folder()) || request.has("apart_from")) {
    LedgerStore store;
    if (request.has("apart_from")) part(records, request.text("apart_from"), store);
    for (const auto& [ledger, earlier_file] : store.ledgers_of(records)) {
      if (!earlier_file.empty())
        tell(concat(request.input("file").name, " holds records of ", earlier_file, "."));
      paths.push_back(ledger);
    }
  }
  if (!paths.empty()) return show_ledgers(paths, request.flag("json"), false);
  print_result(request.flag("json"),
               ledger_json(LedgerStore::first_ledger_of(records), {request.input("file").name}),
               concat("Nothing is recorded for the records in ", request.input("file").name, ".\n"));
}

}  // namespace

void commands::ledger(const Request& request) {
  if (request.has("file")) {
    const Input file = request.input("file");
    if (request.has("apart_from") || file.path.empty() || !names_a_ledger(file.name))
      return show_ledgers_of(request);
    return show_ledgers({file.name}, request.flag("json"), false);
  }
  std::vector<fs::path> paths;
  std::error_code absent;
  for (const fs::path& path : std::set<fs::path>(fs::directory_iterator(LedgerStore::folder(), absent), {})) {
    if (path.extension() == ".json") paths.push_back(path);
  }
  show_ledgers(paths, request.flag("json"), true);
}

}  // namespace pate
