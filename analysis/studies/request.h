#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/experiment/experiment.h"
#include "analysis/sheets/sheet.h"
#include "analysis/studies/difference.h"
#include "analysis/studies/goal.h"

namespace popsim {

enum class StudyKind : std::uint8_t {
  run,
  compare,
  sweep,
  audit,
  balance,
  tournament,
  advise,
  learn,
  fit,
  odds,
  replay,
  settings,
  metrics,
  rules,
  init,
  words,
};

/// A question for popsim. A study ignores what is meant for others.
struct StudyRequest {
  StudyKind kind = StudyKind::run;
  ExperimentRequest experiment{};

  std::vector<Goal> requirements{};
  bool stops_when_decided = false;  ///< run and compare
  Value::List shown{};              ///< compare and sweep: the metrics to lead with.
  std::optional<Value> by{};        ///< compare: the varied setting within each of whose values to compare.

  // compare and audit
  std::optional<Value> baseline{};
  std::vector<Tolerance> tolerances{};
  bool measures_skill = false;
  bool adapts = false;  ///< Whether players are first learned under each variant.
  /// The house rules to play with and without, if nothing else differs. If none is named, all those in force.
  std::vector<std::string> rules_to_test{};

  /// Of sweep and balance, how many combinations to try. Of audit, in how many scenarios all assumptions
  /// move.
  std::optional<std::int64_t> sample{};
  std::vector<Goal> goals{};  ///< balance

  // tournament
  Value::List contestants{};  ///< If there are none, all the built-in strategies but search.
  bool enters_search = false;
  std::optional<Value> gauntlet{};            ///< The name of the one contestant whose tables to play.
  std::vector<std::string> recorded_names{};  ///< Of the contestants, as run.toml holds them.

  bool learns_against =
      false;  ///< learn: whether self-play is followed by games against the players' strategies.

  Value::List rows{};  ///< odds

  // fit
  SheetRequest sheet{};
  Value::List freed{};  ///< Settings to fit besides the traits, each as KEY or KEY=LOW..HIGH.

  // replay
  std::uint64_t game = 0;
  std::optional<Value> variant{};

  // words
  std::string film_list{};
  std::vector<std::string> words{};

  // rules
  std::optional<std::string> rule{};  ///< One whose source to give.
  bool lists_hooks = false;

  std::string how_to_run{};       ///< init: the command that plays the new file, for its first comment.
  std::optional<Value> family{};  ///< init: the players, as in Ann,Bo,Zoe:7.
};

/// What run.toml must hold of a request, besides its variants, to repeat its analysis.
[[nodiscard]] Value recorded_options(const StudyRequest& request);

/// Fills in from those whatever the request leaves open. Throws InputError.
void recall_options(StudyRequest& request, const Value& recorded);

}  // namespace popsim
