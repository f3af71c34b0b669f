// What compare and audit lead with, and what they judge.

#include <regex>

#include "analysis/studies/common/contrast.h"
#include "sim/base/words.h"
#include "tests/support/support.h"

namespace popsim::test {
namespace {

Contrast contrast_of(const Trial& changed, const Trial& baseline) {
  return {changed, baseline, shared_measures(changed, baseline), {}, usual_confidence};
}

bool tells_of(const Contrast& contrast, const std::string& name) {
  return std::ranges::any_of(contrast.told(contrast.differences.size()),
                             [&](const Difference& each) { return each.measure.name == name; });
}

}  // namespace

TEST_CASE(
    "Who wins matters more than the length, and the length more than the rest, if people would notice") {
  const Trial trial = played("chef", {"games=64"});
  const auto importance = [&](const char* name, double from, double to) {
    return Importance::of(find_measure(trial, name), from, to);
  };
  CHECK(importance("players.1.win_rate", 0.25, 0.29) > importance("minutes", 10, 30));
  CHECK(importance("minutes", 10, 12) > importance("tie_rate", 0.3, 0.01));
  CHECK(importance("tie_rate", 0.12, 0.06) > importance("players.1.win_rate", 0.25, 0.26));
  CHECK(importance("tie_rate", 0.12, 0.119) > importance("minutes.p90", 10, 30));
  CHECK(importance("players.2.win_rate", 0.5, 0.6) > importance("players.1.win_rate", 0.5, 0.4));
}

TEST_CASE("compare: at an uneven table it opens with the favorite and the underdog") {
  const Output output =
      run("compare popcorn --games 2k --rule leader_waits --set players.1.profile=film_buff --set "
          "players.4.age=10");
  const std::string opening = output.out.substr(0, output.out.find('\n'));
  CHECK_THAT(opening, has_text(" rule, Player 1 wins ") && has_text("Player 4 wins "));
}

TEST_CASE("audit: a conclusion that holds says so if its size does not") {
  CHECK_THAT(
      run("audit chef --games 4k --players 3 --set players.3.age=6 --vary players.3.handicap=0,12").out,
      has_text("holds throughout") && has_text("Its size is far less sure"));
  CHECK_THAT(run("audit chef --games 4k --vary rules.scoring=basic,advanced").out,
             has_text("holds throughout") && !has_text("Its size"));
}

TEST_CASE("audit: its main conclusion is what compare leads with, and no row says that nothing changes") {
  const Scratch scratch;
  const std::string question =
      " " +
      scratch.write("slow.toml",
                    "game = 'chef'\ngames = 3000\n[[variants]]\nname = 'usual'\n[[variants]]\nname = 'slow'\n"
                    "model.seconds.setup = 600\nplayers.1.reaction_ms = 900\n");
  CHECK_THAT(run("compare" + question).out, has_text("\"usual\", Player 1 wins "));
  const Output audit = run("audit" + question + " --sample 0", scratch / "out");
  const std::vector<Record> conclusions = parse_csv(scratch.read("out/conclusions.csv"));
  REQUIRE(conclusions.size() > 2);
  CHECK(conclusions[0].at("metric") == "players.1.win_rate");
  CHECK(conclusions[1].at("metric") == "minutes");
  CHECK_THAT(audit.out, has_text("that Player 1's win rate is lower"));
  CHECK_THAT(scratch.read("out/conclusions.csv"), has_text("is about the same"));
  CHECK_THAT(audit.out, !has_text("are about the same") && !has_text("is about the same"));
}

TEST_CASE("A margin that has only moved with the scores is no news") {
  const Scratch scratch;
  const std::string rule = scratch.write("triple.lua", R"(function at_end(game)
    for seat = 1, game.seats do game.add_points(seat, 2 * game.scores[seat]) end
  end)");
  const Trial usual = played("chef", {"games=2000"});
  const Trial tripled = played("chef", {"games=2000", "house.triple.script=" + rule});
  const Contrast contrast = contrast_of(usual, tripled);
  CHECK(contrast.find("margin")->verdict == Verdict::lower);
  CHECK_THAT(contrast.closeness.change.high, near(0, 1e-9));
  CHECK_FALSE(tells_of(contrast, "margin"));
  CHECK_FALSE(tells_of(contrast, relative_margin().name));
  for (const std::string command : {"compare", "audit --sample 0"}) {
    const Output output = run(command + " chef --games 500 --rule " + rule);
    REQUIRE(output.status == 0);
    CHECK_THAT(output.out, !has_text("margin"));
  }
  CHECK_THAT(run("compare chef --games 500 --show margin --rule " + rule).out,
             has_text("games are about as close") && has_text("moves with the scores"));

  const Trial lopsided = played("chef", {"games=2000", "players.1.handicap=20"});
  CHECK(tells_of(contrast_of(lopsided, usual), "margin"));
  CHECK(tells_of(contrast_of(lopsided, tripled), relative_margin().name));
}

TEST_CASE("The interval of a change in the relative margin is as wide as its scatter") {
  constexpr int runs = 200;
  double sum = 0;
  double squares = 0;
  double variances = 0;
  for (int seed = 1; seed <= runs; ++seed) {
    const auto with = [&](const char* setting) {
      return played("chef", {"games=16384", "seed=" + std::to_string(seed), setting});
    };
    const Estimate change = difference_in(with("rules.burnt_cards=1"), with("rules.burnt_cards=6"),
                                          relative_margin(), {}, usual_confidence)
                                .change;
    sum += change.value;
    squares += change.value * change.value;
    variances += error_of(change) * error_of(change) / runs;
  }
  const double scatter = std::sqrt((squares - sum * sum / runs) / (runs - 1));
  CHECK_THAT(scatter / std::sqrt(variances), near(1, tolerated_errors / std::sqrt(2 * runs)));
}

TEST_CASE("compare: the overview has a script's own metrics") {
  const Scratch scratch;
  const std::string rule = scratch.write("gift.lua", R"(metric("gifts", "points given")
    function at_end(game) game.add_points(1, 1) game.record("gifts", 7.5) end)");
  CHECK_THAT(run("compare chef --games 200 --rule " + rule).out, has_text("\n  gifts ") && has_text(" 7.50"));
}

TEST_CASE("compare: the overview has the moves that these players make, and the usual ones never do") {
  const std::string question = "compare popcorn --rule steep_penalty --games 200 --players honest,honest,";
  CHECK_THAT(run(question + "blocker").out, has_text("\n  blocks ") && !has_text("\n  swaps "));
  CHECK_THAT(run(question + "honest").out, has_text("\n  minutes ") && !has_text("\n  blocks "));
  CHECK_THAT(run("compare poker --vary rules.max_pot=6,7 --games 200 --players shark,shark").out,
             has_text("\n  bluffs "));
}

TEST_CASE("A change in the scores that all share is told as everyone's") {
  const Scratch scratch;
  const auto news_with = [&](const std::string& script) {
    const Trial changed =
        played("chef", {"games=2000", "house.gift.script=" + scratch.write("gift.lua", script)});
    const Trial usual = played("chef", {"games=2000"});
    return contrast_of(changed, usual).news();
  };
  const std::vector<Difference> news =
      news_with("function at_end(game) for seat = 1, game.seats do game.add_points(seat, 1) end end");
  REQUIRE_FALSE(news.empty());
  for (const Difference& each : news) CHECK(each.measure.owner == Measure::Owner::no_one);
  CHECK(news.front().measure.name == mean_score().name);
  CHECK_THAT(news.front().change.value, near(1, 1e-9));
}

TEST_CASE("compare: in a short run, a figure that no game changed is not in doubt") {
  const auto row = [](const std::string& varied, const std::string& metric) {
    return row_with(parse_csv(run("compare chef --games 300 --format csv --vary " + varied).out),
                    {{"metric", metric}});
  };
  CHECK(number_in(row("rules.scoring=basic,advanced", "minutes"), "high") == 0);
  CHECK_THAT(number_in(row("rules.max_shakes=500,600", "tie_rate"), "high"),
             near(-std::log(0.05) / 300, 1e-6));
  CHECK(number_in(row("rules.dice=5,6", "minutes"), "high") >
        number_in(row("rules.dice=5,6", "minutes"), "low"));
}

TEST_CASE("compare: it names the rules that both sides share, and calls neither side usual") {
  const std::string question = "compare chef --games 300 --rule pop_limit";
  CHECK_THAT(run(question + " --set rules.row_size=6").out,
             has_text("Both sides play with rows of 6 cards.") && !has_text("usual"));
  CHECK_THAT(run(question).out, has_text("With the \"pop limit\" rule, ") && !has_text("Both sides"));
  CHECK_THAT(run(question + " --vary house.pop_limit.on=true,false").out,
             has_text("Without the \"pop limit\" rule, "));
  CHECK_THAT(run("run chef --games 300 --rule pop_limit").out, has_text(" of a sample of 64 games"));
}

TEST_CASE("audit: the games to replay are of the changed game") {
  const std::string out = run("audit chef --vary rules.row_size=3,6 --games 200 --sample 0").out;
  CHECK_THAT(out, has_text("The longest (") && has_text("--set rules.row_size=6") &&
                      !has_text("--set rules.row_size=3"));
}

TEST_CASE("A simple answer has at most twelve lines") {
  const std::string question =
      GENERATE("run chef", "run configs/chef-family.toml", "compare chef --vary rules.scoring=basic,advanced",
               "compare chef --rule pop_limit", "audit chef --rule pop_limit --sample 0",
               "sweep chef --vary players=2..4 --vary rules.row_size=4,5");
  const Output output = run(question + " --games 2k");
  REQUIRE(output.status == 0);
  CAPTURE(output.out);
  CHECK(std::ranges::count(output.out, '\n') <= 12);
}

TEST_CASE("compare: it says when skill counts for nothing, and gives rates in percentage points") {
  const std::string chef = run("compare chef --vary rules.scoring=basic,advanced --games 20k --skill").out;
  CHECK_THAT(chef, has_text("Skill counts for almost nothing") && has_text(" percentage points"));
  CHECK_THAT(replaced(chef, "percentage points", ""), !has_text("points"));
  // Too few games to tell, and a game of skill.
  for (const std::string question :
       {"chef --vary rules.dice=6,7 --games 100", "popcorn --vary rules.win_tiles=3,4 --games 300"})
    CHECK_THAT(run("compare " + question + " --skill").out,
               has_text("where a fair share is") && !has_text("almost nothing"));
}

TEST_CASE("compare: a rule is called untested only where it changed no game") {
  CHECK_THAT(run("compare popcorn --rule swap_limit --rule few_clues --games 200").out,
             has_text("It changed none with honest players, so there it is untested"));
}

TEST_CASE("compare: requirements are of the user's own variants, and not of a second table") {
  const Scratch scratch;
  REQUIRE(run("init popcorn " + scratch / "z.toml" + " --players Ann:film_buff,Bo,Cy,Zoe:10").status == 0);
  const std::string question =
      "compare " + scratch / "z.toml" + " --rule safe_last_tile --games 2k --require ";
  CHECK(run(question + "minutes<=25", scratch / "out").status == 0);
  const std::vector<Record> summary = parse_csv(scratch.read("out/summary.csv"));
  REQUIRE(summary.size() == 4);
  CHECK(number_in(summary.back(), "minutes") > 25);
  CHECK(parse_csv(scratch.read("out/requirements.csv")).size() == 2);
  CHECK(run("compare " + scratch / "out/run.toml").status == 0);
  CHECK(run(question + "minutes<=5").status == 3);
}

TEST_CASE("A comparison or a tournament opens with at most two sentences") {
  const std::string line =
      GENERATE("compare chef --vary rules.scoring=basic,advanced", "compare chef --vary rules.row_size=3,4,6",
               "compare configs/chef-family.toml --vary rules.row_size=2,6",
               "compare chef --vary rules.row_size=2,6 --skill", "compare popcorn --vary rules.max_swaps=0,2",
               "tournament popcorn --players honest,swapper,blocker");
  const std::string out = run(line + " --games 1000").out;
  const std::string opening = out.substr(0, out.find("\n\n") + 1);
  CAPTURE(out);
  const std::regex sentence_end(R"(\.\s)");
  const auto sentences =
      std::distance(std::sregex_iterator(opening.begin(), opening.end(), sentence_end), {});
  CHECK((sentences == 1 || sentences == 2));
}

}  // namespace popsim::test
