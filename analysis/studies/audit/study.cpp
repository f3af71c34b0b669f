#include "analysis/studies/audit/study.h"

#include <fmt/core.h>

#include "analysis/studies/common/contrast.h"
#include "sim/base/words.h"

namespace popsim {
namespace {

Claim size_claim(std::size_t variant, const Measure& measure, double value) {
  const Goal near{.text = {},
                  .metric = measure.name,
                  .low = 0.75 * value,
                  .high = measure.is_share() ? std::min(1.0, 1.25 * value) : 1.25 * value};
  return {Claim::Kind::size,
          variant,
          measure,
          measure.is_table_win_rate() ? 0U : 1U,
          Importance::of(measure, 0, value),
          0,
          near};
}

void propose_for_run(std::vector<Claim>& claims, const Trial& trial) {
  for (const Measure& measure : measures_of(trial)) {
    if (is_moot(measure, trial)) continue;
    const double value = estimate(trial.tally, measure).value;
    if (measure.topic == Measure::Topic::win_rate) {
      const bool repeats_a_player =
          measure.owner == Measure::Owner::team ||
          (measure.owner == Measure::Owner::seat && !trial.run_settings().shuffles_seats);
      const double fair = fair_share(trial);
      if (!repeats_a_player)
        claims.push_back({Claim::Kind::fairness, 0, measure, 1, Importance::of(measure, fair, value), fair});
    } else if (value > 0 && (measure.is(Figure::length) || measure.is(Figure::seconds) ||
                             measure.is(Figure::tie) || measure.is(Figure::margin))) {
      claims.push_back(size_claim(0, measure, value));
    }
  }
}

void record(Claim& claim, const Scenario& scenario, const Finding& finding) {
  claim.findings.push_back(finding);
  claim.lowest = std::min(claim.lowest, finding.estimate.value);
  claim.highest = std::max(claim.highest, finding.estimate.value);
  if (!finding.is_settled()) {
    ++claim.unsettled;
  } else if (finding.outcome != claim.as_assumed.outcome &&
             std::ranges::count(claim.flips_on, scenario.setting, &Scenario::setting) == 0) {
    claim.flips_on.push_back(&scenario);
  }
}

/// That a figure stays the same matters only if it can flip: at all if compare would say it, and else into a
/// change in who wins that people would notice.
bool matters(const Claim& claim) {
  if (!claim.as_assumed.is_negligible() || claim.measure.is_table_win_rate())
    return claim.place != Claim::untold;
  if (claim.flips_on.empty()) return false;
  const bool is_difference = claim.kind == Claim::Kind::difference;
  if (is_difference && claim.place != Claim::untold) return true;
  return claim.measure.topic == Measure::Topic::win_rate &&
         std::ranges::any_of(std::array{claim.lowest, claim.highest}, [&](double end) {
           const Importance most =
               Importance::of(claim.measure, claim.from, is_difference ? claim.from + end : end);
           return is_difference ? most.is_noticed : !most.is_small;
         });
}

}  // namespace

AuditStudy::AuditStudy(const Catalog& catalog, const Request& asked)
    : Study(asked, asked.load(catalog, "audit")) {
  std::vector<Variant>& variants = experiment.variants;
  take_second_table(variants);
  if (variants.size() == 1) try_rules(variants, asked.experiment.added_rules);
  if (asked.baseline) baseline_ = experiment.find(*asked.baseline);
  tolerances_ = Tolerances(asked.tolerances, Trial(variants[baseline_]));
  // Each is played in about a hundred scenarios.
  if (variants.size() > 50)
    throw InputError("audit takes at most 50 variants; narrow them down with sweep or compare first");

  const std::int64_t sample = asked.sample.value_or(20);
  if (const auto most = static_cast<std::int64_t>(max_variants / variants.size() / 2); sample > most)
    throw InputError(
        fmt::format("the sample can't be {}; give a whole number from 0 to {}", sample, with_commas(most)));
  scenarios_ = Scenarios::of(variants, sample);
  trials = {variants.begin(), variants.end()};
  for (const Scenario& scenario : scenarios_.playable)
    std::ranges::transform(scenario.variants, std::back_inserter(trials), auxiliary);
  budget_games({.group_of = [&](std::size_t at) { return at / variants.size(); }});
}

std::vector<Claim> AuditStudy::propose() const {
  const std::span<const Trial> base = reported(trials);
  std::vector<Claim> claims;
  if (base.size() == 1) propose_for_run(claims, base.front());
  // The scenarios move one set of traits, which can't show that fitted players meet a requirement.
  const auto requirements =
      std::span(request.requirements)
          .first(PosteriorSample::of(base.front().variant) ? 0 : request.requirements.size());
  for (std::size_t at = 0; at < base.size(); ++at) {
    for (const Goal& goal : requirements)
      claims.push_back({Claim::Kind::requirement, at, goal.measure_in(base[at]), 0, {}, 0, goal});
    // With no cooperative baseline to set it against, the table's win rate stands by itself.
    const std::optional<Measure> wins = table_win_rate_of(base[at]);
    if (wins && (base.size() == 1 || !base[baseline_].run_settings().is_cooperative))
      claims.push_back(size_claim(at, *wins, estimate(base[at].tally, *wins).value));
    if (at == baseline_) continue;
    for (const Measure& measure : shared_measures(base[at], base[baseline_])) {
      if (is_moot(measure, base[at]) || is_moot(measure, base[baseline_])) continue;
      if (measure.topic != Measure::Topic::rule_use && !changes_unit(measure, base[at], base[baseline_]))
        claims.push_back({Claim::Kind::difference, at, measure});
    }
  }
  return claims;
}

/// Differences take the order that compare gives them, and compare judges a margin relative to the scores.
void AuditStudy::rank(std::vector<Claim>& claims, double confidence) const {
  const Trial& baseline = trials[baseline_];
  for (std::size_t at = 0; at < experiment.variants.size(); ++at) {
    if (at == baseline_) continue;
    const Contrast contrast(trials[at], baseline, shared_measures(trials[at], baseline), tolerances_,
                            confidence);
    const std::vector<Difference> told = contrast.overview();
    for (const Difference& each : told) {
      if (is_derived(each.measure)) claims.push_back({Claim::Kind::difference, at, each.measure});
    }
    for (Claim& claim : claims) {
      if (claim.kind != Claim::Kind::difference || claim.variant != at) continue;
      const Difference& difference = *contrast.find(claim.measure.name);
      claim.from = difference.baseline_value;
      claim.importance = difference.importance();
      if (const Difference* found = named(told, claim.measure.name)) claim.place = 1 + (found - told.data());
    }
  }
  std::ranges::stable_sort(claims, [](const Claim& one, const Claim& other) {
    return one.place != other.place ? one.place < other.place : one.importance > other.importance;
  });
}

Finding AuditStudy::test(const Claim& claim, std::span<const Trial> played, double confidence) const {
  const auto finding = [](const Estimate& found, auto outcome, auto open) {
    return outcome == open ? Finding{found} : Finding{found, outcome};
  };
  const Trial& trial = played[claim.variant];
  if (claim.kind == Claim::Kind::size || claim.kind == Claim::Kind::requirement) {
    return finding(is_stalled(trial.tally) ? Estimate{} : estimate(trial.tally, claim.measure),
                   judge(claim.goal, trial), Judgment::undecided);
  }
  // A stalled game looks fair, and like any other.
  if (is_stalled(trial.tally) || is_stalled(played[baseline_].tally)) return {};
  if (claim.kind == Claim::Kind::difference) {
    const Difference difference =
        difference_in(trial, played[baseline_], claim.measure, tolerances_, confidence);
    return finding(difference.change, difference.verdict, Verdict::unresolved);
  }
  const double fair = fair_share(trial);
  const Estimate excess = shifted(estimate(trial.tally, claim.measure, confidence), -fair);
  return finding(estimate(trial.tally, claim.measure),
                 verdict_on(excess, tolerances_.of(claim.measure, fair)), Verdict::unresolved);
}

AuditResult AuditStudy::run(Runner& runner) {
  play_planned(runner);
  AuditResult result{results_of(trials, runner), &trials[baseline_], &scenarios_, propose()};
  const std::span<const Trial> base = reported(trials);
  std::vector<Claim>& claims = result.claims;
  const double confidence = bonferroni(static_cast<double>(claims.size()));
  rank(claims, confidence);
  for (Claim& claim : claims) {
    claim.as_assumed = test(claim, base, confidence);
    claim.lowest = claim.highest = claim.as_assumed.estimate.value;
  }
  std::erase_if(claims, [](const Claim& claim) { return !claim.as_assumed.is_settled(); });

  for (std::size_t start = 0; const Scenario& scenario : scenarios_.playable) {
    start += base.size();
    const auto moved = std::span<const Trial>(trials).subspan(start, base.size());
    if (std::ranges::any_of(moved, is_stalled, &Trial::tally)) result.stalled.push_back(&scenario);
    for (Claim& claim : claims) record(claim, scenario, test(claim, moved, confidence));
  }

  for (Claim& claim : claims) claim.matters = matters(claim) && !is_stalled(base[claim.variant].tally);
  // Where nothing changes, that is the conclusion.
  if (!claims.empty() && std::ranges::none_of(claims, &Claim::matters))
    claims.front().matters = claims.front().place != Claim::untold && result.results.stalls.empty();
  return result;
}

}  // namespace popsim
