#include <fmt/core.h>

#include <set>

#include "analysis/listings/listings.h"
#include "analysis/statistics/measure.h"
#include "sim/base/words.h"
#include "sim/play/roster.h"

namespace popsim {
namespace {

void add_setting(Answer& answer, const Setting& setting, const std::string& strategy) {
  const std::string name = join(keys::for_player(setting.key, keys::any_player), ".");
  const std::string source = letter_of(setting.about.source);
  const std::string help =
      strategy.empty() ? setting.about.help : fmt::format("{}: {}", strategy, setting.about.help);
  std::vector<std::string> plausible;
  for (const Value& value : setting.about.plausible) plausible.push_back(to_plain(value));
  answer.tables[0].rows.push_back({name, Cell::of(setting.fallback), source, setting.range(),
                                   join(plausible, setting.is_numeric() ? " to " : " | "), help});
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
  const Setting* strategy = nullptr;  // A player's options follow it.
  for (const Setting& setting : resolved.settings) {
    if (keys::is_trait(setting.key, keys::trait::strategy)) strategy = &setting;
    if (strategy == nullptr || strategy == &setting || !setting.is_of_player()) continue;
    const std::string& name = variant.run_settings().players[setting.player()].strategy;
    if (is_script_name(name) && listed.emplace(name, setting.key.back()).second)
      add_setting(answer, setting, name);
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

}  // namespace

Lookup look_up(const Catalog& catalog, const SettingsRequest& request) {
  Experiment experiment = Experiment::load(request.experiment, catalog);
  const Variant& variant = experiment.variants.front();
  const GameInfo& info = variant.info();
  const Game& game = *variant.run_settings().game;

  Answer answer;
  answer.say(Role::verdict, fmt::format("The settings of {}.", info.title));
  answer.tables = {{"settings", {"setting", "default", "source", "range", "plausible", "meaning"}}};
  answer.overview = {{"settings", {"setting", "default", "source", "range", "meaning"}}};
  add_setting(answer,
              {.key = keys::players,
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
    if (!setting.is_of_player() || setting.player() > 0) continue;
    add_setting(answer, setting, "");
    if (setting.key == keys::strategy_of(0)) break;  // Every strategy's options are listed below.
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
  return {std::move(experiment), std::move(answer)};
}

SettingsRequest SettingsRequest::read(OptionReader& options) {
  return {{ExperimentRequest::read(options, {.has_precision = false})}};
}

MetricsRequest MetricsRequest::read(OptionReader& options) {
  return {{ExperimentRequest::read(options, {.games = "", .has_precision = false, .has_axes = false})}};
}

Lookup look_up(const Catalog& catalog, const MetricsRequest& request) {
  Experiment experiment = Experiment::load(request.experiment, catalog);
  const Workload trial(experiment.variants.front().setup);
  Table table{"metrics", {"metric", "meaning"}};
  for (const auto& group :
       {metrics_of(trial), statistics_of("players.N.", {}, {}), statistics_of("seats.N.", {}, {})}) {
    for (const Measure& measure : group) table.rows.push_back({measure.name, measure.help});
  }

  Answer answer;
  answer.say(Role::verdict, fmt::format("The metrics of {}. Rates are shares of all games played.",
                                        trial.setup->info().title));
  answer.tables = answer.overview = {table};
  answer.say(Role::note, "In players.N, N is a player's number or name.");
  return {std::move(experiment), std::move(answer)};
}

}  // namespace popsim
