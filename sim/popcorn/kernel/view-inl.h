// Popcorn's nouns, with a game in each lane.
//
// State is kept by player and not by seat, so that a trait is the same in every lane. A set of players or of
// clues is a byte with the bits of a SetOf, and one player or one clue is the set of it alone. No one is 0.

#if defined(POPSIM_POPCORN_KERNEL_VIEW_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef POPSIM_POPCORN_KERNEL_VIEW_INL_H
#undef POPSIM_POPCORN_KERNEL_VIEW_INL_H
#else
#define POPSIM_POPCORN_KERNEL_VIEW_INL_H
#endif

#include "sim/lanes/bytes-inl.h"
#include "sim/popcorn/rules.h"

#if POPSIM_FILLS_ONE_VECTOR
HWY_BEFORE_NAMESPACE();
namespace popsim::popcorn::HWY_NAMESPACE {

using namespace popsim::HWY_NAMESPACE;

HWY_INLINE std::uint8_t& in_lane(Bytes& bytes, int lane) {
  return reinterpret_cast<std::uint8_t*>(&bytes)[lane];
}
HWY_INLINE unsigned in_lane(const Bytes& bytes, int lane) {
  return reinterpret_cast<const std::uint8_t*>(&bytes)[lane];
}

/// The numbers of some lanes, for the steps that go lane by lane.
struct LaneSet {
  LaneBits bits;

  [[nodiscard]] HWY_INLINE LaneSet begin() const { return *this; }
  [[nodiscard]] static HWY_INLINE LaneSet end() { return {0}; }
  HWY_INLINE int operator*() const { return std::countr_zero(bits); }
  HWY_INLINE void operator++() { bits &= bits - 1; }
  HWY_INLINE bool operator!=(LaneSet other) const { return bits != other.bits; }
};

HWY_INLINE LaneSet lanes_with_any(Bytes set) { return {~bits_of(is_zero(set))}; }

/// As splat, but always a load, and with no cast.
HWY_INLINE Bytes in_all(unsigned byte) { return load(uniform_planes[byte]); }
template <class Key>
HWY_INLINE Bytes in_all(SetOf<Key> set) {
  return in_all(set.bits());
}
HWY_INLINE Bytes alone(auto key) { return in_all(1U << index(key)); }

HWY_INLINE Bytes lacks(Bytes set, auto key) { return is_zero(set & alone(key)); }
HWY_INLINE Bytes lowest_of(Bytes set) { return set & (splat(0) - set); }
HWY_INLINE Bytes but_lowest(Bytes set) { return set & (set - in_all(1)); }

/// `then` in the lanes where the set has a member, and else nothing.
HWY_INLINE Bytes if_any(Bytes set, Bytes then) { return unless(is_zero(set), then); }

/// A loop that is unrolled for the first four players, so that each of those is a constant.
HWY_INLINE void for_each_player(int count, const auto& visit) {
  visit(Player{0});
  visit(Player{1});
  if (count == 2) return;
  visit(Player{2});
  if (count == 3) return;
  visit(Player{3});
  for (int player = 4; player < count; ++player) visit(static_cast<Player>(player));
}

/// Tiles.
struct LaneTiles {
  ByClue<Bytes> count;

  [[nodiscard]] HWY_INLINE Bytes size() const {
    return (count.items[0] + count.items[1]) + (count.items[2] + count.items[3]);
  }
  [[nodiscard]] HWY_INLINE Bytes kinds() const { return kinds_over(splat(0)); }
  [[nodiscard]] HWY_INLINE Bytes doubled_kinds() const { return kinds_over(in_all(1)); }

  /// Each takes a clue, or none.
  HWY_INLINE void add(Bytes tile) {
    for (const Clue clue : First<Clue>(clue_count)) count[clue] -= same(tile, alone(clue));
  }
  HWY_INLINE void remove(Bytes tile) {
    for (const Clue clue : First<Clue>(clue_count)) count[clue] += same(tile, alone(clue));
  }

  [[nodiscard]] HWY_INLINE Tiles of_lane(int lane) const {
    Tiles tiles;
    for (const Clue clue : First<Clue>(clue_count))
      tiles = tiles + Tiles::of(clue, static_cast<int>(in_lane(count[clue], lane)));
    return tiles;
  }
  HWY_INLINE void set_lane(int lane, Tiles tiles) {
    for (const Clue clue : First<Clue>(clue_count))
      in_lane(count[clue], lane) = static_cast<std::uint8_t>(tiles.count(clue));
  }

