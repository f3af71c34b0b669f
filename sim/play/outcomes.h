#pragma once

#include <array>
#include <concepts>
#include <cstdint>
#include <string>

#include "sim/play/ending.h"
#include "sim/play/scorekeeper.h"

namespace popsim {

inline constexpr std::int64_t max_games = 1'000'000'000'000;

/// Games are played and counted in blocks: game i is in block i / 64.
inline constexpr int block_size = 64;
inline constexpr int most_blocks_at_once = 16;

/// Games `first` to `end`, without `end`, counted from 0.
struct GameRange {
  std::uint64_t first = 0;
  std::uint64_t end = 0;

  [[nodiscard]] constexpr std::uint64_t size() const { return end - first; }
};

/// No figure of one game reaches this, so that a block's squares fit 64 bits.
inline constexpr std::int64_t figure_limit = std::int64_t{1} << 28;

constexpr auto whole_seconds(std::integral auto milliseconds) { return (milliseconds + 500) / 1000; }

/// One figure for each game of a block.
using Column = std::array<std::int32_t, block_size>;

/// How the games of one block came out, a column to a figure, so that both a vector kernel and the
/// tally can work on many games at once. Row 0 is game `games.first`.
struct Outcomes {
  GameRange games;
  alignas(64) Column finished{};
  Column length{};
  Column seconds{};
  Column lead_changes{};
  Column comeback{};
  Column decided_at{};
  Column winners{};        ///< A bit for each seat.
  Column winning_teams{};  ///< 0 in an unfinished game, or one that all have lost.
  Column margin{};         ///< The winners' score less the next best, which is 0 in a tie.
  BySeat<Column> player{};
  BySeat<Column> score{};
  std::array<Column, max_own_metrics> own{};
  std::string events;  ///< Their text, from an engine that logs them.

  /// Those that are neither a seat's nor a game's own.
  static constexpr std::array common_columns = {
      &Outcomes::finished,     &Outcomes::length,        &Outcomes::seconds,
      &Outcomes::lead_changes, &Outcomes::comeback,      &Outcomes::decided_at,
      &Outcomes::winners,      &Outcomes::winning_teams, &Outcomes::margin};

  [[nodiscard]] int size() const { return static_cast<int>(games.size()); }

  void record(int row, const Seating& seating, const Ending& ending, const LeadStory& story);
  void copy_row(int row, const Outcomes& from, int its_row);
};

/// For each of some blocks, a bit for each row whose game outgrew a kernel's lanes.
using GivenUp = std::array<std::uint64_t, most_blocks_at_once>;

/// Who won the games of a block.
struct Winners {
  Winners(const Outcomes& outcomes, int players);

  Column margin;          ///< Over the second best. It is 0 unless one team won.
  Column count;           ///< Of teams. It is 0 if no one won.
  Column players;         ///< A bit for each winning player.
  BySeat<Column> shares;  ///< Each member has the team's.

 private:
  void share_out(const Outcomes& outcomes, First<Seat> seats);
};

}  // namespace popsim
