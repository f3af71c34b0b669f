// How the games of a block are counted. tally.cpp has the rest of Tally.

#include <cstdlib>

#include "sim/lanes/instruction_sets.h"
#include "sim/run/tally.h"

namespace popsim {
namespace {

std::size_t batch_of(GameRange games) { return games.first / block_size % batch_count; }

struct SmallSums {
  /// Most figures are smaller than this, so that a block's sums fit 32 bits.
  static constexpr std::uint32_t limit = 1U << 13U;
  static_assert(std::uint64_t{limit - 1} * (limit - 1) * block_size < std::uint64_t{1} << 32U);

  /// It has no branch and a fixed length, so that the compiler makes straight vector code of it.
  explicit SmallSums(const Column& column) {
    for (const std::int32_t value : column) {
      sum += value;
      squares += static_cast<std::uint32_t>(value) * value;
      sizes |= value < 0 ? 0U - value : value;
    }
  }
  [[nodiscard]] bool are_exact() const { return sizes < limit; }

  std::uint32_t sum = 0;
  std::uint32_t squares = 0;
  std::uint32_t sizes = 0;
};

[[gnu::noinline]] void add_one_by_one(Series& series, std::size_t batch,
                                      std::span<const std::int32_t> values) {
  for (const std::int64_t value : values) {
    if (value == not_recorded) {
      series.missing.resize(std::max(series.missing.size(), batch + 1));
      ++series.missing[batch];
    } else {
      series.sums[batch] += value;
      series.squares += Int128{value} * value;
    }
  }
}

Column rows_that_differ(const Outcomes& own, const Outcomes& other, int players) {
  Column differs{};
  const auto compare = [&](const Column& ours, const Column& theirs) {
    for (int row = 0; row < block_size; ++row) differs[row] |= static_cast<int>(ours[row] != theirs[row]);
  };
  for (const auto column : Outcomes::common_columns) compare(own.*column, other.*column);
  for (const Seat seat : First<Seat>(players)) compare(own.score[seat], other.score[seat]);
  return differs;
}

}  // namespace

bool Tally::has_histogram(Figure figure) const {
  const auto within = [&](Figure first) {
    return figure >= first && index(figure) < index(first) + figures_.players;
  };
  return figure <= Figure::margin || within(figures_.score(Player{})) || within(figures_.score(Seat{}));
}

void Tally::make_room(std::size_t batches) {
  if (batches <= batch_games_.size()) return;
  batch_games_.resize(batches);
  for (Series& series : series_) series.sums.resize(batches);
}

void Tally::add(const Outcomes& outcomes, const Outcomes* reference) {
  const GameRange games = outcomes.games;
  if (!packed_.empty()) unpack();
  make_room(batch_of(games) + 1);
  games_ += games.size();
  batch_games_[batch_of(games)] += outcomes.size();

  run_vectorized([&] { add_figures(outcomes, reference); });
}

void Tally::add_figures(const Outcomes& outcomes, const Outcomes* reference) {
  const GameRange games = outcomes.games;
  add_column(Figure::length, outcomes.length, games);
  add_column(Figure::seconds, outcomes.seconds, games);
  add_column(Figure::lead_changes, outcomes.lead_changes, games);
  add_column(Figure::comeback, outcomes.comeback, games);
  add_column(Figure::decided_at, outcomes.decided_at, games);
  for (int metric = 0; metric < figures_.own_metrics; ++metric)
    add_column(figures_.own(metric), outcomes.own[metric], games);

  const Winners winners(outcomes, figures_.players);
  add_endings(outcomes, winners);
  add_players(outcomes, winners);
  if (reference != nullptr) {
    const Column theirs = Winners(*reference, figures_.players).players;
    Column differs;
    Column is_new;
    for (int row = 0; row < block_size; ++row) {
      differs[row] = static_cast<int>(theirs[row] != winners.players[row]);
      is_new[row] = differs[row] & static_cast<int>((theirs[row] & winners.players[row]) == 0);
    }
    add_column(Figure::other_winner, differs, games);
    add_column(Figure::new_winner, is_new, games);
    add_column(Figure::other_outcome, rows_that_differ(outcomes, *reference, figures_.players), games);
  }
}

void Tally::add_endings(const Outcomes& outcomes, const Winners& winners) {
  Column lowest = outcomes.score[Seat{}];
  for (const Seat seat : First<Seat>(figures_.players)) {
    for (int row = 0; row < block_size; ++row) lowest[row] = std::min(lowest[row], outcomes.score[seat][row]);
  }

  const auto add_each = [&](Figure figure, const auto& of_row) {
    Column column;
    for (int row = 0; row < block_size; ++row) column[row] = static_cast<int>(of_row(row));
    add_column(figure, column, outcomes.games);
  };
  add_column(Figure::margin, winners.margin, outcomes.games);
  add_each(Figure::tie, [&](int row) { return winners.count[row] > 1; });
  add_each(Figure::unfinished, [&](int row) { return 1 - outcomes.finished[row]; });
  add_each(Figure::shutout,
           [&](int row) { return outcomes.finished[row] & static_cast<int>(lowest[row] <= 0); });
}

void Tally::add_players(const Outcomes& outcomes, const Winners& winners) {
  const First<Seat> seats(figures_.players);
  for (const Seat seat : seats) {
    add_column(figures_.shares(seat), winners.shares[seat], outcomes.games);
    add_column(figures_.score(seat), outcomes.score[seat], outcomes.games);
  }
  for (const Player player : First<Player>(figures_.players)) {
    Column shares;
    Column scores;
    // A player who is in no other seat is in the first.
    const auto take_seat = [&](Seat seat, const Column& shares_so_far, const Column& scores_so_far) {
      for (int row = 0; row < block_size; ++row) {
        const bool sits_here = outcomes.player[seat][row] == index(player);
        shares[row] = either(sits_here, winners.shares[seat][row], shares_so_far[row]);
        scores[row] = either(sits_here, outcomes.score[seat][row], scores_so_far[row]);
      }
    };
    take_seat(static_cast<Seat>(figures_.players - 1), winners.shares[Seat{}], outcomes.score[Seat{}]);
    for (int seat = 1; seat < figures_.players - 1; ++seat)
      take_seat(static_cast<Seat>(seat), shares, scores);
    add_column(figures_.shares(player), shares, outcomes.games);
    add_column(figures_.score(player), scores, outcomes.games);
  }
}

void Tally::add_column(Figure figure, const Column& column, GameRange games) {
  const std::span<const std::int32_t> values(column.data(), games.size());
  Series& series = series_[index(figure)];
  if (const SmallSums small(column); values.size() == block_size && small.are_exact()) [[likely]] {
    series.sums[batch_of(games)] += static_cast<std::int32_t>(small.sum);
    series.squares += small.squares;
  } else {
    add_one_by_one(series, batch_of(games), values);
  }
  if (figure == Figure::length || figure == Figure::margin) {
    series.histogram.add(values, games.first);
  } else if (has_histogram(figure)) {
    series.histogram.add(values);
  }
}

}  // namespace popsim
