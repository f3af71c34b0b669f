// The layouts in which people and apps keep scores in rows.

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <map>
#include <set>

#include "analysis/sheets/grid.h"

namespace popsim::sheets {
namespace {

using csv::is_among;

/// Of numbers that are no one's scores, and don't number the games.
constexpr std::string_view other_words =
    "id no nr number index round day week month year time minutes mins duration length players played winner "
    "margin difference rank session date playdate";

bool says_no(const std::string& cell) { return csv::yes_or_no_in(cell) == false; }
bool is_absence(const std::string& score) {
  return (csv::is_missing(score) && score != "?") || is_among(csv::letters_of(score), "x absent away dnp");
}

/// Such as 3/1/26, 1.3.2026 or 2026-03-01.
bool is_date(const std::string& cell) {
  const auto separators =
      std::ranges::count_if(cell, [](char c) { return c == '/' || c == '.' || c == '-'; });
  return separators == 2 && cell.find_first_not_of("0123456789/.-: ") == std::string::npos && !score_in(cell);
}

/// By the name of the handicap.
using HandicapColumns = std::map<std::string, std::size_t>;

std::map<std::string, std::string> cells_in(const Line& row, const HandicapColumns& columns) {
  std::map<std::string, std::string> cells;
  for (const auto& [setting, at] : columns) cells[setting] = row[at];
  return cells;
}

/// The columns of one player, team or guest.
struct OwnColumns {
  std::string name;
  Column score{};
  Column played{};
  HandicapColumns handicaps{};

  /// In a row with no scores, someone who has no other column is taken to have played.
  [[nodiscard]] bool show_a_player(const Line& row, bool has_only_a_winner) const {
    if (!is_absence(row[score])) return !says_no(row[played]) || score_in(row[score]) != 0;
    if (!row[score].empty() || says_no(row[played])) return false;
    if (std::ranges::any_of(handicaps, [&](const auto& entry) { return !is_absence(row[entry.second]); }))
      return true;
    return has_only_a_winner &&
           (played ? !is_absence(row[played]) || csv::yes_or_no_in(row[played]) == true : handicaps.empty());
  }
};

class ScoreRows {
 public:
  ScoreRows(csv::TextFile& file, const Names& names)
      : names_(names), listing_{file.path()}, grid_(Grid::read(file, names, listing_)) {}

  Listing read(const OurTitle& ours) && {
    find_titles(ours);
    if (header_.has_slots()) {
      read_slots();
    } else if (!grid_.is_turned && players_named(header_, names_) < 2 && header_.has_row_per_score()) {
      read_row_per_score();
    } else {
      read_column_per_player();
    }
    keep_only_games(listing_, names_);
    return std::move(listing_);
  }

 private:
  [[nodiscard]] std::ptrdiff_t count_in(std::size_t column, const auto& holds) const {
    return std::ranges::count_if(rows_,
                                 [&](const Line& row) { return !row[column].empty() && holds(row[column]); });
  }
  [[nodiscard]] std::ptrdiff_t filled_in(std::size_t column) const {
    return count_in(column, [](const std::string&) { return true; });
  }
  /// Whether it holds dates or numbers, though a short sheet may have more summaries than games.
  [[nodiscard]] bool has_figures(std::size_t column) const {
    return 3 * count_in(column, csv::has_digit) >= std::max<std::ptrdiff_t>(filled_in(column), 1);
  }
  /// Whether it counts up from 1, perhaps pausing or starting again.
  [[nodiscard]] bool is_counter(std::size_t column) const {
    int last = 0;
    int most = 0;
    for (const Line& row : rows_) {
      const int number = score_in(row[column]).value_or(last);
      if (number != 1 && number != last && number != last + 1) return false;
      most = std::max(most, last = number);
    }
    return most > 2;
  }

  void find_titles(const OurTitle& ours) {
    title_ = header_.find("gamename gametitle title boardgame");
    if (const Column game = header_.find("game");
        !title_ && game && filled_in(*game) > 0 && !has_figures(*game))
      title_ = game;
    for (std::size_t at = 0; at < header_.cells.size() && !title_; ++at) {
      if (names_.find(header_[at]) == nullptr && holds_titles(at, ours)) title_ = at;
    }
  }

