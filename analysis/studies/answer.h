#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "analysis/experiment/variant.h"
#include "analysis/studies/chart.h"
#include "analysis/studies/lid.h"
#include "analysis/studies/table.h"
#include "sim/base/hint.h"

namespace popsim {

/// A game worth replaying.
struct Example {
  std::string what;  ///< "A typical game (12 shakes)".
  Variant variant;
  std::uint64_t game = 0;
};

/// The same question with something changed, which would answer it better.
struct FollowUp {
  std::string what;  ///< "To test it among players who use it".
  std::vector<Assignment> changes;
  std::string by{};  ///< A varied setting to group by.
};

/// What a command found, for any of the writers.
struct Answer {
  std::vector<std::string> conclusions;  ///< Sentences. The first answers the question.
  std::vector<FollowUp> follow_ups;
  std::vector<std::string> crib_sheet;  ///< Numbered lines of advice.
  std::vector<Table> overview;          ///< Small tables, worded for people.
  std::vector<std::string> notes;       ///< How to read them.
  std::set<Hint> hints;                 ///< More notes, which a front end words.
  std::vector<Example> examples;
  std::vector<std::string> warnings;

  std::vector<Table> tables;                 ///< Tidy data. The first is the main one.
  std::map<std::string, std::string> files;  ///< Other files, by name.
  std::vector<Chart> charts;
  std::optional<Lid> lid;
  std::string document;  ///< If the answer is one text, such as a script's source, to be given as it is.
  std::string failure;   ///< Why a replayed game broke off, if it did.
  bool goals_are_met = true;

  std::string work;  ///< What was played, and how fast. Nothing else differs from one run to the next.
  std::shared_ptr<const void> source;  ///< Keeps alive what the tables are written from.

  /// Adds an overview's first rows, and says in which file the rest are.
  void show(Table table, std::size_t most_rows, const std::string& file);
};

}  // namespace popsim
