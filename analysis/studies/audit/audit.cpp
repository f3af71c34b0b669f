// Whether the conclusions of a run or a comparison survive other assumptions.

#include <fmt/core.h>

#include "analysis/studies/audit/claims.h"
#include "analysis/studies/audit/request.h"
#include "analysis/studies/audit/scenarios.h"
#include "analysis/studies/common/caveats.h"
#include "analysis/studies/common/results_words.h"
#include "analysis/studies/common/studies.h"
#include "analysis/studies/common/wording.h"
#include "analysis/studies/compare/compare.h"
#include "sim/base/words.h"

namespace popsim {
namespace {

/// How one claim fared in all the scenarios.
struct ClaimRecord {
  const Claim* claim = nullptr;
  std::string text;  ///< As the files have it.
  std::string words;
  double value = 0;
  double lowest = 0;
  double highest = 0;
  std::vector<std::string> flips_on{};
  std::vector<std::string> causes{};  ///< The labels of those, but for the joint scenarios.
  int unsettled = 0;
  std::vector<Chart::Bar> by_setting{};

  void add(const Scenario& scenario, const Finding& finding) {
    lowest = std::min(lowest, finding.estimate.value);
    highest = std::max(highest, finding.estimate.value);
    if (!finding.verdict) {
      ++unsettled;
    } else if (*finding.verdict != claim->verdict && std::ranges::count(flips_on, scenario.setting) == 0) {
      flips_on.push_back(scenario.setting);
      if (scenario.setting != Scenarios::joint) causes.push_back(scenario.label);
    }
    if (by_setting.empty() || by_setting.back().label != bare(scenario.label))
      by_setting.push_back({bare(scenario.label), {undefined, value, value}});
    Chart::Bar& bar = by_setting.back();
    bar.estimate.low = std::min(bar.estimate.low, finding.estimate.value);
    bar.estimate.high = std::max(bar.estimate.high, finding.estimate.value);
    bar.stands_out = std::ranges::count(flips_on, scenario.setting) > 0;
  }

  [[nodiscard]] bool holds() const { return flips_on.empty() && unsettled == 0; }

  [[nodiscard]] std::string fate() const {
    if (flips_on.empty())
      return holds() ? "holds" : "never flips, but is too close to call in " + counted(unsettled, "scenario");
    if (causes.empty()) return "flips only when several move at once";
    return "flips on " + some_of(causes, 2);
  }

