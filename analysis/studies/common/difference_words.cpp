#include "analysis/studies/common/difference_words.h"

#include <fmt/core.h>

#include "analysis/answer/quantity.h"
#include "sim/base/words.h"

namespace popsim {

const Schema differences_schema{
    "differences",
    "One metric of one variant, against its baseline on the same luck.",
    {CsvColumn::variant(), CsvColumn::text("baseline", "the name of the variant that it is set against"),
     CsvColumn::metric(), CsvColumn::number("difference", "the variant's value minus the baseline's"),
     CsvColumn::low(), CsvColumn::high(),
     CsvColumn::text("verdict", "higher, lower, negligible or unresolved, allowing for all the comparisons"),
     CsvColumn::number("value", "the variant's value"),
     CsvColumn::number("baseline_value", "the baseline's value"),
     CsvColumn::number("tolerance", "the largest difference that is negligible")}};

Row difference_row(const Trial& trial, const Trial& baseline, const Difference& difference) {
  return {trial.variant.name,          baseline.variant.name, difference.measure.name,
          difference.change.value,     difference.change.low, difference.change.high,
          name_of(difference.verdict), difference.value,      difference.baseline_value,
          difference.tolerance};
}

std::string tolerances_in_words(const Tolerances& tolerances) {
  std::string text =
      fmt::format("\"About the same\" means within {} for a rate and {} for other figures",
                  share_gap(tolerances.general()).rough(), share(tolerances.general()).rough());
  for (const auto& [name, tolerance] : tolerances.by_measure())
    text += fmt::format(", and {} for {}",
                        trim(std::string_view(tolerance.text).substr(tolerance.metric.size() + 1)),
                        as_words(name));
  return text + ".";
}

}  // namespace popsim
