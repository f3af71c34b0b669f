// Built-in players finish their games under any one shipped rule.

#include <set>

#include "tests/support/support.h"

namespace popsim::test {

TEST_CASE("A table of any built-in strategy finishes its games under any one shipped rule", "[slow]") {
  const Game& game = *catalog().find(GENERATE("chef", "popcorn", "poker"));
  const GameInfo& info = game.info();
  REQUIRE(game.shipped_rules().size() >= 9);
  for (const ShippedRule& rule : game.shipped_rules()) {
    for (const StrategyInfo& strategy : game.strategies()) {
      if (strategy.name == "search") continue;
      for (const int players : std::set{2, std::min(4, info.max_players), info.max_players}) {
        CAPTURE(info.name, rule.name, strategy.name, players);
        const Trial trial =
            played(info.name, {"games=200", "players=" + std::to_string(players),
                               "players.all.strategy=" + strategy.name, "house." + rule.name + ".on=true"});
        CHECK(measured(trial, "unfinished_rate").value == 0);
      }
    }
  }
}

}  // namespace popsim::test
