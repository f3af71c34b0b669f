// Secrets, with a game in each lane. They are worked out game by game, since each game reads the odds of its
// own movie. There a vector holds the sets of clues, or the players.

#if defined(POPSIM_POPCORN_KERNEL_SECRETS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef POPSIM_POPCORN_KERNEL_SECRETS_INL_H
#undef POPSIM_POPCORN_KERNEL_SECRETS_INL_H
#else
#define POPSIM_POPCORN_KERNEL_SECRETS_INL_H
#endif

#include "sim/lanes/transpose-inl.h"
#include "sim/popcorn/kernel/view-inl.h"
#include "sim/popcorn/luck.h"

#if POPSIM_FILLS_ONE_VECTOR
HWY_BEFORE_NAMESPACE();
namespace popsim::popcorn::HWY_NAMESPACE {

class LaneSecrets {
 public:
  /// It keeps only the hunches that each player is bold enough to voice.
  LaneSecrets(const Rules& rules, const ByPlayer<Probability>& boldness) : players_(rules.player_count()) {
    odds_.items.fill(&rules.odds(Player{}, Showing{}));
    for (const Player player : First<Player>(players_)) {
      odds_[player] = &rules.odds(player, Showing{});
      const HunchOdds voiced = rules.hunch_odds.strongest(boldness[player]);
      right_[index(player) / 4].set(index(player) % 4, voiced.right());
      wrong_[index(player) / 4].set(index(player) % 4, (1 << 2 * HunchOdds::draw_bits) - voiced.wrong());
    }
  }

  /// Luck::draw. `luck` has this many blocks for each lane.
  HWY_INLINE void draw(const std::array<Showing, batch_games>& showings, const Words* luck,
                       std::size_t blocks) {
    draw_for_four<0>(showings, luck, blocks);
    if (players_ > 4) draw_for_four<1>(showings, luck, blocks);
  }

  struct InMind {
    Bytes knowing;
    Bytes with_hunch;
    Bytes with_right_hunch;
  };

  /// At the n-th clue read, from 0. The reader and empty places may be among them.
  [[nodiscard]] HWY_INLINE InMind in_mind(Bytes read, int nth_clue) const {
    const Bytes no_hunch = in_all(2U << (2 * nth_clue));
    const Bytes both_bits = in_all(3U << (2 * nth_clue));
    InMind all = {knowing_of_four(0, read), splat(0), splat(0)};
    if (players_ > 4) all.knowing |= shift_up<4>(knowing_of_four(1, read));
    for_each_player(players_, [&](Player player) HWY_ATTR {
      const Bytes bits = hunches_[player] & both_bits;
      all.with_hunch |= unless(same(bits, no_hunch), alone(player));
      all.with_right_hunch |= is_zero(bits) & alone(player);
    });
    return all;
  }

 private:
  static constexpr Tag<std::uint8_t> bytes{};
  static constexpr Tag<std::int16_t> draws{};
  static constexpr Tag<Memory> memories{};
  /// Four bytes for each lane.
  using FourByLane = std::array<std::uint32_t, batch_games>;
  using Draws = hn::Vec<decltype(draws)>;

  /// A vector holds four players' draws for this many games.
  static constexpr std::size_t games_at_once = batch_games / narrow_batch;

  /// HunchOdds::right_draws, or where the wrong ones begin, for each draw of four players.
  struct Limits {
    using ByDraw = std::array<std::int16_t, hn::MaxLanes(draws)>;
    alignas(sizeof(Bytes)) ByDraw last_below{};     ///< Unless it is rounded up.
    alignas(sizeof(Bytes)) ByDraw last_rounding{};  ///< That doesn't round it up.

    void set(std::size_t player, int limit) {
      for (std::size_t at = clue_count * player; at < last_below.size();
           at += last_below.size() / games_at_once) {
        std::fill_n(&last_below[at], clue_count, (limit >> HunchOdds::draw_bits) - 1);
        std::fill_n(&last_rounding[at], clue_count, ~limit & HunchOdds::highest_draw);
      }
    }

    [[nodiscard]] HWY_INLINE Draws reached_by(Draws draw, Draws rounding) const {
      const Draws rounds_up = hn::VecFromMask(draws, rounding > hn::Load(draws, last_rounding.data()));
      return hn::VecFromMask(draws, draw + rounds_up > hn::Load(draws, last_below.data()));
    }
  };

