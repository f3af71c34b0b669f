#include <cmath>

#include "analysis/answer/answer.h"
#include "analysis/studies/advise/study.h"
#include "sim/run/runner.h"
#include "tests/support/support.h"

namespace popsim::test {

TEST_CASE("Advice is the same whatever the threads, and covers each game's decisions") {
  const Scratch scratch;
  const std::map<std::string, Strings> decisions = {{"chef", {"set", "steal"}},
                                                    {"popcorn", {"swap", "clue", "block"}},
                                                    {"poker", {"bluff", "call", "refill"}}};
  for (const auto& [game, wanted] : decisions) {
    for (const std::string threads : {"1", "3"})
      REQUIRE(
          run("advise " + game + " --games 1500 --threads " + threads, scratch / (game + threads)).status ==
          0);
    CHECK(scratch.csv_files(game + "1") == scratch.csv_files(game + "3"));
    const std::vector<Record> lines = parse_csv(scratch.read(game + "1/advice.csv"));
    for (const std::string& decision : wanted)
      CHECK(std::ranges::any_of(lines, [&](const Record& line) { return line.at("decision") == decision; }));
  }
}

TEST_CASE("Advice says not to throw a tile away on a block that stops no one", "[slow]") {
  const Record block = row_with(parse_csv(run("advise popcorn --games 6k --format csv").out),
                                {{"situation",
                                  "No rival may guess at this clue and you have a tile down; you know the "
                                  "title, and an unread clue is yours"}});
  CHECK(block.at("option") == "keep quiet");
  CHECK(number_in(block, "low") > 0);
}

TEST_CASE("Advice finds no gain where a choice can't matter") {
  // Under basic scoring every stolen card is one point.
  const Record line =
      row_with(parse_csv(run("advise chef --set rules.steal=choose --games 10k --format csv").out),
               {{"situation", "You may choose the card that you steal"}});
  CHECK(number_in(line, "gain") == 0);
  CHECK(line.at("verdict") != "matters");
}

TEST_CASE("advise: the sheet is short, bettering ordinary play is all that is on it, and it is played",
          "[slow]") {
  const Scratch scratch;
  const Output output = run("advise popcorn --games 20k", scratch / "out");
  const std::vector<Record> sheet = parse_csv(scratch.read("out/crib_sheet.csv"));
  REQUIRE(!sheet.empty());
  CHECK(sheet.size() <= 7);
  for (const Record& line : sheet) {
    CHECK(line.at("when") != "You could block");  // Honest players keep quiet already.
    CHECK(number_in(line, "low") > 0);
  }
  CHECK(parse_csv(scratch.read("out/advice.csv")).size() > 30);
  CHECK_THAT(output.out, has_text(" pay to block"));
  REQUIRE(output.out.starts_with("Among honest players, one who follows this sheet wins "));
  CHECK(std::stod(output.out.substr(output.out.find(" wins ") + 6)) >
        25 + tolerated_errors * 100 * std::sqrt(0.25 * 0.75 / 10'000));
}

TEST_CASE("advise: an option that no one takes is called a loss only if it surely is one") {
  OptionReader options({"advise", {"popcorn"}, {{"games", {"300"}}}}, {});
  AdviseStudy study(catalog(), AdviseRequest::read(options));
  Runner runner({});
  AdviseResult result = study.run(runner);
  REQUIRE(!result.unused_options.empty());
  for (const UnusedOption& unused : result.unused_options) CHECK(unused.gain.low < unused.gain.high);
  const auto verdict_on = [&](const Estimate& gain) {
    result.unused_options = {{"block", "You could block", gain}};
    return describe(result).texts(Role::detail, Role::detail).at(0);
  };
  CHECK_THAT(verdict_on({0.02, 0.01, 0.03}), has_text("It may pay to block") && has_text("+2.0 ± 1.0"));
  CHECK_THAT(verdict_on({0.01, -0.01, 0.03}), has_text("a gain is not ruled out"));
  CHECK_THAT(verdict_on({-0.02, -0.03, -0.01}), has_text("It doesn't pay to block"));
}

TEST_CASE("advise: a line's gain is what playing it wins, and no sum of single uses", "[slow]") {
  // Each use alone wins some games, but a player who makes the first has little left to win.
  const Scratch scratch;
  const std::string rule = scratch.write("gift.lua", R"(
    choice("gift", { "refuse", "take" }, function(game, seat, answer)
      if answer == "take" then game.add_points(seat, 100) end
    end)
    function at_start(game)
      for seat = 1, game.seats do for _ = 1, 3 do game.offer("gift", seat, "refuse") end end
    end)");
  REQUIRE(run("advise chef --games 4000 --rule " + rule, scratch / "out").status == 0);
  CHECK_THAT(number_in(parse_csv(scratch.read("out/crib_sheet.csv")).front(), "gain"),
             near(0.75, tolerated_errors * std::sqrt(0.25 * 0.75 / 1000)));
}

TEST_CASE("advise: it says that skill counts for almost nothing only where choosing at random costs little") {
  CHECK_THAT(run("advise chef --games 20k").out,
             Catch::Matchers::StartsWith("Skill counts for almost nothing") &&
                 has_text("No change from how greedy players play was shown to pay."));
  CHECK(run("advise chef --games 300").out.starts_with("No change from how greedy players play"));
  // This habit is the best answer, and the other loses the game.
  const Scratch scratch;
  const std::string rule = scratch.write("trap.lua", R"(
    choice("trap", { "avoid", "enter" }, function(game, seat, answer)
      if answer == "enter" then game.add_points(seat, -100) end
    end)
    function at_start(game) for seat = 1, game.seats do game.offer("trap", seat, "avoid") end end)");
  CHECK_THAT(run("advise chef --games 3000 --rule " + rule).out,
             has_text("No change from how greedy") && !has_text("Skill counts"));
}

}  // namespace popsim::test
