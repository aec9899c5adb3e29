#include "data/privacy_file.h"

#include "base/limits.h"
#include "formats/json.h"
#include "formats/other_files.h"

namespace pate {
namespace {

constexpr int kGuaranteeFormat = 1;

constexpr double kAnyEpsilon = 1e300;

Charge read_charge(const Json& json) {
  const std::string noise = json.at("noise");
  if (noise != "gaussian" && noise != "laplace") refuse("unknown_noise", "the noise {:q} is unknown", noise);
  return {json.at("purpose"), noise == "gaussian" ? Noise::kGaussian : Noise::kLaplace,
          json_field(json, "scale", 1e-9, 1e30), json_field(json, "sensitivity", 1e-9, 1e15),
          json_field<std::int64_t>(json, "count", 0, limits::kRecords)};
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
  refuse_other_formats(reader);
  return read_json(
      reader.read_all(limits::kJsonBytes), {"a_guarantee", "a privacy.json"}, [](const Json& json) {
        read_format(json.at("format"), kGuaranteeFormat);
        Guarantee guarantee{json_field(json, "epsilon", 0, kAnyEpsilon),
                            json_field(json, "delta", 0, 1),
                            json.at("unit"),
                            json.at("method"),
                            {},
                            {}};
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

}  // namespace pate
