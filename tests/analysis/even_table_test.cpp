// balance, as a parent uses it.

#include <cmath>
#include <regex>

#include "sim/base/words.h"
#include "tests/support/support.h"

namespace popsim::test {
namespace {

/// Plays best.toml on a seed that balance never saw, and gives how far the furthest player is from a fair
/// share.
double unfairness_of_best(const Scratch& scratch) {
  const Trial trial = played(scratch / "out/best.toml", {"seed=77", "games=40k"});
  double furthest = 0;
  for (int player = 1; player <= trial.run_settings().player_count(); ++player)
    furthest =
        std::max(furthest, std::abs(measured(trial, "players." + std::to_string(player) + ".win_rate").value -
                                    1.0 / trial.run_settings().team_count()));
  return furthest;
}

const double error_of_best = tolerated_errors * std::sqrt(0.25 / 40'000);

std::string text_of_lid(const Scratch& scratch) {
  const std::string page = scratch.read("out/lid.html");
  return std::regex_replace(page.substr(page.find("<main>")), std::regex("<[^>]*>"), " ");
}

}  // namespace

TEST_CASE("An age gives the traits of its profile, and a younger child is never the stronger") {
  for (const auto& game : catalog().games()) {
    const std::string& name = game->info().name;
    const auto traits = [&](const std::string& setting) {
      Value player = variant_of(name, {"players.1." + setting})
                         .resolved_settings()
                         .values()
                         .find("players")
                         ->as<Value::List>()
                         .front();
      for (const char* key : {"profile", "age"}) player.as<Value::Map>().erase(key);
      return player;
    };
    CHECK(traits("age=6") == traits("profile=age6"));
    CHECK(traits("age=10") == traits("profile=age10"));
    CHECK(traits("age=15") == traits("profile=adult"));
    CHECK(traits("age=50") == traits("profile=adult"));
    const char* trait = name == "chef" ? "miss_rate" : "skill";
    CHECK(std::abs(traits("age=80").find(trait)->number()) >
          std::abs(traits("age=70").find(trait)->number()));
    for (int age = 4; age < 15; ++age) {
      CHECK(std::abs(traits("age=" + std::to_string(age)).find(trait)->number()) >
            std::abs(traits("age=" + std::to_string(age + 1)).find(trait)->number()));
    }
  }
  const Value child = variant_of("chef", {"players.1.age=6", "players.1.reaction_ms=700"})
                          .resolved_settings()
                          .values()
                          .find("players")
                          ->as<Value::List>()
                          .front();
  CHECK(*child.find("miss_rate") == Value(0.25));
  CHECK(*child.find("reaction_ms") == Value(700));
}

TEST_CASE("balance: with no goal it evens a family in every game, and writes a lid in plain words",
          "[slow]") {
  using Case = std::pair<std::string, std::string>;
  const auto [game, players] =
      GENERATE(Case{"chef", "Ann,Bo:12,Cy:9,Di:9,Zoe:5"}, Case{"popcorn", "Zoe:film_buff,Ann,Bo,Cy"},
               Case{"poker", "Ann,Zoe:10"});
  const Scratch scratch;
  REQUIRE(popsim({"init", game, scratch / "family.toml", "--players", players}).status == 0);
  const Output output = run("balance --games 40k " + scratch / "family.toml", scratch / "out");
  CAPTURE(output.out);
  REQUIRE(output.status == 0);
  if (game == "chef") CHECK(unfairness_of_best(scratch) <= 0.05 + error_of_best);

  const std::string lid = text_of_lid(scratch);
  CHECK_THAT(lid, has_text(output.out.substr(0, output.out.find(". "))) &&
                      has_text("After each game the winner") && has_text("A tie changes nothing") &&
                      has_text("Zoe score") && !has_text("Play with ") && !has_text("too easy"));
  CHECK(!std::regex_search(lid, std::regex("[a-z]_|[a-z]\\.[a-z]|=|%|fewer|below zero|wait")));
}

TEST_CASE(
    "balance: Mia's fixed handicap is that of an independent implementation, and her lid has the rules in "
    "force",
    "[slow]") {
  const Scratch scratch;
  const std::string command = "balance configs/chef-family.toml --games 20k";
  CHECK_THAT(run(command).out, has_text("the best handicaps are these: Mia starts with 9 points."));
  CHECK_THAT(run(command + " --set players.Mia.handicap=20").out,
             has_text("the best handicaps are these: Mia starts with 9 points."));
  REQUIRE(run(command + " --rule pop_limit --set house.pop_limit.players=Dad --set rules.final_rounds=0 "
                        "--set players.Dad.delay_ms=500 --set players.Sam.name=<b>",
              scratch / "out")
              .status == 0);
  CHECK_THAT(scratch.read("out/lid.html"), has_text("For Dad: A POP winner collects only") &&
                                               has_text("Play with no round after the pile runs out.") &&
                                               has_text("In every game, Dad waits half a second") &&
                                               has_text("&lt;b&gt;") && !has_text("<b> "));
}

TEST_CASE("balance: fair stands beside other goals, with or without settings to vary", "[slow]") {
  const Scratch scratch;
  REQUIRE(
      run("balance popcorn --games 20k --set players.1.profile=film_buff --goal fair --goal minutes.p90<=15",
          scratch / "out")
          .status == 0);
  CHECK(number_in(row_with(parse_csv(scratch.read("out/goals.csv")), {{"goal", "minutes.p90<=15"}}),
                  "high") <= 15);
  CHECK(measured(played(scratch / "out/best.toml", {"seed=77", "games=10k"}), "minutes.p90").value <= 15);
  REQUIRE(run("balance " + scratch / "out/run.toml", scratch / "again").status == 0);
  REQUIRE(scratch.csv_files("out").contains("candidates.csv"));
  CHECK(scratch.csv_files("again") == scratch.csv_files("out"));

  const std::string grid =
      "balance configs/chef-family.toml --games 50k --goal fair --vary players.Mia.handicap=0..";
  CHECK(run(grid + "20").out.starts_with("Mia starts with 9 points."));
  CHECK(run(grid + "3").status == 3);
}

TEST_CASE("balance: it says when a table is even already, and when nothing can even it", "[slow]") {
  CHECK(run("balance chef --games 20k").out.starts_with("The table is even as it stands"));
  // A tile would overshoot, so both start level.
  CHECK_THAT(run("balance popcorn --games 20k --players 2 --set players.1.skill=0.2").out,
             !has_text("even as it stands"));
  const Scratch scratch;
  const Output output =
      run("balance popcorn --games 2k --set players.1.skill=-50 --set players.1.boldness=0", scratch / "out");
  CHECK(output.status == 3);
  CHECK(output.out.starts_with("No handicap evens this table"));
  CHECK_THAT(output.out, has_text("Try mixed teams: ") && has_text(" with Player 1") &&
                             has_text(R"(players."Player 1".team=)"));
  CHECK_THAT(text_of_lid(scratch),
             has_text("it falls short") && has_text("Try mixed teams") && !has_text("can expect"));
  CHECK(!std::filesystem::exists(scratch / "out/best.toml"));
  CHECK(run("run " + scratch / "out/nearest.toml" + " --games 10").status == 0);
  CHECK(run("balance chef --games 500 --set rules.max_shakes=3").status == 3);
}

TEST_CASE("balance: a target out of reach is marked nearest, and goals can maximize and minimize") {
  const Scratch scratch;
  const std::string command = "balance chef --games 5k --vary rules.row_size=2..6 --goal ";
  CHECK(run(command + "players.1.win_rate=0.9", scratch / "out")
            .out.starts_with("Nothing comes near the goal of Player 1's win rate at 90%"));
  CHECK(parse_csv(scratch.read("out/goals.csv")).at(0).at("result") == "nearest");
  CHECK(parse_csv(scratch.read("out/candidates.csv")).at(0).at("status") == "nearest");

  CHECK(run(command + "minutes=min").out.starts_with("Play with rows of 6 cards."));
  CHECK(run(command + "minutes=MAX").out.starts_with("Play with rows of 2 cards."));
  CHECK(run(command + "minutes=max --goal length<=20").out.starts_with("Play with rows of 3 cards."));
  CHECK(run("run chef --require minutes=max").status == 2);
}

}  // namespace popsim::test
