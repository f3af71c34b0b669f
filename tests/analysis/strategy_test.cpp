// tournament, advise and search.

#include <set>

#include "analysis/statistics/ratings.h"
#include "analysis/studies/common/difference.h"
#include "sim/chance/distributions.h"
#include "sim/popcorn/game.h"
#include "strategies/popcorn/honest.h"
#include "strategies/search.h"
#include "tests/support/bounds.h"

namespace popsim::test {

TEST_CASE("Alpha-rank gives the known answers") {
  const std::vector<double> shares = alpha_rank(
      {{0.875, 0.75, 0, 2.75, 0.75}, {1, 1, -1, -1, -1}, {0, 2, 0, 0, 0}, {-2, 2, 0, 0, 0}, {1, 2, 0, 0, 0}});
  const std::array expected = {0.4097, 0.0796, 0.2051, 0.0851, 0.2206};
  for (std::size_t at = 0; at < expected.size(); ++at) CHECK_THAT(shares[at], near(expected[at], 5e-5));
  for (const double share : alpha_rank({{0, -1, 1}, {1, 0, -1}, {-1, 1, 0}}))
    CHECK_THAT(share, near(1.0 / 3, 1e-12));
  CHECK_THAT(alpha_rank({{50, 100}, {0, 50}})[0], near(1, 1e-12));
}

TEST_CASE("Ratings recover the strengths behind the win rates, and stay finite for one who never wins") {
  const std::array strengths = {1.0, 10.0, 0.1};
  std::vector<Pairing> pairings;
  for (std::size_t lone = 0; lone < 3; ++lone) {
    for (std::size_t field = 0; field < 3; ++field) {
      if (lone != field)
        pairings.push_back(
            {lone, field, 1e8 * strengths[lone] / (strengths[lone] + 3 * strengths[field]), 1e8});
    }
  }
  const std::vector<Estimate> ratings = elo_ratings(pairings, 3, 4, 0);
  CHECK(ratings[0].value == 0);
  CHECK_THAT(ratings[1].value, near(400, 1e-3));
  CHECK_THAT(ratings[2].value, near(-400, 1e-3));

  const Estimate hopeless = elo_ratings({{0, 1, 1e6, 1e6}, {1, 0, 0, 1e6}}, 2, 4, 0)[1];
  CHECK(std::isfinite(hopeless.low));
  CHECK(hopeless.high < -1500);
}

TEST_CASE("Search makes the same move whatever the deck's order and the others' knowledge") {
  using namespace popcorn;
  const Rules rules(dynamic_cast<const SetupOf<Popcorn>&>(*variant_of("popcorn").setup).settings());
  const Maker<Popcorn> honest = [](const Rules&) { return std::make_unique<Honest>(0.5); };

  struct Examiner {
    Search<Popcorn> search;
    Honest player{0.5};
    int other_movies = 0;
    int departures = 0;
    int compared = 0;

    Move decide(const View& view, Random& random) {
      Random twin = random;
      Random third = random;
      Random aside = Chance(9, other_movies + departures).random(Stream::decisions);
      const popcorn::State other = view.imagine(aside);
      other_movies += static_cast<int>(other.secrets.showing != view.imagine(aside).secrets.showing);
      const Move move = search.decide(view, twin);
      Random fourth = random;
      const Move usual = player.decide(view, random);
      // The base strategy goes by the player's own whims and hunches, which an imagined game draws anew.
      if (usual == player.decide(Popcorn::view(other), fourth)) {
        ++compared;
        REQUIRE((move == search.decide(Popcorn::view(other), third)));
      }
      departures += static_cast<int>(move != usual);
      return usual;
    }
  } examiner{{rules, honest, {.rollouts = 8, .caution = 0}}};
  NoObserver no_one;
  for (int game = 0; game < 3; ++game)
    Popcorn::play(rules, Seating::in_order(4), Chance(1, game), examiner, no_one);
  CHECK(examiner.other_movies > 100);
  CHECK(examiner.compared > 300);
  CHECK(examiner.departures > 50);  // Its moves do depend on its rollouts.
}

TEST_CASE("Search betters a weak base, and does no worse than a strong one", "[slow]") {
  const auto gain_over = [](const std::string& base, const std::string& games, const Strings& options) {
    Strings settings = {games, "players.all.strategy=" + base};
    const Trial usual = played("chef", settings);
    settings.insert(settings.end(), {"players.1.strategy=search", "players.1.base=" + base});
    settings.insert(settings.end(), options.begin(), options.end());
    const Measure wins = find_measure(usual, "players.1.win_rate");
    return paired_difference(played("chef", settings).tally, wins, usual.tally, wins);
  };
  CHECK(at_least(gain_over("random", "games=20k", {"players.1.rollouts=64", "players.1.caution=0.5"})) > 0);
  // Planner leaves next to nothing to gain, so this shows that search loses under half a point.
  CHECK(at_least(gain_over("planner", "games=20k", {"players.1.rollouts=32"})) > -0.005);
  for (const auto& game : catalog().games())
    CHECK(variant_of(game->info().name, {"players.1.strategy=search", "players.1.rollouts=2"})
              .setup->verify({0, 1}) > 0);
}

TEST_CASE("An alpha-rank's interval covers a half for two equal players, and is no wider than that needs") {
  constexpr int runs = 1200;
  Random random = Chance(1, 0).random(Stream::decisions);
  const auto noisy = [&] { return 25 + 0.3 * normal_quantile(std::max(random.uniform(), 1e-9)); };
  int covered = 0;
  for (int run = 0; run < runs; ++run) {
    const Estimate share =
        alpha_rank_intervals({{25, noisy()}, {noisy(), 25}}, {{{}, {0.3}}, {{0, 0.3}, {}}})[0];
    covered += static_cast<int>(share.low <= 0.5 && 0.5 <= share.high);
    REQUIRE(share.half_width() < 0.35);
  }
  CHECK(covered >= runs * least_coverage(runs));
  CHECK(covered <= runs * (2 * 0.95 - least_coverage(runs)));
}

TEST_CASE("Ratings that don't fit the matrix have wide intervals, however many games were played") {
  const auto width = [](double lone_share, double reverse_share) {
    return elo_ratings({{0, 1, 1e8 * lone_share, 1e8}, {1, 0, 1e8 * reverse_share, 1e8}}, 2, 4, 0)[1]
        .half_width();
  };
  CHECK(width(1.0 / 7, 0.4) < 0.5);
  CHECK(width(0.4, 0.4) > 100);  // Each beats a field of the other.
}

}  // namespace popsim::test
