#include "analysis/studies/audit/words.h"
#include "sim/base/words.h"

namespace popsim {
namespace {

const CsvColumn moved_setting =
    CsvColumn::text("setting", "the assumption that is moved, or joint if all are");
const CsvColumn moved_value{"value", CsvColumn::Type::any,
                            "its value, the shift of a trait, or the number of a joint sample"};
const CsvColumn conclusion_column =
    CsvColumn::text("conclusion", "what the games show as the assumptions stand");
const CsvColumn as_assumed_column = CsvColumn::number(
    "as_assumed", "the figure as the assumptions stand: in a comparison, the difference from the baseline");

const Schema audit_schema{"audit",
                          "One conclusion in one scenario.",
                          {moved_setting, moved_value, CsvColumn::variant(), CsvColumn::metric(),
                           CsvColumn::yes_or_no("holds", "whether the conclusion holds in this scenario"),
                           conclusion_column, CsvColumn::text("outcome", "holds, flips or unsettled"),
                           CsvColumn::number("estimate", "the figure in this scenario"), CsvColumn::low(),
                           CsvColumn::high(), as_assumed_column}};

const Schema conclusions_schema{
    "conclusions",
    "One conclusion over all the scenarios, the most important first.",
    {CsvColumn::variant(), CsvColumn::metric(), conclusion_column, as_assumed_column,
     CsvColumn::number("lowest", "the lowest figure in any scenario"),
     CsvColumn::number("highest", "the highest"),
     CsvColumn::yes_or_no("holds", "whether it holds in every scenario"),
     CsvColumn::text("flips_on", "the settings that flip it, with spaces between"),
     CsvColumn::whole("unsettled", "the scenarios in which it is too close to call")}};

const Schema scenarios_schema{"scenarios",
                              "One change that a scenario makes to the first variant.",
                              {moved_setting,
                               moved_value,
                               CsvColumn::text("moved", "the setting that is changed"),
                               {"to", CsvColumn::Type::any, "its new value"}}};

}  // namespace

Schemas audit_schemas() { return {&audit_schema, &conclusions_schema, &scenarios_schema}; }

std::vector<Table> audit_tables(const AuditResult& result) {
  const std::span<const Trial> trials = result.results.trials;
  Table conclusions = Table::of(conclusions_schema);
  std::vector<std::pair<const Claim*, std::string>> listed_claims;
  for (const Claim& claim : result.claims) {
    if (is_relative_margin(claim.measure)) continue;
    listed_claims.emplace_back(&claim, claim_text(claim, trials, false));
    std::vector<std::string> flips_on;
    std::ranges::transform(claim.flips_on, std::back_inserter(flips_on), &Scenario::setting);
    conclusions.rows.push_back({trials[claim.variant].variant.name, claim.measure.name,
                                listed_claims.back().second, claim.as_assumed.estimate.value, claim.lowest,
                                claim.highest, Cell::yes_or_no(claim.holds()), join(flips_on, " "),
                                claim.unsettled});
  }

  Table audit = Table::of(audit_schema);
  Table scenarios = Table::of(scenarios_schema);
  for (std::size_t at = 0; const Scenario& scenario : result.scenarios->playable) {
    for (const Assignment& move : scenario.moves)
      scenarios.rows.push_back(
          {scenario.setting, Cell::of(scenario.value), join(move.key, "."), Cell::of(move.value)});
    for (const auto& [claim, text] : listed_claims) {
      const Finding& finding = claim->findings[at];
      const bool holds = finding.outcome == claim->as_assumed.outcome;
      const char* otherwise = finding.is_settled() ? "flips" : "unsettled";
      audit.rows.push_back({scenario.setting, Cell::of(scenario.value), trials[claim->variant].variant.name,
                            claim->measure.name, Cell::yes_or_no(holds), text, holds ? "holds" : otherwise,
                            finding.estimate.value, finding.estimate.low, finding.estimate.high,
                            claim->as_assumed.estimate.value});
    }
    ++at;
  }
  return {std::move(audit), std::move(conclusions), std::move(scenarios)};
}

}  // namespace popsim