  template <std::size_t Half>
  HWY_INLINE void draw_for_four(const std::array<Showing, batch_games>& showings, const Words* next,
                                std::size_t blocks) {
    const KnowingOdds* const* odds = &odds_.items[4 * Half];
    const int players = players_;
    std::array<FourByLane, 2> knowing;
    FourByLane hunches;
#pragma GCC unroll 4
    for (std::size_t lane = 0; lane < batch_games; ++lane, next += blocks) {
      const CardLuck luck(next, players);
      const auto knowing_after_sets = [&](std::size_t first_set) HWY_ATTR -> std::uint64_t {
        const auto knows = [&](int nth) HWY_ATTR {
          const auto memory = hn::Set(memories, luck.memory(static_cast<Player>(4 * Half + nth)));
          const auto limits = hn::Load(memories, &odds[nth][index(showings[lane])].limits[first_set]);
          return hn::BitCast(bytes, hn::VecFromMask(memories, memory > limits));
        };
        const auto two = [&](int nth)
                             HWY_ATTR { return hn::BitCast(draws, hn::OddEven(knows(nth + 1), knows(nth))); };
        return bits_of({{hn::BitCast(bytes, hn::OddEven(two(2), two(0)))}});
      };
      const std::uint64_t first = knowing_after_sets(0);
      knowing[0][lane] = static_cast<std::uint32_t>(first);
      knowing[1][lane] =
          static_cast<std::uint32_t>(batch_games == wide_batch ? first >> 32U : knowing_after_sets(8));
      if (lane % games_at_once == 0) {
        const LaneBits bits = draw_hunches(luck, CardLuck(next + blocks, players), Half);
        std::memcpy(&hunches[lane], &bits, sizeof bits);
      }
    }
    split(knowing[0], knowing_after_[Half].data());
    split(knowing[1], &knowing_after_[Half][4]);
    split(hunches, &hunches_.items[4 * Half]);
  }

  static HWY_INLINE void split(const FourByLane& by_lane, Bytes* four) {
    static constexpr ByteTable by_place = ByteTable::of([](int at) { return at % 4 * 4 + at / 4; });
    const auto of_lanes = [&](std::size_t first) HWY_ATTR {
      const auto* from = reinterpret_cast<const std::uint8_t*>(&by_lane[first]);
      return rearrange(load_sections([&](std::size_t nth) { return from + sizeof by_lane / sections * nth; }),
                       in_each_section(by_place));
    };
    for (const Bytes plane : zip<4>(of_lanes(0), of_lanes(4), of_lanes(8), of_lanes(12))) *four++ = plane;
  }

  /// Each clue of the set halves the nibbles in question.
  [[nodiscard]] HWY_INLINE Bytes knowing_of_four(int half, Bytes read) const {
    const auto of_two = [&](int first) HWY_ATTR {
      return select(lacks(read, Clue::characters), knowing_after_[half][first],
                    knowing_after_[half][first + 1]);
    };
    const auto of_four = [&](int first) HWY_ATTR {
      return select(lacks(read, Clue::story), of_two(first), of_two(first + 2));
    };
    const Bytes pair = select(lacks(read, Clue::quote), of_four(0), of_four(4));
    return low_nibble(select(lacks(read, Clue::cast), pair, rough_high_nibble(pair)));
  }

  /// HunchOdds::hunches, for four players of one game, and of the next if the vector has room.
  [[nodiscard]] HWY_INLINE LaneBits draw_hunches(CardLuck luck, [[maybe_unused]] CardLuck next,
                                                 int half) const {
    const hn::Full256<std::int16_t> of_a_game;
    const auto of_each = [&](const auto& fields_of) HWY_ATTR {
#if POPSIM_IS_AVX512
      return hn::Combine(draws, fields_of(next), fields_of(luck)) & hn::Set(draws, HunchOdds::highest_draw);
#else
      return fields_of(luck) & hn::Set(draws, HunchOdds::highest_draw);
#endif
    };
    const Draws rounding =
        of_each([&](CardLuck its) HWY_ATTR { return hn::Set(of_a_game, its.hunch_rounding_field()); });
    const Draws draw = of_each([&](CardLuck its) HWY_ATTR {
      return hn::LoadU(of_a_game, reinterpret_cast<const std::int16_t*>(its.hunch_draws_of_four(half)));
    });
    return bits_of({{hn::OddEven(hn::BitCast(bytes, right_[half].reached_by(draw, rounding)),
                                 hn::BitCast(bytes, wrong_[half].reached_by(draw, rounding)))}});
  }

  int players_;
  ByPlayer<const KnowingOdds*> odds_{};
  std::array<Limits, 2> right_;
  std::array<Limits, 2> wrong_;

  /// For players 1 to 4, and 5 to 8: nibble n has those who would know after the set of clues n.
  std::array<std::array<Bytes, 8>, 2> knowing_after_{};
  /// For the n-th clue read, bit 2n is set if the player has a wrong hunch, and bit 2n + 1 if no right one.
  ByPlayer<Bytes> hunches_{};
};

}  // namespace popsim::popcorn::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#endif
