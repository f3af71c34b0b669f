#include "sim/base/words.h"

#include <fmt/core.h>

#include "analysis/studies/audit/study.h"
#include "analysis/studies/common/words.h"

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

/// In the table's words, or else with the identifiers that the files have.
std::string claim_text(const Claim& claim, std::span<const Trial> trials, bool is_worded) {
  const Trial& trial = trials[claim.variant];
  const Measure& measure = claim.measure;
  const std::string subject =
      is_worded ? label_of(measure, trial.run_settings()) + (measure.is_plural ? " are" : " is")
                : friendly_name(measure, trial.run_settings()) + " is";
  const auto& outcome = claim.as_assumed.outcome;
  const bool is_negligible = claim.as_assumed.is_negligible();
  std::string where;
  if (trials.size() > (claim.kind == Claim::Kind::difference ? 2U : 1U))
    where = " with " + (is_worded ? together(trial.variant.words()) : trial.variant.name);
  switch (claim.kind) {
    case Claim::Kind::difference:
      return fmt::format("{} {}{}", subject,
                         is_negligible ? "about the same" : name_of(std::get<Verdict>(outcome)), where);
    case Claim::Kind::fairness:
      return fmt::format("{} {} a fair share", subject,
                         is_negligible ? "about" : name_of(std::get<Verdict>(outcome)) + " than");
    case Claim::Kind::size:
      return fmt::format("{} within a quarter of {}{}", subject,
                         Quantity::of(estimate(trial.tally, measure).value, measure).precise(), where);
    case Claim::Kind::requirement: break;
  }
  return fmt::format("{} {}{}", is_worded ? "the limit of " + claim.goal.words(trial) : claim.goal.text,
                     std::get<Judgment>(outcome) == Judgment::met ? "is met" : "fails", where);
}

std::vector<Table> audit_tables(const AuditResult& result) {
  const std::span<const Trial> trials = result.results.trials;
  Table conclusions = Table::of(conclusions_schema);
  std::vector<std::pair<const Claim*, std::string>> listed_claims;
  for (const Claim& claim : result.claims) {
    if (is_derived(claim.measure)) continue;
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
      audit.add(scenario.setting, Cell::of(scenario.value), trials[claim->variant].variant.name,
                claim->measure.name, Cell::yes_or_no(holds), text, holds ? "holds" : otherwise,
                finding.estimate, claim->as_assumed.estimate.value);
    }
    ++at;
  }
  return {std::move(audit), std::move(conclusions), std::move(scenarios)};
}

class AuditWords {
 public:
  explicit AuditWords(const AuditResult& result)
      : result_(result),
        trials_(result.results.trials),
        resolved_(trials_.front().variant.resolved_settings()) {
    for (const Claim& claim : result.claims) {
      if (claim.matters) told_.push_back(&claim);
    }
  }

  void add_to(Answer& answer) const {
    if (!told_.empty()) {
      add_conclusions(answer);
      add_notes(answer);
    } else if (result_.results.stalls.empty()) {
      answer.say(Role::verdict, "These games settle nothing that could be audited.");
      answer.hints.push_back(play_more_games);
    }
  }

 private:
  [[nodiscard]] std::string moved_in(const Scenario& scenario) const {
    if (scenario.setting == Scenarios::joint) return "all at once";
    if (!scenario.key.empty()) return label_of(scenario.key, resolved_, trials_.front().run_settings());
    return scenario.strategy.empty() ? "how people play" : "how the " + scenario.strategy + " players play";
  }

  /// The assumptions that flip a claim on their own.
  [[nodiscard]] std::vector<std::string> causes_of(const Claim& claim) const {
    std::vector<std::string> causes;
    for (const Scenario* scenario : claim.flips_on) {
      if (scenario->setting != Scenarios::joint) causes.push_back(moved_in(*scenario));
    }
    return causes;
  }

  [[nodiscard]] std::string fate_of(const Claim& claim) const {
    if (claim.holds()) return "holds throughout";
    if (claim.flips_on.empty())
      return "never flips, but is too close to call in " + counted(claim.unsettled, "scenario");
    const std::vector<std::string> causes = causes_of(claim);
    return causes.empty() ? "flips only when several assumptions move at once"
                          : "flips on " + some_of(causes, 2);
  }

  /// The assumptions that flip the most important conclusion that any one of them can.
  [[nodiscard]] std::string most_worth_checking() const {
    for (const Claim* claim : told_) {
      if (const std::vector<std::string> causes = causes_of(*claim); !causes.empty())
        return fmt::format("Most worth checking, against the box or at the table: {}.", some_of(causes, 4));
    }
    return "No single assumption flips any conclusion in this table.";
  }

