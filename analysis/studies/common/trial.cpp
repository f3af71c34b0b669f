#include "analysis/studies/common/trial.h"

#include <algorithm>

#include "analysis/statistics/estimate.h"
#include "sim/run/runner.h"

namespace popsim {
namespace {

/// Each check comes about 6% after the last, so little is played beyond what is needed.
std::uint64_t check_after(std::uint64_t games) {
  constexpr std::uint64_t least_step = std::uint64_t{8} * block_size;
  return games + std::max(least_step, games / 16 / block_size * block_size);
}

/// The longest side of any win rate's interval.
double widest_reach(const Tally& tally) {
  double widest = 0;
  for (int at = 0; at < tally.figures().players; ++at) {
    for (const Measure& rate : {win_rate_of(static_cast<Player>(at), tally.figures()),
                                win_rate_of(static_cast<Seat>(at), tally.figures())}) {
      const Estimate found = estimate(tally, rate);
      widest = std::max({widest, found.high - found.value, found.value - found.low});
    }
  }
  return widest;
}

bool lacks_precision(const Trial& trial) {
  const double precision = trial.variant.run_settings().precision;
  // Games that surely stall have no win rate to be precise about.
  return precision > 0 && widest_reach(trial.tally) > precision &&
         !(estimate(trial.tally, common_metric(trial, Figure::unfinished)).low > max_unfinished);
}

}  // namespace

void play_trials(Runner& runner, std::span<Trial> trials) {
  std::vector<Workload*> workloads;
  for (Trial& trial : trials) workloads.push_back(&trial);
  try {
    runner.play(workloads);
  } catch (const WorkloadFailed& failure) {
    throw TrialFailed(failure, std::ranges::find(trials, failure.setup(), &Trial::setup)->variant);
  }
}

std::optional<Trial> try_probe(Runner& runner, std::uint64_t games, const std::function<Trial()>& make) {
  try {
    Trial probe = make();
    probe.target = games;
    play_trials(runner, {&probe, 1});
    return probe;
  } catch (const InputError&) {
    return std::nullopt;
  } catch (const GameFailed&) {
    return std::nullopt;
  }
}

std::vector<const Trial*> finishing(std::span<const Trial> trials) {
  std::vector<const Trial*> found;
  for (const Trial& trial : trials) {
    if (!is_stalled(trial.tally)) found.push_back(&trial);
  }
  return found;
}

const Trial* baseline_of(const Trial& trial, std::span<const Trial> trials) {
  const auto found =
      trial.reference ? std::ranges::find(trials, trial.reference, &Trial::setup) : trials.end();
  return found == trials.end() ? nullptr : &*found;
}

std::span<const Trial> reported(std::span<const Trial> trials) {
  return {trials.begin(), std::ranges::find_if(trials, &Trial::is_auxiliary)};
}

Trial auxiliary(Variant variant) {
  Trial trial(std::move(variant));
  trial.is_auxiliary = true;
  return trial;
}

void play_until_precise(Runner& runner, std::span<Trial> trials) {
  for (std::uint64_t check = check_after(0);; check = check_after(check)) {
    for (Trial& trial : trials) {
      const RunSettings& run = trial.variant.run_settings();
      trial.target = run.precision > 0 ? std::min(check, run.games) : run.games;
    }
    play_trials(runner, trials);
    const bool goes_on = std::ranges::any_of(trials, [&](const Trial& trial) {
      // A trial beyond this check passed it in an earlier run.
      const RunSettings& run = trial.variant.run_settings();
      return run.precision > 0 && run.games > check &&
             (trial.tally.games() > check || lacks_precision(trial));
    });
    if (!goes_on) return;
  }
}

void play_until_decided(Runner& runner, std::span<Trial> trials, const std::function<bool()>& is_decided) {
  for (std::uint64_t look = 1, games = 4096;; ++look, games *= 2) {
    bool is_last = true;
    bool is_passed = false;  // by an earlier run
    for (Trial& trial : trials) {
      trial.target = std::min(games, trial.run_settings().games);
      trial.confidence = bonferroni(static_cast<double>(look * (look + 1)));
      is_last &= trial.run_settings().games <= games;
      is_passed |= trial.tally.games() > games;
    }
    play_trials(runner, trials);
    if (is_last || (!is_passed && std::ranges::none_of(trials, lacks_precision) && is_decided())) return;
  }
}

std::optional<Imprecision> find_imprecision(std::span<const Trial> trials) {
  const auto rough = std::ranges::find_if(trials, lacks_precision);
  if (rough == trials.end()) return std::nullopt;
  const double reach = widest_reach(rough->tally);
  const double shortfall = reach / rough->run_settings().precision;
  const double needed = 1.07 * static_cast<double>(rough->tally.games()) * shortfall * shortfall;
  return Imprecision{&*rough, reach, 1000 * static_cast<std::uint64_t>(std::min(needed, 1e15) / 1000 + 1)};
}

}  // namespace popsim
