// The races of a batch. Few of its games have one at a time, so their shouts are listed, and timed a vector
// of floats at a time.

#if defined(POPSIM_POPCORN_KERNEL_RACES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef POPSIM_POPCORN_KERNEL_RACES_INL_H
#undef POPSIM_POPCORN_KERNEL_RACES_INL_H
#else
#define POPSIM_POPCORN_KERNEL_RACES_INL_H
#endif

#include "sim/popcorn/kernel/view-inl.h"
#include "sim/popcorn/luck.h"

#if POPSIM_FILLS_ONE_VECTOR
HWY_BEFORE_NAMESPACE();
namespace popsim::popcorn::HWY_NAMESPACE {

class LaneRaces {
 public:
  LaneRaces(const Rules& rules, std::uint64_t seed) : rules_(rules), seed_(seed) {
    std::ranges::copy(rules.delay_ms.items, delays_.begin());
  }

  /// Returns those who are heard together with the first, who is among them. `counters` are the cards'.
  HWY_INLINE Bytes run(int players, const Bytes& racers, const Bytes& knew_already,
                       const std::array<Words, batch_games>& counters) {
    // The list is padded to whole vectors, so that all the loops after it end together.
    const std::size_t listed = list_shouts(players, racers, knew_already, counters);
    std::fill_n(&shouts_[listed], at_a_time, most_shouts);
    const std::size_t count = (listed + at_a_time - 1) / at_a_time * at_a_time;
    ars_in_place(std::span(blocks_).first(count), {seed_, 0});
    for_each_player(players, [&](Player player) HWY_ATTR {
      for (std::size_t lane = 0; lane < batch_games; lane += at_a_time)
        hn::Store(hn::Set(floats, no_shout), floats, times_of(player) + lane);
    });
    for (std::size_t first = 0; first < count; first += at_a_time) time_shouts(first);
    return heard_together(players);
  }

  /// Of the last run.
  [[nodiscard]] float time(Player player, int lane) const {
    return times_[batch_games * index(player) + lane];
  }

 private:
  /// batch_games × the player, and the lane.
  using Shout = std::uint32_t;

  static constexpr std::size_t most_shouts = std::size_t{batch_games} * max_players;
  static constexpr std::size_t at_a_time = sizeof(Bytes) / sizeof(float);
  static constexpr Tag<float> floats{};
  static constexpr Tag<std::int32_t> ints{};

  /// One loop lists the shouts of as many players as 64 bits hold, since each loop's end is mispredicted.
  HWY_INLINE std::size_t list_shouts(int players, Bytes racers, Bytes knew_already,
                                     const std::array<Words, batch_games>& counters) {
    alignas(16) static constexpr auto parts = [] {
      ByPlayer<Words> all{};
      for (const Player player : First<Player>(max_players)) all[player][3] = CardLuck::part_of_shout(player);
      return all;
    }();
    const hn::Full128<std::uint32_t> words;
    const auto* paces = rules_.pace.items.data();
    std::size_t count = 0;
    for (int first = 0; first < players; first += 64 / batch_games) {
      const auto of_these = [&](Bytes set) HWY_ATTR {
        std::uint64_t bits = 0;
        for (int nth = 0; nth < 64 / batch_games; ++nth)
          bits |= std::uint64_t{lanes_with_any(set & in_all(1U << (first + nth))).bits}
                  << (batch_games * nth);
        return bits;
      };
      const std::uint64_t must_recall = ~of_these(knew_already);
      for (std::uint64_t left = of_these(racers); left != 0; left &= left - 1, ++count) {
        const auto bit = static_cast<std::size_t>(std::countr_zero(left));
        const std::size_t player = first + bit / batch_games;
        shouts_[count] = static_cast<Shout>(batch_games * first + bit);
        paces_[count] = paces[player][must_recall >> bit & 1U];
        hn::Store(
            hn::Load(words, counters[bit % batch_games].data()) + hn::Load(words, parts.items[player].data()),
            words, blocks_[count].data());
      }
    }
    return count;
  }

