#include "cli/manual/offers.h"

#include <set>

#include "analysis/experiment/variant.h"
#include "sim/base/words.h"

namespace popsim::cli {

Offer offer_for(const Option& flag) {
  const std::string& value = flag.value;
  if (flag.name == "--players" || flag.name == "--against") return {"players"};
  if (value == "DIR") return {"folders"};
  if (value.starts_with("FILE")) return {"files"};
  if (value.starts_with("KEY=")) return {"settings"};
  const bool lists_choices = value.find('|') != std::string::npos &&
                             value.find_first_not_of("abcdefghijklmnopqrstuvwxyz|") == std::string::npos;
  return lists_choices ? Offer{"words", split(value, '|')} : Offer{"nothing"};
}

std::vector<std::string> strategy_names(const Catalog& catalog) {
  std::set<std::string> names;
  for (const auto& game : catalog.games()) {
    for (const StrategyInfo& strategy : game->strategies()) names.insert(strategy.name);
  }
  return {names.begin(), names.end()};
}

std::vector<std::string> setting_keys(const Catalog& catalog) {
  std::set<std::string> keys = {"players"};
  for (const auto& game : catalog.games()) {
    for (Setting& setting : default_variant(*game).resolved_settings().settings) {
      if (setting.is_of_player()) setting.key[1] = "all";
      keys.insert(join(setting.key, "."));
    }
  }
  return {keys.begin(), keys.end()};
}

}  // namespace popsim::cli
