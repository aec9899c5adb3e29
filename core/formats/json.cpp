#include "formats/json.h"

#include <algorithm>
#include <set>

namespace pate {

Json parse_json(std::string_view text) {
  constexpr int kDeepest = 16;
  constexpr int kMostValues = 750'000;
  constexpr std::size_t kMostComparisons = 30'000'000;
  if (std::count(text.begin(), text.end(), ',') > kMostValues)
    refuse("json_too_many_values", "its JSON holds too many values");

  std::array<std::set<std::string>, kDeepest + 2> names_by_depth;
  std::size_t comparisons = 0;  // the library compares each name with all before it in its object
  const auto check_and_drop = [&](int depth, Json::parse_event_t event, const Json& name) {
    if (depth > kDeepest) refuse("json_too_deep", "its JSON is nested too deeply");
    if (event == Json::parse_event_t::object_start) names_by_depth[depth + 1].clear();
    if (event != Json::parse_event_t::key) return false;
    if (!names_by_depth[depth].insert(name.get<std::string>()).second)
      refuse("listed_twice", "{:q} is listed twice", name.get<std::string>());
    if ((comparisons += names_by_depth[depth].size()) > kMostComparisons)
      refuse("json_too_many_names", "its JSON holds too many names");
    return false;
  };
  [[maybe_unused]] const Json nothing = Json::parse(text, check_and_drop);
  return Json::parse(text);
}

}  // namespace pate
