#include "analysis/studies/audit/claims.h"

#include <fmt/core.h>

#include "analysis/studies/common/wording.h"

namespace popsim {
namespace {

std::optional<std::string> settled(Verdict verdict) {
  return verdict == Verdict::unresolved ? std::nullopt : std::optional(name_of(verdict));
}
std::optional<std::string> settled(Judgment judgment) {
  return judgment == Judgment::undecided ? std::nullopt : std::optional(name_of(judgment));
}

}  // namespace

Claims::Claims(std::span<const Trial> trials, std::size_t baseline, Tolerances tolerances,
               std::span<const Goal> requirements)
    : baseline_(baseline), tolerances_(std::move(tolerances)) {
  if (trials.size() == 1) propose_for_run(trials.front());
  for (std::size_t at = 0; at < trials.size(); ++at) {
    for (const Goal& goal : requirements)
      claims_.push_back({Claim::Kind::requirement, at, goal.measure_in(trials[at]), goal, {}, 1000});
    if (at == baseline) continue;
    for (const Measure& measure : shared_measures(trials[at], trials[baseline])) {
      if (measure.topic == Measure::Topic::rule_use || changes_unit(measure, trials[at], trials[baseline]))
        continue;
      // Where nothing changes, the minutes come first.
      const double size =
          difference_in(trials[at], trials[baseline], measure, tolerances_, confidence_).weight() +
          (measure.is(Figure::seconds) ? 0.02 : 0);
      claims_.push_back({Claim::Kind::difference,
                         at,
                         measure,
                         {},
                         {},
                         is_detail(measure) || measure.is(Figure::length) ? size - 1000 : size});
    }
  }
  confidence_ = each_of(static_cast<double>(claims_.size()));
  for (Claim& claim : claims_) claim.verdict = test(claim, trials).verdict.value_or("");
  std::erase_if(claims_, [](const Claim& claim) { return claim.verdict.empty(); });
  std::ranges::stable_sort(claims_, std::greater(), &Claim::importance);
}

void Claims::propose_for_run(const Trial& trial) {
  for (const Measure& measure : measures_of(trial)) {
    const double value = estimate(trial.tally, measure).value;
    if (measure.topic == Measure::Topic::win_rate) {
      const bool repeats_a_player =
          measure.owner == Measure::Owner::team ||
          (measure.owner == Measure::Owner::seat && !trial.run_settings().shuffles_seats);
      if (!repeats_a_player)
        claims_.push_back({Claim::Kind::fairness, 0, measure, {}, {}, std::abs(value - fair_share(trial))});
    } else if (value > 0 && (measure.is(Figure::length) || measure.is(Figure::seconds) ||
                             measure.is(Figure::tie) || measure.is(Figure::margin))) {
      const Goal near{.text = {},
                      .metric = measure.name,
                      .low = 0.75 * value,
                      .high = measure.is_share() ? std::min(1.0, 1.25 * value) : 1.25 * value};
      claims_.push_back({Claim::Kind::size, 0, measure, near, {}, 0.005});
    }
  }
}

Finding Claims::test(const Claim& claim, std::span<const Trial> trials) const {
  const Trial& trial = trials[claim.variant];
  if (claim.kind == Claim::Kind::size || claim.kind == Claim::Kind::requirement) {
    return {is_stalled(trial.tally) ? Estimate{} : estimate(trial.tally, claim.measure),
            settled(judge(claim.goal, trial))};
  }
  // A stalled game looks fair, and like any other.
  if (is_stalled(trial.tally) || is_stalled(trials[baseline_].tally)) return {};
  Finding finding;
  if (claim.kind == Claim::Kind::difference) {
    const Difference difference =
        difference_in(trial, trials[baseline_], claim.measure, tolerances_, confidence_);
    finding = {difference.change, settled(difference.verdict)};
  } else {
    const double fair = fair_share(trial);
    const Estimate rate = estimate(trial.tally, claim.measure, confidence_);
    finding = {estimate(trial.tally, claim.measure),
               settled(verdict_on(shifted(rate, -fair), tolerances_.of(claim.measure, fair)))};
  }
  return finding;
}

std::string Claims::describe(const Claim& claim, std::span<const Trial> trials, bool in_words) const {
  const Trial& trial = trials[claim.variant];
  const Measure& measure = claim.measure;
  const std::string subject =
      in_words ? label_of(measure, trial.run_settings()) + (measure.is_plural ? " are" : " is")
               : friendly_name(measure, trial.run_settings()) + " is";
  const bool is_negligible = claim.verdict == name_of(Verdict::negligible);
  std::string where;
  if (trials.size() > (claim.kind == Claim::Kind::difference ? 2U : 1U))
    where = " with " + (in_words ? together(trial.variant.words()) : trial.variant.name);
  switch (claim.kind) {
    case Claim::Kind::difference:
      return fmt::format("{} {}{}", subject, is_negligible ? "about the same" : claim.verdict, where);
    case Claim::Kind::fairness:
      return fmt::format("{} {} a fair share", subject, is_negligible ? "about" : claim.verdict + " than");
    case Claim::Kind::size:
      return fmt::format("{} within a quarter of {}", subject,
                         worded(estimate(trials[baseline_].tally, measure).value, measure));
    case Claim::Kind::requirement: break;
  }
  return fmt::format("{} {}{}", in_words ? "the limit of " + claim.goal.words(trial) : claim.goal.text,
                     claim.verdict == name_of(Judgment::met) ? "is met" : "fails", where);
}

}  // namespace popsim
