#pragma once

#include <span>
#include <string>
#include <vector>

#include "sim/base/settings/reader.h"
#include "sim/chance/reaction.h"
#include "sim/chef/nouns.h"
#include "sim/play/seconds.h"
#include "sim/play/teams.h"

namespace popsim::chef {

/// A die's faces.
using Die = std::vector<Totals>;

struct Traits {
  Reaction reaction;
  double miss_rate = 0;
  int handicap = 0;
  int row_size = 0;  ///< The player's own, or else the table's.
};

struct Settings {
  Scoring scoring{};
  ArrayBy<Scoring, int, 2> burnt_penalty{};
  int row_size = 0;
  int final_rounds = 0;
  std::vector<std::string> flavors;
  int usual_flavors = 0;  ///< The first of those, which no house rule has added.
  ByFlavor<Cards> deck{};
  int burnt_cards = 0;
  std::vector<Die> dice;
  std::vector<std::string> icons = {"pop", "burnt", "steal", "draw", "blank"};
  ArrayBy<Action, int, max_icons> action_faces{};
  Steal steal{};
  bool equal_turns = false;
  double tie_window_ms = 0;
  int max_shakes = 0;

  std::int64_t setup_ms = 0;
  std::int64_t shake_ms = 0;
  std::int64_t pop_ms = 0;
  std::int64_t steal_ms = 0;

  std::vector<Traits> players;

  TeamNames team_names;
  TimeLimit time_limit;
  int target_score = 0;  ///< Or 0 for none.

  static Settings read(SettingsReader& experiment, std::span<SettingsReader> players);
  void check(const SettingsReader& experiment) const;

  [[nodiscard]] int player_count() const { return static_cast<int>(players.size()); }
  [[nodiscard]] int flavor_count() const { return static_cast<int>(flavors.size()); }
  [[nodiscard]] First<Flavor> all_flavors() const { return First<Flavor>(flavor_count()); }
  [[nodiscard]] Cards whole_deck() const;
  [[nodiscard]] bool is_on_a_die(Flavor flavor) const;
  [[nodiscard]] const Traits& traits(Player player) const { return players[index(player)]; }

  [[nodiscard]] std::string score_unit() const { return scoring == Scoring::basic ? "card" : "kernel"; }

  [[nodiscard]] const std::string& name(Action action) const { return icons[index(action)]; }
  [[nodiscard]] const std::string& name(Flavor flavor) const { return flavors[index(flavor)]; }
  /// "2 butter", for a card, a face or a total.
  [[nodiscard]] std::string name(Flavor flavor, int kernels) const {
    return std::to_string(kernels) + ' ' + name(flavor);
  }
  [[nodiscard]] std::string name(Card card) const { return name(flavor_of(card), kernels_of(card)); }

  /// Reads "2 butter". `what` names the text in the error.
  [[nodiscard]] Card parse_card(const Value& text, std::string_view what) const;
};

}  // namespace popsim::chef
