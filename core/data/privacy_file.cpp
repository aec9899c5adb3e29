#include "data/privacy_file.h"

#include "base/limits.h"
#include "formats/json.h"

namespace pate {
namespace {

constexpr int kGuaranteeFormat = 1;
constexpr int kLedgerFormat = 1;
constexpr double kAnyEpsilon = 1e300;

Charge read_charge(const Json& json) {
  const std::string noise = json.at("noise");
  if (noise != "gaussian" && noise != "laplace") refuse("unknown_noise", "the noise {:q} is unknown", noise);
  return {json.at("purpose"), noise == "gaussian" ? Noise::kGaussian : Noise::kLaplace,
          json_field(json, "scale", 1e-9, 1e30), json_field(json, "sensitivity", 1e-9, 1e15),
          json_field<std::int64_t>(json, "count", 0, limits::kRecords)};
}

Cost read_cost(const Json& json) {
  return {json_field(json, "epsilon", 0, kAnyEpsilon), json_field(json, "delta", 0, 1)};
}

const Json& list_field(const Json& json, const char* name) {
  if (!json.at(name).is_array()) refuse("field_not_list", "{:q} must be a list", name);
  return json.at(name);
}

}  // namespace

std::string write_guarantee(const Guarantee& guarantee) {
  Json json{{"format", kGuaranteeFormat}, {"epsilon", guarantee.epsilon},
            {"delta", guarantee.delta},   {"unit", guarantee.unit},
            {"method", guarantee.method}, {"private", guarantee.is_private()}};
  if (!guarantee.is_private()) json["not_private_because"] = guarantee.void_because;
  json["charges"] = Json::array();
  for (const Charge& charge : guarantee.charges) {
    json["charges"].push_back({{"purpose", charge.purpose},
                               {"noise", charge.noise == Noise::kGaussian ? "gaussian" : "laplace"},
                               {"scale", charge.scale},
                               {"sensitivity", charge.sensitivity},
                               {"count", charge.count}});
  }
  return to_text(json, 2) + "\n";
}

Guarantee read_guarantee(Reader& reader) {
  return read_json(
      reader.read_all(limits::kJsonBytes), {"a_guarantee", "a privacy.json"}, [](const Json& json) {
        read_format(json.at("format"), kGuaranteeFormat);
        const Cost cost = read_cost(json);
        Guarantee guarantee{cost.epsilon, cost.delta, json.at("unit"), json.at("method"), {}, {}};
        constexpr std::array kUnits{unit::kRecord, unit::kPerson, unit::kTeacher, unit::kRespondent};
        if (std::find(kUnits.begin(), kUnits.end(), guarantee.unit) == kUnits.end())
          refuse("unknown_unit", "its unit {:q} is unknown", guarantee.unit);
        if (!json.at("private").get<bool>()) {
          guarantee.void_because = printable(json.value("not_private_because", ""));
          if (guarantee.void_because.empty()) guarantee.void_because = "the run is marked as not private";
        }
        for (const Json& entry : list_field(json, "charges")) {
          const Charge& charge = guarantee.charges.emplace_back(read_charge(entry));
          if (guarantee.delta != 0 || charge.noise == Noise::kGaussian) require_delta(guarantee.delta);
        }
        if (guarantee.charges.empty())
          refuse("no_charges", "it lists no charges, so there is nothing to verify");
        return guarantee;
      });
}

std::string write_ledger(const Ledger& ledger) {
  Json json{
      {"format", kLedgerFormat}, {"source", ledger.source}, {"cap", nullptr}, {"entries", Json::array()}};
  if (ledger.cap) json["cap"] = {{"epsilon", ledger.cap->epsilon}, {"delta", ledger.cap->delta}};
  for (const Ledger::Entry& entry : ledger.entries) {
    json["entries"].push_back({{"time", entry.time},
                               {"what", entry.what},
                               {"unit", entry.unit},
                               {"epsilon", entry.cost.epsilon},
                               {"delta", entry.cost.delta},
                               {"private", entry.is_private}});
  }
  return to_text(json, 2) + "\n";
}

Ledger read_ledger(Reader& reader) {
  return read_json(reader.read_all(limits::kJsonBytes), {"a_ledger", "a ledger"}, [](const Json& json) {
    read_format(json.at("format"), kLedgerFormat);
    Ledger ledger{json.at("source"), {}, {}};
    if (!json.at("cap").is_null()) ledger.cap = read_cost(json.at("cap"));
    for (const Json& entry : list_field(json, "entries")) {
      ledger.entries.push_back(
          {entry.at("time"), entry.at("what"), entry.at("unit"), read_cost(entry), entry.at("private")});
    }
    return ledger;
  });
}

}  // namespace pate
