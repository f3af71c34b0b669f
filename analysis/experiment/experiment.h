#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/experiment/options.h"
#include "analysis/experiment/record.h"

namespace popsim {

inline constexpr std::uint64_t max_variants = 10'000;

inline constexpr Hint vary_something{"add `vary` KEY=a,b,c or `vary` KEY=2..6"};
inline constexpr Hint sample_the_grid{"vary fewer values, or in sweep or balance add `sample` 2000"};

/// Which of an experiment's options a command offers, and how.
struct ExperimentOptions {
  /// The help of each. Without one, the option is not offered.
  std::string games = "games to play: 5000, 250k, 10M, 1e6 (default 1M, or fewer of a slow table)";
  std::optional<std::int64_t> usual_games{};
  std::string players = "a count of players, or their strategies";
  bool has_precision = true;
  bool has_axes = true;
  Recorded axes_recorded = Recorded::no;
  std::vector<Assignment> changes{};  ///< From the command's own options. They come after the players.
};

/// An experiment as the user gives it.
struct ExperimentRequest {
  static constexpr const char* operands_label = "GAME_OR_FILE";

  std::vector<std::string> sources;  ///< Games' names and files.
  std::vector<Assignment> changes{};
  std::vector<Axis> axes{};
  /// The combinations of the axes to play. If there are none, every combination is.
  std::vector<GridPoint> points{};
  /// Whether a lone [[variants]] entry is played beside the settings that it changes.
  bool wants_baseline = false;
  bool warns_of_idle_changes = true;
  /// Whether a combination that can't be played is left out, and not refused.
  bool skips_conflicts = false;
  /// Games to play if no file or change says, for a command that needs fewer than usual.
  std::optional<std::int64_t> usual_games{};
  /// Copies of a request share this, so loading one again reads no file again.
  std::shared_ptr<InputCache> cache = std::make_shared<InputCache>();
  std::vector<std::string> added_rules{};  ///< The names of the house rules that options put in force.

  static ExperimentRequest read(OptionReader& options, const ExperimentOptions& offered = {});
};

/// A game's name or an experiment file, with all that it extends.
struct ExperimentSource {
  std::string name_or_path;
  Draft draft;
  Value::List variants;  ///< Its [[variants]].
  Stamp stamp;

  std::vector<std::string> files;  ///< Its own, and those that it extends.
  std::vector<std::string> notes;  ///< On how they were read.

  /// Throws InputError.
  static ExperimentSource load(const std::string& name_or_path, const Catalog& catalog, InputCache& cache);

  /// Has `load` take this text for a file's, such as the record inside a checkpoint.
  static void supply(const std::string& path, std::string_view text, InputCache& cache);
};

/// Variants that are all checked and ready to play.
struct Experiment {
  std::vector<Variant> variants;
  std::vector<std::string> warnings{};
  std::vector<std::string> notes{};  ///< On how the input was read.

  std::vector<Skipped> skipped{};
  std::vector<std::string> files{};  ///< The experiment files that were read.

  /// Throws InputError at the first fault.
  static Experiment load(const ExperimentRequest& request, const Catalog& catalog);

  /// The seed of the first variant, even if that can't be played.
  static std::uint64_t seed_of(const ExperimentRequest& request, const Catalog& catalog);

  /// The variant of that name. Throws InputError if there is none.
  [[nodiscard]] std::size_t find(const Value& wanted) const;
};

/// Throws InputError if a setting is varied twice.
void check_axes(const std::vector<Axis>& axes);

[[nodiscard]] std::vector<Assignment> assignments_at(const std::vector<Axis>& axes, const GridPoint& point);

}  // namespace popsim
