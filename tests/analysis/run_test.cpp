#include "analysis/studies/run/study.h"
#include "sim/run/runner.h"
#include "tests/support/support.h"

namespace popsim::test {
namespace {

WinSpread players_in(const std::string& source, const Strings& settings) {
  RunRequest request;
  request.experiment.sources = {source};
  for (const std::string& setting : settings)
    request.experiment.changes.push_back(Assignment::parse(setting, Origin::flag(setting)));
  Runner runner({});
  return RunStudy(catalog(), request).run(runner).players;
}

}  // namespace

// At 95%, a test of the games alone would set equals apart for about one seed in twenty.
TEST_CASE("Run: players with the same settings are named together, whatever their luck") {
  for (int seed = 1; seed <= 100; ++seed) {
    const Strings settings = {"games=500", "seed=" + std::to_string(seed)};
    CAPTURE(seed);
    CHECK(players_in("chef", settings).verdict == WinSpread::Verdict::alike);
    const WinSpread family = players_in(in_project("configs/chef-family.toml"), settings);
    CHECK(family.best.members == std::vector{0, 1, 2});
    CHECK(family.worst.members == std::vector{3});
  }
}

TEST_CASE("Run: players whom the games can't tell apart are named together") {
  const WinSpread found =
      players_in(in_project("configs/chef-family.toml"), {"games=20000", "players.Dad.reaction_ms=501"});
  CHECK(found.verdict == WinSpread::Verdict::uneven);
  CHECK(found.best.members == std::vector{0, 1, 2});
}

TEST_CASE("Run: a fixed seat, or a rule that binds only some, sets players apart") {
  CHECK(players_in("chef", {"games=200", "seating=fixed"}).verdict != WinSpread::Verdict::alike);
  CHECK(players_in("chef", {"games=200", "house.trios.players=1"}).verdict != WinSpread::Verdict::alike);
  CHECK(players_in("chef", {"games=200", "house.trios.players=all"}).verdict == WinSpread::Verdict::alike);
}

TEST_CASE("Run: the answer shows a script's own metrics") {
  CHECK_THAT(run("run chef --games 200 --rule trios").out,
             has_text("sets of every flavor in all score piles"));
}

TEST_CASE("The games to replay after a comparison are all of the variant in question") {
  // This rule has no effect on the length, so the baseline has a game that is as long.
  const Output output = run("compare chef --games 500 --rule trios");
  CHECK_THAT(output.out, has_text("The longest (") && !has_text("house.trios.on=false"));
}

TEST_CASE("The games to replay name their variant, which luck doesn't pick") {
  CHECK_THAT(run("sweep chef --games 200 --vary players=2..4").out,
             has_text("With 2 players: The longest ("));
  CHECK_THAT(run("sweep chef --games 200 --vary players=2..4 --format json").out,
             has_text("With 2 players: The most lopsided ("));
  CHECK_THAT(run("run chef --games 200").out, has_text("\nThe longest ("));
  for (int seed = 1; seed <= 8; ++seed) {
    CHECK_THAT(run("run chef --games 200 --vary rules.row_size=3..6 --seed " + std::to_string(seed)).out,
               has_text("With rows of 3 cards: The longest ("));
  }
}

}  // namespace popsim::test
