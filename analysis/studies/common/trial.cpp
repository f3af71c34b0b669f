#include "analysis/studies/common/trial.h"

#include <algorithm>

#include "sim/run/runner.h"

namespace popsim {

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

std::span<const Trial> reported(std::span<const Trial> trials) {
  return {trials.begin(), std::ranges::find_if(trials, &Trial::is_auxiliary)};
}

Trial auxiliary(Variant variant) {
  Trial trial(std::move(variant));
  trial.is_auxiliary = true;
  return trial;
}

}  // namespace popsim
