// Tells a sheet's games from the totals, records and ages that people keep among them, in any language.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>

#include "analysis/sheets/listing.h"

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
  [[nodiscard]] bool are_blank() const {
    return players.empty() || all([](Player, double figure) { return figure == 0; });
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
    if (game.are_blank()) return;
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
             const Scores& own = each_[player];
             return own.count > 0 && 2 * std::abs((figure * own.count) - own.sum) <= own.count;
           });
  }

  /// Whether the figures are whole, and one at least lies among the games' scores, or within `slack` times
  /// their range of them.
  [[nodiscard]] bool could_include(const Figures& row, double slack = 0) const {
    const double margin = slack * std::max(everyone_.high - everyone_.low, 0.0);
    return row.all([](Player, double figure) { return figure == std::round(figure); }) &&
           !row.all([&](Player, double figure) {
             return figure < everyone_.low - margin || figure > everyone_.high + margin;
           });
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

bool is_calendar_word(const std::string& letters) {
  static const std::vector<std::string> words = split(
      "january february march april may june july august september october november december monday tuesday "
      "wednesday thursday friday saturday sunday",
      ' ');
  return letters.size() > 2 &&
         std::ranges::any_of(words, [&](const std::string& word) { return word.starts_with(letters); });
}

/// How a row's label is built.
struct Label {
  std::string shape;    ///< For each word, Y if it is a year, 9 if it has a digit, and otherwise a.
  std::string wording;  ///< Its words, but for numbers, months and weekdays.

  /// `are_numbers` if most labels are, so that 2025 is no year.
  Label(const std::string& text, bool are_numbers) {
    for (const std::string& word : split(csv::is_missing(text) ? "" : text, ' ')) {
      const std::string letters = csv::letters_of(word);
      if (letters.empty()) continue;
      const char kind = csv::has_digit(letters) ? '9' : 'a';
      shape += word.size() == 4 && !are_numbers && csv::year_in(word) ? 'Y' : kind;
      if (!is_calendar_word(letters)) wording += letters.substr(0, letters.find_first_of("0123456789"));
    }
  }
};

class Sifter {
 public:
  Sifter(const Listing& listing, const Names& names) : listing_(listing) {
    const auto numbers = std::ranges::count_if(
        listing.games, [](const ListedGame& game) { return number_in(game.label).has_value(); });
    for (const ListedGame& game : listing.games)
      rows_.push_back(
          {&game, Label(game.label, 2 * numbers > std::ssize(listing.games)), figures_in(game, names)});
    mark_labeled_games();
    mark_unlabeled_games();
    for (const Row& row : rows_) {
      if (row.is_usual) all_.add(row.figures);
    }
  }

  /// Whether each row is a game.
  std::vector<bool> sift() && {
    std::vector<bool> are_games;
    std::vector<const Row*> games;
    for (const Row& row : rows_) {
      const bool is_game = !is_sum(row) && (row.is_usual || !is_summary(row));
      if (is_game && !row.is_usual)
        refuse(row, row.has_label() ? "has figures like a game's, but is not labeled as the games are"
                                    : "is not labeled as the games are");
      if (is_game && !are_games.empty() && !are_games.back()) block_ = {};
      are_games.push_back(is_game);
      if (!is_game || row.figures.are_blank()) continue;
      block_.add(row.figures);
      above_.add(row.figures);
      games.push_back(&row);
    }
    if (listing_.is_grid && games.size() > 4) {
      check_end(*games.front(), games);
      check_end(*games.back(), games);
      check_evenings(games);
      check_for_running_totals(games);
    }
    return are_games;
  }

 private:
  struct Row {
    const ListedGame* listed;
    Label label;
    Figures figures;
    bool is_usual = false;  ///< Whether it is labeled as the games are.

    [[nodiscard]] bool has_label() const { return !label.shape.empty(); }
  };

  /// A game's label is a date or a number, or is built like most labels: "Game 3", "3. März", "Monday".
  void mark_labeled_games() {
    const auto labeled = std::ranges::count_if(rows_, &Row::has_label);
    std::map<std::string, std::ptrdiff_t> shapes;
    for (const Row& row : rows_) ++shapes[row.label.shape];
    for (Row& row : rows_) {
      const bool has_number = row.label.shape.find('9') != std::string::npos;
      const bool is_plain = row.label.wording.empty();
      const bool is_common = 2 * shapes[row.label.shape] > std::max<std::ptrdiff_t>(labeled, 2);
      row.is_usual = row.has_label() && (is_common ? has_number || is_plain : has_number && is_plain);
    }
    // A column of places or notes says nothing of which rows are games.
    if (listing_.has_margin || 3 * std::ranges::count_if(rows_, &Row::is_usual) >= labeled) return;
    for (Row& row : rows_) row.is_usual = true;
  }

  /// Some people date only an evening's first game. On their sheets, a row right below a game is one too.
  void mark_unlabeled_games() {
    std::ptrdiff_t labeled = 0;
    std::ptrdiff_t unlabeled = 0;
    bool is_habit = false;
    for (const Row& row : rows_) {
      if (row.figures.are_blank()) continue;
      is_habit = is_habit || (row.is_usual && unlabeled > 0);
      labeled += row.is_usual ? 1 : 0;
      unlabeled += !row.has_label() && labeled > 0 ? 1 : 0;
    }
    is_habit = is_habit || labeled <= std::max<std::ptrdiff_t>(unlabeled, 2);
    bool follows_game = false;
    for (Row& row : rows_) {
      const bool continues = is_habit && follows_game && !row.listed->follows_gap;
      if (!row.has_label() && (continues || labeled == 0 || row.figures.are_blank())) row.is_usual = true;
      follows_game = row.is_usual;
    }
  }

  /// A game may by chance be the sum of two others, so a row with a label must be the sum of three.
  [[nodiscard]] bool is_sum(const Row& row) const {
    const int fewest = row.has_label() ? 3 : 2;
    return (block_.games() >= fewest && block_.sum_to(row.figures)) ||
           (above_.games() >= fewest && above_.sum_to(row.figures)) ||
           (row.is_usual && all_.games() > fewest && all_.sum_to(row.figures, 2));
  }

  /// Whether the label and the figures both say that the row is no game.
  [[nodiscard]] bool is_summary(const Row& row) const {
    if (!row.has_label()) return all_.sum_to(row.figures);
    return all_.are_summed_up_by(row.figures) || above_.are_summed_up_by(row.figures) ||
           block_.are_summed_up_by(row.figures) || !all_.could_include(row.figures);
  }

  /// Ages and records stand first or last. Unless a label vouches for such a row, its figures must.
  void check_end(const Row& end, const std::vector<const Row*>& games) const {
    constexpr double slack = 0.2;  // for a game in which everyone does better or worse than ever
    Totals others;
    for (const Row* row : games) {
      if (row == &end) continue;
      if (end.has_label() && (end.label.wording.empty() || end.label.wording == row->label.wording)) return;
      if (end.figures.all([&](Player player, double figure) { return figure == row->figures.of[player]; }))
        return;
      others.add(row->figures);
    }
    const bool may_sum_up = end.has_label() || &end == games.back();
    if (may_sum_up && others.are_summed_up_by(end.figures))
      refuse(end, "has each player's best, worst or average score");
    if (!others.could_include(end.figures, slack)) refuse(end, "has figures unlike those of the games");
  }

  /// An evening's last row has no label to tell it from a tally of wins, or from a summary. One game may
  /// happen to be its evening's average, but not in most evenings.
  void check_evenings(const std::vector<const Row*>& games) const {
    Totals evening;
    std::size_t evenings = 0;
    std::vector<const Row*> summaries;
    for (std::size_t at = 0; at < games.size(); ++at) {
      const Row& row = *games[at];
      if (row.has_label()) evening = {};
      if (evening.games() > 1 && (at + 1 == games.size() || games[at + 1]->has_label())) {
        ++evenings;
        if (evening.are_summed_up_by(row.figures)) summaries.push_back(&row);
        if (!evening.could_include(row.figures) &&
            row.figures.all([&](Player, double figure) { return figure <= evening.games(); }))
          refuse(row, "looks like a tally of wins");
      }
      evening.add(row.figures);
    }
    if (summaries.size() > 1 && 3 * summaries.size() > 2 * evenings)
      refuse(*summaries.front(), "has each player's best, worst or average score");
  }

  void check_for_running_totals(const std::vector<const Row*>& games) const {
    const Figures* above = &games.front()->figures;
    for (const Row* row : games) {
      if (!row->figures.all([&](Player player, double figure) { return figure >= above->of[player]; }))
        return;
      above = &row->figures;
    }
    const Figures& first = games.front()->figures;
    if (first.all([&](Player player, double figure) { return above->of[player] > 2 * figure; }))
      listing_.refuse(
          games[1]->listed->place,
          "the figures only rise from here on, as running totals do; give each game's own scores");
  }

  [[noreturn]] void refuse(const Row& row, std::string_view fault) const {
    listing_.refuse(
        row.listed->place,
        fmt::format("{} {}; if it is a game, label it and the others with a date or a number, and otherwise "
                    "remove it",
                    row.has_label() ? '"' + excerpt(row.listed->label) + '"' : "this entry", fault));
  }

  const Listing& listing_;
  std::vector<Row> rows_;
  Totals all_;    ///< The rows that are labeled as games.
  Totals above_;  ///< The games so far.
  Totals block_;  ///< The latest run of games.
};

}  // namespace

void keep_only_games(Listing& listing, const Names& names) {
  const std::vector<bool> are_games = Sifter(listing, names).sift();
  std::vector<ListedGame> games;
  std::vector<std::string> dropped;
  for (std::size_t at = 0; at < are_games.size(); ++at) {
    ListedGame& row = listing.games[at];
    if (are_games[at]) {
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
