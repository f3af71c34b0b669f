#include "sim/chef/sets.h"

namespace popsim::chef {

MatchingSets::MatchingSets(Cards cards, int total)
    : cards_(cards), total_(total), highest_(std::min(cards.highest(), total)) {
  for (int sum = 0; sum <= total; ++sum) {
    ways_[0][sum] = static_cast<int>(sum == 0);
    most_cards_[0][sum] = sum == 0 ? 0 : -2 * max_total;
  }
  for (int kernels = 1; kernels <= highest_; ++kernels) {
    const int held = cards.with(kernels);
    // Of the last row, only the total itself is ever read.
    for (int sum = kernels == highest_ ? total : 0; sum <= total; ++sum) {
      int ways = 0;
      int most = -2 * max_total;
      for (int used = 0, rest = sum; used <= held && rest >= 0; ++used, rest -= kernels) {
        ways += ways_[kernels - 1][rest];
        most = std::max(most, used + most_cards_[kernels - 1][rest]);
      }
      ways_[kernels][sum] = ways;
      most_cards_[kernels][sum] = static_cast<std::int16_t>(most);
    }
  }
}

Cards MatchingSets::operator[](int rank) const {
  assert(rank < size());
  Cards set;
  int sum = total_;
  for (int kernels = highest_; kernels > 0; --kernels) {
    int used = most_usable(kernels, sum);
    for (; rank >= ways_[kernels - 1][sum - used * kernels]; --used)
      rank -= ways_[kernels - 1][sum - used * kernels];
    set += Cards::of(kernels, used);
    sum -= used * kernels;
  }
  return set;
}

Cards MatchingSets::largest() const {
  assert(size() > 0);
  Cards set;
  int sum = total_;
  for (int kernels = highest_; kernels > 0; --kernels) {
    int used = most_usable(kernels, sum);
    while (used + most_cards_[kernels - 1][sum - used * kernels] != most_cards_[kernels][sum]) --used;
    set += Cards::of(kernels, used);
    sum -= used * kernels;
  }
  return set;
}

const MatchTable& MatchTable::instance() {
  static const MatchTable table;
  return table;
}

MatchTable::MatchTable() {
  for (int total = 1; total <= max_total; ++total) entries_[total][0] = open_bit;

  // Each hand grows from a smaller one by a card that is at least its highest, so the small hands,
  // which come up most, share the first cache lines.
  std::array<Cards, hands> listed{};
  int size = 2;
  for (int number = 1; number < size; ++number) {
    const Cards hand = listed[number];
    hand_numbers_[nibbles(hand)] = static_cast<std::uint8_t>(number);
    for (int total = 1; total <= hand.kernels(); ++total) {
      const MatchingSets sets(hand, total);
      if (sets.size() > 0) entries_[total][number] = sets.size() == 1 ? sets[0].low : open_bit;
    }
    for (int kernels = std::max(1, hand.highest()); kernels <= 4 && hand.size() < most_cards; ++kernels) {
      listed[size++] = hand + Cards::of(kernels);
    }
  }
}

}  // namespace popsim::chef
