// What balance recommends: that each change helps, and that the lid plays as it was simulated.

#include <cmath>
#include <regex>

#include "analysis/studies/balance/words.h"
#include "analysis/studies/common/search.h"
#include "sim/base/words.h"
#include "sim/run/runner.h"
#include "tests/support/support.h"

namespace popsim::test {
namespace {

Change change_to(const std::string& text) { return {{Assignment::parse(text, {})}}; }

/// The name of what is left of some changes to Chef.
std::string left_of(const Strings& changes, const std::string& goal, const Strings& given) {
  std::vector<Change> made;
  for (const std::string& text : changes) made.push_back(change_to(text));
  Runner runner({});
  return ablate(variant_of("chef", given), made, std::vector{Goal::parse(goal, {})}, 1,
                [&](Trial& trial) { play_trials(runner, {&trial, 1}); })
      .variant.name;
}

Strings bold_box_of(const std::string& game, const Strings& settings) {
  Lid lid = lid_of(variant_of(game, settings));
  lid.handicaps.insert(lid.handicaps.end(), lid.rules.begin(), lid.rules.end());
  return lid.handicaps;
}

}  // namespace

TEST_CASE("balance: a change stays only if the goals are measurably worse without it") {
  const Strings given = {"games=10k"};
  CHECK(left_of({"rules.row_size=6", "rules.burnt_penalty.advanced=9"}, "minutes=min", given) ==
        "rules.row_size=6");
  CHECK(left_of({"rules.row_size=6", "rules.final_rounds=0"}, "minutes=min", given) ==
        "rules.row_size=6 rules.final_rounds=0");
  CHECK(left_of({"rules.row_size=6", "rules.final_rounds=3"}, "minutes=min", given) == "rules.row_size=6");
  // A limit that holds anyway needs no help, and of two changes that each meet it, one stays.
  CHECK(left_of({"rules.row_size=6"}, "minutes<=30", given) == "base");
  CHECK(split(left_of({"rules.row_size=8", "rules.time_limit=4"}, "minutes<=7", given), ' ').size() == 1);
  // A head start of 1 helps toward 30%, and one of 30 overshoots by more than there was to gain.
  CHECK(left_of({"players.1.handicap=1"}, "players.1.win_rate=0.3", given) == "players.1.handicap=1");
  CHECK(left_of({"players.1.handicap=30"}, "players.1.win_rate=0.3", given) == "base");
  CHECK(left_of({"players.1.handicap=5", "rules.equal_turns=true"}, "fair",
                {"games=10k", "players.2.handicap=5", "players=2"})
            .starts_with("players.1.handicap=5"));
}

TEST_CASE("balance: a change that only stirs the luck seldom stays", "[slow]") {
  // Equal players win a fair share with any number of dice, though in other games.
  constexpr int seeds = 400;
  int stayed = 0;
  for (int seed = 1; seed <= seeds; ++seed) {
    stayed += static_cast<int>(left_of({"rules.dice=6", "rules.row_size=5"}, "players.1.win_rate=max",
                                       {"games=9000", "seed=" + std::to_string(seed)}) != "base");
  }

  CHECK(stayed <= seeds * (0.05 + tolerated_errors * std::sqrt(0.05 * 0.95 / seeds)));
}

TEST_CASE("balance: the rules on trial are off in the baseline, and only those that help are recommended",
          "[slow]") {
  // Three of the rules together cost Ann three points, which only the longer run can show part by part.
  using Case = std::pair<std::string, std::string>;
  const auto [values, games] = GENERATE(Case{"true,false", "3k"}, Case{"false,true", "20k"});
  const Scratch scratch;
  REQUIRE(popsim({"init", "popcorn", scratch / "family.toml", "--players", "Ann:film_buff,Bo,Cy,Zoe:10"})
              .status == 0);
  std::string command = "balance " + scratch / "family.toml" +
                        " --goal players.Ann.win_rate=min --goal minutes<=25 --games " + games;
  const Strings rules = {"winner_reads", "leader_waits", "underdog_picks", "few_clues"};
  for (const std::string& rule : rules) command += " --vary house." + rule + ".on=" + values;
  const Output output = run(command, scratch / "out");
  CAPTURE(output.out);
  REQUIRE(output.status == 0);
  CHECK_THAT(output.out,
             has_text("The baseline is the table as given, but without the \"winner reads\" rule, "));
  int baselines = 0;
  for (const Record& row : parse_csv(scratch.read("out/candidates.csv"))) {
    if (number_in(row, "change") > 0) continue;
    ++baselines;
    CHECK_THAT(row.at("variant"), !has_text("true"));
  }
  CHECK(baselines == 1);

  const Trial best = played(scratch / "out/best.toml", {"seed=77", "games=30k"});
  if (games == "20k") REQUIRE_FALSE(best.run_settings().house_rules.empty());
  for (const RuleInForce& rule : best.run_settings().house_rules) {
    CAPTURE(rule.name);
    const Trial without =
        played(scratch / "out/best.toml", {"seed=77", "games=30k", "house." + rule.name + ".on=false"});
    CHECK((measured(without, "players.Ann.win_rate").value > measured(best, "players.Ann.win_rate").high ||
           measured(without, "minutes").value > 25));
  }
}

TEST_CASE("balance: a setting that does nothing is left as given, even outside its range or its sample") {
  const Scratch scratch;
  REQUIRE(run("balance chef --games 3k --goal minutes=min --vary rules.row_size=5..7 --vary "
              "rules.burnt_penalty.advanced=7..9",
              scratch / "out")
              .status == 0);
  const Record best = row_with(parse_csv(scratch.read("out/candidates.csv")), {{"status", "best"}});
  CHECK(best.at("variant") == "rules.row_size=7 rules.burnt_penalty.advanced=5");
  CHECK_THAT(scratch.read("out/lid.html"), has_text("rows of 7 cards") && !has_text("penalty"));
}

TEST_CASE("The lid has each rule that differs from the rulebook, and no other") {
  CHECK(bold_box_of("chef", {"rules.tie_window_ms=90", "rules.max_shakes=900"}) ==
        Strings{"No one has a handicap."});
  CHECK(bold_box_of("chef", {"rules.scoring=advanced", "rules.target_score=30"}) ==
        Strings{"The game also ends if a player has 30 points at the end of a round, counting any head "
                "start. The best score then wins.",
                "Play with advanced scoring."});
  CHECK(bold_box_of("popcorn", {"players.1.delay_ms=1000"}) ==
        Strings{"Player 1 waits 1 second before shouting."});
  CHECK(bold_box_of("popcorn", {"rules.start_tiles=3", "rules.win_tiles=4"}) ==
        Strings{"The first to win 2 rounds wins the game, however many tiles they hold.",
                "Play with 3 tiles in the first round."});
  CHECK(bold_box_of("popcorn", {"players.1.extra_tiles=-2"}).front() ==
        "Player 1 takes 1 tile, then 1, then 2.");
  CHECK(bold_box_of("popcorn",
                    {"players.1.team=a", "players.2.team=a", "players.1.handicap=1", "players.2.handicap=1"})
            .back()
            .starts_with("Player 1 and Player 2 need 3 rounds between them"));
  CHECK(bold_box_of("popcorn", {"players.1.extra_tiles=-2", "players.1.handicap=-1"}).front() ==
        "Player 1 starts 1 round below zero and takes 1 tile, then 1, then 2, then 3.");
  CHECK(bold_box_of("poker", {"rules.hands=4", "rules.time_limit=20"}) ==
        Strings{"The team with more chips after 4 Head-to-Head hands wins.",
                "After 20 minutes, finish the hand and stop. The best score then wins."});
}

TEST_CASE("Popcorn's head start, played as the lid words it, gives the same games under any ending") {
  const std::string ending =
      GENERATE("rules.time_limit=0", "rules.time_limit=15", "house.quick_game.minutes=15");
  const std::string handicap =
      GENERATE("players.1.handicap=1", "players.1.handicap=2", "players.1.handicap=-1");
  const std::string told = bold_box_of("popcorn", {ending, handicap}).front();
  CAPTURE(ending, told);
  std::smatch found;
  REQUIRE(
      std::regex_search(told, found, std::regex(R"((\d) (of the 3 rounds already won|round below zero))")));
  const std::string score = (found[2] == "round below zero" ? "-" : "") + found[1].str();

  const Scratch scratch;
  const std::string as_told =
      scratch.write("as_told.lua",
                    "function at_start(game) for seat, player in ipairs(game.players) do if player == 1 then "
                    "game.add_points(seat, " +
                        score + ") end end end");
  const Trial printed = played("popcorn", {"games=500", ending, "house.as_told.script=" + as_told});
  const Trial simulated = played("popcorn", {"games=500", ending, handicap});
  for (const char* metric : {"players.1.win_rate", "minutes"})
    CHECK(measured(printed, metric).value == measured(simulated, metric).value);
}

}  // namespace popsim::test
