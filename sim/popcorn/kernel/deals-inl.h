// The deals of a batch. Few of its games deal at one time, so they are listed, and a vector holds the Tiles
// of four or eight.

#if defined(POPSIM_POPCORN_KERNEL_DEALS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef POPSIM_POPCORN_KERNEL_DEALS_INL_H
#undef POPSIM_POPCORN_KERNEL_DEALS_INL_H
#else
#define POPSIM_POPCORN_KERNEL_DEALS_INL_H
#endif

#include "sim/lanes/transpose-inl.h"
#include "sim/popcorn/kernel/lane_game.h"
#include "sim/popcorn/kernel/view-inl.h"

#if POPSIM_FILLS_ONE_VECTOR
HWY_BEFORE_NAMESPACE();
namespace popsim::popcorn::HWY_NAMESPACE {

class LaneDeals {
 public:
  LaneDeals(Tiles box, std::uint64_t seed) : box_(box), seed_(seed) {}

  /// Deals from a full box.
  HWY_INLINE void redeal(LaneSet lanes, const LaneGame* games, LaneView& view) {
    const First<Seat> seats(view.player_count);
    for (std::size_t nth = 0; lanes.bits != 0; ++lanes, nth = (nth + 1) % at_a_time) {
      if (nth == 0) draw_for_next_few(lanes, games);
      const LaneGame& game = games[*lanes];
      std::size_t dealt = 0;
      Tiles before;
      seats.for_each([&](Seat seat) HWY_ATTR {
        const Tiles so_far = first_[dealt += game.tiles_due[seat]][nth];
        view.face_up[game.seating.player[seat]].set_lane(*lanes, so_far - std::exchange(before, so_far));
      });
    }
  }

  /// Deals to players who keep their tiles.
  HWY_NOINLINE void top_up(int lane, const LaneGame& game, LaneView& view) const {
    TileLuck luck(game.chance);
    luck.begin_deal(game.deals() - 1);
    BySeat<Tiles> kept;
    Tiles box = box_;
    for (const Seat seat : game.seating.seats()) {
      Tiles& tiles = kept[seat] = game.deals() > 1 ? view.held_by(game.seating.player[seat], lane) : Tiles();
      while (tiles.size() > game.tiles_due[seat]) tiles = tiles - luck.dealt_tiles(tiles, 1)[1];
      box = box - tiles;
    }
    const Tiles* first = luck.dealt_tiles(box, game.all_tiles_due - (box_ - box).size()).data();
    for (const Seat seat : game.seating.seats()) {
      const Tiles before = *std::exchange(first, first + game.tiles_due[seat] - kept[seat].size());
      view.face_up[game.seating.player[seat]].set_lane(lane, kept[seat] + (*first - before));
    }
  }

 private:
  /// TileLuck::dealt_tiles.
  HWY_INLINE void draw_for_next_few(LaneSet lanes, const LaneGame* games) {
    std::array<Words, at_a_time> deals;
    int tiles = 0;
    for (Words& deal : deals) {
      const LaneGame& game = games[*lanes % batch_games];  // Past the last, any will do.
      deal = game.deal;
      tiles = std::max(tiles, game.all_tiles_due);
      ++lanes;
    }
    const std::size_t blocks = TileLuck::blocks_for(tiles);
    ars_parts(deals, static_cast<int>(blocks), blocks_.data(), {seed_, 0});

    // As in a TileBag, a deal's four fields are running totals.
    alignas(16) static constexpr ByteTable rank_in_each_field =
        ByteTable::of([](int at) { return at / 8 * 8 + 4 + at % 2; });
    const auto full =
        hn::BitCast(counts, hn::Set(longs, std::bit_cast<std::uint64_t>(box_) * 0x0001'0001'0001'0001));
    auto left = hn::Set(longs, box_.size());
    auto up_to = full;
    auto* next = reinterpret_cast<std::int16_t*>(&first_[1]);
    const auto draw_by = [&](hn::Vec<decltype(longs)> word) HWY_ATTR {
      const auto product = hn::MulEven(hn::BitCast(words, word), hn::BitCast(words, left));
      const auto rank = hn::TableLookupBytes(
          product, hn::BitCast(counts, hn::LoadDup128(bytes, rank_in_each_field.data())));
      // One less where it is above the rank. With AVX-512 a comparison would take longer.
      up_to = hn::Max(up_to - hn::Set(counts, 1), hn::Min(up_to, rank));
      left = left - hn::Set(longs, 1);
      const auto drawn = full - up_to;
      hn::Store(drawn - hn::BitCast(counts, hn::ShiftLeft<16>(hn::BitCast(longs, drawn))), counts, next);
      next += hn::Lanes(counts);
    };
    for (std::size_t block = 0; block < blocks; ++block) {
      const auto of_deal = [&](std::size_t deal) {
        return reinterpret_cast<const std::uint8_t*>(&blocks_[deal * blocks + block]);
      };
      const Bytes even = load_sections([&](std::size_t nth) { return of_deal(2 * nth); });
      const Bytes odd = load_sections([&](std::size_t nth) { return of_deal(2 * nth + 1); });
      for (const Bytes two_words : zip<8>(even, odd)) {
        draw_by(hn::BitCast(longs, two_words.part[0]));
        draw_by(hn::ShiftRight<32>(hn::BitCast(longs, two_words.part[0])));
      }
    }
  }

  static constexpr std::size_t at_a_time = sizeof(Bytes) / sizeof(Tiles);
  static constexpr Tag<std::uint8_t> bytes{};
  static constexpr Tag<std::int16_t> counts{};
  static constexpr Tag<std::uint32_t> words{};
  static constexpr Tag<std::uint64_t> longs{};

  /// The first so many tiles of each deal.
  alignas(sizeof(Bytes)) std::array<std::array<Tiles, at_a_time>, TileLuck::most_tiles + 1> first_;
  alignas(sizeof(Bytes)) std::array<Words, at_a_time * TileLuck::most_tiles / 4> blocks_;
  Tiles box_;
  std::uint64_t seed_;
};

}  // namespace popsim::popcorn::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#endif
