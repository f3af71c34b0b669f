#include "analysis/studies/run/study.h"

namespace popsim {
namespace {

/// A gap in win rates that it would take hundreds of evenings to notice.
double small_gap(const Trial& trial) { return std::min(0.05, fair_share(trial) / 8); }

WinSpread::Group group_of(std::span<const double> rates, const auto& belongs) {
  WinSpread::Group group;
  for (int at = 0; at < std::ssize(rates); ++at) {
    if (belongs(at)) group.members.push_back(at);
  }
  for (const int member : group.members)
    group.win_rate += rates[member] / static_cast<double>(group.members.size());
  return group;
}

/// Those whose `traits` are equal count as one. Seats have none.
template <class Who>
WinSpread spread_of(const Trial& trial, const Estimate& gap, double confidence,
                    const std::vector<Value::Map>& traits = {}) {
  using enum WinSpread::Verdict;
  const int count = trial.run_settings().player_count();
  const auto is_noise = [&](double a, double b, double level) {
    const double variance = (a + b - (a - b) * (a - b)) / static_cast<double>(trial.tally.games());
    return std::abs(a - b) <= z_critical(level) * std::sqrt(variance);
  };
  std::vector<double> measured;
  for (const Who who : First<Who>(count))
    measured.push_back(estimate(trial.tally, win_rate_of(who, trial.tally.figures())).value);
  std::vector<double> rates;
  for (int at = 0; at < count; ++at) {
    // A script could treat equals unequally, so overwhelming evidence still sets them apart.
    const WinSpread::Group equals = group_of(measured, [&](int other) {
      return other == at || (!traits.empty() && traits[other] == traits[at] &&
                             is_noise(measured[at], measured[other], 1 - 1e-6));
    });
    if (std::ssize(equals.members) == count) return {alike};
    rates.push_back(equals.win_rate);
  }

  const double least = std::ranges::min(rates);
  const double most = std::ranges::max(rates);
  const double level = bonferroni(count - 1, confidence);
  if (gap.low <= 0 || is_noise(most, least, level))
    return {gap.high < small_gap(trial) ? even : too_close, gap};
  const bool is_small = most - least < small_gap(trial);
  const auto is_level = [&](int at, double end) {
    const double negligible = is_small ? 0 : std::min(small_gap(trial) / 2, std::max(rates[at], end) / 5);
    return is_noise(rates[at], end, level) || std::abs(rates[at] - end) < negligible;
  };
  return {
      is_small ? nearly_even : uneven, gap,
      group_of(rates, [&](int at) { return is_level(at, most) && !is_level(at, least); }),
      group_of(rates, [&](int at) { return is_level(at, least) && !is_level(at, most); }),
      !group_of(rates, [&](int at) { return is_level(at, least) && is_level(at, most); }).members.empty()};
}

}  // namespace

RunStudy::RunStudy(const Catalog& catalog, const Request& asked)
    : Study(asked, Experiment::load(asked.experiment, catalog)) {
  trials = {experiment.variants.begin(), experiment.variants.end()};
  forecasts_ = true;
  // Thousands would take long to weigh one by one.
  budget_games({.group_of = [are_few = trials.size() <= 256](std::size_t at) { return are_few ? at : 0; }});
}

RunResult RunStudy::run(Runner& runner) {
  play_planned(runner);
  RunResult result{results_of(trials, runner)};
  if (result.results.stalls.size() == trials.size()) return result;
  const double confidence = bonferroni(static_cast<double>(trials.size() - result.results.stalls.size()),
                                       trials.front().confidence);
  const Trial& trial = *std::ranges::max_element(trials, {}, [&](const Trial& each) {
    const Estimate gap = player_gap(each.tally, confidence);
    return std::tuple(!is_stalled(each.tally), !each.run_settings().is_cooperative, gap.low, gap.high);
  });
  result.least_even = &trial;
  // With fixed seating, the seat sets each player apart.
  result.players = spread_of<Player>(
      trial, player_gap(trial.tally, confidence), confidence,
      trial.run_settings().shuffles_seats ? traits_by_player(trial.variant) : std::vector<Value::Map>{});
  result.seats = spread_of<Seat>(trial, seat_gap(trial.tally, confidence), confidence);
  return result;
}

/// Each gap that the answer speaks of must be surely small, or surely not.
bool RunStudy::has_settled_headlines() const {
  return std::ranges::all_of(trials, [&](const Trial& trial) {
    const double confidence = bonferroni(static_cast<double>(trials.size()), trial.confidence);
    const auto is_settled = [&](const Estimate& gap) {
      return gap.high < small_gap(trial) || gap.low > small_gap(trial);
    };
    if (is_stalled(trial.tally) || trial.run_settings().is_cooperative) return true;
    return is_settled(player_gap(trial.tally, confidence)) &&
           (trials.size() > 1 || is_settled(seat_gap(trial.tally, confidence)));
  });
}

}  // namespace popsim
