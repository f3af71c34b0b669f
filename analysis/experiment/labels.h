// Settings as they are spoken of at the table. Their keys are for files and commands.
#pragma once

#include "analysis/experiment/changes.h"
#include "sim/play/game.h"

namespace popsim {

/// The declaration of a key as it was typed, or of the structure that it is a part of, or null. For all
/// players, the first who has the setting stands in.
[[nodiscard]] const Setting* declaration_of(const Key& key, const ResolvedSettings& resolved,
                                            const RunSettings& run);

/// "the row size", "Mia's head start".
[[nodiscard]] std::string label_of(const Key& key, const ResolvedSettings& resolved, const RunSettings& run);

/// What follows "with": "advanced scoring", "a head start of 9 points for Mia". The resolved settings are
/// those of a variant with the change. A house rule that is off has no words.
[[nodiscard]] std::string phrase_of(const Assignment& change, const ResolvedSettings& resolved,
                                    const RunSettings& run);

/// Phrases as one, or "no added rule" if all are empty.
[[nodiscard]] std::string together(std::vector<std::string> phrases);

/// A label without its article, for a table or a chart.
[[nodiscard]] std::string bare(const std::string& label);

}  // namespace popsim
