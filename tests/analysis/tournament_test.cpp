#include <set>

#include "analysis/studies/tournament/study.h"
#include "sim/base/words.h"
#include "sim/run/runner.h"
#include "tests/support/bounds.h"

namespace popsim::test {
namespace {

/// For each contestant who has new moves: their metrics, and then "pay" or "cost" if either is sure.
std::map<std::string, Strings> moves_judged(const std::string& game, const std::string& players) {
  OptionReader options({"tournament", {game}, {{"games", {"3000"}}, {"players", {players}}}}, {});
  TournamentStudy study(catalog(), TournamentRequest::read(options));
  Runner runner({});
  const Standings standings = study.run(runner).all;
  std::map<std::string, Strings> found;
  for (const Contestant& contestant : standings.contestants) {
    if (contestant.new_moves.empty()) continue;
    Strings& words = found[contestant.name];
    for (const Measure& move : contestant.new_moves) words.push_back(move.name);
    if (contestant.among[standings.anchor].invades) words.emplace_back("pay");
    if (contestant.among[standings.anchor].falls_short) words.emplace_back("cost");
  }
  return found;
}

}  // namespace

TEST_CASE("tournament: a move is judged by the strategy that only adds it to the usual play") {
  CHECK(moves_judged("popcorn", "blocker,honest,swapper,shark,random") ==
        std::map<std::string, Strings>{{"blocker", {"rule_breaks", "cost"}}, {"swapper", {"swaps", "pay"}}});
  CHECK(moves_judged("chef", "greedy,planner,random").empty());
  CHECK(moves_judged("popcorn", "blocker,swapper").empty());
  // A skeptic's calls answer bluffs, and honest teams make none.
  CHECK(moves_judged("poker", "honest,skeptic").empty());
  // This blocker wins by knowing more films.
  CHECK(moves_judged("popcorn", R"(["honest", {strategy="blocker", skill=2}])").empty());
}

TEST_CASE("tournament: it says which moves pay, and what each strategy does") {
  CHECK_THAT(run("tournament popcorn --games 3000 --players honest,blocker,swapper").out,
             has_text("swaps pay (swapper") && has_text("breaks of rule 5 don't pay (blocker") &&
                 has_text("honest, but breaks rule 5 to stop a rival"));
  CHECK_THAT(run("tournament poker --games 300 --players honest,bluffer").out,
             has_text("but honest teams never call, so every bluff works"));
}

TEST_CASE("tournament: it says that skill counts for almost nothing only where the games show that") {
  CHECK(run("tournament chef --games 20k").out.starts_with("Skill counts for almost nothing"));
  for (const std::string line :
       {"chef --games 300", "chef --games 20k --players greedy,planner", "poker --games 300"})
    CHECK_THAT(run("tournament " + line).out, !has_text("Skill counts"));
}

TEST_CASE("A cycle is found, and a pecking order has none") {
  CHECK(find_cycle({{false, true, false}, {false, false, true}, {true, false, false}}) ==
        std::vector<std::size_t>{0, 1, 2});
  CHECK(find_cycle({{false, true, true}, {false, false, true}, {false, false, false}}).empty());
  CHECK(find_cycle({{false, true}, {true, false}}).empty());
}

TEST_CASE("A tournament plays every pairing, and finds the strongest strategy") {
  const Scratch scratch;
  for (const auto& game : catalog().games()) {
    const std::string name = game->info().name;
    const Output output = run("tournament " + name + " --games 2000", scratch / name);
    CHECK_THAT(output.out, has_text("When everyone plays") && has_text("anchored at"));
    const std::size_t strategies = game->strategies().size() - 1;
    CHECK(parse_csv(scratch.read(name + "/tournament.csv")).size() == strategies * strategies);
  }
  CHECK(parse_csv(scratch.read("popcorn/ratings.csv")).front().at("strategy") == "expert");

  const std::vector<Record> listed = parse_csv(
      run("tournament popcorn --players honest,blocker --set players=5 --games 3000 --format csv").out);
  CHECK_THAT(number_in(row_with(listed, {{"strategy", "blocker"}, {"field", "honest"}}), "win_rate"),
             near(measured(played("popcorn", {"players=blocker,honest,honest,honest,honest", "games=3000"}),
                           "players.1.win_rate")
                      .value,
                  1e-7));
}

TEST_CASE("tournament: it says so when it sets a file's players aside") {
  CHECK_THAT(run("tournament configs/chef-family.toml --games 100").err, has_text("were not used"));
  const Output equals = run("tournament chef --games 100 --set players=3 --set players.all.miss_rate=0.1");
  CHECK(equals.status == 0);
  CHECK(remarks(equals).empty());
}

TEST_CASE("tournament: a setting of one player is refused, however it is written") {
  for (const std::string setting : {"players.1.skill=1", R"(players.1={strategy="shark"})"}) {
    const Output output = run("tournament popcorn --games 10 --set " + setting);
    CHECK(output.status == 2);
    CHECK_THAT(output.err, has_text("differ only in strategy"));
  }
}

TEST_CASE("tournament: two versions of one player can meet, with names or without") {
  const auto names = [](const std::string& players) {
    const Output output =
        popsim({"tournament", "popcorn", "--games", "200", "--format", "csv", "--players", players});
    std::set<std::string> found;
    for (const Record& row : parse_csv(output.out)) found.insert(row.at("strategy"));
    return found;
  };
  CHECK(names(R"([{strategy="blocker",block_when="game"},{strategy="blocker",block_when="free"}])") ==
        std::set<std::string>{"blocker (block_when=free)", "blocker (block_when=game)"});
  CHECK(
      names(
          R"([{strategy="blocker",name="Wary"},{strategy="blocker",block_when="free",name="Rash"},"honest"])") ==
      std::set<std::string>{"Rash", "Wary", "honest"});
  CHECK_THAT(
      popsim({"tournament", "popcorn", "--players", R"([{name="A"},{strategy="shark",name="a"}])"}).err,
      has_text("both called a"));
}

TEST_CASE("tournament: a gauntlet plays only one player's tables, and its record repeats it") {
  const Scratch scratch;
  const Output output =
      run("tournament popcorn --games 2000 --players honest,shark,blocker --gauntlet Shark", scratch / "one");
  CHECK(output.out.starts_with("A lone shark beats a table of honest or blocker.\nNo lone newcomer"));
  const std::vector<Record> rows = parse_csv(scratch.read("one/tournament.csv"));
  CHECK(rows.size() == 5);
  const std::vector<Record> all =
      parse_csv(run("tournament popcorn --games 2000 --players honest,shark,blocker --format csv").out);
  for (const Record& row : rows) CHECK(std::ranges::count(all, row) == 1);
  REQUIRE(run("tournament " + scratch / "one/run.toml", scratch / "again").status == 0);
  CHECK(scratch.csv_files("again") == scratch.csv_files("one"));
  CHECK_THAT(run("tournament popcorn --gauntlet shrak").err, has_text("did you mean shark?"));
}

TEST_CASE(
    "tournament: equal players are all named at the top, and their alpha-ranks' intervals cover a third",
    "[slow]") {
  constexpr int runs = 240;
  int covered = 0;
  int all_named = 0;
  for (int seed = 1; seed <= runs; ++seed) {
    const Scratch scratch;
    const Output output = popsim(
        {"tournament", "chef", "--games", "640", "--seed", std::to_string(seed), "--out", scratch / "out",
         "--players", R"([{name="A"},{name="B",reaction_ms=500.001},{name="C",reaction_ms=499.999}])"});
    const std::string headline = output.out.substr(0, output.out.find(" rate"));
    all_named += static_cast<int>(headline.size() == std::string("A, B and C").size());
    const Record row = row_with(parse_csv(scratch.read("out/ratings.csv")), {{"strategy", "A"}});
    covered += static_cast<int>(number_in(row, "alpha_rank_low") <= 0.3334 &&
                                number_in(row, "alpha_rank_high") >= 0.3333);
  }
  CHECK(covered >= runs * least_coverage(runs));
  CHECK(all_named >= runs * least_coverage(runs));
}

TEST_CASE("tournament: a strategy among which games stall is not rated") {
  const Scratch scratch;
  // Random players need about four times as many cards as the others.
  const Output output =
      run("tournament popcorn --players honest,random,blocker --games 300 --set rules.max_cards=150",
          scratch / "out");
  CHECK(output.out.starts_with("Too many games were unfinished"));
  std::set<std::string> rated;
  for (const Record& row : parse_csv(scratch.read("out/ratings.csv"))) rated.insert(row.at("strategy"));
  CHECK(rated == std::set<std::string>{"blocker", "honest"});
  CHECK(parse_csv(scratch.read("out/tournament.csv")).size() == 9);
}

}  // namespace popsim::test
