#include "analysis/studies/tournament/study.h"

#include <fmt/core.h>

#include "analysis/studies/common/request.h"
#include "sim/base/unicode.h"
#include "sim/base/words.h"
#include "sim/play/roster.h"

namespace popsim {
namespace {

constexpr Hint give_options_in_list{
    "in a tournament, a script's option goes in the list, as in `players` '[{strategy=\"mine.lua\", "
    "mercy=0.2}, \"greedy\"]'"};

constexpr std::size_t most_contestants = 100;

/// A list of players names the contestants, and not who sits at one table.
Value::List take_contestants(ExperimentRequest& experiment) {
  const auto players = std::ranges::find(experiment.changes, keys::players, &Assignment::key);
  if (players == experiment.changes.end()) return {};
  const Value& given = players->value;
  if (given.is_number() || given.origin().option() != "players") return {};
  Value::List contestants = given.is<Value::List>() ? given.as<Value::List>() : Value::List{};
  if (given.is<std::string>()) {
    for (const std::string& name : split(given.as<std::string>(), ','))
      contestants.push_back(Value(std::string(trim(name))).from(given.origin()));
  }
  if (contestants.size() < 2)
    given.origin().refuse("a tournament needs two strategies or more",
                          {"list them as in `players` honest,shark"});
  experiment.changes.erase(players);
  return contestants;
}

/// Loads the table that each pairing starts from. No contestant is seated yet.
Experiment load_start(const Catalog& catalog, const TournamentRequest& request) {
  ExperimentRequest wanted = request.experiment;
  wanted.warns_of_idle_changes = false;
  for (const Assignment& change : wanted.changes) {
    // A player's whole table, as in players.1={...}, sets all that is within it.
    Key within = change.key;
    within.push_back(keys::trait::strategy);
    if (!keys::is_of_player(within) || keys::is_of_everyone(within)) continue;
    throw InputError(
        change.value.origin().say("a tournament's players differ only in strategy; set it for players.all"),
        give_options_in_list);
  }
  try {
    return Experiment::load(wanted, catalog);
  } catch (const UnknownSetting& error) {
    const auto is_script = [](const Value& entry) { return is_script_name(to_plain(entry)); };
    if (!error.is_of_player || std::ranges::none_of(request.contestants, is_script)) throw;
    throw InputError(error.what(), give_options_in_list);
  }
}

Value::List contestants_of(const TournamentRequest& request, const Game& game) {
  Value::List strategies = request.contestants;
  for (const StrategyInfo& strategy : game.strategies()) {
    const bool is_wanted =
        strategy.role == StrategyInfo::Role::on_request ? request.enters_search : request.contestants.empty();
    if (!is_wanted || std::ranges::count(strategies, Value(strategy.name)) > 0) continue;
    // The first table gives the typical game and the report's first charts.
    strategies.emplace(strategy.role == StrategyInfo::Role::usual ? strategies.begin() : strategies.end(),
                       strategy.name);
  }
  if (strategies.size() < 2)
    throw InputError("a tournament needs two strategies or more",
                     Hint{"list them in `players`, or add `search`"});
  return strategies;
}

bool has_individuals(const Variant& start) {
  const std::string usual = start.run_settings().game->strategy_for(StrategyInfo::Role::usual);
  const Variant equals =
      start.with_equals("", Value::List(start.run_settings().players.size(), Value(usual)));
  return traits_by_player(start) != traits_by_player(equals);
}

/// The names of a table's players are their own, so a contestant's is kept apart.
Value without_name(Value contestant) {
  if (contestant.is<Value::Map>()) contestant.as<Value::Map>().erase(keys::trait::name);
  return contestant;
}

/// The name that each is given, or else its strategy, with its options if another has that strategy too.
std::vector<std::string> contestants_names(const Variant& start, const Value::List& contestants) {
  std::vector<std::string> strategies;
  for (const Value& contestant : contestants) {
    const Value::List players(start.run_settings().players.size(), without_name(contestant));
    strategies.push_back(start.with_equals("", players).run_settings().players.front().strategy);
  }
  std::vector<std::string> names;
  for (const Value& contestant : contestants) {
    std::string name = strategies[names.size()];
    if (const Value* given = contestant.find(keys::trait::name)) {
      name = trim(to_plain(*given));
      if (name.empty()) given->origin().refuse("a contestant's name is empty; give another");
    } else if (std::ranges::count(strategies, name) > 1 && contestant.is<Value::Map>()) {
      std::vector<Assignment> options;
      for (const auto& [key, value] : contestant.as<Value::Map>()) {
        if (key != keys::trait::strategy) options.push_back({{key}, value});
      }
      if (!options.empty()) name += fmt::format(" ({})", name_of(options));
    }
    if (std::ranges::any_of(names, [&](const std::string& other) { return same_name(other, name); }))
      contestant.origin().refuse(fmt::format(
          "two entries are both called {}; list each strategy once, or give each version a name", name));
    names.push_back(std::move(name));
  }
  return names;
}

Schedule schedule_of(std::vector<std::string> names, const std::optional<Value>& gauntlet) {
  Schedule schedule{std::move(names), {}};
  if (gauntlet) {
    const std::string wanted = to_plain(*gauntlet);
    const auto found = std::ranges::find_if(schedule.names,
                                            [&](const std::string& name) { return same_name(name, wanted); });
    if (found == schedule.names.end())
      gauntlet->origin().refuse(
          fmt::format("no contestant is called {}; {}", excerpt(wanted), suggestion(wanted, schedule.names)));
    schedule.gauntlet = found - schedule.names.begin();
  }
  return schedule;
}

std::string table_name(const Schedule& schedule, const std::pair<std::size_t, std::size_t>& table) {
  return fmt::format("{} against {}", schedule.names[table.first], schedule.names[table.second]);
}

std::vector<Variant> seat_tables(const Variant& start, const Value::List& contestants,
                                 const Schedule& schedule) {
  const Variant shuffled = start.with("", {{keys::seating, "shuffle"}});
  std::vector<Variant> tables;
  for (const auto& table : schedule.tables()) {
    Value::List players(start.run_settings().players.size(), without_name(contestants[table.second]));
    players.front() = without_name(contestants[table.first]);
    tables.push_back(shuffled.with_equals(table_name(schedule, table), players));
  }
  return tables;
}

/// The schedule whose tables a tournament's record holds, unless it was edited.
std::optional<Schedule> recorded_schedule(const TournamentRequest& request,
                                          const std::vector<Variant>& tables) {
  // A record of format 1 has no list of names, and its contestants go by their strategies.
  std::vector<std::string> names;
  for (const Value& name : request.recorded_names) names.push_back(to_plain(name));
  if (names.empty()) {
    for (const Variant& table : tables) add_once(names, table.run_settings().players.front().strategy);
  }
  if (names.size() < 2 || names.size() > most_contestants) return std::nullopt;
  const Schedule schedule = schedule_of(names, request.gauntlet);
  const auto is_its_table = [&](const auto& table, const Variant& variant) {
    return variant.name == table_name(schedule, table) &&
           variant.run_settings().player_count() == tables.front().run_settings().player_count();
  };
  return std::ranges::equal(schedule.tables(), tables, is_its_table) ? std::optional(schedule) : std::nullopt;
}

}  // namespace

TournamentRequest TournamentRequest::read(OptionReader& options) {
  TournamentRequest request{
      StudyRequest::read(options, {.games = "games at each table (default 100k, or fewer if they are slow)",
                                   .usual_games = 100'000,
                                   .players = "the strategies that compete, or how many sit at a table"}),
      options.toggle("search", "enter the search strategy too, which is slow: lower `games`"),
      options.text("gauntlet", "NAME", "play only the tables at which this contestant sits", Recorded::yes),
      options.recall("contestants"), options.repeats_a_record()};
  request.contestants = take_contestants(request.experiment);
  return request;
}

TournamentStudy::TournamentStudy(const Catalog& catalog, const Request& asked)
    : Study(asked, load_start(catalog, asked)) {
  check_competitive(experiment.variants.front(), "a tournament rates strategies by who beats whom");
  seats_its_own_players_ = true;
  const bool is_repeat = asked.repeats_a_record && asked.contestants.empty() && !asked.enters_search;
  if (const auto recorded = is_repeat ? recorded_schedule(asked, experiment.variants) : std::nullopt) {
    schedule_ = *recorded;
  } else {
    check_one_variant(experiment, "tournament");
    const Variant start = experiment.variants.front();
    const Value::List contestants = contestants_of(asked, *start.run_settings().game);
    if (contestants.size() > most_contestants)
      throw InputError("a tournament takes at most 100 strategies; list fewer");
    schedule_ = schedule_of(contestants_names(start, contestants), asked.gauntlet);
    experiment.variants = seat_tables(start, contestants, schedule_);
    if (has_individuals(start)) {
      experiment.warnings.push_back(fmt::format(
          "a tournament seats equals, so the strategies, traits and options of the players of {}, and house "
          "rules for only some of them, were not used. List the contestants, and set traits for players.all",
          start.source));
    }
  }
  trials = {experiment.variants.begin(), experiment.variants.end()};
  budget_games({.fewest = 10'000});
  derived_options["contestants"] = Value::List(schedule_.names.begin(), schedule_.names.end());
}

TournamentResult TournamentStudy::run(Runner& runner) {
  play_planned(runner);
  return rate_contestants(schedule_, results_of(trials, runner));
}

}  // namespace popsim