  template <class T>
  using Fields = std::array<std::array<T, at_a_time>, 4>;

  /// Of `at_a_time` structs of four fields.
  template <class T>
  static HWY_INLINE Fields<T> by_field(const T* structs) {
    const Tag<T> tag;
    hn::Vec<decltype(tag)> a;
    hn::Vec<decltype(tag)> b;
    hn::Vec<decltype(tag)> c;
    hn::Vec<decltype(tag)> d;
    hn::LoadInterleaved4(tag, structs, a, b, c, d);
    Fields<T> fields;
    for (std::size_t at = 0; const auto field : {a, b, c, d}) hn::StoreU(field, tag, fields[at++].data());
    return fields;
  }

  /// The compiler makes vector code of the loop.
  HWY_INLINE void time_shouts(std::size_t first) {
    const auto words = by_field(blocks_[first].data());
    const auto paces = by_field(&paces_[first].mean_ms);
    std::array<float, at_a_time> times;
    for (std::size_t nth = 0; nth < at_a_time; ++nth) {
      const Pace pace{paces[0][nth], paces[1][nth], paces[2][nth], paces[3][nth]};
      times[nth] = pace.time(standard_normal(words[0][nth]), unit_exponential(words[1][nth]),
                             unit_exponential(words[2][nth]));
    }
    const auto shouts = hn::BitCast(ints, hn::LoadU(Tag<Shout>(), &shouts_[first]));
    const auto players =
        hn::IndicesFromVec(floats, hn::ShiftRight<std::countr_zero(unsigned{batch_games})>(shouts) &
                                       hn::Set(ints, max_players - 1));
    const auto delays = hn::TableLookupLanes(hn::LoadU(floats, delays_.data()), players);
    hn::ScatterIndex(hn::LoadU(floats, times.data()) + delays, floats, times_.data(), shouts);
  }

  /// Where no one shouts, the gaps are not numbers, and so not within the window.
  HWY_INLINE Bytes heard_together(int players) {
    const auto window = hn::Set(floats, static_cast<float>(rules_.tie_window_ms));
    const auto in_a_quarter = [&](std::size_t lane) HWY_ATTR {
      auto first = hn::Set(floats, no_shout);
      for_each_player(players, [&](Player player) HWY_ATTR {
        first = hn::Min(first, hn::Load(floats, times_of(player) + lane));
      });
      auto together = hn::Zero(ints);
      for_each_player(players, [&](Player player) HWY_ATTR {
        const auto is_within = hn::Load(floats, times_of(player) + lane) - first <= window;
        together =
            together | hn::IfThenElseZero(hn::RebindMask(ints, is_within), hn::Set(ints, 1 << index(player)));
      });
      return hn::U8FromU32(hn::BitCast(Tag<std::uint32_t>(), together));
    };
    const auto in_a_half = [&](std::size_t lane) HWY_ATTR {
      return hn::Combine(hn::Half<Tag<std::uint8_t>>(), in_a_quarter(lane + at_a_time), in_a_quarter(lane));
    };
    return {{hn::Combine(Tag<std::uint8_t>(), in_a_half(2 * at_a_time), in_a_half(0))}};
  }

  float* times_of(Player player) { return &times_[std::size_t{batch_games} * index(player)]; }

  alignas(sizeof(Bytes)) std::array<float, most_shouts + 1> times_{};  ///< By Shout, and one for the padding.

  // In the order of listing.
  alignas(sizeof(Bytes)) std::array<Words, most_shouts> blocks_{};
  std::array<Pace, most_shouts> paces_{};
  std::array<Shout, most_shouts + at_a_time> shouts_{};

  std::array<float, at_a_time> delays_{};  ///< By player.
  const Rules& rules_;
  std::uint64_t seed_;
};

}  // namespace popsim::popcorn::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#endif
