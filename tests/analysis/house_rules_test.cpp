// Every command under house rules, as a user meets them.

#include "analysis/studies/common/twins.h"
#include "sim/base/words.h"
#include "sim/run/runner.h"
#include "tests/support/support.h"

namespace popsim::test {
namespace {

constexpr const char* kindness = R"(says = "Whoever is robbed gets {points} back."
local points = option("points", 1, { min = 0, max = 9, whole = true })
metric("late", "the shake of the last steal")
function after_steal(game, seat, victim)
  game.add_points(victim, points)
  game.record("late", game.shakes)
end
)";

}  // namespace

TEST_CASE("rules: it lists each game's rules in a sentence, and prints a source that plays the same") {
  const Scratch scratch;
  for (const std::string& game : catalog().names()) {
    const std::vector<Record> rules = parse_csv(run("rules " + game + " --format csv").out);
    REQUIRE(rules.size() >= 4);
    for (const Record& rule : rules) CHECK(rule.at("says").ends_with("."));
    const std::string name = rules.front().at("rule");
    const std::string copy = scratch.write(name + ".lua", run("rules " + game + " " + name).out);
    const std::string command = "run " + game + " --games 200 --format csv --rule ";
    CHECK(parse_csv(run(command + copy).out).at(0) == parse_csv(run(command + name).out).at(0));
    CHECK_THAT(run("rules " + game + " --hooks").out,
               has_text("is_over(game, usual)") && has_text("game.offer("));
  }
  CHECK_THAT(run("rules chef pop_limt").err, has_text("did you mean pop_limit?"));
  CHECK_THAT(run("run chef --rule pop_limt").err,
             has_text("--rule pop_limt: ") && has_text("did you mean pop_limit?"));
}

TEST_CASE("compare: a rule is set against the game without it, and says how many games it changed") {
  const Scratch scratch;
  const Output output =
      run("compare chef --games 2000 --rule " + scratch.write("kindness.lua", kindness), scratch / "out");
  const std::vector<Record> summary = parse_csv(scratch.read("out/summary.csv"));
  REQUIRE(summary.size() == 2);
  CHECK(number_in(summary[0], "house.kindness.fired") == 0);
  CHECK(summary[0].at("house.kindness.late").empty());
  CHECK_THAT(number_in(summary[0], "margin"),
             near(measured(played("chef", {"games=2000"}), "margin").value, 1e-7));
  CHECK(number_in(summary[1], "house.kindness.fired") >= number_in(summary[1], "steals"));
  CHECK_THAT(output.out, has_text("The kindness rule (\"Whoever is robbed gets 1 back.\") changed "));
  CHECK_THAT(scratch.read("out/run.toml"), has_text("kindness.lua\" = \""));

  REQUIRE(run("compare chef --games 100 --rule pop_limit --rule no_burnt", scratch / "two").status == 0);
  CHECK(parse_csv(scratch.read("two/summary.csv")).size() == 4);
}

TEST_CASE("A rule that never fired is called untested, and not harmless") {
  const std::string flags = " chef --games 500 --set rules.action_die.pop=0 --rule pop_limit";
  for (const std::string command : {"run", "compare", "tournament"}) {
    const std::string out = run(command + flags).out;
    CHECK_THAT(split(out, '\n').front(),
               has_text("never came into play") && has_text("untested, not harmless"));
    CHECK_THAT(out, !has_text("nothing changes"));
  }
  const Scratch scratch;
  const std::string tally = scratch.write(
      "tally.lua",
      "says = 'It counts.' metric('n', 'shakes') function at_end(game) game.record('n', game.shakes) end");
  CHECK_THAT(run("run chef --games 50 --rule " + tally).out,
             has_text("recorded its figures, and changed nothing"));
  CHECK_THAT(run("sweep chef --games 500 --rule pop_limit --vary house.pop_limit.cards=2,12").out,
             has_text("changed none with the \"pop limit\" rule's cards at 12, so there it is untested"));
}

