#include "analysis/studies/common/difference.h"
#include "bench/plain/plain.h"
#include "tests/support/bounds.h"

namespace popsim::test {
namespace {

Estimate lone_win_rate(const std::string& game, const std::string& strategy, Strings settings) {
  settings.push_back("players.1.strategy=" + strategy);
  return measured(played(game, settings), "players.1.win_rate");
}

}  // namespace

TEST_CASE("Swapper and shark beat three honest players, and shark wins the most", "[slow]") {
  const Estimate swapper = lone_win_rate("popcorn", "swapper", {"games=40k"});
  const Estimate shark = lone_win_rate("popcorn", "shark", {"games=40k"});
  CHECK(at_least(swapper) > 0.25);
  CHECK(at_least(shark) > at_most(swapper));
  CHECK(at_least(measured(played("popcorn", {"games=30k", "players=shark,swapper,swapper,swapper"}),
                          "players.1.win_rate")) > 0.25);
}

TEST_CASE("Blockers do as they did in an independent implementation", "[slow]") {
  const Estimate lone = lone_win_rate("popcorn", "blocker", {"games=50k"});
  CHECK_THAT(lone.value, near(0.179, 0.0005 + tolerated_errors * error_of(lone)));
  const Estimate length = measured(
      played("popcorn", {"games=20k", "players.all.strategy=blocker", "players.all.block_when=free"}),
      "length");
  CHECK_THAT(length.value, near(68, 0.5 + tolerated_errors * error_of(length)));
}

TEST_CASE("Planner gains on greedy under either scoring, and random loses", "[slow]") {
  // On the same luck, which shows a fiftieth of a point.
  const auto gain_of = [&](const std::string& strategy, const std::string& scoring,
                           const std::string& games) {
    const Trial greedy = played("chef", {games, scoring});
    const Measure wins = find_measure(greedy, "players.1.win_rate");
    return paired_difference(played("chef", {games, scoring, "players.1.strategy=" + strategy}).tally, wins,
                             greedy.tally, wins);
  };
  CHECK(at_least(gain_of("planner", "rules.scoring=advanced", "games=500k")) > 0);
  CHECK(at_least(gain_of("planner", "rules.scoring=basic", "games=2M")) > 0);
  for (const std::string scoring : {"rules.scoring=basic", "rules.scoring=advanced"})
    CHECK(at_most(gain_of("random", scoring, "games=300k")) < 0);
}

TEST_CASE("Popcorn: each option of a strategy moves what it is meant to") {
  const auto [strategy, less, more, metric] =
      GENERATE(table<std::string, std::string, std::string, std::string>({
          {"honest", "boldness=1", "boldness=0", "minutes"},
          {"blocker", "block_when=game", "block_when=round", "blocks"},
          {"blocker", "block_when=round", "block_when=free", "blocks"},
          {"swapper", "swap_threshold=2", "swap_threshold=0", "swaps"},
          {"shark", "swap_threshold=2", "swap_threshold=0", "swaps"},
          {"shark", "most_swaps=1", "most_swaps=8", "swaps"},
          {"shark", "block_cost=5", "block_cost=0", "blocks"},
          {"shark", "patience=10", "patience=0", "blocks"},
      }));
  CAPTURE(strategy, less, more, metric);
  const auto with = [&strategy = strategy, &metric = metric](const std::string& option) {
    return measured(
        played("popcorn", {"games=20k", "players.all.strategy=" + strategy, "players.all." + option}),
        metric);
  };
  CHECK(at_most(with(less)) < at_least(with(more)));
}

TEST_CASE("The plain baselines play the same games as the engine", "[slow]") {
  const auto check = [](const std::string& game, void (*play)(std::mt19937_64&, plain::Statistics&)) {
    constexpr int games = 30'000;
    std::mt19937_64 rng(games);  // NOLINT(bugprone-random-generator-seed)
    plain::Statistics statistics(4);
    for (int count = 0; count < games; ++count) play(rng, statistics);
    const Trial trial = played(game, {"games=" + std::to_string(games)});
    for (const auto& [metric, total] : {std::pair{"length", statistics.length_sum},
                                        {"players.1.score_mean", statistics.score_sums[0]},
                                        {"tie_rate", statistics.ties}}) {
      const Estimate engine = measured(trial, metric);
      CHECK_THAT(static_cast<double>(total) / games,
                 near(engine.value, tolerated_errors * std::sqrt(2) * error_of(engine)));
    }
  };
  check("chef", plain::play_chef);
  check("popcorn", plain::play_popcorn);
}

}  // namespace popsim::test