  /// Whether a column says what was played, whatever its heading. A note may mention the game too.
  [[nodiscard]] bool holds_titles(std::size_t column, const OurTitle& ours) const {
    const auto is_ours = [&](const std::string& cell) { return csv::letters_of(cell) == ours.whole; };
    const auto mentions_ours = [&](const std::string& cell) {
      return is_ours(cell) || csv::letters_of(cell).find(ours.keyword) != std::string::npos;
    };
    const auto mentions = count_in(column, mentions_ours);
    const auto exact = count_in(column, is_ours);
    const auto filled = filled_in(column);
    const bool is_full = filled == std::ssize(rows_);
    if (mentions == 0 || (mentions == 1 && exact == 0 && !is_full)) return false;
    if (!rows_.front()[column].empty() && (2 * mentions > filled || (is_full && exact > 1))) return true;
    if (mentions == filled) return false;
    const Line& row =
        *std::ranges::find_if(rows_, [&](const Line& each) { return mentions_ours(each[column]); });
    listing_.refuse(row.place,
                    fmt::format("\"{}\" may name this game, but other cells of its column do not; head the "
                                "column title if it says what was played, and otherwise reword this cell",
                                excerpt(row[column])));
  }

  /// The columns of the games' dates or numbers, the fullest first, or else a first column of words.
  /// `first_score` is where the scores begin.
  void find_labels(std::size_t first_score) {
    const auto is_free = [&](std::size_t at) { return at != title_ && names_.find(header_[at]) == nullptr; };
    std::multimap<std::ptrdiff_t, std::size_t, std::greater<>> columns;
    for (std::size_t at = 0; at < header_.cells.size(); ++at) {
      const bool may_label = is_among(header_.words[at], Header::number_words) ||
                             is_among(header_.words[at], Header::occasion_words) ||
                             (at < first_score && (at == 0 || is_counter(at))) ||
                             2 * count_in(at, is_date) > filled_in(at);
      if (may_label && is_free(at) && has_figures(at)) columns.emplace(count_in(at, csv::has_digit), at);
    }
    for (const auto& [figures, at] : columns) labels_.push_back(at);
    if (first_score == 0 || !is_free(0)) return;
    listing_.has_margin = header_[0].empty() && 2 * filled_in(0) < std::ssize(rows_);
    if (listing_.has_margin || labels_.empty()) labels_.insert(labels_.begin(), 0);
  }

  ListedGame& new_game(const Line& row) {
    ListedGame game{.place = row.place, .title = row[title_], .follows_gap = row.follows_gap};
    // People write a title on its first row only.
    if (game.title.empty() && !listing_.games.empty()) game.title = listing_.games.back().title;
    // A word among the dates or numbers tells more than a figure beside it.
    for (const std::size_t at : labels_) {
      if (game.label.empty() || (!csv::is_missing(row[at]) && !csv::has_digit(row[at]))) game.label = row[at];
    }
    return listing_.add(std::move(game));
  }

  /// BoardGameGeek's: player 1 name, player 1 score, player 2 name and so on.
  void read_slots() {
    listing_.layout = "a row for each play";
    struct Slot {
      Column name, username, score;
    };
    std::vector<Slot> slots;
    for (int slot = 1; header_.name_of(slot) && header_.score_of(slot); ++slot)
      slots.push_back({header_.name_of(slot), header_.find(fmt::format("player{}username", slot)),
                       header_.score_of(slot)});
    find_labels(0);
    const Column id = header_.find("playid");
    const Column incomplete = header_.find("incomplete");
    std::set<std::string> ids;
    for (const Line& row : rows_) {
      ListedGame& game = new_game(row);
      if (!row[id].empty() && !ids.insert(row[id]).second) game.reason_to_skip = "repeating a play";
      if (csv::yes_or_no_in(row[incomplete]) == true) game.reason_to_skip = "marked incomplete";
      for (const auto& [name, username, score] : slots) {
        const std::string& who = row[row[name].empty() ? username : name];
        if (!who.empty()) listing_.add(game, {who, row[score], row.place, row.place, "", row[username]});
        if (who.empty() && !row[score].empty()) game.reason_to_skip = "with a guest";
      }
    }
  }

  /// Whether a column is the score with a bonus or a penalty from a third column.
  [[nodiscard]] bool adjusts(std::size_t column, Column score) const {
    for (std::size_t third = 0; third < std::min<std::size_t>(header_.cells.size(), 30); ++third) {
      const bool does =
          third != column && third != score && std::ranges::all_of(rows_, [&](const Line& row) {
            const auto figure = [&](Column at) { return std::abs(score_in(row[at]).value_or(0)); };
            return std::abs(figure(column) - figure(score)) == figure(third) &&
                   2 * figure(third) <= figure(score);
          });
      if (does) return true;
    }
    return false;
  }

