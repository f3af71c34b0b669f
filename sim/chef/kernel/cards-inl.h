// Rows, sets, score piles and the draw pile, with one game in each lane.

#if defined(POPSIM_CHEF_KERNEL_CARDS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef POPSIM_CHEF_KERNEL_CARDS_INL_H
#undef POPSIM_CHEF_KERNEL_CARDS_INL_H
#else
#define POPSIM_CHEF_KERNEL_CARDS_INL_H
#endif

#include "sim/chef/kernel/tables.h"
#include "sim/lanes/transpose-inl.h"

#if POPSIM_HAS_LANES
HWY_BEFORE_NAMESPACE();
namespace popsim::chef::HWY_NAMESPACE {

using namespace popsim::HWY_NAMESPACE;

/// Cards counted by their kernels, a nibble for each count:
///
///     low = [ 1s | 2s ]     high = [ 4s | 3s ]
///
/// In a row no count is above 7, so that a look-up can read either nibble as it stands.
struct LaneHand {
  Bytes low;
  Bytes high;

  HWY_INLINE void operator+=(const LaneHand& other) {
    low += other.low;
    high += other.high;
  }
  HWY_INLINE void operator-=(const LaneHand& other) {
    low -= other.low;
    high -= other.high;
  }
  /// Adds cards in the lanes of a mask, where this hand has none.
  HWY_INLINE void take_if(Bytes mask, const LaneHand& other) {
    low |= mask & other.low;
    high |= mask & other.high;
  }
  [[nodiscard]] HWY_INLINE Bytes is_empty() const { return is_zero(low | high); }
};

/// A score pile: how many of its cards have at least 1, 2, 3 and 4 kernels. Its kernels are their sum.
struct LanePile {
  std::array<Bytes, KernelTables::most_kernels> at_least;

  static HWY_INLINE LanePile none() { return {{splat(0), splat(0), splat(0), splat(0)}}; }
  static HWY_INLINE LanePile of(const LaneHand& hand) {
    const Bytes fours = high_nibble(hand.high);
    const Bytes from_three = fours + low_nibble(hand.high);
    const Bytes from_two = from_three + low_nibble(hand.low);
    return {{from_two + high_nibble(hand.low), from_two, from_three, fours}};
  }

  [[nodiscard]] HWY_INLINE Bytes size() const { return at_least[0]; }
  /// Up to 255.
  [[nodiscard]] HWY_INLINE Bytes points(Scoring scoring) const {
    if (scoring == Scoring::basic) return size();
    return capped_sum(capped_sum(at_least[0], at_least[1]), capped_sum(at_least[2], at_least[3]));
  }

  /// The card that has this many above it, the highest being on top. An empty pile gives none.
  [[nodiscard]] HWY_INLINE LanePile card_below(Bytes cards) const {
    LanePile card;
    for (std::size_t at = 0; at < at_least.size(); ++at)
      card.at_least[at] = min(excess(at_least[at], cards), splat(1));
    return card;
  }

  [[nodiscard]] HWY_INLINE LanePile only_if(Bytes mask) const {
    return {{at_least[0] & mask, at_least[1] & mask, at_least[2] & mask, at_least[3] & mask}};
  }
  HWY_INLINE void operator+=(const LanePile& other) {
    for (std::size_t at = 0; at < at_least.size(); ++at) at_least[at] += other.at_least[at];
  }
  HWY_INLINE void operator-=(const LanePile& other) {
    for (std::size_t at = 0; at < at_least.size(); ++at) at_least[at] -= other.at_least[at];
  }
};

struct LaneRow {
  ArrayBy<Flavor, LaneHand, KernelTables::most_flavors> hand;
  Bytes size;
};

/// One flavor's total, of up to 15, ready to be matched against one hand after another. `Pages` is a span of
/// the pages that some lane needs. Nearly always that is one, which is worth knowing when compiling.
template <class Pages>
class LaneTotal {
  using SetPage = KernelTables::SetPage;

 public:
  HWY_INLINE LaneTotal(Bytes total, Pages pages)
      : total_(total), asked_(shift_up<4>(total) | splat(KernelTables::most_alike)), pages_(pages) {}

