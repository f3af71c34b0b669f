#pragma once

// A sheet's games as they are written, in whatever layout, and unchecked. Each function throws InputError.
// A place follows the file's path in a message: ":12", or ": column 3".

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "sim/base/csv/cells.h"
#include "sim/base/csv/rows.h"
#include "sim/base/words.h"
#include "sim/play/game.h"

namespace popsim::sheets {

/// Whom the names on a sheet stand for.
class Names {
 public:
  struct Meaning {
    SetOf<Player> players;  ///< A player, or a whole team. Empty for a guest, and for what is no one.
    bool is_guest = false;
  };

  /// A heading such as "Ann's score" or "played_ann".
  struct Heading {
    std::string owner;    ///< Empty if it names no one.
    std::string subject;  ///< The letters of the rest.
  };

  /// `handicaps` are the names of the settings that a column may give. Throws InputError.
  Names(const RunSettings& run, const Value::List& aliases, const std::vector<std::string>& handicaps);

  /// Null if the name is unknown.
  [[nodiscard]] const Meaning* find(const std::string& name) const;
  /// Whether it stands for a player, a team or a guest.
  [[nodiscard]] bool is_someone(const std::string& name) const;
  [[nodiscard]] Heading read_heading(const std::string& heading) const;
  /// The setting that a column gives, or `rung`, by the letters of what heads it.
  [[nodiscard]] const std::map<std::string, std::string>& handicaps() const { return handicaps_; }
  [[nodiscard]] const std::vector<std::string>& players() const { return players_; }

  static constexpr const char* rung = "rung";

 private:
  std::map<std::string, Meaning> meanings_;
  std::map<std::string, std::string> handicaps_;
  std::vector<std::string> players_;
};

/// Longer than any name, title or sum. The rest of a cell is dropped, so that copies of it stay small.
inline constexpr std::size_t longest_cell = 300;

struct ListedScore {
  std::string name;
  std::string score;  ///< Empty if none was noted.
  std::string place;
  std::string name_place;
  std::string team{};
  std::string id{};                                ///< What tells two people of one name apart.
  std::map<std::string, std::string> handicaps{};  ///< The cell of each, by its name among Names::handicaps.
};

struct ListedGame {
  std::string place;
  std::string title{};
  std::string label{};  ///< What stands where the sheet has its games' dates or numbers.
  std::vector<ListedScore> scores{};
  std::string winner{};  ///< Only where the sheet says who played otherwise than by their scores.
  const char* reason_to_skip = nullptr;  ///< If the file itself gives one.
  bool is_in_teams = false;
  bool follows_gap = false;  ///< Whether a blank line stands above it.
};

struct Listing {
  std::string path;
  std::string layout{};  ///< In words.
  std::vector<ListedGame> games{};
  /// Whether each player has a cell in every game, so that an absence must be written in some way.
  bool is_grid = false;
  bool has_margin = false;  ///< Whether the labels stand in a column that has no heading and is mostly blank.
  std::vector<std::string> unused_columns{};
  csv::SkipCounts skipped_rows{};
  std::size_t entries = 0;

  [[noreturn]] void refuse(const std::string& place, const std::string& why) const;
  // These two keep the listing within its limit.
  ListedGame& add(ListedGame game);
  void add(ListedGame& game, ListedScore score);
};

/// The game that is being fitted, as csv::letters_of writes it.
struct OurTitle {
  std::string whole;
  std::string keyword;  ///< What any other name for it is likely to hold.
};

[[nodiscard]] Listing read_score_rows(csv::TextFile& file, const Names& names, const OurTitle& ours);
[[nodiscard]] Listing read_bg_stats(csv::TextFile& file);

/// Drops the totals, records and other rows that don't look like the games, and refuses one that might be a
/// game.
void keep_only_games(Listing& listing, const Names& names);

[[nodiscard]] std::optional<double> number_in(std::string_view cell);
/// A whole number, or a sum of them such as 12+7-2.
[[nodiscard]] std::optional<int> score_in(std::string_view cell);

}  // namespace popsim::sheets