TEST_CASE("A rule that fires is tested only if some game goes otherwise than without it") {
  const auto changes_in = [](const Trial& trial) {
    Runner runner({});
    std::map<std::string, std::uint64_t> changes;
    for (const RuleUse& use : find_rule_uses({&trial, 1}, runner)) {
      REQUIRE(measured(trial, "house." + use.rule->name + ".fired").value > 0);
      changes[use.rule->name] = use.divergence.changed;
    }
    return changes;
  };
  const std::string safe = "house.safe_last_tile.on=true";
  CHECK(changes_in(played("popcorn", {"games=200", safe})).at("safe_last_tile") == 0);
  CHECK(
      changes_in(played("popcorn", {"games=200", safe, "players.all.strategy=shark"})).at("safe_last_tile") >
      0);

  const Strings limit = {"games=200", "house.pop_limit.cards=1"};
  CHECK(changes_in(played("chef", limit)).at("pop_limit") > 0);
  const auto stacked = changes_in(played("chef", {limit[0], limit[1], "house.pop_pick.on=true"}));
  CHECK(stacked.at("pop_limit") == 0);
  CHECK(stacked.at("pop_pick") > 0);
}

TEST_CASE("No command credits a rule that fires and changes nothing") {
  const std::string command =
      GENERATE("run", "compare", "sweep --vary rules.win_tiles=3,4", "audit --sample 0", "advise");
  CHECK_THAT(run(command + " popcorn --games 64 --rule safe_last_tile --players honest,honest,honest").out,
             has_text("never came into play") && has_text("To test it") && has_text("strategy=shark"));
}

TEST_CASE("compare: what the default players never run into is also played among players who do", "[slow]") {
  const Scratch scratch;
  const std::string own = scratch.write("own.lua", run("rules popcorn swap_limit").out);
  const std::string question = GENERATE_COPY(
      as<std::string>{}, "popcorn --vary rules.max_swaps=8,0", "popcorn --rule safe_last_tile",
      "popcorn --rule swap_limit", "popcorn --rule steep_penalty", "poker --rule one_wrong_call", "own");
  CAPTURE(question);
  REQUIRE(run("compare " + (question == "own" ? "popcorn --rule " + own : question) + " --games 300",
              scratch / "out")
              .status == 0);
  const std::vector<Record> summary = parse_csv(scratch.read("out/summary.csv"));
  REQUIRE(summary.size() == 4);
  const std::string among = " players.all.strategy=" + summary[2].at("players.all.strategy");
  CHECK(summary[2].at("variant") == summary[0].at("variant") + among);
  CHECK(summary[3].at("variant") == summary[1].at("variant") + among);
  const std::vector<Record> differences = parse_csv(scratch.read("out/differences.csv"));
  const auto change_in = [&](std::size_t at) {
    return number_in(row_with(differences, {{"variant", summary[at].at("variant")},
                                            {"baseline", summary[at - 1].at("variant")},
                                            {"metric", "minutes"}}),
                     "difference");
  };
  CHECK(change_in(1) == 0);
  CHECK(change_in(3) != 0);
}

TEST_CASE("compare: there is no second table if the user chose the players, or if the first will do") {
  for (const std::string flags : {"popcorn --vary rules.max_swaps=8,0 --players honest,honest,honest",
                                  "popcorn --vary rules.max_swaps=8,0 --set players.2.strategy=honest",
                                  "chef --rule pop_limit", "chef --vary rules.max_shakes=500,1000"}) {
    const Scratch scratch;
    REQUIRE(run("compare " + flags + " --games 100", scratch / "out").status == 0);
    CHECK(parse_csv(scratch.read("out/summary.csv")).size() == 2);
  }
}

TEST_CASE("compare: a second table is repeated, resumed and grown like the first", "[slow]") {
  const Scratch scratch;
  const std::string command =
      "compare popcorn --vary rules.max_swaps=8,0 " +
      GENERATE(as<std::string>{}, "--baseline 0 --skill", "--vary players=3,4 --by players --log-games");
  REQUIRE(run(command + " --games 700 --threads 1", scratch / "whole").status == 0);
  REQUIRE(run(command + " --games 333 --threads 3", scratch / "parts").status == 0);
  REQUIRE(run(command + " --games 700 --resume", scratch / "parts").status == 0);
  CHECK(digests_in(scratch / "parts") == digests_in(scratch / "whole"));
  REQUIRE(run("compare " + scratch / "whole/run.toml", scratch / "again").status == 0);
  CHECK(scratch.read("again/differences.csv") == scratch.read("whole/differences.csv"));
  const std::vector<Record> differences = parse_csv(scratch.read("whole/differences.csv"));
  CHECK(differences.back().at("baseline").ends_with("strategy=shark"));
}

