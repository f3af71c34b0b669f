// When games stall, that is the answer.

#include "analysis/studies/common/results.h"
#include "sim/base/words.h"
#include "sim/run/runner.h"
#include "tests/support/support.h"

namespace popsim::test {
namespace {

Strings cures_of(const Trial& trial) {
  Runner runner({});
  Strings names;
  const std::vector<Stall> stalls = find_stalls({&trial, 1}, runner);
  for (const Variant& cure : stalls.at(0).cures) names.push_back(cure.name);
  return names;
}

}  // namespace

TEST_CASE("A stall is traced to the rule or the setting without which games end") {
  const Scratch scratch;
  const std::string endless =
      scratch.write("endless.lua", "says = 'On and on.' function is_over() return false end");
  CHECK(cures_of(played("chef", {"games=64", "house.endless.script=" + endless, "house.no_burnt.on=true"})) ==
        Strings{"house.endless.on=false"});
  CHECK(cures_of(played("popcorn", {"games=200", "rules.max_cards=40", "rules.max_swaps=3"})) ==
        Strings{"rules.max_cards=2000"});
}

TEST_CASE("Where all games stall, no command offers a win rate or a length") {
  const std::string command =
      GENERATE("run", "compare --vary rules.row_size=3,4", "sweep --vary rules.row_size=3,4",
               "audit --sample 0", "tournament", "advise", "learn", "balance", "run --require minutes<=99",
               "balance --vary rules.row_size=3,4 --goal minutes=min");
  const Output output = run(command + " chef --games 200 --set rules.max_shakes=11");
  CAPTURE(command, output.out);
  CHECK(output.out.starts_with("Too many games were unfinished"));
  CHECK_THAT(output.out, has_text("rules.max_shakes = 11") &&
                             has_text(command == "learn" ? "4 planner players" : "4 greedy players"));
  for (const char* finding : {"±", "game takes", "are even", "wins most", "rates highest", "typical"})
    CHECK_THAT(output.out, !has_text(finding));
}

TEST_CASE("Variants that stall are left out of the findings on the rest") {
  const std::string command = GENERATE("run", "compare", "sweep");
  const auto findings = [&](const std::string& limits) {
    const std::string out = run(command + " chef --games 500 --vary rules.max_shakes=" + limits).out;
    const std::size_t table = out.find("\n  ");
    REQUIRE(table != std::string::npos);
    return out.substr(table, out.find("\n\n", table) - table);
  };
  CHECK(findings("900,5,1000") == findings("900,1000"));
}

TEST_CASE("Too few variants that finish give no effects and no ratings") {
  const Scratch scratch;
  REQUIRE(run("sweep chef --vary rules.max_shakes=1,1000 --games 200", scratch / "sweep").status == 0);
  CHECK(scratch.read("sweep/effects.csv").starts_with("metric,"));
  CHECK(parse_csv(scratch.read("sweep/effects.csv")).empty());
  REQUIRE(run("tournament chef --set rules.max_shakes=11 --games 100", scratch / "rated").status == 0);
  CHECK(parse_csv(scratch.read("rated/tournament.csv")).size() == 9);
  CHECK(parse_csv(scratch.read("rated/ratings.csv")).empty());
}

TEST_CASE("compare: a baseline that stalls brings the command for another") {
  CHECK_THAT(run("compare chef --vary rules.max_shakes=10,100,200 --games 300").out,
             has_text("The baseline stalls") && has_text("--baseline rules.max_shakes=100"));
}

TEST_CASE("balance: a baseline that stalls gives no figures to set the choice against") {
  const Output output = run(
      "balance chef --games 500 --set rules.max_shakes=5 --vary rules.max_shakes=5,1000 --goal minutes<=20");
  REQUIRE(output.status == 0);
  CHECK_THAT(output.out, has_text("stalls") && has_text("±") && !has_text("up from"));
  CHECK(output.out.find("±") == output.out.rfind("±"));  // Only the choice has a figure.
}

}  // namespace popsim::test
