// How often fit's ranges hold the true win rates of families with children and teams, from a season on their
// ladder. It takes minutes, so it runs only when it is asked for by its tag.

#include <fmt/core.h>

#include "analysis/experiment/design.h"
#include "analysis/experiment/ladder.h"
#include "analysis/studies/common/lineup.h"
#include "analysis/studies/common/prior.h"
#include "sim/base/words.h"
#include "tests/support/support.h"

namespace popsim::test {
namespace {

/// A lid's grid, as it would be typed. The first player misses every fourth game, if the rest can play.
std::string season_played_at(const Variant& truth, const Ladder& ladder, bool has_scores) {
  const RunSettings& run = truth.run_settings();
  std::string text = "Game";
  for (const Entrant& player : run.players) text += fmt::format(",{0} rung,{0} score", player.name);
  text += ",Winner\n";
  RungByPlayer positions = ladder.start;
  for (int game = 0; game < Ladder::season; ++game) {
    SetOf<Player> players = everyone_in(run);
    if (game % 4 == 3 && run.team_count() > 2) players.remove(Player{0});
    const std::optional<Variant> table = with_only(players, ladder.at(positions, truth));
    const Replay replay = table.value_or(truth).setup->replay(game);
    Strings cells(run.players.size(), ",");
    SetOf<Player> winners;
    for (const Seat seat : replay.seating.seats()) {
      const Player player = players[index(replay.seating.player[seat])];
      cells[index(player)] = fmt::format("{},{}", positions[player],
                                         has_scores ? std::to_string(replay.ending.scores[seat]) : "");
      winners.add_if(replay.ending.winners(players.size()).has(seat), player);
    }
    text += fmt::format(
        "{},{},{}\n", game + 1, join(cells, ","),
        one_of_each_team(winners, run).size() == 1 ? run.players[index(winners.front())].name : "tie");
    ladder.move_after(positions, players, winners, run);
  }
  return text;
}

/// The families are drawn from the prior. Half of the sheets have scores, and half only winners.
void calibrate(const std::string& game, const std::string& players) {
  constexpr int sheets = 20;
  const Scratch scratch;
  const std::string family = scratch / "family.toml";
  REQUIRE(popsim({"init", game, family, "--players", players}).status == 0);
  REQUIRE(run("balance --games 10k " + family, scratch / "lid").status != 2);
  Variant guess = variant_of(family);
  Strings warnings;
  const Ladder ladder = Ladder::load(scratch / "lid/ladder.toml", guess, warnings);
  const std::vector<Unknown> unknowns = unknown_traits(guess);
  int ranges = 0;
  int held = 0;
  double widths = 0;
  double misses = 0;
  double prior_misses = 0;
  for (int sheet = 0; const std::vector<double>& quantiles : latin_hypercube(unknowns.size(), sheets, 23)) {
    Strings settings = {"games=20000", fmt::format("seed={}", 100 + ++sheet)};
    for (std::size_t at = 0; at < unknowns.size(); ++at)
      settings.push_back(to_toml_key(unknowns[at].key) + "=" + to_toml(unknowns[at].at(quantiles[at])));
    const Trial truth = played(family, settings);
    scratch.write("grid.csv", season_played_at(truth.variant, ladder, sheet % 2 == 0));
    const Output fit =
        run(fmt::format("fit {} --scores {} --ladder {} --sample 500 --games 1000 --format csv", family,
                        scratch / "grid.csv", scratch / "lid/ladder.toml"));
    CAPTURE(fit.err);
    REQUIRE(fit.status != 2);
    for (const Record& row : parse_csv(fit.out)) {
      const Estimate rate = measured(truth, "players." + row.at("name") + ".win_rate");
      held += static_cast<int>(number_in(row, "low") <= rate.value && rate.value <= number_in(row, "high"));
      widths += number_in(row, "high") - number_in(row, "low");
      misses += std::abs(number_in(row, "win_rate") - rate.value);
      prior_misses += std::abs(number_in(row, "prior_win_rate") - rate.value);
      ++ranges;
    }
  }
  fmt::print("{} {}: {}/{} held, mean width {:.2f}, mean miss {:.3f}, and {:.3f} before the sheet\n", game,
             players, held, ranges, widths / ranges, misses / ranges, prior_misses / ranges);
  // The prior's own ranges would hold too.
  CHECK(misses < 0.75 * prior_misses);
  CHECK(static_cast<double>(held) / ranges >= 0.95 - 3 * std::sqrt(0.95 * 0.05 / sheets));
}

}  // namespace

TEST_CASE("Calibration: Chef on a ladder", "[.][calibration]") { calibrate("chef", "Ann,Gran:78,Zoe:9"); }
TEST_CASE("Calibration: Chef with a team", "[.][calibration]") { calibrate("chef", "Bo,Ann+Kit:6,Zoe:11"); }
TEST_CASE("Calibration: Popcorn on a ladder", "[.][calibration]") { calibrate("popcorn", "Ann,Bo,Zoe:11"); }
TEST_CASE("Calibration: Poker on a ladder", "[.][calibration]") { calibrate("poker", "Ann,Zoe:11"); }

}  // namespace popsim::test
