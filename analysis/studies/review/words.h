// What a review's sentences and its tables both say.
#pragma once

#include "analysis/studies/common/words.h"
#include "analysis/studies/review/study.h"

namespace popsim {

[[nodiscard]] std::string name_of(Check::Topic topic);
/// "flaw", "fine" or "unsettled".
[[nodiscard]] std::string verdict_of(Judgment judgment);

/// A check's figure in the table's words. `given` is the table as given.
[[nodiscard]] std::string label_of(const Check& check, const Trial& given);
[[nodiscard]] Quantity quantity_of(const Estimate& value, const Check& check, const Trial& given);

/// Adds the overviews, the CSV tables, the charts and best.toml.
void add_review_tables(Answer& answer, const ReviewResult& result);

/// Whether a fix moves a figure surely, and by enough to be worth a look.
[[nodiscard]] bool is_worth_telling(const CheckResult& before, const CheckResult& after);

}  // namespace popsim
