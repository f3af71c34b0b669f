// Tells a sheet's games from the totals, records and ages that people keep among them, in any language.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "analysis/sheets/listing.h"
#include "sim/base/csv/cells.h"
#include "sim/base/words.h"

namespace popsim::sheets {
namespace {

struct Figures {
  SetOf<Player> players;
  ByPlayer<double> of{};

  [[nodiscard]] bool all(const auto& holds) const {
    bool do_all = !players.empty();
    for (const Player player : players) do_all = do_all && holds(player, of[player]);
    return do_all;
  }
};

Figures figures_in(const ListedGame& game, const Names& names) {
  Figures figures;
  for (const ListedScore& entry : game.scores) {
    const Names::Meaning* who = names.find(entry.name);
    std::optional<double> figure = score_in(entry.score);
    if (!figure) figure = number_in(entry.score);
    if (who == nullptr || !figure) continue;
    for (const Player player : who->players) {
      figures.players.add(player);
      figures.of[player] = *figure;
    }
  }
  return figures;
}

/// What a summary of some games could say.
class Totals {
 public:
  void add(const Figures& game) {
    if (game.all([](Player, double score) { return score == 0; }) || game.players.empty()) return;
    ++games_;
    for (const Player player : game.players) {
      each_[player].add(game.of[player]);
      everyone_.add(game.of[player]);
    }
  }

  [[nodiscard]] int games() const { return games_; }

  /// `times` is 2 if the row itself has been added.
  [[nodiscard]] bool sum_to(const Figures& row, int times = 1) const {
    return row.all([&](Player player, double figure) { return times * figure == each_[player].sum; });
  }

  [[nodiscard]] bool are_summed_up_by(const Figures& row) const {
    return sum_to(row) ||
           row.all([&](Player player, double figure) { return figure == each_[player].low; }) ||
           row.all([&](Player player, double figure) { return figure == each_[player].high; }) ||
           row.all([&](Player player, double figure) {
             return 2 * std::abs((figure * each_[player].count) - each_[player].sum) <= each_[player].count;
           });
  }

  /// Whether the figures are whole, and one at least lies among the games' scores.
  [[nodiscard]] bool could_include(const Figures& row) const {
    return row.all([](Player, double figure) { return figure == std::round(figure); }) &&
           !row.all([&](Player, double figure) { return figure < everyone_.low || figure > everyone_.high; });
  }

 private:
  struct Scores {
    int count = 0;
    double sum = 0;
    double low = std::numeric_limits<double>::infinity();
    double high = -low;

    void add(double score) {
      ++count;
      sum += score;
      low = std::min(low, score);
      high = std::max(high, score);
    }
  };

  int games_ = 0;
  ByPlayer<Scores> each_{};
  Scores everyone_;
};

bool has_words(const std::string& label) {
  return csv::letters_of(label).find_first_not_of("0123456789") != std::string::npos;
}

class Sifter {
 public:
  Sifter(const Listing& listing, const Names& names) : listing_(listing), names_(names) {
    int lead_of_words = 0;
    for (const ListedGame& game : listing.games) {
      if (csv::has_digit(game.label)) lead_of_words += has_words(game.label) ? 1 : -1;
    }
    labels_have_words_ = lead_of_words >= 0;
    for (const ListedGame& game : listing.games) {
      if (!has_odd_label(game)) all_.add(figures_in(game, names));
    }
  }

  /// Takes the rows in order.
  bool is_game(const ListedGame& row) {
    const Figures figures = figures_in(row, names_);
    const bool is_kept = has_odd_label(row) ? is_odd_game(row, figures) : !is_sum(row, figures);
    if (is_kept && follows_summary_) block_ = {};
    if (is_kept) {
      block_.add(figures);
      above_.add(figures);
    }
    follows_summary_ = !is_kept;
    return is_kept;
  }

 private:
  [[nodiscard]] bool has_odd_label(const ListedGame& row) const {
    return !csv::is_missing(row.label) &&
           (!csv::has_digit(row.label) || (has_words(row.label) && !labels_have_words_));
  }

  /// A game may by chance be the sum of two others, so a row with a game's label must be the sum of three.
  [[nodiscard]] bool is_sum(const ListedGame& row, const Figures& figures) const {
    const int fewest = row.label.empty() ? 2 : 3;
    return (block_.games() >= fewest && block_.sum_to(figures)) ||
           (above_.games() >= fewest && above_.sum_to(figures)) ||
           (all_.games() > fewest && all_.sum_to(figures, 2));
  }

  [[nodiscard]] bool is_odd_game(const ListedGame& row, const Figures& figures) const {
    if (all_.are_summed_up_by(figures) || above_.are_summed_up_by(figures) ||
        block_.are_summed_up_by(figures) || !all_.could_include(figures))
      return false;
    if (csv::has_digit(row.label)) return true;  // a date that is spelled another way
    const bool is_in_footer = follows_summary_ && above_.games() >= all_.games();
    if (above_.games() == 0 || is_in_footer) return false;
    listing_.refuse(row.place,
                    fmt::format("\"{}\" has figures like a game's, but is not labeled as the games are; if "
                                "it is one, give it a date or a number, and otherwise remove it",
                                excerpt(row.label)));
  }

  const Listing& listing_;
  const Names& names_;
  bool labels_have_words_ = false;
  bool follows_summary_ = false;
  Totals all_;    ///< The rows that are labeled as games.
  Totals above_;  ///< The games so far.
  Totals block_;  ///< The latest run of games.
};

}  // namespace

void keep_only_games(Listing& listing, const Names& names) {
  Sifter sifter(listing, names);
  std::vector<ListedGame> games;
  std::vector<std::string> dropped;
  for (ListedGame& row : listing.games) {
    if (sifter.is_game(row)) {
      games.push_back(std::move(row));
    } else {
      const std::string place =
          row.place.starts_with(": ") ? "in" + row.place.substr(1) : "on line " + row.place.substr(1);
      dropped.push_back(
          fmt::format("{} {}", row.label.empty() ? "the sums" : '"' + excerpt(row.label) + '"', place));
    }
  }
  listing.games = std::move(games);
  listing.skipped_rows.add(fmt::format("unlike the games ({})", some_of(dropped, 8)), std::ssize(dropped));
}

}  // namespace popsim::sheets