  /// Leaves no set to find in the lanes of a mask.
  [[nodiscard]] HWY_INLINE LaneTotal without(Bytes mask) const { return {unless(mask, total_), pages_}; }

  /// MatchingSets::largest, or no cards if there is no set.
  [[nodiscard]] HWY_INLINE LaneHand largest_set(const LaneHand& hand) const {
    LaneHand set = best_on(pages_.front(), hand);
    for (const SetPage& page : pages_.subspan(1)) set.take_if(set.is_empty(), best_on(page, hand));
    return set;
  }

 private:
  [[nodiscard]] HWY_INLINE LaneHand best_on(const SetPage& page, const LaneHand& hand) const {
    static constexpr auto code_of_ones =
        ByteTable::of([](int rest) { return rest == 0 ? SetPage::only_ones : SetPage::no_set; });
    static constexpr auto code_of_low = ByteTable::of([](unsigned bits) { return std::bit_width(bits); });
    static constexpr auto code_of_high =
        ByteTable::of([](unsigned bits) { return std::bit_width(bits << 4U); });

    const Bytes rest = excess(asked_, hand.low);  // In its high nibble, the total less the 1s.
    const Bytes cores = look_up(page.within, total_) & look_up_high(page.reaching, rest) &
                        look_up_low(page.held[0], hand.low) & look_up_low(page.held[1], hand.high) &
                        look_up_high(page.held[2], hand.high);
    // Bit 7 may spoil the low nibble's code, but then the high one's is the greater.
    const Bytes code = max(max(look_up_high(code_of_ones, rest), look_up_low(code_of_low, cores)),
                           look_up(code_of_high, high_nibble(cores)));
    return {excess(asked_, look_up(page.low_spared, code)), look_up(page.high, code)};
  }

  Bytes total_;
  Bytes asked_;  ///< [ the total | 7 ], so that a hand's low byte can be taken from it with no borrow.
  Pages pages_;
};

/// The games are at different places in their decks, and a gather would cost a load for each card. So each
/// game's next 16 places are loaded at once, as a window, and one shuffle picks from it the cards of four
/// portions. A place holds [ the next card | its own ], so two places make a portion.
/// A card is its position in Rules::kinds. No card is 255, which a look-up turns into 0.
class LaneDrawPile {
 public:
  static constexpr int portions_at_once = 4;
  using Counts = std::array<Bytes, portions_at_once>;
  using Portion = std::array<Bytes, KernelTables::largest_portion>;

  explicit LaneDrawPile(KernelScratch& scratch) : scratch_(scratch) {}

  HWY_NOINLINE HWY_FLATTEN void shuffle(const Rules& rules, const BatchChance& chance) {
    const std::size_t size = rules.cards.size();
    rules.urn->draw_all(chance, deck_stream, std::span(scratch_.deck_by_place).first(size));
    for (std::size_t first = 0; first < size; first += section_size) sort_by_game(first);
    size_ = left_ = splat(static_cast<int>(size));
    store(splat(0), top_);
    has_windows_ = false;
  }

  [[nodiscard]] HWY_INLINE Bytes is_empty() const { return is_zero(left_); }

  /// The top card, in the lanes of a mask that have one. It may be called once before each deal.
  HWY_INLINE Bytes draw_one(Bytes draws) {
    open_windows();
    std::array<Bytes, 4> fours;
    for (std::size_t at = 0; at < fours.size(); ++at)
      fours[at] = zip<1>(window_[4 * at], window_[4 * at + 1], window_[4 * at + 2], window_[4 * at + 3])[0];
    next_place_ = min(draws & splat(1), left_);
    left_ -= next_place_;
    return low_nibble(zip<4>(fours[0], fours[1], fours[2], fours[3])[0]) | is_zero(next_place_);
  }

