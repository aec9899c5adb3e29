#include "data/ledger_file.h"

#include "base/limits.h"
#include "formats/json.h"

namespace pate {
namespace {

// Format 1 lacks only fields that format 2 may leave out.
constexpr int kLedgerFormat = 2;

Cost cost_in(const Json& json) {
  return {json_field(json, "epsilon", 0, 1e300), json_field(json, "delta", 0, 1)};
}

template <typename Value>
void put_unless_empty(Json& json, const char* name, const Value& value) {
  if (!value.empty()) json[name] = value;
}

Json entry_json(const Ledger::Entry& entry) {
  Json json{{"time", entry.time},        {"what", entry.what},
            {"unit", entry.unit.name},   {"epsilon", entry.cost.epsilon},
            {"delta", entry.cost.delta}, {"private", entry.is_private}};
  put_unless_empty(json, "unit_column", entry.unit.column);
  if (entry.mu > 0) json["mu"] = entry.mu;
  put_unless_empty(json, "source", entry.purchase.source);
  put_unless_empty(json, "columns", entry.purchase.columns);
  put_unless_empty(json, "where", entry.purchase.where);
  put_unless_empty(json, "group_by", entry.purchase.group_by);
  put_unless_empty(json, "out", entry.purchase.out);
  return json;
}

Ledger::Entry entry_in(const Json& json) {
  const std::vector<std::string> none;
  return {json.at("time"),
          json.at("what"),
          {json.at("unit").get<std::string>(), json.value("unit_column", "")},
          cost_in(json),
          json.at("private"),
          json.contains("mu") ? json_field(json, "mu", 0, 1e6) : 0,
          {json.value("source", ""), json.value("columns", none), json.value("where", none),
           json.value("group_by", ""), json.value("out", "")}};
}

}  // namespace

// An entry to a line, so that a long ledger stays small and can be searched.
std::string write_ledger(const Ledger& ledger) {
  Json json{{"format", kLedgerFormat}, {"source", ledger.source}, {"cap", nullptr}};
  if (ledger.cap) json["cap"] = {{"epsilon", ledger.cap->epsilon}, {"delta", ledger.cap->delta}};
  put_unless_empty(json, "also_in", ledger.also_in);
  put_unless_empty(json, "apart_from", ledger.apart_from);
  std::string text = to_text(json, 2);
  text.replace(text.size() - 2, 2, ",\n  \"entries\": [");
  for (const Ledger::Entry& entry : ledger.entries)
    text += concat(&entry == ledger.entries.data() ? "" : ",", "\n    ", to_text(entry_json(entry)));
  text += "\n  ]\n}\n";
  if (std::ssize(text) > limits::kLedgerBytes)
    refuse("ledger_too_large", "the ledger has reached its limit of {} MB", limits::kLedgerBytes >> 20);
  return text;
}

Ledger read_ledger(Reader& reader) {
  if (!trim(reader.peek(64)).starts_with('{'))
    refuse("not_ledger", "this is not a ledger: it does not start with a brace");
  Ledger ledger;
  // Each entry is taken as soon as it is parsed, so that a long ledger is never held as JSON.
  const auto take_entries = [&](int depth, Json::parse_event_t event, const Json& value) {
    if (depth > 4) refuse("json_too_deep", "its JSON is nested too deeply");
    if (depth != 2 || event != Json::parse_event_t::object_end) return true;
    ledger.entries.push_back(entry_in(value));
    return false;
  };
  const std::string text = reader.read_all(limits::kLedgerBytes);
  return as_json_of({"a_ledger", "a ledger"}, [&] {
    const Json json = Json::parse(text, take_entries);
    read_format(json.at("format"), kLedgerFormat);
    if (json.at("entries") != Json::array())
      refuse("entries_not_list", "\"entries\" must be a list of objects");
    ledger.source = json.at("source");
    if (!json.at("cap").is_null()) ledger.cap = cost_in(json.at("cap"));
    ledger.also_in = json.value("also_in", ledger.also_in);
    ledger.apart_from = json.value("apart_from", ledger.apart_from);
    return std::move(ledger);
  });
}

}  // namespace pate
