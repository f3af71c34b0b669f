// compare, sweep, audit and balance, as a designer uses them.

#include <cmath>
#include <regex>
#include <set>

#include "analysis/experiment/design.h"
#include "tests/support/support.h"

namespace popsim::test {
namespace {

/// Within the rounding of a published figure, and the error of both it and our estimate.
auto near_published(double figure, const Record& row, const std::string& low, const std::string& high) {
  return near(figure,
              0.0005 + tolerated_errors * std::sqrt(2) * (number_in(row, high) - number_in(row, low)) / 3.92);
}

}  // namespace

TEST_CASE("compare: advanced scoring halves the ties, and leaves the length exactly as it was") {
  const Scratch scratch;
  REQUIRE(
      run("compare chef --vary rules.scoring=basic,advanced --games 200k --skill", scratch / "out").status ==
      0);

  const std::vector<Record> differences = parse_csv(scratch.read("out/differences.csv"));
  const Record ties = row_with(
      differences, {{"metric", "tie_rate"}, {"verdict", "lower"}, {"baseline", "rules.scoring=basic"}});
  CHECK_THAT(number_in(ties, "difference"), near_published(0.056 - 0.1155, ties, "low", "high"));
  for (const char* metric : {"length", "length.p90"}) {
    const Record same = row_with(differences, {{"metric", metric}, {"verdict", "negligible"}});
    for (const char* column : {"difference", "low", "high"}) CHECK(number_in(same, column) == 0);
  }

  const std::vector<Record> metrics = parse_csv(scratch.read("out/metrics.csv"));
  const double premium = number_in(
      row_with(metrics, {{"variant", "rules.scoring=basic"}, {"metric", "skill_premium"}}), "value");
  CHECK_THAT(premium, near(measured(played("chef", {"games=200k", "players=planner,random,random,random"}),
                                    "players.1.win_rate")
                                   .value -
                               0.25,
                           1e-7));
  CHECK(parse_csv(scratch.read("out/players.csv")).size() == 8);
}

TEST_CASE("compare: the share of games that crown someone else is that of the logged games") {
  const Scratch scratch;
  REQUIRE(run("compare chef --vary rules.scoring=basic,advanced --games 1000 --log-games", scratch / "out")
              .status == 0);
  const std::vector<Record> games = parse_csv(scratch.read("out/games.csv"));
  std::set<std::string> differing;
  for (std::size_t at = 0; at < 4000; ++at) {
    if (games[at].at("win_share") != games[at + 4000].at("win_share")) differing.insert(games[at].at("game"));
  }
  const Record found =
      row_with(parse_csv(scratch.read("out/metrics.csv")), {{"metric", "other_winner_rate"}});
  CHECK_THAT(number_in(found, "value"), near(static_cast<double>(differing.size()) / 1000, 1e-9));

  for (std::size_t at = 0; at < 4000; ++at) {
    if (number_in(games[at], "win_share") > 0 && number_in(games[at + 4000], "win_share") > 0)
      differing.erase(games[at].at("game"));
  }
  CHECK_THAT(number_in(row_with(parse_csv(scratch.read("out/metrics.csv")), {{"metric", "new_winner_rate"}}),
                       "value"),
             near(static_cast<double>(differing.size()) / 1000, 1e-9));
}

TEST_CASE("compare: the baseline and the tolerance can be chosen") {
  const auto verdict = [](const std::string& flags) {
    return row_with(
               parse_csv(
                   run("compare chef --vary rules.final_rounds=1,2 --games 5k --format csv" + flags).out),
               {{"metric", "length"}})
        .at("verdict");
  };
  CHECK(verdict("") == "higher");
  CHECK(verdict(" --baseline 2") == "lower");
  CHECK(verdict(" --tolerance 0.1") == "negligible");
  CHECK(verdict(" --tolerance length=1.1") == "negligible");
}

TEST_CASE("The summary's replay commands show the games that it names") {
  const Scratch scratch;
  const std::string file = scratch.write(
      "it's.toml", "game = 'chef'\n[[variants]]\nname = 'a b'\nrules.row_size = 3\n[[variants]]\nname = 'c'");
  const std::string out = popsim({"run", file, "--games", "500", "--seed", "4", "--set",
                                  "players.1.handicap=2", "--vary", "rules.deck.plain=[9],[3,3]"})
                              .out;
  std::smatch found;
  REQUIRE(std::regex_search(
      out, found, std::regex(R"(The longest \((.*?)\) is game (\d+).* game \((.*?)\): (popsim replay.*))")));
  CHECK_THAT(shell(found[4]).out, has_text("After " + found.str(3)));
  CHECK_THAT(
      shell(std::regex_replace(found.str(4), std::regex(R"(--game \d+)"), "--game " + found.str(2))).out,
      has_text("After " + found.str(1)));
}

TEST_CASE("A sample of a huge grid has different points, spread over every axis") {
  const std::vector<Axis> axes = {Axis::parse("a=1..1000000", Origin::flag("--vary")),
                                  Axis::parse("b=0..1:0.000001", Origin::flag("--vary")),
                                  Axis::parse("c=x,y", Origin::flag("--vary"))};
  std::set<std::uint64_t> slices;
  int second_choice = 0;
  for (const GridPoint& point : sample_grid(axes, 100, 1)) {
    slices.insert(point[0] / 10'000);
    second_choice += static_cast<int>(point[2]);
  }
  CHECK(slices.size() == 100);
  CHECK(second_choice == 50);
  CHECK(sample_grid(
            {Axis::parse("a=1..3", Origin::flag("--vary")), Axis::parse("b=1..3", Origin::flag("--vary"))}, 8,
            1)
            .size() == 8);
}

TEST_CASE("audit: it moves every assumption, and names the one on which a conclusion flips") {
  const Scratch scratch;
  const Output output = run("audit chef --games 5k --sample 4 --require minutes<=9", scratch / "out");
  CHECK_THAT(output.out, has_text("at most 9 minutes is met, flips on") && has_text("Most worth checking"));
  const std::vector<Record> rows = parse_csv(scratch.read("out/audit.csv"));
  CHECK(row_with(rows,
                 {{"setting", "model.seconds.shake"}, {"value", "45"}, {"conclusion", "minutes<=9 is met"}})
            .at("holds") == "false");
  CHECK(row_with(rows,
                 {{"setting", "model.seconds.shake"}, {"value", "15"}, {"conclusion", "minutes<=9 is met"}})
            .at("holds") == "true");

  std::set<std::string> moved;
  for (const Record& row : rows) moved.insert(row.at("setting"));
  for (const char* setting : {"rules.deck", "rules.die_faces", "rules.dice", "rules.steal",
                              "rules.action_die.pop", "players.all.miss_rate", "joint"})
    CHECK(moved.contains(setting));
  CHECK_FALSE(moved.contains("rules.row_size"));
}

TEST_CASE("audit: what is being compared stays as it is, and a child stays slower than the rest") {
  const Scratch scratch;
  REQUIRE(run("audit configs/chef-family.toml --vary rules.burnt_cards=1,8 --games 2k --sample 2",
              scratch / "out")
              .status == 0);
  const std::vector<Record> moves = parse_csv(scratch.read("out/scenarios.csv"));
  REQUIRE_FALSE(moves.empty());
  for (const Record& move : moves) REQUIRE(move.at("moved") != "rules.burnt_cards");
  CHECK(number_in(row_with(moves, {{"setting", "players.all.reaction_ms"},
                                   {"value", "up 200"},
                                   {"moved", "players.4.reaction_ms"}}),
                  "to") == 1100);
  CHECK(row_with(parse_csv(scratch.read("out/conclusions.csv")), {{"conclusion", "length is higher"}})
            .at("holds") == "true");
}

TEST_CASE("balance: Mia needs a handicap of 9, as in an independent implementation") {
  const Scratch scratch;
  const Output output =
      run("balance configs/chef-family.toml --vary players.Mia.handicap=0..20 --goal "
          "players.Mia.win_rate=0.25 --games 100k",
          scratch / "out");
  CHECK(output.status == 0);
  CHECK(remarks(output).empty());
  CHECK(output.out.starts_with("Mia starts with 9 points. Mia then wins 27% of games, up from about "));
  const std::vector<Record> candidates = parse_csv(scratch.read("out/candidates.csv"));
  CHECK(row_with(candidates, {{"status", "best"}}).at("players.Mia.handicap") == "9");
  for (const auto& [handicap, published] : {std::pair{"0", 0.018}, {"8", 0.217}, {"9", 0.271}}) {
    const Record row = row_with(candidates, {{"players.Mia.handicap", handicap}});
    CHECK_THAT(number_in(row, "players.Mia.win_rate"),
               near_published(published, row, "players.Mia.win_rate_low", "players.Mia.win_rate_high"));
  }
  CHECK(number_in(row_with(candidates, {{"players.Mia.handicap", "0"}, {"status", "dropped"}}), "games") <
        10'000);

  // best.toml plays the search's games, and the confirmation played others.
  const std::string searched = row_with(candidates, {{"status", "best"}}).at("players.Mia.win_rate");
  CHECK(row_with(parse_csv(popsim({"run", scratch / "out/best.toml", "--format", "csv"}).out),
                 {{"name", "Mia"}})
            .at("win_rate") == searched);
  CHECK(parse_csv(scratch.read("out/goals.csv")).at(0).at("value") != searched);
}

TEST_CASE("balance: among equals it takes the smallest change") {
  const auto best = [](const std::string& flags) {
    return row_with(parse_csv(run("balance chef --games 20k --format csv " + flags).out),
                    {{"status", "best"}})
        .at("variant");
  };
  CHECK(best("--vary rules.row_size=2..8 --goal length<=11") == "rules.row_size=5");
  CHECK(best("--vary rules.row_size=2..8 --goal length=5..50") == "rules.row_size=4");
  CHECK(best("--vary rules.final_rounds=0..4 --vary rules.burnt_penalty.advanced=0..30 --goal length=14.5 "
             "--goal tie_rate<=0.5") == "rules.final_rounds=3 rules.burnt_penalty.advanced=5");
}

TEST_CASE("balance: it warns at the edge of the range, and exits 3 with the near misses") {
  const Scratch scratch;
  const std::string command =
      "balance configs/chef-family.toml --games 10k --vary players.Mia.handicap=0..4 --goal "
      "players.Mia.win_rate";
  const Output edge = run(command + "=0.25");
  CHECK(edge.status == 0);
  CHECK(edge.out.starts_with("Nothing comes near the goal of Mia's win rate at 25%"));
  CHECK_THAT(edge.err, has_text("edge of the range of Mia's head start"));

  const Output missed = run(command + ">=0.25", scratch / "out");
  CHECK(missed.status == 3);
  CHECK_THAT(missed.out, has_text("The nearest: Mia starts with 4 points."));
  CHECK_FALSE(std::filesystem::exists(scratch / "out/best.toml"));
  CHECK(run("balance chef --games 3k --vary rules.max_shakes=2..5 --goal seat_gap=0").status ==
        3);  // Each stalls.
}

}  // namespace popsim::test
