#include "sim/chance/chance.h"

#include <numeric>
#include <set>

#include "sim/chance/reaction.h"
#include "tests/support/support.h"

namespace popsim::test {

// Random123 publishes answers for 7 and 10 rounds, which hold our 8 between them.
TEST_CASE("Philox4x32 gives the known answers published with Random123") {
  const Words ones = {~0U, ~0U, ~0U, ~0U};
  const Words pi = {0x243f6a88, 0x85a308d3, 0x13198a2e, 0x03707344};
  const PhiloxKey more_pi = {0xa4093822, 0x299f31d0};
  CHECK(philox<7>({0, 0, 0, 0}, {0, 0}) == Words{0x5f6fb709, 0x0d893f64, 0x4f121f81, 0x4f730a48});
  CHECK(philox<7>(ones, {~0U, ~0U}) == Words{0x5207ddc2, 0x45165e59, 0x4d8ee751, 0x8c52f662});
  CHECK(philox<7>(pi, more_pi) == Words{0x4dfccaba, 0x190a87f0, 0xc47362ba, 0xb6b5242a});
  CHECK(philox<10>({0, 0, 0, 0}, {0, 0}) == Words{0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8});
  CHECK(philox<10>(pi, more_pi) == Words{0xd16cfe09, 0x94fdcceb, 0x5001e420, 0x24126ea1});
  CHECK(philox(pi, more_pi) == philox<8>(pi, more_pi));
}

TEST_CASE("Neighboring seeds share no games") {
  const std::string game = GENERATE("chef", "popcorn");
  std::set<Strings> games;
  for (const char* seed : {"seed=1", "seed=2", "seed=3", "seed=4294967297"}) {
    const Variant variant = variant_of(game, {seed});
    for (const std::uint64_t first : {0ULL, 1ULL << 32U}) {
      for (int number = 0; number < 25; ++number) games.insert(variant.setup->replay(first + number).lines);
    }
  }
  CHECK(games.size() == 200);
}

TEST_CASE("Every order of seating is equally likely") {
  const RunSettings run = variant_of("chef").run_settings();
  constexpr int games = 240'000;
  std::map<std::array<Player, max_players>, int> counts;
  for (int game = 0; game < games; ++game) ++counts[run.seating(game).player.items];
  REQUIRE(counts.size() == 24);
  for (const auto& [order, count] : counts)
    CHECK_THAT(count, near(games / 24.0, tolerated_errors * std::sqrt(games / 24.0)));
}

TEST_CASE("Normal and exponential draws are right to 1e-6 in probability") {
  double worst = 0;
  const auto check = [&](std::uint32_t word) {
    const double chance = word * 0x1p-32;
    worst = std::max({worst, std::abs(normal_cdf(standard_normal(word ^ 1U << 31U)) - chance),
                      std::abs(std::exp(-double{unit_exponential(word)}) - chance)});
  };
  for (std::uint64_t word = 0; word < 1ULL << 32U; word += 9973) check(static_cast<std::uint32_t>(word));
  for (std::uint32_t word = 0; word < 9973; ++word) {
    check(word);
    check(~word);
    REQUIRE(unit_exponential(~word) >= 0);
  }
  CHECK(worst < 1e-6);
}

TEST_CASE("A race's odds meet the closed forms") {
  const auto chances = [](std::vector<Reaction> racers, double window) {
    return race_chances(racers, window);
  };
  CHECK_THAT(chances({{500, 60, 0}, {600, 80, 0}}, 40)[0b01], near(normal_cdf(0.6), 1e-7));
  CHECK_THAT(chances({{500, 0, 100}, {500, 0, 300}}, 40)[0b01], near(0.75 * std::exp(-40.0 / 300), 1e-7));
  CHECK_THAT(chances({{500, 0, 0}, {540, 0, 0}, {541, 0, 0}}, 40)[0b011], near(1, 1e-12));
  CHECK_THAT(chances({{0, 100, 0}, {0, 100, 0}}, 0)[0b11], near(0.25, 1e-7));  // Both are held at 0.
}

TEST_CASE("A race's odds add up, and agree with drawn reaction times") {
  Random random = Chance(1, 0).random(Stream::decisions);
  for (int race = 0; race < 60; ++race) {
    const std::array spreads = {0.0, 0.001, 5.0, 60.0, 400.0, 60'000.0};
    std::vector<Reaction> racers(2 + random.below(3));
    for (Reaction& racer : racers)
      racer = {100.0 * random.below(7), random.pick(spreads), random.pick(spreads)};
    const double window = 40.0 * random.below(3);
    const std::vector<double> chances = race_chances(racers, window);
    CAPTURE(race);
    REQUIRE_THAT(std::accumulate(chances.begin(), chances.end(), 0.0), near(1, 1e-7));

    constexpr int draws = 10'000;
    std::vector<double> counts(chances.size());
    std::vector<double> times(racers.size());
    for (int draw = 0; draw < draws; ++draw) {
      for (std::size_t at = 0; at < racers.size(); ++at) {
        const std::uint32_t first_word = random.word();
        times[at] = racers[at].draw(first_word, random.word());
      }
      std::size_t winners = 0;
      for (std::size_t at = 0; at < racers.size(); ++at)
        winners |= static_cast<std::size_t>(times[at] <= std::ranges::min(times) + window) << at;
      ++counts[winners];
    }
    // The 2 allows for the skew of rare counts.
    for (std::size_t set = 0; set < chances.size(); ++set)
      REQUIRE_THAT(counts[set],
                   near(draws * chances[set], tolerated_errors * std::sqrt(draws * chances[set]) + 2));
  }
}

TEST_CASE("A race's exact odds allow for delays, even where a delay holds back a racer who is ready") {
  const std::vector<Reaction> racers = {
      {0, 100, 0, 450}, {0, 100, 50, 450}, {300, 60, 120, 100}, {470, 0, 0, 15}};
  const std::vector<double> chances = race_chances(racers, 40);
  constexpr int races = 200'000;
  std::vector<int> counts(chances.size());
  Random random = Chance(1, 0).random(Stream::decisions);
  for (int race = 0; race < races; ++race) {
    std::array<double, 4> times{};
    for (std::size_t at = 0; at < times.size(); ++at) {
      const std::uint32_t normal_word = random.word();
      times[at] = racers[at].draw(normal_word, random.word());
    }
    unsigned winners = 0;
    for (std::size_t at = 0; at < times.size(); ++at)
      winners |= static_cast<unsigned>(times[at] <= std::ranges::min(times) + 40) << at;
    ++counts[winners];
  }
  for (std::size_t winners = 0; winners < chances.size(); ++winners) {
    const double chance = chances[winners];
    CHECK_THAT(static_cast<double>(counts[winners]) / races,
               test::near(chance, 1e-9 + test::tolerated_errors * std::sqrt(chance * (1 - chance) / races)));
  }
}

}  // namespace popsim::test