  [[nodiscard]] Chart tornado_of(const Claim& claim) const {
    const double value = claim.as_assumed.estimate.value;
    Chart chart{.title = capitalized(claim_text(claim, trials_, true)),
                .caption =
                    "How far each assumption moves this figure from the dashed line. A solid bar flips the "
                    "conclusion.",
                .source = "audit",
                .x_label = (claim.kind == Claim::Kind::difference ? "difference in " : "") +
                           bare(label_of(claim.measure, trials_[claim.variant].run_settings())),
                .is_percent = claim.measure.is_share(),
                .marks = {value}};
    for (std::size_t at = 0; const Scenario& scenario : result_.scenarios->playable) {
      const std::string label = bare(moved_in(scenario));
      if (chart.bars.empty() || chart.bars.back().label != label)
        chart.bars.push_back({label,
                              {undefined, value, value},
                              std::ranges::count(claim.flips_on, scenario.setting, &Scenario::setting) > 0});
      Estimate& range = chart.bars.back().estimate;
      const double found = claim.findings[at++].estimate.value;
      range = {undefined, std::min(range.low, found), std::max(range.high, found)};
    }
    std::erase_if(chart.bars, [](const Chart::Bar& bar) { return bar.estimate.half_width() == 0; });
    chart.keep_largest([](const Estimate& range) { return range.half_width(); });
    return chart;
  }

  void add_conclusions(Answer& answer) const {
    const Claim& main = *told_.front();
    std::string verdict = fmt::format("Under {} other sets of assumptions, the main conclusion, that {}, {}.",
                                      with_commas(result_.scenarios->playable.size()),
                                      claim_text(main, trials_, true), fate_of(main));
    // A change that keeps its sign may still shrink to nothing that matters.
    if (main.kind == Claim::Kind::difference &&
        std::max(main.lowest / main.highest, main.highest / main.lowest) > 3) {
      verdict += fmt::format(
          " Its size is far less sure: it runs from {}.",
          Quantity::change_in(Estimate{undefined, main.lowest, main.highest}, main.measure).range());
    }
    answer.say(Role::verdict, verdict);
    answer.say(Role::detail, most_worth_checking());
    const bool has_changes = std::ranges::count(told_, Claim::Kind::difference, &Claim::kind) > 0;
    const std::string against = has_changes ? ", against " + together(result_.baseline->variant.words()) : "";
    Table table{"conclusions", {"conclusion" + against, "as assumed", "range", "under other assumptions"}};
    for (const Claim* claim : told_) {
      const Estimate found{claim->as_assumed.estimate.value, claim->lowest, claim->highest};
      const auto quantity = [&](auto value) {
        return claim->kind == Claim::Kind::difference ? Quantity::change_in(value, claim->measure)
                                                      : Quantity::of(value, claim->measure);
      };
      table.rows.push_back({claim_text(*claim, trials_, true), quantity(found.value).precise(),
                            claim->lowest == claim->highest ? "the same" : quantity(found).range(),
                            fate_of(*claim)});
      if (answer.charts.size() < 4) answer.charts.push_back(tornado_of(*claim));
    }
    answer.show(std::move(table), 12, "conclusions.csv");
  }

  void add_notes(Answer& answer) const {
    std::vector<std::string> stalled;
    for (const Scenario* scenario : result_.stalled) add_once(stalled, moved_in(*scenario));
    if (!stalled.empty())
      answer.say(Role::detail,
                 fmt::format("Games stall under some other assumptions, which give no figures here: {}.",
                             some_of(stalled, 4)));
    std::vector<std::string> impossible;
    impossible.reserve(result_.scenarios->impossible.size());
    for (const Scenario& scenario : result_.scenarios->impossible)
      impossible.push_back(moved_in(scenario) + " at " + excerpt(to_plain(scenario.value)));
    if (!impossible.empty())
      answer.say(Role::note, fmt::format("Left out, since they don't fit the other settings: {}.",
                                         listed(impossible, "and")));
  }

  const AuditResult& result_;
  std::span<const Trial> trials_;
  ResolvedSettings resolved_;
  std::vector<const Claim*> told_;
};

}  // namespace

Schemas audit_schemas() { return {&audit_schema, &conclusions_schema, &scenarios_schema}; }

Answer describe(const AuditResult& result) {
  Answer answer;
  say_table_wins(answer, finishing(result.results.trials));
  AuditWords(result).add_to(answer);
  answer.tables = audit_tables(result);
  // The games to replay are of a changed game: that of the main conclusion, if there is one.
  const std::span<const Trial> trials = result.results.trials;
  const Trial* changed = nullptr;
  for (const Trial* trial : finishing(trials)) {
    const bool is_main = !result.claims.empty() && trial == &trials[result.claims.front().variant];
    if (trial != result.baseline && (changed == nullptr || is_main)) changed = trial;
  }
  add_results(answer, trials, changed);
  add_checks(answer, result.results);
  return answer;
}

}  // namespace popsim
