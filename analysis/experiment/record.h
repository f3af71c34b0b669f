#pragma once

// run.toml: an experiment file that holds the settings of a run, and a stamp that says what made it.

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/experiment/paths.h"
#include "analysis/experiment/skips.h"
#include "analysis/experiment/variant.h"

namespace popsim {

inline constexpr int record_format = 3;

[[nodiscard]] std::string_view version();

/// A digest of a fixed workload. It changes when the engine deals or plays other games from a seed.
[[nodiscard]] std::string engine_signature(const Game& game);

/// What a record holds besides its variants.
struct Stamp {
  std::string command;
  Value study;  ///< The command's own options, which repeat its analysis.
  Inputs inputs;
  std::vector<Skipped> skipped;
  bool mixes_engines = false;    ///< Then no one engine repeats it.
  std::span<const Axis> axes{};  ///< Those that `study` holds may name inputs.
};

/// The text of run.toml. Throws InputError if popsim could not read it back.
[[nodiscard]] std::string record_text(std::span<const Variant> variants, const Stamp& stamp);

/// The command that a stamp names, or "".
[[nodiscard]] std::string command_in(const Value& stamp);
[[nodiscard]] std::vector<Skipped> skipped_in(const Value& stamp);

/// Removes the stamp from a file's settings and returns it, in today's format and with its files located.
/// Refuses a format from a later release.
[[nodiscard]] Value take_stamp(Value& settings, InputCache& cache);

/// Removes a recorded variant's note of what the axes set, and returns it.
[[nodiscard]] std::vector<Assignment> take_varied(Value& variant);

/// Why playing these variants now may not repeat the run that the stamp is from.
[[nodiscard]] std::vector<std::string> stamp_warnings(const Value& stamp, std::span<const Variant> variants,
                                                      const Inputs& inputs);

/// The first key at which two trees differ, with both values, in words. Empty if they are equal.
[[nodiscard]] std::string first_difference(const Value& was, const Value& now, const std::string& key = "");

}  // namespace popsim
