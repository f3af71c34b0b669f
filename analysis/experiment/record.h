// run.toml: an experiment file that holds the settings of a run, and a stamp that says what made it.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "analysis/experiment/design.h"
#include "analysis/experiment/paths.h"
#include "analysis/experiment/variant.h"

namespace popsim {

[[nodiscard]] std::string_view version();

/// By game, a digest of a fixed workload. It changes when the engine deals or plays other games from a seed.
[[nodiscard]] Value engine_signatures(std::span<const Variant> variants);

/// What a record holds besides its variants. Any other experiment file has an empty one.
struct Stamp {
  static constexpr int format = 3;

  std::string command;
  Value study;  ///< The command's own options, which repeat its analysis.
  Inputs inputs;
  std::vector<Skipped> skipped;
  Value engines;  ///< Their signatures.
  Origin origin{};

  /// Removes the stamp from a record's settings. Refuses a format from a later release.
  static Stamp take(Value& settings);

  /// `study`, with the files that it names located.
  [[nodiscard]] Value options(InputCache& cache) const;

  /// Why playing these variants now may not repeat the stamp's run.
  [[nodiscard]] std::vector<std::string> warnings(std::span<const Variant> variants) const;
};

/// The text of run.toml. `axes` are those that the study's options may hold. Throws InputError if popsim
/// could not read it back.
[[nodiscard]] std::string record_text(std::span<const Variant> variants, const Stamp& stamp,
                                      std::span<const Axis> axes);

/// Removes a recorded variant's note of what the axes set, and returns it.
[[nodiscard]] std::vector<Assignment> take_varied(Value& variant);

}  // namespace popsim
