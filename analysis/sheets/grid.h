#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/sheets/listing.h"

namespace popsim::sheets {

using Column = std::optional<std::size_t>;

/// A row of tidy cells.
struct Line {
  std::string place;
  std::vector<std::string> cells;
  bool follows_gap = false;  ///< Whether a blank line stands above it.

  /// Empty if there is no such column.
  [[nodiscard]] const std::string& operator[](Column column) const;
};

struct Header : Line {
  std::vector<std::string> words;  ///< The letters of each cell. Blank for one that the user calls no one's.

  Header(Line line, const Names& names);

  /// The first of these words that heads a column.
  [[nodiscard]] Column find(std::string_view spellings) const;
  [[nodiscard]] Column name_of(int slot) const;
  [[nodiscard]] Column score_of(int slot) const;
  [[nodiscard]] bool has_slots() const { return name_of(1) && score_of(1); }
  [[nodiscard]] bool has_row_per_score() const { return find(player_words) && find(score_words); }

  static constexpr std::string_view player_words = "player playername name players playerid";
  static constexpr std::string_view score_words =
      "score playerscore finalscore totalscore points totalpoints total";
  static constexpr std::string_view number_words = "playid matchid game gamenumber gamenum gameno match";
  static constexpr std::string_view winner_words = "winner winners wonby";
  static constexpr std::string_view occasion_words = "gameid session date playdate";
};

/// A sheet's header, and the rows below it that may hold scores. One with a column for each game is turned on
/// its side.
struct Grid {
  Header header;
  std::vector<Line> rows;
  bool is_turned = false;

  /// Counts the other rows in the listing. Throws InputError.
  static Grid read(csv::TextFile& file, const Names& names, Listing& listing);
};

/// Whose scores a column with this heading holds: "Ann" for "Ann's score". Otherwise the heading itself.
[[nodiscard]] std::string name_in(const std::string& heading, const Names& names);
[[nodiscard]] int players_named(const Line& line, const Names& names);
[[nodiscard]] bool labels_a_summary(const std::string& letters);

}  // namespace popsim::sheets