 private:
  [[nodiscard]] HWY_INLINE Bytes kinds_over(Bytes limit) const {
    Bytes set = splat(0);
    for (const Clue clue : First<Clue>(clue_count)) set |= above(count[clue], limit) & alone(clue);
    return set;
  }
};

/// A Swap, in the lanes where `with` is someone.
struct LaneSwap {
  Bytes give;
  Bytes with;
  Bytes take;
};

/// View: what everyone can see.
struct LaneView {
  int player_count;
  ByPlayer<Bytes> seat;  ///< A number, from 0.
  ByPlayer<Bytes> neighbor_on_left;
  ByPlayer<LaneTiles> face_up;
  ByPlayer<LaneTiles> face_down;
  ByPlayer<Bytes> rounds_to_go;
  Bytes reader;

  // Of the card in play.
  ByPlayer<Bytes> kinds;  ///< Of the face-up tiles.
  ByPlayer<Bytes> stumped_by;
  Bytes listeners;
  Bytes first_listener;
  Bytes chooser;
  Bytes swaps;
  Bytes read;
  Bytes may_still_guess;
  Bytes legal;
  std::array<Bytes, clue_count - 1> whims;
  int clues_read;

  [[nodiscard]] First<Player> players() const { return First<Player>(player_count); }
  [[nodiscard]] HWY_INLINE Bytes unread() const { return read ^ in_all(all_clues); }

  [[nodiscard]] HWY_INLINE Tiles held_by(Player player, int lane) const {
    return face_up[player].of_lane(lane) + face_down[player].of_lane(lane);
  }

  /// What one player has, where that is another player in each lane.
  [[nodiscard]] HWY_INLINE Bytes of(Bytes player, const ByPlayer<Bytes>& theirs) const {
    Bytes found = splat(0);
    for_each_player(player_count,
                    [&](Player each) HWY_ATTR { found |= same(player, alone(each)) & theirs[each]; });
    return found;
  }

  [[nodiscard]] HWY_INLINE Bytes answerable(Bytes by) const { return of(by & may_still_guess, kinds); }

  [[nodiscard]] HWY_INLINE Bytes may_guess(Bytes clue) const {
    Bytes holders = splat(0);
    for_each_player(player_count,
                    [&](Player player) HWY_ATTR { holders |= if_any(kinds[player] & clue, alone(player)); });
    return holders & may_still_guess;
  }

  [[nodiscard]] HWY_INLINE Bytes listener_left_of(Bytes player) const {
    const Bytes next = of(player, neighbor_on_left);
    return select(same(next, reader), first_listener, next);
  }

  /// Takes each Whims::number apart.
  HWY_INLINE void set_whims(const std::array<std::uint16_t, batch_games>& numbers) {
    const Tag<std::uint16_t> shorts;
    const hn::Rebind<std::uint8_t, decltype(shorts)> bytes;
    for (std::size_t lane = 0; lane < batch_games; lane += hn::MaxLanes(shorts)) {
      auto number = hn::LoadU(shorts, &numbers[lane]);
      for (Bytes& twelfths : whims) {
        const auto rest = hn::MulHigh(number, hn::Set(shorts, 0x10000 / Whims::whole + 1));
        const auto digit = number - hn::Mul(rest, hn::Set(shorts, Whims::whole));
        number = rest;
        hn::StoreU(hn::DemoteTo(bytes, hn::BitCast(Tag<std::int16_t>(), digit)), bytes,
                   &in_lane(twelfths, static_cast<int>(lane)));
      }
    }
  }

  /// Whims::pick, which passes over a clue each time that the whim reaches another share of the twelfths.
  [[nodiscard]] HWY_INLINE Bytes pick_on_a_whim(Bytes clues) const {
    static constexpr ByteTable shares =
        ByteTable::of([](unsigned set) { return Whims::whole / std::max(1, std::popcount(set)); });
    const Bytes share = look_up(shares, clues);
    Bytes left = whims[clues_read] + in_all(1);
    for (int passed = 0; passed < clue_count - 1; ++passed) {
      clues &= clues + above(left, share);
      left -= share;
    }
    return lowest_of(clues);
  }
};

}  // namespace popsim::popcorn::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#endif
