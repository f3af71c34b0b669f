#include "sim/chef/sets.h"

#include <set>

#include "sim/chance/chance.h"
#include "tests/support/support.h"

namespace popsim::chef {
namespace {

std::vector<int> highest_first(Cards cards) {
  std::vector<int> kernels;
  for (int rank = cards.size(); rank-- > 0;) kernels.push_back(cards.kernels_at(rank));
  return kernels;
}

std::set<std::vector<int>> every_subset(Cards hand, int total) {
  std::set<std::vector<int>> sets;
  for (unsigned bits = 1; bits < 1U << hand.size(); ++bits) {
    Cards set;
    for (int rank = 0; rank < hand.size(); ++rank)
      set += Cards::of(hand.kernels_at(rank), static_cast<int>(bits >> rank & 1U));
    if (set.kernels() == total) sets.insert(highest_first(set));
  }
  return sets;
}

}  // namespace

TEST_CASE("Chef: matching sets are those that trying every subset finds") {
  Random random = Chance(1, 0).random(Stream::decisions);
  for (int round = 0; round < 2000; ++round) {
    Cards hand;
    for (int cards = random.below(9); cards > 0; --cards)
      hand += Cards::of(1 + random.below(round % 2 == 0 ? 4 : 8));
    const int total = 1 + random.below(14);
    const auto expected = every_subset(hand, total);

    const MatchingSets sets(hand, total);
    std::set<std::vector<int>> found;
    for (int rank = 0; rank < sets.size(); ++rank) found.insert(highest_first(sets[rank]));
    REQUIRE(found == expected);
    REQUIRE(sets.size() == std::ssize(expected));
    if (!expected.empty()) {
      REQUIRE(highest_first(sets.largest()) == *std::ranges::max_element(expected, {}, [](const auto& set) {
                return std::pair(set.size(), set);
              }));
    }
    if (const Match match = MatchTable::instance().find(hand, total); !match.is_open) {
      REQUIRE(expected ==
              (match.only_set.empty() ? decltype(found){} : decltype(found){highest_first(match.only_set)}));
    }
  }
}

TEST_CASE("Chef: the longest row and the highest total are matched without listing the sets") {
  Cards hand;
  for (int kernels = 1; kernels <= max_kernels; ++kernels) hand += Cards::of(kernels, 125);
  const MatchingSets sets(hand, max_total);
  CHECK(sets.size() > 10'000'000);
  CHECK(sets[sets.size() / 2].kernels() == max_total);
  CHECK(sets.largest() == Cards::of(1, 125) + Cards::of(2, 16) + Cards::of(3, 1));
}

}  // namespace popsim::chef