  [[nodiscard]] std::string worded_value(double number) const {
    const bool is_change = claim->kind == Claim::Kind::difference;
    if (!is_change) return worded(number, claim->measure);
    return claim->measure.is_share() ? fmt::format("{:+.1f} points", 100 * number)
                                     : (number > 0 ? "+" : "") + rough(number, claim->measure);
  }
};

/// The single settings that flip the most conclusions, with the more important ones counting for more.
std::string most_worth_checking(const std::vector<ClaimRecord>& records) {
  std::map<std::string, std::pair<double, int>> flips;
  double rank = 0;
  for (const ClaimRecord& record : records) {
    ++rank;
    for (const std::string& setting : record.causes) {
      flips[setting].first += 1 / rank;
      ++flips[setting].second;
    }
  }
  if (flips.empty())
    return "No single assumption changes a conclusion, so no one fact needs checking against the box.";
  const auto most =
      std::ranges::max_element(flips, {}, [](const auto& entry) { return entry.second; })->second;
  std::vector<std::string> settings;
  for (const auto& [setting, weight] : flips) {
    if (weight == most) settings.push_back(setting);
  }
  return fmt::format("Most worth checking, against the box or at the table: {}, {} flips {} on its own.",
                     listed(settings, "and"), settings.size() > 1 ? "each of which" : "which",
                     counted(most.second, "conclusion"));
}

void add_conclusions(Answer& answer, const std::vector<ClaimRecord>& records, std::size_t scenarios) {
  if (records.empty()) {
    answer.conclusions.emplace_back("These games settle nothing that could be audited.");
    answer.hints.push_back(play_more_games);
    return;
  }
  const auto holding = std::ranges::count_if(records, &ClaimRecord::holds);
  const auto flipping =
      std::ranges::count_if(records, [](const ClaimRecord& record) { return !record.flips_on.empty(); });
  answer.conclusions = {
      fmt::format("Under {} other sets of assumptions, {} of {} hold throughout, {} can flip, and {} would "
                  "need more games.",
                  scenarios, holding, counted(records.size(), "conclusion"), flipping,
                  std::ssize(records) - holding - flipping),
      fmt::format("The main one, that {}, {}.", records.front().words,
                  records.front().holds() ? "holds throughout" : records.front().fate()),
      most_worth_checking(records),
  };
  Table shown{"conclusions", {"conclusion", "as assumed", "lowest", "highest", "under other assumptions"}};
  for (const ClaimRecord& record : records) {
    shown.rows.push_back({record.words, record.worded_value(record.value), record.worded_value(record.lowest),
                          record.worded_value(record.highest), record.fate()});
  }
  answer.show(std::move(shown), 12, "conclusions.csv");
}

Table conclusions_table(const std::vector<ClaimRecord>& records, std::span<const Trial> trials) {
  Table table{"conclusions",
              {"variant", "metric", "conclusion", "as_assumed", "lowest", "highest", "holds", "flips_on",
               "unsettled"}};
  for (const ClaimRecord& record : records) {
    table.rows.push_back({trials[record.claim->variant].variant.name, record.claim->measure.name, record.text,
                          record.value, record.lowest, record.highest, Cell::yes_or_no(record.holds()),
                          join(record.flips_on, " "), record.unsettled});
  }
  return table;
}

Table scenarios_table(const Scenarios& scenarios) {
  Table table{"scenarios", {"setting", "value", "moved", "to"}};
  for (const Scenario& scenario : scenarios.playable) {
    for (const Assignment& move : scenario.moves)
      table.rows.push_back(
          {scenario.setting, Cell::of(scenario.value), join(move.key, "."), Cell::of(move.value)});
  }
  return table;
}

Chart tornado_of(const ClaimRecord& record, const RunSettings& run) {
  const Claim& claim = *record.claim;
  Chart chart{.title = capitalized(record.words),
              .caption =
                  "How far each assumption moves this figure from the dashed line. A solid bar flips the "
                  "conclusion.",
              .source = "audit",
              .x_label = (claim.kind == Claim::Kind::difference ? "difference in " : "") +
                         bare(label_of(claim.measure, run)),
              .is_percent = claim.measure.is_share(),
              .marks = {record.value},
              .bars = record.by_setting};
  std::erase_if(chart.bars, [](const Chart::Bar& bar) { return bar.estimate.half_width() == 0; });
  chart.keep_largest([](const Estimate& range) { return range.half_width(); });
  return chart;
}

/// `trials` are one for each variant, then auxiliary ones for the variants of each scenario in turn.
Answer conclude_audit(std::span<const Trial> trials, const Scenarios& scenarios, const Comparison& comparison,
                      const std::vector<Goal>& requirements) {
  const std::size_t baseline = comparison.baseline;
  const Tolerances& tolerances = comparison.tolerances;
  const std::span<const Trial> base = reported(trials);
  const Claims claims(base, baseline, tolerances, requirements);
  std::vector<ClaimRecord> records;
  for (const Claim& claim : claims.all()) {
    const double value = claims.test(claim, base).estimate.value;
    records.push_back({&claim, claims.describe(claim, base, false), claims.describe(claim, base, true), value,
                       value, value});
  }

  Table table{"audit",
              {"setting", "value", "variant", "metric", "holds", "conclusion", "outcome", "estimate", "low",
               "high", "as_assumed"}};
  std::vector<std::string> stalled;
  for (const Scenario& scenario : scenarios.playable) {
    trials = trials.subspan(base.size());
    const std::span<const Trial> moved = trials.first(base.size());
    if (std::ranges::any_of(moved, is_stalled, &Trial::tally)) add_once(stalled, scenario.label);
    for (ClaimRecord& record : records) {
      const Finding finding = claims.test(*record.claim, moved);
      const bool holds = finding.verdict == record.claim->verdict;
      const char* otherwise = finding.verdict ? "flips" : "unsettled";
      record.add(scenario, finding);
      table.rows.push_back(
          {scenario.setting, Cell::of(scenario.value), base[record.claim->variant].variant.name,
           record.claim->measure.name, Cell::yes_or_no(holds), record.text, holds ? "holds" : otherwise,
           finding.estimate.value, finding.estimate.low, finding.estimate.high, record.value});
    }
  }

  Answer answer;
  add_conclusions(answer, records, scenarios.playable.size());
  if (base.size() > 1)
    answer.notes.push_back(
        fmt::format("Figures are differences from {}.", together(base[baseline].variant.words())));
  answer.notes.push_back("A conclusion flips when the games settle on another verdict. " +
                         tolerances.describe());
  if (!scenarios.impossible.empty()) {
    answer.notes.push_back(fmt::format("Left out, since they don't fit the other settings: {}.",
                                       listed(scenarios.impossible, "and")));
  }
  if (!stalled.empty())
    answer.conclusions.push_back(fmt::format(
        "Games stall under some other assumptions, which give no figures here: {}.", some_of(stalled, 4)));
  answer.tables = {std::move(table), conclusions_table(records, base), scenarios_table(scenarios)};
  answer.hints.push_back(Hint{"To change what counts as about the same, add `tolerance`."});
  for (const ClaimRecord& record : std::span(records).first(std::min<std::size_t>(records.size(), 4)))
    answer.charts.push_back(tornado_of(record, base[record.claim->variant].run_settings()));
  add_caveats(answer, base);
  add_results(answer, base);
  return answer;
}

}  // namespace

std::unique_ptr<ConcludingStudy> audit_study(const Catalog& catalog, const AuditRequest& request) {
  Experiment experiment;
  const Comparison comparison = Comparison::load(catalog, CompareRequest{request}, experiment, true);
  const std::size_t variants = experiment.variants.size();
  // Each is played in about a hundred scenarios.
  if (variants > 50)
    throw InputError("audit takes at most 50 variants; narrow them down with sweep or compare first");

  const std::int64_t sample = request.sample.value_or(20);
  if (const auto most = static_cast<std::int64_t>(max_variants / variants / 2); sample > most)
    throw InputError(
        fmt::format("the sample can't be {}; give a whole number from 0 to {}", sample, with_commas(most)));
  const auto scenarios = std::make_shared<const Scenarios>(Scenarios::of(experiment.variants, sample));
  // The scenarios move one table, which can't show that fitted players meet a requirement.
  const std::vector<Goal> requirements =
      Cloud::of(experiment.variants.front()) ? std::vector<Goal>{} : request.requirements;
  auto study = study_of_variants(std::move(experiment), [=](auto trials) {
    return conclude_audit(trials, *scenarios, comparison, requirements);
  });
  for (const Scenario& scenario : scenarios->playable)
    std::ranges::transform(scenario.variants, std::back_inserter(study->trials), auxiliary);
  return study;
}

}  // namespace popsim
