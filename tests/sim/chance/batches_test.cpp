#include <cmath>
#include <numeric>

#include "sim/chance/urn.h"
#include "sim/lanes/instruction_sets.h"
#include "tests/support/support.h"

namespace popsim {

TEST_CASE("A batch holds the words that Philox makes one by one, on every instruction set") {
  const Chance chance(0x1234'5678'9ABC'DEF0, 999'999'999'999);
  constexpr Stream stream{9};
  for (const InstructionSet set : instruction_sets()) {
    CAPTURE(name_of(set));
    const InstructionSetTrial trial(set);
    Batch parts;
    chance.fill_with_parts(parts, stream, 41, 0, batch_size);
    for (int at = 0; at < std::ssize(parts); ++at) {
      REQUIRE(parts[at] == chance.words(stream, 41, at / 4)[at % 4]);
    }
  }
}

TEST_CASE("A shuffled deck has each kind of card in each place equally often") {
  const auto [kinds, copies] = GENERATE(table<int, int>({{4, 1}, {12, 6}, {15, 17}, {16, 9}}));
  const Urn urn(std::vector<int>(kinds, copies));
  const int batch_games = batch_games_in_use();
  constexpr int games = 313 * wide_batch;
  std::vector<Plane> deck(static_cast<std::size_t>(kinds) * copies);
  std::vector<int> counts(deck.size() * kinds);
  for (int game = 0; game < games; game += batch_games) {
    urn.draw_all(BatchChance(1, game), Stream{2}, deck);
    for (std::size_t place = 0; place < deck.size(); ++place) {
      for (int lane = 0; lane < batch_games; ++lane) ++counts[place * kinds + deck[place][lane]];
    }
  }
  for (int kind = 0; kind < kinds; ++kind) {
    for (int lane = 0; lane < batch_games; ++lane)
      REQUIRE(std::ranges::count(deck, kind, [&](const Plane& place) { return place[lane]; }) == copies);
  }

  // Over permutations, Pearson's statistic times (n - 1) / n is chi-squared.
  const auto cards = static_cast<double>(deck.size());
  const double expected = static_cast<double>(games) / kinds;
  double statistic = 0;
  for (const int count : counts) statistic += std::pow(count - expected, 2) / expected;
  const double freedom = (cards - 1) * (kinds - 1);
  CHECK_THAT(statistic * (cards - 1) / cards,
             test::near(freedom, test::tolerated_errors * std::sqrt(2 * freedom)));
}

}  // namespace popsim
