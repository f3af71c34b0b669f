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
    Batch steps;
    Batch parts;
    chance.fill_with_steps(steps, stream, 41, 3);
    chance.fill_with_parts(parts, stream, 41, 0, batch_size);
    for (int at = 0; at < std::ssize(steps); ++at) {
      REQUIRE(steps[at] == chance.words(stream, 41 + at / 4, 3)[at % 4]);
      REQUIRE(parts[at] == chance.words(stream, 41, at / 4)[at % 4]);
    }
  }
}

TEST_CASE("A shuffled deck has each kind of card in each place equally often") {
  // The last two are beyond what is drawn by rank.
  const auto [kinds, copies] =
      GENERATE(table<int, int>({{4, 1}, {12, 6}, {15, 17}, {16, 9}, {16, 16}, {17, 2}}));
  std::vector<std::uint8_t> sorted;
  for (int kind = 0; kind < kinds; ++kind)
    sorted.insert(sorted.end(), copies, static_cast<std::uint8_t>(kind));
  const Urn urn(sorted);
  constexpr int games = 20'000;
  std::vector<int> counts(sorted.size() * kinds);
  std::vector<std::uint8_t> deck(sorted.size());
  for (int game = 0; game < games; ++game) {
    urn.draw_all(Chance(1, game), Stream{2}, deck);
    for (std::size_t place = 0; place < deck.size(); ++place) ++counts[place * kinds + deck[place]];
  }
  CHECK(std::ranges::is_permutation(deck, sorted));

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
