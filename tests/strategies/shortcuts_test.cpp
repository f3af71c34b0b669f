// The faster engines must play the very games that the general one plays, on every instruction set.

#include <fmt/core.h>

#include "sim/play/roster.h"
#include "strategies/chef/greedy.h"
#include "strategies/chef/random.h"
#include "strategies/chef/roster.h"
#include "strategies/poker/roster.h"
#include "strategies/popcorn/roster.h"
#include "tests/support/engines.h"

namespace popsim::test {

TEST_CASE("A shortcut knows its strategies by their types, whatever their names") {
  Roster<Chef> roster;
  roster.add<chef::RandomPlayer>({"greedy", "", StrategyInfo::Role::usual});
  roster.add({"glutton", ""}, [](SettingsReader&, const Roster<Chef>&) {
    return MakerOf<Chef, chef::Greedy>{[](const chef::Rules&) { return chef::Greedy(); }};
  });
  roster.add_shortcut(chef::all_greedy_engine);
  CHECK(check_same_games(roster, {}) == "general");
  CHECK(check_same_games(roster, {"players.all.strategy=glutton"}) == kernel_name());
}

TEST_CASE("A table with any other strategy goes to the general engine") {
  CHECK(check_same_games(chef::roster(), {"players.2.strategy=planner"}) == "general");
  CHECK(check_same_games(popcorn::roster(), {"players.2.strategy=random"}) == "general");
  CHECK(check_same_games(poker::roster(), {"players.2.strategy=shark"}) == "general");
}

TEST_CASE("The inlined players play the general engine's games, with teams and handicaps") {
  for (const std::string players : {"honest,honest", "bluffer,skeptic"})
    CHECK(check_same_games(poker::roster(), {"players=" + players, "players.1.handicap=5"}) == "inlined");
}

TEST_CASE("Turning vectors off changes the engine, and not a byte of the results") {
  const Scratch scratch;
  const Strings run = {"run", "chef", "--games", "5000", "--log-games", "--set", "players.1.profile=age6"};
  const auto output_with = [&](const Strings& flags) {
    Strings words = run;
    words.insert(words.end(), flags.begin(), flags.end());
    return popsim(words).err;
  };
  CHECK_THAT(output_with({"--out", scratch / "vector"}),
             has_text(kernel_name() == "inlined" ? "scalar" : kernel_name()));
  CHECK_THAT(output_with({"--out", scratch / "scalar", "--no-simd"}), has_text("scalar"));
  REQUIRE(scratch.csv_files("vector").contains("games.csv"));
  CHECK(scratch.csv_files("vector") == scratch.csv_files("scalar"));
}

}  // namespace popsim::test