  void check_for_second_score(Column score) const {
    for (std::size_t at = 0; at < std::min<std::size_t>(header_.cells.size(), 30); ++at) {
      const std::string& word = header_.words[at];
      const bool differs = std::ranges::any_of(rows_, [&](const Line& row) {
        return score_in(row[at]) && score_in(row[at]) != score_in(row[score]);
      });
      if (word.empty() || !differs || !(is_among(word, Header::score_words) || adjusts(at, score))) continue;
      listing_.refuse(
          header_.place,
          fmt::format(
              "both {} and {} could be the final score; remove the one that is not, and head the other score",
              excerpt(header_[score]), excerpt(header_[at])));
    }
  }

  void read_row_per_score() {
    listing_.layout = "a row for each player of each game";
    std::vector<Column> keys;
    for (const std::string& spelling :
         split(fmt::format("{} {}", Header::number_words, Header::occasion_words), ' '))
      keys.push_back(header_.find(spelling));
    std::erase(keys, std::nullopt);
    if (keys.empty() && header_.find("round")) keys.push_back(header_.find("round"));
    if (keys.empty())
      listing_.refuse(
          header_.place,
          "no column says which game a row belongs to; add one headed game, with a number for each game");
    keys.push_back(title_);
    find_labels(0);
    const Column name = header_.find(Header::player_words);
    const Column score = header_.find(Header::score_words);
    const Column played = header_.find("played present");
    const Column team = header_.find("team");
    check_for_second_score(score);
    HandicapColumns handicaps;
    for (const auto& [letters, setting] : names_.handicaps()) {
      if (const Column column = header_.find(letters)) handicaps[setting] = *column;
    }
    std::vector<std::string_view> key(keys.size());
    std::map<std::vector<std::string_view>, std::size_t> games;
    for (const Line& row : rows_) {
      // People write a game's number, date or title on its first row only.
      for (std::size_t at = 0; at < keys.size(); ++at) {
        if (!row[keys[at]].empty()) key[at] = row[keys[at]];
      }
      const auto [known, is_new] = games.try_emplace(key, games.size());
      ListedGame& game = is_new ? new_game(row) : listing_.games[known->second];
      if (says_no(row[played]) || is_among(csv::letters_of(row[name]), "total totals")) continue;
      if (row[name].empty()) game.reason_to_skip = "with a name missing";
      listing_.add(game,
                   {row[name], row[score], row.place, row.place, row[team], "", cells_in(row, handicaps)});
    }
  }

  /// Whether a column that bears no player's name could hold a guest's scores, or a misspelled player's.
  [[nodiscard]] bool looks_like_scores(std::size_t column, bool is_one_a_usual_score) const {
    const std::string& word = header_.words[column];
    if ((column == 0 && (word.empty() || word == "unnamed0")) || word.find("played") != std::string::npos ||
        word == "gameid" || is_among(word, Header::number_words) || labels_a_summary(word) ||
        is_among(word, other_words) || (is_counter(column) && (column == 0 || !is_one_a_usual_score)))
      return false;
    const auto numbers = count_in(column, [](const std::string& cell) {
      return score_in(cell) && (number_in(cell) || cell.find('+') != std::string::npos);
    });
    const bool is_flag = numbers == count_in(column, [](const std::string& cell) {
                           return number_in(cell) == 0 || number_in(cell) == 1;
                         });
    if (is_flag && (!is_one_a_usual_score || !names_.read_heading(header_[column]).owner.empty()))
      return false;
    return numbers > 0 &&
           2 * numbers >= count_in(column, [](const std::string& cell) { return !is_absence(cell); });
  }

  [[nodiscard]] bool are_scores_small() const {
    std::ptrdiff_t lead = 0;
    for (std::size_t at = 0; at < header_.cells.size(); ++at) {
      if (!names_.is_someone(name_in(header_[at], names_))) continue;
      lead += count_in(at, [](const std::string& cell) { return score_in(cell).value_or(0) > 5; });
      lead -= count_in(at, [](const std::string& cell) { return score_in(cell).value_or(6) <= 5; });
    }
    return lead <= 0;
  }

