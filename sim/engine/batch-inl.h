// What every kernel does with a batch: it seats the players, and records how the games came out.

#if defined(POPSIM_ENGINE_BATCH_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef POPSIM_ENGINE_BATCH_INL_H
#undef POPSIM_ENGINE_BATCH_INL_H
#else
#define POPSIM_ENGINE_BATCH_INL_H
#endif

#include "sim/chance/batch_chance.h"
#include "sim/lanes/bytes-inl.h"
#include "sim/play/game.h"

HWY_BEFORE_NAMESPACE();
namespace popsim::HWY_NAMESPACE {

static_assert(block_size % batch_games == 0);

/// RunSettings::seating: the player in each seat.
HWY_INLINE void seat_players(const RunSettings& run, const BatchChance& chance, BySeat<Bytes>& seated) {
  auto& order = seated.items;
  const int players = run.player_count();
  for (int seat = 0; seat < players; ++seat) order[seat] = splat(seat);
  if (!run.shuffles_seats) return;
  std::array<Plane, max_players> others;
  for (int last = 1; last < players; last += 4)
    chance.of_lane(0).fill_with_ranks(std::span(others).subspan(last, std::min(4, players - last)),
                                      Stream::seating, last / 4, last + 1);
  for (int last = 1; last < players; ++last) {
    for (int seat = 0; seat < last; ++seat) {
      const Bytes swaps = same(load(others[last]), splat(seat));
      order[last] = select(swaps, order[seat], order[last]);
      order[seat] = select(swaps, splat(last), order[seat]);
    }
  }
}

/// Stores each lane, plus `offset`, in a row of its own.
HWY_INLINE void record(Bytes figures, Column& column, int first_row, int offset = 0) {
  store_words(figures, &column[first_row], offset);
}

/// As list_figures.
template <class Metrics>
HWY_INLINE void record_figures(const Metrics& metrics, Outcomes& outcomes, int first_row) {
  for (std::size_t at = 0; at < Metrics::declared.size(); ++at)
    record(metrics.*Metrics::declared[at].figure, outcomes.own[at], first_row);
}

/// Fills in a block from whole batches. `play(first_game, first_row)` records one, and returns a bit for each
/// lane whose game it gave up on. This returns the same for each row.
HWY_INLINE std::uint64_t play_batches(Outcomes& outcomes, const auto& play) {
  const int unwanted = static_cast<int>(outcomes.games.first % batch_games);
  std::uint64_t given_up = 0;
  for (int row = 0; row < unwanted + outcomes.size(); row += batch_games)
    given_up |= std::uint64_t{play(outcomes.games.first - unwanted + row, row)} << row;
  if (unwanted > 0) {
    for (int row = 0; row < outcomes.size(); ++row) outcomes.copy_row(row, outcomes, unwanted + row);
  }
  return given_up >> unwanted;
}

}  // namespace popsim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
