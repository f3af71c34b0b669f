#pragma once

#include <string>
#include <vector>

#include "analysis/experiment/draft.h"
#include "sim/play/catalog.h"

namespace popsim {

/// A game's name or an experiment file, with all that it extends.
struct ExperimentSource {
  std::string name_or_path;
  Draft draft;
  Value::List variants;  ///< Its [[variants]].
  Value stamp;           ///< The keys that only a run.toml has: see analysis/experiment/record.h.

  std::vector<std::string> files;  ///< Its own, and those that it extends.
  std::vector<std::string> notes;  ///< On how they were read.

  /// Throws InputError.
  static ExperimentSource load(const std::string& name_or_path, const Catalog& catalog, InputCache& cache);

  /// Has `load` take this text for a file's, such as the record inside a checkpoint. Returns it parsed,
  /// for as long as the cache lasts.
  static const Value& supply(const std::string& path, std::string_view text, InputCache& cache);
};

}  // namespace popsim
