#include "analysis/studies/compare/comparison.h"

#include "analysis/statistics/paired_gain.h"
#include "sim/base/stop.h"
#include "sim/base/unicode.h"
#include "sim/base/words.h"

namespace popsim {
namespace {

/// The strongest strategy alone among others.
struct SkillTest {
  const char* name;
  const char* label;
  const char* suffix;  ///< Of its trials' names.
  StrategyInfo::Role field;
};

constexpr std::array skill_tests = {
    SkillTest{skill_premium, "the edge of skill over random play", " (skill)", StrategyInfo::Role::simplest},
    SkillTest{skill_edge, "the edge of skill over ordinary play", " (skill edge)",
              StrategyInfo::Role::usual}};

Trial skill_trial(const Variant& variant, const SkillTest& test) {
  const Game& game = *variant.run_settings().game;
  Value::List strategies(variant.run_settings().players.size(), game.strategy_for(test.field));
  strategies.front() = game.strategy_for(StrategyInfo::Role::strongest);
  return auxiliary(variant.with_equals(variant.name + test.suffix, strategies));
}

}  // namespace

std::size_t Comparison::axis_in(const Variant& variant) const {
  std::size_t at = 0;
  while (at < variant.varied.size() && !same_name(join(variant.varied[at].key, "."), by)) ++at;
  return at;
}

std::string Comparison::name_within_group(const Variant& variant) const {
  std::vector<Assignment> rest = variant.varied;
  rest.erase(rest.begin() + static_cast<std::ptrdiff_t>(axis_in(variant)));
  return std::string(trim(variant.own_name() + " " + name_of(rest)));
}

std::vector<Trial> Comparison::plan(const std::vector<Variant>& variants) const {
  std::vector<Trial> trials;
  for (const Variant& variant : variants) {
    const Variant& base = variants[baseline_of(trials.size())];
    Trial& trial = trials.emplace_back(variant);
    const bool plays_same_games =
        variant.run_settings().player_count() == base.run_settings().player_count() &&
        variant.run_settings().seed == base.run_settings().seed;
    if (&variant != &base && plays_same_games) trial.reference = base.setup;
  }
  for (const SkillTest& test : std::span(skill_tests).first(measures_skill ? skill_tests.size() : 0)) {
    for (const Variant& variant : std::span(variants).first(baselines.size()))
      trials.push_back(skill_trial(variant, test));
  }
  return trials;
}

Contrasts::Contrasts(const Comparison& comparison, std::span<const Trial> trials)
    : comparison_(&comparison), trials_(trials), variants_(reported(trials).size()) {
  for (std::size_t at = 0; at < variants_; ++at) {
    if (at == comparison.baseline_of(at)) continue;
    others.push_back(at);
    comparisons += measures_at(at).size() + (comparison.measures_skill_of(at) ? skill_tests.size() : 0);
  }
}

Contrast Contrasts::operator[](std::size_t at) const {
  throw_if_stopped();
  const std::size_t base = comparison_->baseline_of(at);
  const double confidence = bonferroni(static_cast<double>(comparisons), trials_[at].confidence);
  Contrast contrast(trials_[at], trials_[base], measures_at(at), comparison_->tolerances, confidence);
  contrast.shown = comparison_->shown;
  contrast.unusual_moves = comparison_->unusual_moves;
  for (std::size_t test = 0; comparison_->measures_skill_of(at) && test < skill_tests.size(); ++test)
    contrast.differences.push_back(difference_in_skill(test, at, confidence));
  return contrast;
}

bool Contrasts::is_skill_negligible(const Trial* variant) const {
  for (std::size_t test = 0; test < skill_tests.size(); ++test) {
    const Trial& table = skill(test, variant - trials_.data());
    const Estimate wins = shifted(premium_of(table), fair_share(table));
    for (const double end : {wins.low, wins.high}) {
      if (Importance::of(lone_win_rate(table), fair_share(table), end).is_noticed) return false;
    }
  }
  return true;
}

std::vector<std::pair<const char*, Estimate>> Contrasts::metrics_of(std::size_t variant) const {
  const auto rate = [&](Figure figure) {
    return estimate(trials_[variant].tally, {"", Measure::Kind::rate, figure});
  };
  std::vector<std::pair<const char*, Estimate>> found;
  if (trials_[variant].reference)
    found = {{"other_winner_rate", rate(Figure::other_winner)},
             {"new_winner_rate", rate(Figure::new_winner)}};
  for (std::size_t test = 0; comparison_->measures_skill_of(variant) && test < skill_tests.size(); ++test)
    found.emplace_back(skill_tests[test].name, premium_of(skill(test, variant)));
  return found;
}

Estimate Contrasts::with_choices(Estimate figure, const Trial& table, double sign) const {
  const auto gain = choice_gains.find(&table);
  return gain == choice_gains.end() ? figure : independent_sum(figure, gain->second, sign);
}

Estimate Contrasts::premium_of(const Trial& table) const {
  return with_choices(shifted(estimate(table.tally, lone_win_rate(table)), -fair_share(table)), table);
}

Difference Contrasts::difference_in_skill(std::size_t test, std::size_t at, double confidence) const {
  const Trial& trial = skill(test, at);
  const Trial& baseline = skill(test, comparison_->baseline_of(at));
  const auto change_at = [&](double level) {
    const Estimate by_habit = shifted(
        paired_difference(trial.tally, lone_win_rate(trial), baseline.tally, lone_win_rate(baseline), level),
        fair_share(baseline) - fair_share(trial));
    return with_choices(with_choices(by_habit, trial), baseline, -1);
  };
  const Measure measure{.name = skill_tests[test].name,
                        .kind = Measure::Kind::rate,
                        .figure = lone_win_rate(trial).figure,
                        .topic = Measure::Topic::skill,
                        .label = skill_tests[test].label,
                        .is_plural = false};
  const double tolerance = comparison_->tolerances.of(measure, 0);
  return {measure,
          premium_of(baseline).value,
          premium_of(trial).value,
          change_at(usual_confidence),
          tolerance,
          verdict_on(change_at(confidence), tolerance)};
}

std::vector<Measure> Contrasts::measures_at(std::size_t at) const {
  std::vector<Measure> measures = shared_measures(trials_[at], trials_[comparison_->baseline_of(at)]);
  for (const std::string& name : comparison_->shown) {
    if (name != skill_edge && name != skill_premium &&
        std::ranges::count(measures, name, &Measure::name) == 0)
      measures.push_back(find_measure(trials_[at], name));
  }
  return measures;
}

}  // namespace popsim