TEST_CASE("compare: a second table has fewer games, unless the user says how many", "[slow]") {
  const Scratch scratch;
  const auto games_in = [&](const std::string& folder) {
    Strings games;
    for (const Record& row : parse_csv(scratch.read(folder + "/summary.csv")))
      games.push_back(row.at("games"));
    return games;
  };
  REQUIRE(run("compare popcorn --vary rules.max_swaps=8,0", scratch / "out").status == 0);
  CHECK(games_in("out") == Strings{"1000000", "1000000", "20000", "20000"});
  REQUIRE(run("compare " + scratch / "out/run.toml" + " --games 100", scratch / "few").status == 0);
  CHECK(games_in("few") == Strings(4, "100"));
}

TEST_CASE("A rule's options are balanced like any setting, and its metrics can be goals") {
  const Scratch scratch;
  const std::string family =
      scratch.write("family.toml", "extends = '" + in_project("configs/chef-family.toml") +
                                       "'\n[house.kindness]\nscript = 'kindness.lua'\nplayers = ['Mia']");
  scratch.write("kindness.lua", kindness);
  const Output output =
      run("balance " + family +
              " --games 3000 --vary house.kindness.points=0..9 --goal house.kindness.late>=1 "
              "--goal players.Mom.win_rate=0.25",
          scratch / "out");
  CHECK(output.status == 0);
  CHECK_THAT(scratch.read("out/best.toml"), has_text("kindness = {"));
  CHECK(run("run " + scratch / "out/best.toml").status == 0);

  // Mia doesn't sit at a table of equals.
  CHECK_THAT(run("tournament " + family + " --games 50").err, has_text("house rules for only some"));
  CHECK_THAT(run("compare " + family + " --games 50 --skill").out,
             has_text("Skill is measured among equals"));
}

TEST_CASE("Under house rules, the bytes don't depend on the threads or on resuming") {
  const std::string command =
      GENERATE("compare chef --rule reshake --rule false_start", "run popcorn --rule wrong_guess_costs");
  const Scratch scratch;
  REQUIRE(run(command + " --log-games --games 700 --threads 1", scratch / "whole").status == 0);
  REQUIRE(run(command + " --log-games --games 333 --threads 5", scratch / "parts").status == 0);
  REQUIRE(run(command + " --log-games --games 700 --threads 3 --resume", scratch / "parts").status == 0);
  CHECK(digests_in(scratch / "parts") == digests_in(scratch / "whole"));
}

TEST_CASE("A rule that fails gives its line, and a replay command that shows the failure") {
  const Scratch scratch;
  const std::string script = scratch.write(
      "slip.lua", "says = 'A slip.'\nfunction after_steal(game, seat)\n  game.add_pionts(seat, 1)\nend\n");
  const Output output = run("compare chef --games 100 --rule " + script);
  CHECK(output.status == 1);
  CHECK_THAT(output.err, has_text("slip.lua:3") && has_text("add_points"));
  const Output replay = shell(output.err.substr(output.err.find("popsim replay")));
  CHECK(replay.status == 1);
  CHECK_THAT(replay.err, has_text("slip.lua:3"));
}

TEST_CASE("A team has a win rate, and a fair share is one in the number of teams") {
  const Scratch scratch;
  const std::string teams = scratch.write("teams.toml",
                                          "game = 'chef'\ngames = 3000\nplayers = [{team = 'Red', handicap = "
                                          "5}, {team = 'blue'}, {team = 'Red'}, {team = 'blue'}]");
  const Output output = run("run " + teams + " --require teams.red.win_rate>=55%", scratch / "out");
  CHECK(output.status == 0);
  CHECK_THAT(output.out, has_text("Team Red wins most") && has_text("and Team blue least"));
  const Record summary = parse_csv(scratch.read("out/summary.csv")).at(0);
  CHECK(summary.at("teams.Red.win_rate") == summary.at("players.3.win_rate"));
  CHECK_THAT(number_in(summary, "teams.Red.win_rate") + number_in(summary, "teams.blue.win_rate"),
             near(1, 1e-7));
  CHECK_THAT(scratch.read("out/report.html"), has_text("\"marks\":[0.5]"));
  CHECK_THAT(run("replay " + teams).out,
             has_text(" win.") && has_text("(team Red)") && has_text("  Team blue ") && !has_text("tie for"));
}

}  // namespace popsim::test
