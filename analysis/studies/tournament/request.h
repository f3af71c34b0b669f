#pragma once

#include "analysis/studies/common/request.h"
#include "sim/base/words.h"

namespace popsim {

struct TournamentRequest : StudyRequest {
  bool enters_search = false;
  std::optional<Value> gauntlet{};  ///< The name of the one contestant whose tables to play.
  Value::List recorded_names{};     ///< Of the contestants, as run.toml holds them.
  bool repeats_a_record = false;
  Value::List contestants{};  ///< If there are none, all the built-in strategies but search.

  static TournamentRequest read(OptionReader& options) {
    TournamentRequest request{
        StudyRequest::read(options, {.games = "games at each table (default 100k)",
                                     .usual_games = 100'000,
                                     .players = "the strategies that compete, or how many sit at a table"}),
        options.toggle("search", "enter the search strategy too, which is slow: lower `games`"),
        options.text("gauntlet", "NAME", "play only the tables at which this contestant sits", Recorded::yes),
        options.recall("contestants"), options.repeats_a_record()};
    request.take_contestants();
    return request;
  }

 private:
  /// A list of players names the contestants, and not who sits at one table.
  void take_contestants() {
    const auto players = std::ranges::find(experiment.changes, Key{"players"}, &Assignment::key);
    if (players == experiment.changes.end()) return;
    const Value& given = players->value;
    if (given.is_number() || given.origin().option() != "players") return;
    if (given.is<Value::List>()) contestants = given.as<Value::List>();
    if (given.is<std::string>()) {
      for (const std::string& name : split(given.as<std::string>(), ','))
        contestants.push_back(Value(std::string(trim(name))).from(given.origin()));
    }
    if (contestants.size() < 2)
      given.origin().refuse("a tournament needs two strategies or more",
                            {"list them as in `players` honest,shark"});
    experiment.changes.erase(players);
  }
};

}  // namespace popsim
