#include "analysis/job/dry_run.h"

#include <fmt/core.h>

#include <chrono>

#include "analysis/output/text.h"
#include "sim/base/words.h"
#include "sim/run/runner.h"
#include "sim/run/threads.h"

namespace popsim {
namespace {

double seconds_per_game(const Trial& trial, Simd simd) {
  const auto engine = trial.variant.setup->engine(simd);
  const auto worker = engine->worker();
  const auto outcomes = std::make_unique<Outcomes>();
  Tally tally = trial.tally.emptied();
  const auto start = std::chrono::steady_clock::now();
  double seconds = 0;
  // It starts with one game, since a searching player's may take a second.
  for (std::uint64_t block = 0, games = 1; seconds < 0.03;
       ++block, games = std::min<std::uint64_t>(2 * games, block_size)) {
    outcomes->games = {block * block_size, block * block_size + games};
    try {
      worker->play(*outcomes);
    } catch (const GameFailed& failure) {
      throw TrialFailed(failure, trial.variant);
    }
    tally.add(*outcomes);
    seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  }
  return seconds / static_cast<double>(tally.games());
}

}  // namespace

Answer dry_run(const Study& study, const RunnerOptions& options) {
  const std::vector<Trial>& trials = study.trials;
  const double games = study.games_left();
  const std::size_t samples = std::min<std::size_t>(trials.size(), 16);
  double sampled_seconds = 0;
  double sampled_games = 0;
  for (std::size_t sample = 0; sample < samples; ++sample) {
    const Trial& trial = trials[(2 * sample + 1) * trials.size() / (2 * samples)];
    const auto own_games = static_cast<double>(trial.variant.run_settings().games);
    sampled_seconds += own_games * seconds_per_game(trial, options.simd) * (trial.reference ? 2 : 1);
    sampled_games += own_games;
  }
  double seconds = games * sampled_seconds / sampled_games / std::min(options.threads, usable_cores());

  const auto start = std::chrono::steady_clock::now();
  const double share = study.sample_further_work(options);
  seconds += std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count() / share;

  Table variants{"variants", {"variant", "game", "players", "games"}};
  for (const Trial& trial : trials) {
    const RunSettings& run = trial.variant.run_settings();
    variants.rows.push_back({trial.variant.name, trial.variant.info().name, run.player_count(), run.games});
  }
  Answer answer;
  answer.say(Role::verdict,
             fmt::format("The settings are valid: {}, and up to {} games, which would take about {} on {}.",
                         counted(trials.size(), "variant"), rough_count(games), duration_text(seconds),
                         counted(options.threads, "thread")));
  if (study.request.stops_when_decided)
    answer.say(Role::verdict, "It stops once all is decided, which is usually far sooner.");
  answer.say(Role::note, "Nothing was written.");
  if (const std::size_t skipped = study.experiment.skipped.size(); skipped > 0)
    answer.say(Role::verdict, fmt::format("To be skipped, since the settings don't fit together: {}.",
                                          counted(skipped, "combination")));
  answer.overview = {variants};
  answer.tables = {variants};
  return answer;
}

}  // namespace popsim
