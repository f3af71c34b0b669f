#include "analysis/studies/audit/words.h"

#include <fmt/core.h>

#include "analysis/studies/common/difference_words.h"
#include "analysis/studies/common/player_words.h"
#include "analysis/studies/common/results_words.h"
#include "sim/base/settings/toml_writer.h"
#include "sim/base/words.h"

namespace popsim {
namespace {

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

  /// The single settings that flip the most conclusions, with the more important ones counting for more.
  [[nodiscard]] std::string most_worth_checking() const {
    std::map<std::string, double> weights;
    for (double rank = 1; const Claim* claim : told_) {
      for (const std::string& cause : causes_of(*claim)) weights[cause] += 1 / rank;
      ++rank;
    }
    if (weights.empty()) return "No single assumption flips any conclusion in this table.";
    const double most =
        std::ranges::max_element(weights, {}, [](const auto& each) { return each.second; })->second;
    std::vector<std::string> causes;
    for (const auto& [cause, weight] : weights) {
      if (weight == most) causes.push_back(cause);
    }
    return fmt::format("Most worth checking, against the box or at the table: {}.", listed(causes, "and"));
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
    answer.say(Role::verdict,
               fmt::format("Under {} other sets of assumptions, the main conclusion, that {}, {}.",
                           with_commas(result_.scenarios->playable.size()),
                           claim_text(*told_.front(), trials_, true), fate_of(*told_.front())));
    // A change that keeps its sign may still shrink to nothing that matters.
    if (const Claim& main = *told_.front();
        main.kind == Claim::Kind::difference && main.lowest * main.highest > 0 &&
        std::max(main.lowest / main.highest, main.highest / main.lowest) > 3) {
      answer.say(
          Role::verdict,
          fmt::format(
              "Its size is far less sure: it runs from {}.",
              Quantity::change_in(Estimate{undefined, main.lowest, main.highest}, main.measure).range()));
    }
    answer.say(Role::verdict, most_worth_checking());
    Table table{"conclusions", {"conclusion", "as assumed", "range", "under other assumptions"}};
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
    if (trials_.size() > 1)
      answer.say(Role::note, fmt::format("Figures are differences from {}.",
                                         together(result_.baseline->variant.words())));
    answer.say(Role::note, "A conclusion flips when the games settle on another verdict. " +
                               tolerances_in_words(*result_.tolerances));
    const auto lesser_flips = std::ranges::count_if(
        result_.claims, [](const Claim& claim) { return !claim.matters && !claim.flips_on.empty(); });
    if (lesser_flips == 0) return;
    answer.say(Role::note,
               fmt::format("{} in conclusions.csv can flip.", counted(lesser_flips, "lesser conclusion")));
    answer.hints.push_back(write_all_rows);
  }

  const AuditResult& result_;
  std::span<const Trial> trials_;
  ResolvedSettings resolved_;
  std::vector<const Claim*> told_;
};

}  // namespace

std::string claim_text(const Claim& claim, std::span<const Trial> trials, bool in_words) {
  const Trial& trial = trials[claim.variant];
  const Measure& measure = claim.measure;
  const std::string subject =
      in_words ? label_of(measure, trial.run_settings()) + (measure.is_plural ? " are" : " is")
               : friendly_name(measure, trial.run_settings()) + " is";
  const auto& outcome = claim.as_assumed.outcome;
  const bool is_negligible = claim.as_assumed.is_negligible();
  std::string where;
  if (trials.size() > (claim.kind == Claim::Kind::difference ? 2U : 1U))
    where = " with " + (in_words ? together(trial.variant.words()) : trial.variant.name);
  switch (claim.kind) {
    case Claim::Kind::difference:
      return fmt::format("{} {}{}", subject,
                         is_negligible ? "about the same" : name_of(std::get<Verdict>(outcome)), where);
    case Claim::Kind::fairness:
      return fmt::format("{} {} a fair share", subject,
                         is_negligible ? "about" : name_of(std::get<Verdict>(outcome)) + " than");
    case Claim::Kind::size:
      return fmt::format("{} within a quarter of {}", subject,
                         Quantity::of(estimate(trial.tally, measure).value, measure).precise());
    case Claim::Kind::requirement: break;
  }
  return fmt::format("{} {}{}", in_words ? "the limit of " + claim.goal.words(trial) : claim.goal.text,
                     std::get<Judgment>(outcome) == Judgment::met ? "is met" : "fails", where);
}

Answer describe(const AuditResult& result) {
  Answer answer;
  AuditWords(result).add_to(answer);
  answer.tables = audit_tables(result);
  add_results(answer, result.results.trials);
  add_checks(answer, result.results);
  return answer;
}

}  // namespace popsim
