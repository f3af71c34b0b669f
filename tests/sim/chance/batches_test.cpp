#include <cmath>
#include <numeric>

#include "sim/chance/shuffle.h"
#include "sim/lanes/instruction_sets.h"
#include "tests/support/support.h"

namespace popsim {

TEST_CASE("A batch holds the words that Philox makes one by one, on every instruction set") {
  const Chance chance(0x1234'5678'9ABC'DEF0, 999'999'999'999);
  constexpr Stream stream{9};
  for (const InstructionSet set : instruction_sets()) {
    CAPTURE(name_of(set));
    const InstructionSetTrial trial(set);
    Batch steps;
    Batch parts;
    chance.fill_with_steps(steps, stream, 41, 3);
    chance.fill_with_parts(parts, stream, 41, batch_size);
    for (int at = 0; at < std::ssize(steps); ++at) {
      REQUIRE(steps[at] == chance.words(stream, 41 + at / 4, 3)[at % 4]);
      REQUIRE(parts[at] == chance.words(stream, 41, at / 4)[at % 4]);
    }
  }
}

TEST_CASE("A shuffled deck has each card in each place equally often") {
  const std::size_t size = GENERATE(4, 72, 131);
  constexpr int games = 20'000;
  std::vector<int> counts(size * size);
  std::vector<std::size_t> deck(size);
  for (int game = 0; game < games; ++game) {
    std::iota(deck.begin(), deck.end(), 0);
    shuffle_deck(Chance(1, game), Stream{2}, size,
                 [&](std::size_t place, std::size_t other) { std::swap(deck[place], deck[other]); });
    for (std::size_t place = 0; place < size; ++place) ++counts[place * size + deck[place]];
  }
  // Over permutations, Pearson's statistic times (n - 1) / n is chi-squared with (n - 1)² degrees of freedom.
  const auto cards = static_cast<double>(size);
  double statistic = 0;
  for (const int count : counts) statistic += std::pow(count - games / cards, 2) / (games / cards);
  const double freedom = (cards - 1) * (cards - 1);
  CHECK_THAT(statistic * (cards - 1) / cards,
             test::near(freedom, test::tolerated_errors * std::sqrt(2 * freedom)));
}

}  // namespace popsim
