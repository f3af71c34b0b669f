#include "analysis/job/duration.h"

#include <fmt/core.h>

#include "analysis/output/text.h"
#include "analysis/studies/common/words.h"
#include "sim/base/words.h"
#include "sim/base/work_meter.h"
#include "sim/run/threads.h"

namespace popsim {
namespace {

constexpr double long_run_seconds = 30;

double timed_seconds_per_game(const Trial& trial, Simd simd) {
  const WorkMeter silence;
  const auto engine = trial.variant.setup->engine(simd);
  const auto worker = engine->worker();
  const auto outcomes = std::make_unique<Outcomes>();
  Tally tally = trial.tally.emptied();
  std::uint64_t block = 0;
  const auto play_for = [&](double seconds) {
    const Stopwatch watch;
    const std::uint64_t before = tally.games();
    for (std::uint64_t games = 1; tally.games() == before || watch.seconds() < seconds;
         ++block, games = std::min<std::uint64_t>(2 * games, block_size)) {
      outcomes->games = {block * block_size, block * block_size + games};
      worker->play(*outcomes);
      tally.add(*outcomes);
    }
    return watch.seconds() / static_cast<double>(tally.games() - before);
  };
  try {
    play_for(0.01);  // The first games are slow, above all under a rule.
    return play_for(0.02);
  } catch (const GameFailed& failure) {
    throw TrialFailed(failure, trial.variant);
  }
}

/// What is left of a study's games, by the counted costs of an even spread of its trials.
struct WorkLeft {
  struct Part {
    const Trial* trial = nullptr;
    double each = 0;     ///< The seconds of one game.
    double seconds = 0;  ///< Of all the games that it stands for.
  };

  explicit WorkLeft(const Study& study) {
    // A sparser spread would miss the few slow tables of an audit.
    const std::size_t samples = std::min<std::size_t>(study.trials.size(), 128);
    double games = 0;
    for (std::size_t sample = 0; sample < samples; ++sample) {
      const Trial& trial = study.trials[(2 * sample + 1) * study.trials.size() / (2 * samples)];
      const double each = TableCost::of(trial.variant).seconds;
      parts.push_back({&trial, each, each * static_cast<double>(trial.run_settings().games)});
      games += static_cast<double>(trial.run_settings().games);
    }
    const double scale = study.games_left() / games;
    for (Part& part : parts) seconds += part.seconds *= scale;
  }

  [[nodiscard]] const Part& largest() const { return *std::ranges::max_element(parts, {}, &Part::seconds); }

  /// How much longer this machine takes than the counts say. It times the trials at even steps of the work.
  [[nodiscard]] double slowness(Simd simd) const {
    constexpr int steps = 8;
    constexpr double too_long_to_time = 0.05;
    double sum = 0;
    double passed = 0;
    int step = 0;
    for (const Part& part : parts) {
      // A trial with no cost has a game that fails, which a dry run should report.
      if (part.each == 0) static_cast<void>(timed_seconds_per_game(*part.trial, simd));
      passed += part.seconds;
      const int first = step;
      while (step < steps && (step + 0.5) / steps * seconds < passed) ++step;
      if (step == first) continue;
      sum += (step - first) *
             (part.each > too_long_to_time ? 1 : timed_seconds_per_game(*part.trial, simd) / part.each);
    }
    return sum / steps;
  }

