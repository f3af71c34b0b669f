#include "analysis/studies/common/difference_words.h"
#include "analysis/studies/compare/words.h"

namespace popsim {
namespace {

const Schema relearned_schema{
    "relearned",
    "One difference among learned players, and the same after they were learned again from other luck.",
    {CsvColumn::variant(), CsvColumn::text("baseline", "the name of the variant that it is set against"),
     CsvColumn::metric(), CsvColumn::number("difference", "as in differences.csv"),
     CsvColumn::number("difference_again", "the same among the players who were learned again"),
     CsvColumn::low("low_again"), CsvColumn::high("high_again"),
     CsvColumn::yes_or_no("holds",
                          "whether a clear difference went the same way again, within a factor of two")}};

}  // namespace

Schemas compare_schemas() { return {&differences_schema, &relearned_schema}; }

Table differences_table(const Contrasts& contrasts) {
  Table table = Table::of(differences_schema);
  table.more_rows = [contrasts](const AddRow& add) {
    for (const std::size_t at : contrasts.others) {
      const Contrast contrast = contrasts[at];
      for (const Difference& each : contrast.differences)
        add(difference_row(*contrast.trial, *contrast.baseline, each));
    }
  };
  return table;
}

Table relearned_table(std::span<const Relearned> relearned) {
  Table table = Table::of(relearned_schema);
  for (const Relearned& each : relearned) {
    if (is_relative_margin(each.first.measure)) continue;
    const Estimate& again = each.again.change;
    table.rows.push_back({each.trial->variant.name, each.baseline->variant.name, each.first.measure.name,
                          each.first.change.value, again.value, again.low, again.high,
                          each.first.is_clear() ? Cell::yes_or_no(each.holds) : Cell()});
  }
  return table;
}

}  // namespace popsim
