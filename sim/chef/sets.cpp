#include "sim/chef/sets.h"

#include "sim/chef/rows.h"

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

MatchTable::MatchTable(Habit habit) {
  // Each hand grows from a smaller one, by a card that is at least its highest. So small hands, which come up
  // most, are listed first and share cache lines.
  std::vector<Cards> hands(1);
  for (std::size_t at = 0; hands[at].size() < most_cards; ++at) {
    for (int kernels = std::max(1, hands[at].highest()); kernels <= 4; ++kernels)
      hands.push_back(hands[at] + Cards::of(kernels));
  }
  const std::size_t page_size = (hands.size() + 1) * Entry::extent;
  constexpr int out_of_reach = 4 * most_cards + 1;
  entries_.resize((out_of_reach + 1) * page_size);
  for (int total = 0; total <= max_total; ++total)
    pages_[total] = &entries_[std::min(total, out_of_reach) * page_size];
  for (int total = 1; total <= out_of_reach; ++total) entries_[total * page_size] = open;

  std::uint16_t place = 0;
  for (const Cards hand : hands) {
    places_[index(hand_of(hand))] = place += Entry::extent;
    for (int total = 1; total <= hand.kernels(); ++total) {
      const MatchingSets sets(hand, total);
      std::int64_t* entry = &entries_[total * page_size + place];
      if (sets.size() > 1 && habit == nullptr) {
        entry[0] = open;
      } else if (sets.size() > 0) {
        const Cards set = sets.size() == 1 ? sets[0] : habit(sets);
        entry[0] = static_cast<std::int64_t>(set.low);
        for (const Flavor flavor : First<Flavor>(PackedRow::most_flavors))
          entry[1 + index(flavor)] = static_cast<std::int64_t>(PackedRow::word_of(flavor, set));
      }
    }
  }
}

}  // namespace popsim::chef
