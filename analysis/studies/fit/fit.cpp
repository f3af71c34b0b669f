// Finds the tables that could have given a score sheet.

#include <fmt/core.h>

#include <cmath>

#include "analysis/experiment/design.h"
#include "analysis/experiment/record.h"
#include "analysis/experiment/source.h"
#include "analysis/studies/common/doubt.h"
#include "analysis/studies/common/studies.h"
#include "analysis/studies/fit/findings.h"
#include "analysis/studies/fit/request.h"
#include "sim/base/settings/toml_writer.h"
#include "sim/base/stop.h"
#include "sim/base/words.h"
#include "sim/run/runner.h"
#include "sim/run/threads.h"

namespace popsim {
namespace {

constexpr std::size_t cloud_size = 200;
/// Each table that is tried plays this many times the sheet's games, within these limits.
constexpr double sheets_a_try = 16;
constexpr double fewest_games_a_try = 256;
constexpr double most_games_a_try = 4096;

Forecast forecast_for(Cloud cloud, const SheetModel& model, std::int64_t games, Runner& runner) {
  const RunSettings& run = model.start().run_settings();
  std::vector<Trial> trials = trials_in(cloud, model.start(), games);
  play_trials(runner, trials);
  Forecast forecast{std::move(cloud)};
  forecast.stalls = std::ranges::count_if(trials, is_stalled, &Trial::tally);
  forecast.mean_scores.assign(trials.size(), std::vector<double>(run.players.size()));
  for (int player = 0; player < run.player_count(); ++player) {
    const auto values = [&](const char* name) {
      return values_of(find_measure(trials.front(), fmt::format("players.{}.{}", player + 1, name)), trials);
    };
    forecast.win_rates.push_back(values("win_rate"));
    const std::vector<double> scores = values("score_mean");
    const std::string& team = run.players[player].team;
    for (int other = 0; other < run.player_count(); ++other) {
      if (other != player &&
          (!model.sheet().has_team_scores || team.empty() || team != run.players[other].team))
        continue;
      for (std::size_t table = 0; table < trials.size(); ++table)
        forecast.mean_scores[table][other] += scores[table];
    }
  }
  return forecast;
}

class FitStudy final : public ConcludingStudy {
 public:
  FitStudy(Experiment loaded, const FitRequest& wanted)
      : ConcludingStudy(std::move(loaded), [this](auto) { return answer_for(found_, model_); }),
        model_(experiment.variants.front(), unknowns_of(experiment.variants.front(), wanted.freed),
               wanted.sheet),
        real_games_(static_cast<double>(model_.sheet().games.size())),
        sheets_(std::clamp(sheets_a_try * real_games_, fewest_games_a_try, most_games_a_try) / real_games_) {
    // More players need more tries, and each lineup makes a try dearer.
    const std::int64_t enough = std::int64_t{500} * std::max(4, model_.start().run_settings().player_count());
    tries_ =
        wanted.sample.value_or(std::clamp<std::int64_t>(16'000 / std::ssize(model_.lineups()), 1000, enough));
    experiment.variants.front().inputs[model_.sheet().path] = model_.sheet().digest;
    experiment.notes.push_back(model_.sheet().report);
    std::ranges::copy(model_.sheet().warnings, std::back_inserter(experiment.warnings));
    trials.emplace_back(model_.start());
    frees_settings_ = !wanted.freed.empty();

    derived_options["scores"] = Value::List{model_.sheet().path};
    // The record gives every count, which would hold them all.
    Value::List freed;
    for (const Unknown& unknown : model_.unknowns()) {
      if (unknown.owner && unknown.setting.kind != Setting::Kind::number)
        freed.emplace_back(to_toml_key(unknown.key));
    }
    for (const Value& each : wanted.freed) {
      if (std::ranges::count(freed, each) == 0) freed.push_back(each);
    }
    if (!freed.empty()) derived_options["free"] = std::move(freed);
  }

  void play(Runner& runner) override {
    const RunSettings& run = model_.start().run_settings();
    const auto simulate = [&](std::span<const Quantiles> values) {
      std::vector<Moments> moments(values.size());
      at_each(tables_at(values).tables, runner, [&](std::size_t at, Task& task) {
        moments[at] = model_.moments(task, model_.lineups(), sheets_);
      });
      return moments;
    };
    found_.most_power = std::min(1.0, sheets_ / 8);
    found_.posterior = sample_posterior({model_.totals(), model_.unknowns().size(), tries_, cloud_size,
                                         run.seed, found_.most_power, simulate});
    const std::int64_t games = games_a_table(run.games, cloud_size);
    found_.after = forecast_for(playable(tables_at(found_.posterior.sample)), model_, games, runner);
    found_.before =
        forecast_for(playable(tables_at(latin_hypercube(model_.unknowns().size(), cloud_size, run.seed))),
                     model_, std::min<std::int64_t>(games, 1000), runner);
    Cloud& cloud = found_.after.cloud;
    cloud.center = central_table(8 * games, runner);

    std::vector<SheetCheck> checks(cloud.tables.size());
    at_each(cloud.tables, runner,
            [&](std::size_t at, Task& task) { checks[at] = SheetCheck::at(model_, task); });
    for (const SheetCheck& check : checks) found_.check.merge(check);
    cloud.fits = found_.check.misfits(model_).empty();
    at_each({cloud.center}, runner, [&](std::size_t, Task& task) {
      found_.covariance =
          model_.moments(task, {{SetOf<Player>::first(run.player_count()).bits(), 1}}, 4 * fewest_games_a_try)
              .covariance;
    });
  }

  [[nodiscard]] double games_left() const override {
    double games_a_try = 0;
    for (const auto& [players, count] : model_.lineups())
      games_a_try += block_size * std::ceil(sheets_ * count / block_size);
    const auto games = static_cast<double>(games_a_table(model_.start().run_settings().games, cloud_size));
    return static_cast<double>(tries_) * games_a_try +
           cloud_size * (1.2 * games + std::min(games, 1000.0) + SheetCheck::sheets_a_table * real_games_);
  }

  /// Setting a table up can take longer than its games.
  [[nodiscard]] double sample_further_work(const RunnerOptions& options) const override {
    constexpr int few = 8;
    for (const Quantiles& value : latin_hypercube(model_.unknowns().size(), few, 0)) {
      Task task{model_.table_at(value), 0, options.simd};
      for (const auto& [players, count] : model_.lineups()) model_.play(task, SetOf<Player>(players), 0, {});
    }
    return few * std::min(options.threads, usable_cores()) / static_cast<double>(tries_ + 3 * cloud_size);
  }

 private:
  using Task = SheetModel::Task;

  [[nodiscard]] Cloud tables_at(std::span<const Quantiles> values) const {
    Cloud cloud;
    for (const Unknown& unknown : model_.unknowns()) cloud.keys.push_back(unknown.key);
    for (const Quantiles& value : values) cloud.tables.push_back(model_.table_at(value));
    return cloud;
  }

  [[nodiscard]] bool is_playable(const Cloud& cloud, const Value::List& table) const {
    try {
      return model_.start().with("", cloud.changes_for(table)).setup != nullptr;
    } catch (const InputError&) {
      return false;
    }
  }

  /// Freed rules may not fit together at every table.
  [[nodiscard]] Cloud playable(Cloud cloud) const {
    if (frees_settings_)
      std::erase_if(cloud.tables, [&](const Value::List& table) { return !is_playable(cloud, table); });
    if (cloud.tables.size() < Cloud::fewest_tables)
      throw RunError(
          "the settings to fit don't fit together at most of their values; free fewer, or narrow their "
          "ranges");
    return cloud;
  }

  /// Works on the threads, a slice of the tables at a time, so as to report progress.
  void at_each(const std::vector<Value::List>& tables, Runner& runner,
               const std::function<void(std::size_t, Task&)>& work) {
    const RunnerOptions& options = runner.options();
    const std::size_t slice = std::size_t{50} * options.threads;
    for (std::size_t first = 0; first < tables.size(); first += slice) {
      std::vector<Task> tasks;
      for (std::size_t at = first; at < std::min(first + slice, tables.size()); ++at)
        tasks.push_back({tables[at], ++tasks_done_, options.simd});
      share_tasks(options.threads, tasks.size(), [&](const NextTask& next) {
        const StopScope scope(options.stop);
        while (const auto at = next()) {
          throw_if_stopped();
          work(first + *at, tasks[*at]);
        }
      });
      for (const Task& task : tasks) runner.count(task.work, task.work.games);
    }
  }

  /// Win rates are not linear in the traits, so the plain mean of the tables may not play as they do on
  /// average. Each step tilts the weights toward the tables at which a player who fell short wins more.
  [[nodiscard]] Value::List central_table(std::int64_t games, Runner& runner) const {
    const Forecast& all = found_.after;
    const auto tables = static_cast<double>(all.cloud.tables.size());
    std::vector<double> weights(all.cloud.tables.size(), 1);
    // A count keeps its plain mean, since a step of a whole one would overshoot.
    const std::vector<double> equal_weights = weights;
    std::pair best(1.0, all.cloud.tables.front());
    for (int step = 0; step < 16 && best.first > 0.005; ++step) {
      Value::List table;
      for (const Unknown& unknown : model_.unknowns()) {
        Value::List values;
        for (const Value::List& each : all.cloud.tables) values.push_back(each[table.size()]);
        table.push_back(unknown.typical_of(
            values, unknown.setting.kind == Setting::Kind::number ? weights : equal_weights));
      }
      if (!is_playable(all.cloud, table)) break;
      const Forecast played = forecast_for({all.cloud.keys, {table}}, model_, games, runner);
      double worst = 0;
      for (std::size_t player = 0; player < all.win_rates.size(); ++player) {
        const std::vector<double>& rates = all.win_rates[player];
        const double mean = central_interval(rates).value;
        const double shortfall = mean - played.win_rates[player].front();
        worst = std::max(worst, std::abs(shortfall));
        double variance = 1e-4;  // so that a rate that hardly varies can't take all the weight
        for (const double rate : rates) variance += (rate - mean) * (rate - mean) / tables;
        // Half a step, since one player's gain is the others' loss.
        for (std::size_t at = 0; at < rates.size(); ++at)
          weights[at] *= std::exp(std::clamp(shortfall * (rates[at] - mean) / variance / 2, -1.0, 1.0));
      }
      if (worst < best.first) best = {worst, std::move(table)};
    }
    return best.second;
  }

  SheetModel model_;
  double real_games_;
  double sheets_;  ///< How many times the sheet's games a try plays.
  bool frees_settings_ = false;
  std::size_t tries_ = 0;
  std::uint64_t tasks_done_ = 0;
  FitFindings found_;
};

}  // namespace

std::unique_ptr<ConcludingStudy> fit_study(const Catalog& catalog, const FitRequest& request) {
  Experiment experiment = Experiment::load(request.experiment, catalog);
  check_one_variant(experiment, "fit");
  if (Cloud::of(experiment.variants.front()) != nullptr) {
    throw InputError(
        experiment.variants.front().source +
            ": these players have been fitted already, and the same games would count twice",
        Hint{
            R"(fit your first experiment to all the games, if they had the same handicaps; or else add `set` 'cloud=""', and give only the games since)"});
  }
  auto study = std::make_unique<FitStudy>(std::move(experiment), request);
  if (const Value stamp =
          ExperimentSource::load(request.experiment.sources.front(), catalog, *request.experiment.cache)
              .stamp;
      command_in(stamp) == "fit") {
    for (std::string& warning : stamp_warnings(stamp, study->experiment.variants, study->inputs()))
      add_once(study->experiment.warnings, std::move(warning));
  }
  return study;
}

}  // namespace popsim
