#pragma once

#include <algorithm>
#include <cmath>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "sim/base/settings/reader.h"
#include "sim/chance/reaction.h"
#include "sim/play/seconds.h"
#include "sim/play/teams.h"
#include "sim/popcorn/nouns.h"

namespace popsim::popcorn {

struct Movie;
struct Shelf;

/// What a player knows, in log-odds.
struct Expertise {
  double skill = 0;
  ByClue<double> clue_skill{};
  std::vector<double> genre_affinity;
  std::vector<double> decade_affinity;

  [[nodiscard]] double affinity(Genre genre) const { return genre_affinity[index(genre)]; }
  [[nodiscard]] double affinity(Decade decade) const { return decade_affinity[index(decade)]; }
  /// The log-odds of knowing a fresh movie, before the clues are counted. Each of its genres adds its
  /// affinity.
  [[nodiscard]] double edge_over(const Movie& movie) const;
  bool operator==(const Expertise&) const = default;
};

struct Traits {
  Reaction reaction;
  Expertise expertise;
  int handicap = 0;
  int extra_tiles = 0;
};

struct Settings {
  int start_tiles = 0;
  int win_tiles = 0;
  Tiles tiles;
  bool redeal = true;
  int max_swaps = 0;
  bool swap_between_clues = false;
  Penalty break_penalty{};
  int cards = 0;
  int bonus_cards = 0;
  BonusDeck bonus_deck{};
  double tie_window_ms = 0;
  int max_cards = 0;

  double difficulty = 0;
  double difficulty_sd = 0;
  ByClue<double> clue_difficulty{};
  double carry = 0;
  double repeat_bonus = 0;
  double hunch_rate = 0;
  double hunch_accuracy = 0;
  double recall_ms = 0;
  double consensus = 0;

  std::int64_t deal_ms = 0;
  std::int64_t card_ms = 0;
  std::int64_t clue_ms = 0;
  std::int64_t swap_ms = 0;

  std::shared_ptr<const Shelf> shelf;  ///< Null without a film list.
  std::vector<std::string> genres;
  std::vector<std::string> decades;  ///< The first two are those of the bonus deck's sides.
  std::vector<Traits> players;

  TeamNames team_names;
  TimeLimit time_limit;
  int film_seed = 0;

  static Settings read(SettingsReader& experiment, std::span<SettingsReader> players);
  void check(const SettingsReader& experiment) const;

  [[nodiscard]] int player_count() const { return static_cast<int>(players.size()); }
  [[nodiscard]] const Traits& traits(Player player) const { return players[index(player)]; }
  [[nodiscard]] int bonus_cards_in_play() const { return bonus_deck == BonusDeck::off ? 0 : bonus_cards; }
  [[nodiscard]] Clues kinds_of_tile() const { return all_clues | tiles.all_kinds(); }
  [[nodiscard]] int rounds_to_win() const { return win_tiles - start_tiles + 1; }
  /// What a clue adds to a player's log-odds. No tile is as easy as a wild one, and a hidden one is middling.
  [[nodiscard]] double ease(const Expertise& expertise, Clue clue) const {
    if (index(clue) >= clue_count) return clue == Clue::wild ? HUGE_VAL : 0;
    return expertise.clue_skill[clue] - clue_difficulty[clue];
  }
  [[nodiscard]] int tiles_due(Player player, int rounds_won) const {
    return std::max(1, start_tiles + rounds_won + traits(player).extra_tiles);
  }
};

constexpr Decade decade_of(Side side) { return static_cast<Decade>(side); }

}  // namespace popsim::popcorn