  /// A sheet may have a row for each round, and a round's scores are not a game's.
  void check_for_rounds() const {
    Column number = header_.find(Header::number_words);
    for (const std::size_t at : labels_) {
      if (!number && is_counter(at) && !is_among(header_.words[at], other_words)) number = at;
    }
    if (number == title_) number.reset();
    const Column round = header_.find("round");
    const Column occasion = header_.find(Header::occasion_words);
    for (std::size_t at = 1; at < rows_.size(); ++at) {
      const Line& row = rows_[at];
      const Line& above = rows_[at - 1];
      const bool is_same_day = row[occasion].empty() || row[occasion] == above[occasion];
      if (row[number].empty() ? number && score_in(row[round]) > 1
                              : row[number] == above[number] && is_same_day)
        listing_.refuse(row.place,
                        fmt::format("the game number under {} repeats, as if each row were a round; give "
                                    "each game one row, with its final scores and a number of its own",
                                    excerpt(header_[number])));
      if (!number && score_in(row[round]) == 1 && score_in(above[round]) > 1)
        listing_.refuse(row.place,
                        "the rounds start again here; give each game one row with its final scores, or if "
                        "each row is a whole game, head that column game");
    }
  }

  /// Two columns of one player's scores stay apart, so that they are refused.
  std::vector<OwnColumns> find_own_columns() {
    const bool are_small = are_scores_small();
    std::vector<OwnColumns> all;
    const auto columns_of = [&](const std::string& name, bool needs_a_score) -> OwnColumns& {
      const auto same = std::ranges::find_if(all, [&](const OwnColumns& each) {
        return names_.find(name) != nullptr && names_.find(each.name) == names_.find(name) &&
               !(needs_a_score && each.score);
      });
      return same == all.end() ? all.emplace_back(OwnColumns{name}) : *same;
    };
    std::size_t first = header_.cells.size();
    for (std::size_t at = 0; at < header_.cells.size(); ++at) {
      const std::string name = name_in(header_[at], names_);
      const auto [owner, subject] = names_.read_heading(header_[at]);
      if (is_among(subject, "played present")) {
        columns_of(owner, false).played = at;
        continue;
      }
      if (names_.handicaps().contains(subject)) {
        if (!columns_of(owner, false).handicaps.emplace(names_.handicaps().at(subject), at).second)
          listing_.refuse(header_.place,
                          fmt::format("two columns give {}; remove one", excerpt(header_[at])));
      } else if (names_.is_someone(name) ||
                 (names_.find(name) == nullptr && looks_like_scores(at, are_small))) {
        OwnColumns& own = columns_of(name, true);
        own.name = name.empty() ? fmt::format("column {}", at + 1) : name;
        own.score = at;
      } else {
        if (!name.empty() && at != title_) listing_.unused_columns.push_back(name);
        continue;
      }
      first = std::min(first, at);
    }
    find_labels(first == header_.cells.size() ? 0 : first);
    return all;
  }

  void read_column_per_player() {
    listing_.layout = grid_.is_turned ? "a column for each game" : "a column for each player";
    listing_.is_grid = true;
    std::vector<OwnColumns> all = find_own_columns();
    check_for_rounds();
    const Column winner = header_.find(Header::winner_words);
    if (winner && all.empty()) {
      listing_.layout = "a column of winners, with everyone taken to have played";
      for (const std::string& name : names_.players()) all.push_back({name});
    }
    const bool has_handicaps =
        std::ranges::any_of(all, [](const OwnColumns& own) { return !own.handicaps.empty(); });
    // Where only a score shows who played, a winner alone is of no use.
    const bool shows_lineups = has_handicaps || std::ranges::any_of(all, [](const OwnColumns& own) {
                                 return own.played || !own.score;
                               });
    for (const Line& row : rows_) {
      ListedGame& game = new_game(row);
      const bool has_only_a_winner =
          shows_lineups && !csv::is_missing(row[winner]) &&
          std::ranges::all_of(all, [&](const OwnColumns& own) { return is_absence(row[own.score]); });
      if (has_only_a_winner || (has_handicaps && !csv::is_missing(row[winner]))) {
        game.winner = row[winner];
        std::erase(listing_.unused_columns, header_[winner]);
      }
      for (const OwnColumns& own : all) {
        if (own.show_a_player(row, has_only_a_winner))
          listing_.add(game, {own.name, row[own.score], row.place, header_.place, "", "",
                              cells_in(row, own.handicaps)});
      }
    }
  }

  const Names& names_;
  Listing listing_;
  Grid grid_;
  const Header& header_ = grid_.header;
  const std::vector<Line>& rows_ = grid_.rows;
  Column title_;
  std::vector<std::size_t> labels_;
};

}  // namespace

Listing read_score_rows(csv::TextFile& file, const Names& names, const OurTitle& ours) {
  return ScoreRows(file, names).read(ours);
}

}  // namespace popsim::sheets