  /// Calls take(turn, portion) for the first `turns` portions, with the cards wanted or as many as are left.
  HWY_INLINE void deal(const Counts& wanted, int turns, const auto& take) {
    if (!has_windows_) open_windows();
    has_windows_ = false;
    Counts places;
    Counts counts;
    Bytes place = next_place_;
    Bytes left = left_;
    for (int turn = 0; turn < portions_at_once; ++turn) {
      places[turn] = place;
      counts[turn] = min(wanted[turn], left);
      place += wanted[turn];
      left = excess(left, wanted[turn]);
    }
    left_ = left;
    store(size_ - left, top_);
    const auto pairs = pairs_at(places);
    for (int turn = 0; turn < turns; ++turn) {
      const auto [first, second] = zip<8>(pairs[0][turn], pairs[1][turn]);
      Portion cards = {low_nibble(first), high_nibble(first), low_nibble(second), high_nibble(second)};
      for (int at = 0; at < KernelTables::largest_portion; ++at)
        cards[at] |= look_up(lacks_card[at], counts[turn]);
      take(turn, cards);
    }
  }

 private:
  /// For each card of a portion, a mask by the portion's size.
  static constexpr auto lacks_card = [] {
    std::array<ByteTable, KernelTables::largest_portion> tables{};
    for (int card = 0; card < std::ssize(tables); ++card)
      tables[card] = ByteTable::of([&](int size) { return size <= card ? 0xFF : 0; });
    return tables;
  }();

  /// Transposes 16 places.
  HWY_INLINE void sort_by_game(std::size_t first) {
    const auto pair_at = [&](std::size_t place) HWY_ATTR {
      return load(scratch_.deck_by_place[first + place]) |
             shift_up<4>(load(scratch_.deck_by_place[first + place + 1]));
    };
    std::array<std::array<Bytes, 4>, 4> fours;
    for (std::size_t at = 0; at < 4; ++at)
      fours[at] = zip<1>(pair_at(4 * at), pair_at(4 * at + 1), pair_at(4 * at + 2), pair_at(4 * at + 3));
    for (std::size_t at = 0; at < 4; ++at) {
      std::size_t game = 4 * at;
      for (const Bytes& places : zip<4>(fours[0][at], fours[1][at], fours[2][at], fours[3][at])) {
        store_sections(places, [&](std::size_t nth) {
          return &scratch_.deck_by_game[section_size * nth + game][first];
        });
        ++game;
      }
    }
  }

  HWY_NOINLINE void open_windows() {
    const auto& decks = scratch_.deck_by_game;
    for (std::size_t at = 0; at < section_size; ++at) {
      window_[at] = load_sections([&](std::size_t nth) {
        const std::size_t game = section_size * nth + at;
        return &decks[game][top_[game]];
      });
    }
    next_place_ = splat(0);
    has_windows_ = true;
  }

  /// What is at these places and two further on, for the first eight games of each section and then the
  /// last eight. Neighboring games travel together as two bytes, which halves the cost of transposing.
  [[nodiscard]] HWY_INLINE std::array<std::array<Bytes, 4>, 2> pairs_at(const Counts& places) const {
    static constexpr auto two_further = ByteTable::of([](int lane) { return lane & 2; });
    static constexpr auto is_odd = ByteTable::of([](int lane) { return -(lane & 1); });
    const auto by_game = zip<2>(places[0], places[1], places[2], places[3]);
    std::array<Bytes, 8> picked;
    for (std::size_t at = 0; at < picked.size(); ++at) {
      const Bytes index = zip<2>(by_game[at / 2], by_game[at / 2])[at % 2] + in_each_section(two_further);
      picked[at] = select(in_each_section(is_odd), rearrange(window_[2 * at + 1], index),
                          rearrange(window_[2 * at], index));
    }
    return {zip<2>(picked[0], picked[1], picked[2], picked[3]),
            zip<2>(picked[4], picked[5], picked[6], picked[7])};
  }

  std::array<Bytes, section_size> window_;  ///< Window i has game i of each section.
  Bytes size_;
  Bytes left_;
  Bytes next_place_;  ///< In the window.
  Plane top_;         ///< Where the next windows start.
  KernelScratch& scratch_;
  bool has_windows_ = false;
};

}  // namespace popsim::chef::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#endif