  std::vector<Part> parts;
  double seconds = 0;  ///< On one core.
};

double cores_of(const Job& job, const RunOptions& options) {
  return std::min(options.threads, usable_cores()) * job.host.cluster->size();
}

/// On the clock, with any work besides the trials.
double seconds_to_go(const Job& job, const RunOptions& options, const WorkLeft& left, double slowness) {
  const Study& study = job.study();
  const double seconds = left.seconds * slowness / cores_of(job, options);
  // A sample of that work takes some hundreds of games.
  if (!left.parts.empty() && left.largest().each > 1e-3) return seconds * study.effort;
  const Stopwatch watch;
  const WorkMeter silence;
  const double share = study.sample_further_work({options.threads, options.simd, options.stop});
  return seconds + watch.seconds() / share;
}

/// ` with search players and the "wild tiles" rule`, or whichever part of that may slow a table.
std::string what_slows(const RunSettings& run) {
  const std::string usual = run.game->strategy_for(StrategyInfo::Role::usual);
  std::vector<std::string> strategies;
  for (const Entrant& player : run.players) {
    if (player.strategy != usual) add_once(strategies, player.strategy);
  }
  std::vector<std::string> causes;
  if (!strategies.empty()) causes.push_back(listed(strategies, "and") + " players");
  if (!run.house_rules.empty()) causes.push_back(rules_by_name(run));
  return causes.empty() ? "" : " with " + listed(causes, "and");
}

/// An estimate deserves two digits at most.
std::string rough_duration(double seconds) {
  for (const auto& [size, name] : {std::pair{86'400.0, "day"}, {3600.0, "hour"}, {60.0, "minute"}}) {
    if (seconds >= 2 * size) return counted(std::llround(std::min(seconds / size, 1e15)), name);
  }
  return counted(10 * std::llround(seconds / 10), "second");
}

/// The same request with fewer games, and with no other rule for when to stop.
Request quicker_request(const Job& job, std::uint64_t games) {
  Request request = job.request;
  for (const char* option : {"precision", "until-decided", "log-games", "log-events"})
    request.options.erase(option);
  request.options["games"] = {std::to_string(games)};
  return request;
}

}  // namespace

Answer dry_run(const Job& job, const RunOptions& options) {
  const Study& study = job.study();
  const WorkLeft left(study);
  const double seconds = seconds_to_go(job, options, left, left.slowness(options.simd));

  Table variants{"variants", {"variant", "game", "players", "games"}};
  for (const Trial& trial : study.trials) {
    const RunSettings& run = trial.variant.run_settings();
    variants.rows.push_back({trial.variant.name, trial.variant.info().name, run.player_count(), run.games});
  }
  Answer answer;
  const int ranks = job.host.cluster->size();
  answer.say(Role::verdict,
             fmt::format("The settings are valid: {}, and up to {} games, which would take about {} on {}{}.",
                         counted(study.trials.size(), "variant"), rough_count(study.games_left()),
                         duration_text(seconds), ranks > 1 ? counted(ranks, "rank") + " of " : "",
                         counted(options.threads, "thread")));
  if (study.request.stops_when_decided)
    answer.say(Role::verdict, "It stops once all is decided, which is usually far sooner.");
  if (const std::size_t skipped = study.experiment.skipped.size(); skipped > 0)
    answer.say(Role::verdict, fmt::format("To be skipped, since the settings don't fit together: {}.",
                                          counted(skipped, "combination")));
  answer.overview = {variants};
  answer.tables = {variants};
  return answer;
}

LongRunWatch::LongRunWatch(const Job& job, const RunOptions& options)
    : job_(job),
      options_(options),
      has_looked_(!options.on_notice || !job.host.cluster->leads() || job.study().trials.empty()) {
  const Study& study = job.study();
  // These usually stop long before their games run out.
  if (has_looked_ || study.request.stops_when_decided || study.trials.front().run_settings().precision > 0)
    return;
  // The counts may be out by a factor of a few.
  if (2 * study.games_left() >= block_size &&
      WorkLeft(study).seconds * study.effort / cores_of(job, options) > long_run_seconds / 4)
    look_closely(study.games_left(), study.searches(), false);
}

void LongRunWatch::see(const Progress& progress, double seconds) {
  if (has_looked_ || seconds < 1 || seconds * progress.all_games <= long_run_seconds * progress.games) return;
  look_closely(progress.all_games, progress.may_stop_short, progress.is_to_next_look);
}

void LongRunWatch::look_closely(double games, bool may_stop_short, bool is_to_next_look) try {
  has_looked_ = true;
  const Study& study = job_.study();
  const WorkLeft left(study);
  const double slowness = left.slowness(options_.simd);
  const double all_seconds = seconds_to_go(job_, options_, left, slowness);
  const double seconds = all_seconds * games / std::max(study.games_left(), games);
  if (seconds <= long_run_seconds) return;

  const auto& [trial, each, part] = left.largest();
  const double rate = cores_of(job_, options_) / (each * slowness);
  const char* subject = may_stop_short ? "This may" : "This will";
  std::vector notice = {
      fmt::format("{} take {} {}: it is {}{} games, and games{} go at about {} {}.",
                  is_to_next_look ? "The next look at the results will" : subject,
                  may_stop_short ? "as long as" : "about", rough_duration(seconds),
                  may_stop_short ? "up to " : "", rough_count(games), what_slows(trial->run_settings()),
                  rough_count(rate < 1 ? 3600 * rate : rate), rate < 1 ? "an hour" : "a second")};

  constexpr std::uint64_t fewest = 10;
  const std::uint64_t own_games = trial->run_settings().games;
  const std::uint64_t fewer =
      games_within(long_run_seconds / 2, all_seconds / static_cast<double>(own_games), fewest, own_games);
  const std::string command = job_.host.front_end.how_to_ask(quicker_request(job_, fewer));
  if (fewer < own_games && !command.empty()) notice.push_back("For a quicker and rougher answer: " + command);
  options_.on_notice(notice);
} catch (const RunError&) {
  return;  // The run will come to that game, and report it.
}

}  // namespace popsim
