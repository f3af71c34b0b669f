#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "analysis/answer/chart.h"
#include "analysis/answer/table.h"
#include "analysis/experiment/options.h"
#include "analysis/experiment/variant.h"
#include "sim/base/errors.h"

namespace popsim {

/// A page for the box lid. It has no identifier on it.
struct Lid {
  struct Rung {
    int mark = 0;
    std::string words;  ///< What to do there. Empty if the mark is a head start.
  };

  std::string title;
  std::vector<std::string> handicaps{};  ///< What each player does, at least in the first game.
  std::vector<std::string> rules{};      ///< All else that differs from the rulebook, and nothing more.
  std::vector<std::string> moves{};      ///< What to do after each game, if there is a ladder.
  std::vector<Rung> rungs{};
  std::vector<std::string> outcome{};  ///< What comes of all that.
  Table chances{};
  Table grid{};  ///< For the games to be written in.
  std::string basis{};
  int player = 0;  ///< Whom the outcome tells of.
};

/// Another request that the user might make next.
struct FollowUp {
  std::string what;  ///< "To test it among players who use it".
  /// Wording gives only the options to add, or with no values to drop. The job fills in the rest from the
  /// request that it answers.
  Request request;

  static FollowUp with(std::string what, const std::vector<Assignment>& changes);
};

/// Statements are sorted by their role, once, and keep their order within it.
enum class Role : std::uint8_t {
  caution,  ///< What would make the figures lead to the wrong decision.
  verdict,  ///< The one or two sentences that answer the question.
  detail,   ///< Further findings, after the overview.
  note,     ///< How to read the figures.
};

struct Statement {
  Role role;
  std::string text;
  std::optional<FollowUp> remedy{};
};

/// A game worth replaying.
struct Example {
  std::string what;  ///< "A typical game (12 shakes)".
  Variant variant;
  std::uint64_t game = 0;
  std::string lead{};  ///< Names the variant, if there are several: "With 2 players: ".
  Request request{};   ///< The job fills it in.
};

/// A file that an answer offers. It is written only if someone wants it.
struct OutputFile {
  std::string name;
  std::function<void(const Write&)> write;

  static OutputFile of(std::string name, std::string text);
};

/// What a command found, for any of the writers.
struct Answer {
  std::vector<Statement> statements;
  std::vector<std::string> crib_sheet;  ///< Numbered lines of advice.
  std::vector<Table> overview;          ///< Small tables, worded for people.
  std::vector<Hint> hints;              ///< Notes that name options. The job makes statements of them.
  std::vector<Example> examples;
  std::vector<std::string> warnings;  ///< About the run itself, and so no part of what it found.

  std::vector<Table> tables;  ///< Tidy data. The first is the main one.
  /// Wording gives those of its own. The job adds a CSV file for each table, the report and the rest.
  std::vector<OutputFile> files;
  std::vector<Chart> charts;
  std::optional<Lid> lid;
  /// The variants that the answer is about, if they may be other than the experiment's.
  std::vector<const Variant*> variants;
  std::string document;       ///< If the answer is one text, such as a script's source, to be given as it is.
  std::string document_file;  ///< The new file that the document is for, if any.
  std::string failure;        ///< Why a replayed game broke off, if it did.
  const Replay* replay = nullptr;  ///< The game that was replayed, for a front end that draws it.
  bool goals_are_met = true;

  std::string work;  ///< What was played, and how fast. Nothing else differs from one run to the next.
  std::shared_ptr<const void> source;  ///< Keeps alive what the tables are written from.

  void say(Role role, std::string text, std::optional<FollowUp> remedy = {});
  /// Adds an overview's first rows, and says in which file the rest are.
  void show(Table table, std::size_t most_rows, const std::string& file);

  /// The texts of the statements from one role to another.
  [[nodiscard]] std::vector<std::string> texts(Role first, Role last) const;
};

/// What a slow command says before it plays.
struct Preface {
  std::string note{};
  Hint warning_without_files{};
};

inline constexpr Hint write_all_rows{"To get the CSV files, add `out` DIR.", Hint::When::without_folder};
inline constexpr Hint play_more_games{"More `games` may settle what is still open."};
inline constexpr Hint change_a_setting{"Change a setting in a file, or with `set` KEY=VALUE."};

}  // namespace popsim
