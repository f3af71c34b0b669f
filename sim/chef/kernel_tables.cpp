#include "sim/chef/kernel_tables.h"

#include <cstring>
#include <numeric>
#include <tuple>

#include "sim/chance/shuffle.h"
#include "sim/chef/luck.h"
#include "sim/shared_tables.h"

namespace popsim::chef {
namespace {

constexpr std::int64_t most_haul_entries = 1 << 20;

/// For each number of kernels, as many cards as any one flavor has.
Cards largest_hand(const Rules& rules) {
  Cards hand;
  for (int kernels = 1; kernels <= max_kernels; ++kernels) {
    int most = 0;
    for (const Cards flavor : rules.deck.items) most = std::max(most, flavor.with(kernels));
    hand += Cards::of(kernels, most);
  }
  return hand;
}

/// The highest total that the dice can show and a row can match.
int highest_total(const Rules& rules) {
  int highest = 0;
  for (const Totals totals : rules.dice_table->totals) {
    for (const Flavor flavor : rules.all_flavors()) highest = std::max(highest, totals[flavor]);
  }
  return std::min(highest, largest_hand(rules).kernels());
}

KernelTables::Hauls tabulate(Cards largest, int totals, Scoring scoring, MatchTable::Habit habit) {
  KernelTables::Hauls hauls{
      .page_size = index(hand_of(largest)) + 1, .whole_hand_page = totals + 1, .entries = {}};
  hauls.entries.resize(static_cast<std::size_t>(totals + 2) * hauls.page_size);
  for (const Cards hand : hands_from(largest, KernelTables::longest_row)) {
    const auto list = [&](int page, Cards set) {
      hauls.entries[page * hauls.page_size + index(hand_of(hand))] =
          index(hand_of(set)) | set.size() << KernelTables::haul_size_shift |
          set.points(scoring) << KernelTables::haul_points_shift;
    };
    list(hauls.whole_hand_page, hand);
    for (int total = 1; total <= std::min(totals, hand.kernels()); ++total) {
      if (const MatchingSets sets(hand, total); sets.size() > 0) list(total, habit(sets));
    }
  }
  return hauls;
}

void add_columns(KernelTables& tables, const AliasTable& alias, std::span<const std::int32_t> outcomes) {
  const Lottery<std::int32_t> lottery(alias, outcomes);
  for (const auto& column : lottery.columns()) {
    tables.thresholds.push_back(static_cast<std::int32_t>(column.threshold));
    tables.prizes.insert(tables.prizes.end(), column.prizes.begin(), column.prizes.end());
  }
}

}  // namespace

bool KernelTables::covers(const Rules& rules) {
  return rules.flavor_count() <= most_flavors && fits_a_hand(largest_hand(rules)) &&
         rules.dice_table != nullptr &&
         std::int64_t{highest_total(rules) + 2} * index(hand_of(largest_hand(rules))) < most_haul_entries;
}

KernelTables::KernelTables(const Rules& rules, MatchTable::Habit habit) {
  for (const Card card : rules.cards) {
    cards.push_back(static_cast<std::uint64_t>(hand_of(Cards::of(kernels_of(card))))
                    << (16 * index(flavor_of(card))));
  }

  const Cards largest = largest_hand(rules);
  const int highest = highest_total(rules);
  static SharedTables<std::tuple<Cards, int, Scoring, MatchTable::Habit>, Hauls> shared;
  hauls = shared.get({largest, highest, rules.scoring, habit},
                     [&] { return tabulate(largest, highest, rules.scoring, habit); });

  std::vector<std::int32_t> totals_in_reach;
  for (Totals totals : rules.dice_table->totals) {
    for (const Flavor flavor : rules.all_flavors()) {
      if (totals[flavor] > highest) totals.forget(flavor);
    }
    totals_in_reach.push_back(static_cast<std::int32_t>(totals.bytes));
  }
  add_columns(*this, rules.dice_table->alias, totals_in_reach);

  first_race_column = static_cast<int>(thresholds.size());
  std::vector<std::int32_t> winners(rules.race->chances.size());
  std::iota(winners.begin(), winners.end(), 0);
  add_columns(*this, rules.race->alias, winners);
}

void KernelTables::shuffle(Chance chance, std::int32_t* words, std::size_t stride) const {
  static_assert(std::endian::native == std::endian::little, "a card's low word must come first");
  // Each card takes its place as it comes, so the deck needn't be laid out first.
  shuffle_deck(chance, Luck::deck_stream, cards.size(),
               [=, deck = cards.data()](std::size_t place, std::size_t other) {
                 std::memmove(&words[place * stride], &words[other * stride], sizeof *deck);
                 std::memcpy(&words[other * stride], &deck[place], sizeof *deck);
               });
}

}  // namespace popsim::chef
