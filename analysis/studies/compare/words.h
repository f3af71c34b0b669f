#pragma once

#include "analysis/answer/answer.h"
#include "analysis/studies/compare/result.h"

namespace popsim {

[[nodiscard]] Answer describe(const CompareResult& result);

[[nodiscard]] Schemas compare_schemas();
[[nodiscard]] Table differences_table(const Contrasts& contrasts);
[[nodiscard]] Table relearned_table(std::span<const Relearned> relearned);

/// The variant in the words that the other lacks.
[[nodiscard]] std::string words_beyond(const Trial& own, const Trial& other);

/// A measure's label. A player has a name in it only if the baseline's player has the same one.
[[nodiscard]] std::string label_in(const Trial& trial, const Trial& baseline, const Measure& measure);

/// A few short sentences, which start in the middle of one: "ties fall by half, from 11.6% of games to 5.5%."
[[nodiscard]] std::string changes_in_words(const Contrast& contrast);

/// Adds what the units of the scores and the other winners say of one contrast.
void add_details(Answer& answer, const Contrast& contrast);

[[nodiscard]] std::string skill_in_words(const ComparedVariant& compared);

}  // namespace popsim
