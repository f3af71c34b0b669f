#pragma once

#include <cstdint>
#include <vector>

#include "sim/play/outcomes.h"
#include "sim/run/series.h"

namespace popsim {

/// A whole number that each game has. The named ones are common to all games, and Figures numbers the rest.
enum class Figure : std::uint8_t {
  length,
  seconds,
  margin,
  tie,
  unfinished,
  lead_changes,
  comeback,
  decided_at,
  shutout,
  other_winner,   ///< The same game of the reference variant has another set of winners.
  new_winner,     ///< And the two sets have no one in common.
  other_outcome,  ///< It differs in any of Outcomes::common_columns, or in a score.
};

/// Numbers the figures of a table. Checkpoints of format 1 store them in this order, up to other_winner.
struct Figures {
  int players = 0;
  int own_metrics = 0;

  static constexpr int common = index(Figure::other_outcome) + 1;
  static constexpr int most_own_metrics = 255 - common - 4 * max_players;

  // NOLINTNEXTLINE(readability-convert-member-functions-to-static): called like its neighbors
  [[nodiscard]] constexpr Figure shares(Player player) const { return at(index(player)); }
  [[nodiscard]] constexpr Figure score(Player player) const { return at(players + index(player)); }
  [[nodiscard]] constexpr Figure shares(Seat seat) const { return at(2 * players + index(seat)); }
  [[nodiscard]] constexpr Figure score(Seat seat) const { return at(3 * players + index(seat)); }
  [[nodiscard]] constexpr Figure own(int metric) const { return at(4 * players + metric); }
  [[nodiscard]] constexpr int size() const { return index(own(own_metrics)); }

  bool operator==(const Figures&) const = default;

 private:
  static constexpr Figure at(int position) { return static_cast<Figure>(common + position); }
};

/// All that is kept of a variant's games. It holds only whole numbers and merges by addition, so it
/// comes out the same however the games were shared among threads, machines or resumed runs.
class Tally {
 public:
  Tally() = default;
  Tally(int players, std::vector<std::string> own_metrics);

  /// `reference` holds the same games as another variant played them, or is null.
  void add(const Outcomes& outcomes, const Outcomes* reference = nullptr);
  void merge(const Tally& other);

  /// Shrinks it to about a fifth, until more games are added. A sweep holds thousands of these.
  void pack();

  /// The same figures, with no games.
  [[nodiscard]] Tally emptied() const { return {figures_.players, own_metrics_}; }
  /// The same games, with these metrics. Those that are new to it are missing from all its games.
  [[nodiscard]] Tally with_metrics(std::vector<std::string> own_metrics) const;

  [[nodiscard]] const Figures& figures() const { return figures_; }
  [[nodiscard]] const std::vector<std::string>& own_metrics() const { return own_metrics_; }
  [[nodiscard]] std::uint64_t games() const { return games_; }
  [[nodiscard]] Int128 sum(Figure figure) const { return totals(figure).sum; }

  /// Of a figure, in the games that have it. The count of those is `games`.
  struct Totals {
    Int128 sum = 0;
    Int128 squares = 0;
    Int128 games = 0;
  };
  [[nodiscard]] Totals totals(Figure figure) const;

  /// The same, batch by batch.
  struct Sums {
    Batches sums;
    Batches games;
  };
  [[nodiscard]] Sums sums(Figure figure) const;

  /// Of a score, the length, the seconds or the margin. Length and margin have examples.
  [[nodiscard]] Histogram histogram(Figure figure) const;

  /// Each series is saved with its name.
  void save(ByteWriter& out) const;
  /// Throws InputError unless the bytes are those of a tally.
  static Tally load(ByteReader& in);
  /// The same for a checkpoint of format 1, whose series have no names.
  static Tally load_by_position(ByteReader& in, std::vector<std::string> own_metrics);

  bool operator==(const Tally& other) const;

 private:
  struct Packed {
    std::string bytes;
    Totals totals;  ///< Most estimates need no more, and so unpack nothing.
  };

  [[nodiscard]] Totals totals_of(const Series& series) const;
  [[nodiscard]] bool has_histogram(Figure figure) const;
  [[nodiscard]] std::string name_of(Figure figure) const;
  [[nodiscard]] Series series(Figure figure) const;
  void unpack();
  void check();
  void make_room(std::size_t batches);
  void add_figures(const Outcomes& outcomes, const Outcomes* reference);
  void add_column(Figure figure, const Column& column, GameRange games);
  void add_endings(const Outcomes& outcomes, const Winners& winners);
  void add_players(const Outcomes& outcomes, const Winners& winners);

  Figures figures_;
  std::vector<std::string> own_metrics_;
  std::uint64_t games_ = 0;
  Batches batch_games_;
  // One of these two is empty.
  std::vector<Series> series_;
  std::vector<Packed> packed_;
};

}  // namespace popsim
