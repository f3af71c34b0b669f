#include <fmt/core.h>

#include <set>

#include "analysis/listings/listings.h"
#include "analysis/statistics/measure.h"
#include "sim/base/settings/toml_writer.h"
#include "sim/base/words.h"
#include "sim/play/roster.h"

namespace popsim {
namespace {

std::string plausible_text(const Setting& setting) {
  std::vector<std::string> values;
  for (const Value& value : setting.about.plausible) values.push_back(to_plain(value));
  return join(values, setting.is_numeric() ? " to " : " | ");
}

void add_setting(Answer& answer, const Setting& setting, const std::string& strategy) {
  Key key = setting.key;
  if (setting.is_of_player()) key[1] = "N";
  const std::string name = join(key, ".");
  const std::string source = letter_of(setting.about.source);
  const std::string help =
      strategy.empty() ? setting.about.help : fmt::format("{}: {}", strategy, setting.about.help);
  answer.tables[0].rows.push_back(
      {name, Cell::of(setting.fallback), source, setting.range(), plausible_text(setting), help});
  answer.overview[0].rows.push_back({name, to_plain(setting.fallback), source, setting.range(), help});
}

void add_strategies(Answer& answer, const Game& game) {
  Table strategies{"strategies", {"strategy", "how it plays"}};
  for (const StrategyInfo& strategy : game.strategies()) {
    for (const Setting& option : game.options_of(strategies.rows.size()))
      add_setting(answer, option, strategy.name);
    strategies.rows.push_back({strategy.name, strategy.help});
  }
  answer.overview.push_back(strategies);
  answer.tables.push_back(strategies);
}

/// A script's options are known only once it is seated.
void add_scripts(Answer& answer, const Variant& variant, const ResolvedSettings& resolved) {
  std::set<std::pair<std::string, std::string>> listed;
  for (int number = 1; const Entrant& player : variant.run_settings().players) {
    const Key strategy = {"players", std::to_string(number++), "strategy"};
    if (!is_script_name(player.strategy)) continue;
    for (auto option = std::ranges::find(resolved.settings, strategy, &Setting::key) + 1;
         option != resolved.settings.end() && option->is_of_player() && option->key[1] == strategy[1];
         ++option) {
      if (listed.emplace(player.strategy, option->key.back()).second)
        add_setting(answer, *option, player.strategy);
    }
  }
}

void add_profiles(Answer& answer, const GameInfo& info) {
  Table profiles{"profiles", {"profile", "who", "traits"}, {{"adult", "the defaults", ""}}};
  for (const Profile& profile : info.profiles) {
    Value traits = profile.traits;
    if (const Value* age = profile.traits.find("age"); age != nullptr && info.traits_at_age != nullptr)
      traits.merge(info.traits_at_age(static_cast<int>(age->number())));
    profiles.rows.push_back({profile.name, profile.help, to_toml(traits)});
  }
  answer.overview.push_back(profiles);
  answer.tables.push_back(profiles);
}

Answer list_settings(const Variant& variant) {
  const GameInfo& info = variant.info();
  const Game& game = *variant.run_settings().game;

  Answer answer;
  answer.say(Role::verdict, fmt::format("The settings of {}.", info.title));
  answer.tables = {{"settings", {"setting", "default", "source", "range", "plausible", "meaning"}}};
  answer.overview = {{"settings", {"setting", "default", "source", "range", "meaning"}}};
  add_setting(answer,
              {.key = {"players"},
               .kind = Setting::Kind::integer,
               .fallback = info.usual_players,
               .about = {Source::user, "a count, a list of strategies, or [[players]] tables"},
               .limits = {static_cast<double>(info.min_players), static_cast<double>(info.max_players)}},
              "");

  Table changed{"changed", {"changed setting", "value"}};
  const ResolvedSettings resolved = variant.resolved_settings();
  for (const Setting& setting : resolved.settings) {
    if (!setting.is_of_player()) add_setting(answer, setting, "");
    if (setting.value != setting.fallback)
      changed.rows.push_back({join(setting.key, "."), to_plain(setting.value)});
  }
  for (const Setting& setting : resolved.settings) {
    if (!setting.is_of_player() || setting.key[1] != "1") continue;
    add_setting(answer, setting, "");
    if (setting.key.back() == "strategy")
      break;  // Its options follow, and every strategy's are listed below.
  }
  add_strategies(answer, game);
  add_scripts(answer, variant, resolved);
  add_profiles(answer, info);
  if (!changed.rows.empty()) answer.overview.push_back(changed);
  answer.tables.push_back(changed);
  answer.say(Role::note,
             "Sources: R a rulebook or its publisher, A assumed, H a house rule, L a safety limit.");
  answer.say(Role::note, "In players.N, N is a player's number or name, or all.");
  answer.hints = {change_a_setting};
  return answer;
}

}  // namespace

SettingsRequest SettingsRequest::read(OptionReader& options) {
  return {{ExperimentRequest::read(options, {.has_precision = false})}};
}

Lookup look_up(const Catalog& catalog, const SettingsRequest& request) {
  Experiment experiment = Experiment::load(request.experiment, catalog);
  Answer answer = list_settings(experiment.variants.front());
  return {std::move(experiment), std::move(answer)};
}

}  // namespace popsim
