#include "analysis/studies/fit/study.h"

#include <cmath>

#include "analysis/experiment/stored_settings.h"
#include "analysis/studies/common/request.h"
#include "sim/run/runner.h"
#include "sim/run/threads.h"

namespace popsim {
namespace {

constexpr std::size_t kept_draws = 200;
/// Each draw that is tried plays this many times the sheet's games, within these limits.
constexpr double sheets_a_try = 16;
constexpr double fewest_games_a_try = 256;
constexpr double most_games_a_try = 4096;

Experiment load_unfitted(const Catalog& catalog, const FitRequest& request) {
  Experiment experiment = Experiment::load(request.experiment, catalog);
  check_one_variant(experiment, "fit");
  check_competitive(experiment.variants.front(), "fit forecasts each player's share of the wins");
  if (PosteriorSample::of(experiment.variants.front()) == nullptr) return experiment;
  throw InputError(
      experiment.variants.front().source +
          ": these players have been fitted already, and the same games would count twice",
      Hint{
          R"(fit your first experiment to all the games; or else add `set` 'cloud=""', and give only the games since)"});
}

/// Some draws, and how the whole experiment goes with each.
struct PlayedDraws {
  PosteriorSample cloud;
  std::vector<std::vector<double>> win_rates{};    ///< By player, then by draw.
  std::vector<std::vector<double>> mean_scores{};  ///< By draw, then by player, as the sheet counts them.
  std::ptrdiff_t stalls = 0;

  /// One unknown's value in each draw, if it is a number.
  [[nodiscard]] std::vector<double> numbers(std::size_t unknown) const {
    std::vector<double> values;
    for (const Value::List& draw : cloud.draws) {
      if (draw[unknown].is_number()) values.push_back(draw[unknown].number());
    }
    return values;
  }

  [[nodiscard]] SetOf<Player> surely_ahead_of(Player one) const {
    unsigned ahead = 0;
    for (std::size_t other = 0; other < win_rates.size(); ++other) {
      std::vector<double> leads = win_rates[other];
      std::ranges::transform(leads, win_rates[index(one)], leads.begin(), std::minus());
      if (central_interval(leads).low > 0) ahead |= 1U << other;
    }
    return SetOf<Player>(ahead);
  }
};

PlayedDraws play_sample(PosteriorSample cloud, const SheetModel& model, std::int64_t games, Runner& runner) {
  const RunSettings& run = model.start().run_settings();
  std::vector<Trial> trials = trials_in(cloud, model.start(), games);
  play_trials(runner, trials);
  PlayedDraws played{std::move(cloud)};
  played.stalls = std::ranges::count_if(trials, is_stalled, &Trial::tally);
  played.mean_scores.assign(trials.size(), std::vector<double>(run.players.size()));
  for (int player = 0; player < run.player_count(); ++player) {
    const auto values = [&](const char* name) {
      return values_of(find_measure(trials.front(), fmt::format("players.{}.{}", player + 1, name)), trials);
    };
    played.win_rates.push_back(values("win_rate"));
    const std::vector<double> scores = values("score_mean");
    for (int other = 0; other < run.player_count(); ++other) {
      if (model.sheet().has_team_scores ? run.players[other].side() != run.players[player].side()
                                        : other != player)
        continue;
      for (std::size_t draw = 0; draw < trials.size(); ++draw)
        played.mean_scores[draw][other] += scores[draw];
    }
  }
  return played;
}

bool is_playable(const SheetModel& model, const PosteriorSample& cloud, const Value::List& draw) {
  try {
    return model.start().with("", cloud.changes_for(draw)).setup != nullptr;
  } catch (const InputError&) {
    return false;
  }
}

/// One set of traits that plays as the draws do on average. Win rates are not linear in the traits, so the
/// plain mean may not. Each step is an exponentiated-gradient step on the draws' weights.
Value::List central_draw(const PlayedDraws& all, const SheetModel& model, std::int64_t games,
                         Runner& runner) {
  const auto draws = static_cast<double>(all.cloud.draws.size());
  std::vector<double> weights(all.cloud.draws.size(), 1);
  // A count keeps its plain mean, since a step of a whole one would overshoot.
  const std::vector<double> equal_weights = weights;
  std::pair best(1.0, all.cloud.draws.front());
  for (int step = 0; step < 16 && best.first > 0.005; ++step) {
    Value::List draw;
    for (const Unknown& unknown : model.unknowns()) {
      Value::List values;
      for (const Value::List& each : all.cloud.draws) values.push_back(each[draw.size()]);
      draw.push_back(unknown.typical_of(
          values, unknown.setting.kind == Setting::Kind::number ? weights : equal_weights));
    }
    if (!is_playable(model, all.cloud, draw)) break;
    const PlayedDraws played = play_sample({all.cloud.keys, {draw}}, model, games, runner);
    double worst = 0;
    for (std::size_t player = 0; player < all.win_rates.size(); ++player) {
      const std::vector<double>& rates = all.win_rates[player];
      const double mean = central_interval(rates).value;
      const double shortfall = mean - played.win_rates[player].front();
      worst = std::max(worst, std::abs(shortfall));
      double variance = 1e-4;  // so that a rate that hardly varies can't take all the weight
      for (const double rate : rates) variance += (rate - mean) * (rate - mean) / draws;
      // Half a step, since one player's gain is the others' loss.
      for (std::size_t at = 0; at < rates.size(); ++at)
        weights[at] *= std::exp(std::clamp(shortfall * (rates[at] - mean) / variance / 2, -1.0, 1.0));
    }
    if (worst < best.first) best = {worst, std::move(draw)};
  }
  return best.second;
}

void add_players(FitResult& result, const PlayedDraws& before, const PlayedDraws& after) {
  for (const Player player : First<Player>(result.start->run_settings().player_count())) {
    result.players.push_back(
        {{central_interval(before.win_rates[index(player)]),
          central_interval(after.win_rates[index(player)])},
         std::ranges::count_if(result.sheet->games,
                               [&](const ScoredGame& game) { return game.players.has(player); }),
         after.surely_ahead_of(player),
         before.surely_ahead_of(player)});
  }
  for (std::size_t at = 0; const Unknown& unknown : result.unknowns) {
    const std::vector<double> prior = before.numbers(at);
    result.traits.push_back({central_interval(prior), central_interval(after.numbers(at++))});
    // Three standard errors of a correlation over 200 draws.
    if (unknown.owner && !prior.empty() &&
        std::abs(correlation(prior, before.win_rates[index(*unknown.owner)])) > 0.21)
      result.players[index(*unknown.owner)].telling_traits.push_back(&unknown);
  }
}

/// Of the win rates' ranges, after more games whose scores have this covariance.
double mean_width(const PlayedDraws& after, std::vector<double> covariance, int more_games) {
  for (double& entry : covariance) entry /= std::max(more_games, 1);
  double sum = 0;
  for (const std::vector<double>& rates : after.win_rates)
    sum += 2 * central_interval(rates).half_width() *
           (more_games == 0 ? 1 : spread_left(rates, after.mean_scores, covariance));
  return sum / static_cast<double>(after.win_rates.size());
}

}  // namespace

FitStudy::FitStudy(const Catalog& catalog, const Request& asked)
    : Study(asked, load_unfitted(catalog, asked)),
      ladder_(asked.ladder ? std::optional(Ladder::load(*asked.ladder, experiment.variants.front(),
                                                        experiment.warnings))
                           : std::nullopt),
      model_(experiment.variants.front(), unknowns_of(experiment.variants.front(), asked.freed), asked.sheet,
             ladder_) {
  const ScoreSheet& sheet = model_.sheet();
  const auto real_games = static_cast<double>(sheet.games.size());
  sheets_ = std::clamp(sheets_a_try * real_games, fewest_games_a_try, most_games_a_try) / real_games;
  // More players need more tries, and each lineup makes a try dearer.
  const std::int64_t enough = std::int64_t{500} * std::max(4, model_.start().run_settings().player_count());
  tries_ =
      asked.sample.value_or(std::clamp<std::int64_t>(16'000 / std::ssize(model_.lineups()), 1000, enough));
  experiment.variants.front().inputs[sheet.path] = sheet.digest;
  experiment.notes.push_back(sheet.report);
  std::ranges::copy(sheet.warnings, std::back_inserter(experiment.warnings));
  trials.emplace_back(model_.start());
  own_files = {"fitted.toml", "cloud.toml"};

  derived_options["scores"] = Value::List{sheet.path};
  if (asked.ladder)
    derived_options["ladder"] = Value::List{asked.ladder->origin().locate(to_plain(*asked.ladder))};
  // The record gives every count, which would hold them all.
  Value::List freed;
  for (const Unknown& unknown : model_.unknowns()) {
    if (unknown.owner && unknown.setting.kind != Setting::Kind::number)
      freed.emplace_back(to_toml_key(unknown.key));
  }
  for (const Value& each : asked.freed) {
    if (std::ranges::count(freed, each) == 0) freed.push_back(each);
  }
  if (!freed.empty()) derived_options["free"] = std::move(freed);

  // The sheet was no input yet when the experiment was loaded.
  const auto source =
      ExperimentSource::load(asked.experiment.sources.front(), catalog, *asked.experiment.cache);
  for (std::string& warning : source.stamp.warnings(experiment.variants))
    add_once(experiment.warnings, std::move(warning));
}

FitResult FitStudy::run(Runner& runner) {
  const RunSettings& run = model_.start().run_settings();
  const auto simulate = [&](std::span<const Quantiles> values) {
    std::vector<Value::List> draws;
    draws.reserve(values.size());
    for (const Quantiles& value : values) draws.push_back(model_.draw_at(value));
    std::vector<Moments> moments(values.size());
    model_.for_each_draw(draws, runner, [&](std::size_t at, const SheetModel::Task& task) {
      moments[at] = model_.moments(task, model_.lineups(), sheets_);
    });
    return moments;
  };
  const auto play_at = [&](std::span<const Quantiles> values, std::int64_t games) {
    PosteriorSample cloud;
    for (const Unknown& unknown : model_.unknowns()) cloud.keys.push_back(unknown.key);
    for (const Quantiles& value : values) {
      // Freed rules may not fit together in every draw.
      if (Value::List draw = model_.draw_at(value); is_playable(model_, cloud, draw))
        cloud.draws.push_back(std::move(draw));
    }
    if (cloud.draws.size() < PosteriorSample::fewest_draws)
      throw RunError(
          "the settings to fit conflict at most of their values; free fewer, or narrow their ranges");
    return play_sample(std::move(cloud), model_, games, runner);
  };
  const std::size_t unknowns = model_.unknowns().size();
  const double most_power = std::min(1.0, sheets_ / 8);
  const Posterior posterior =
      sample_posterior({model_.totals(), unknowns, tries_, kept_draws, run.seed, most_power, simulate});
  const std::int64_t games = games_a_draw(run.games, kept_draws);
  const PlayedDraws after = play_at(posterior.sample, games);
  const PlayedDraws before =
      play_at(latin_hypercube(unknowns, kept_draws, run.seed), std::min<std::int64_t>(games, 1000));

  FitResult result{
      .start = &model_.start(),
      .sheet = &model_.sheet(),
      .unknowns = model_.unknowns(),
      .has_handicaps = std::ranges::any_of(model_.start().resolved_settings().settings, is_a_handicap),
      .posterior = after.cloud,
      .stalls = after.stalls,
      .share_used = posterior.power,
      .lacks_tries = posterior.power < most_power};
  add_players(result, before, after);
  PosteriorSample& cloud = result.posterior;
  cloud.center = central_draw(after, model_, 8 * games, runner);
  result.fitted_settings = given_settings(model_.start().with("fitted", cloud.changes_for(cloud.center)));
  result.fitted_settings.merge(Value::nested(keys::cloud, "cloud.toml"));

  result.check = check_sheet(model_, cloud.draws, runner);
  cloud.fits = std::ranges::all_of(result.check.figures, &SheetFigure::fits);
  model_.for_each_draw({cloud.center}, runner, [&](std::size_t, const SheetModel::Task& task) {
    const Moments one_game = model_.moments(task, std::array{model_.everyone()}, 4 * fewest_games_a_try);
    for (const int more : {0, 10, 30, 100})
      result.widths[more] = mean_width(after, one_game.covariance, more);
  });
  return result;
}

double FitStudy::games_left() const {
  double games_a_try = 0;
  for (const Lineup& lineup : model_.lineups())
    games_a_try += block_size * std::ceil(sheets_ * lineup.games / block_size);
  const auto games = static_cast<double>(games_a_draw(model_.start().run_settings().games, kept_draws));
  const auto checked = static_cast<double>(SheetCheck::sheets_a_draw * model_.sheet().games.size());
  return static_cast<double>(tries_) * games_a_try +
         kept_draws * (1.2 * games + std::min(games, 1000.0) + checked);
}

/// Setting a draw up can take longer than its games.
double FitStudy::sample_further_work(const RunnerOptions& options) const {
  constexpr int few = 8;
  for (const Quantiles& value : latin_hypercube(model_.unknowns().size(), few, 0)) {
    const SheetModel::Task task{model_.draw_at(value), 0, options.simd};
    for (const Lineup& lineup : model_.lineups()) model_.play(task, lineup, 0, {});
  }
  return few * std::min(options.threads, usable_cores()) / static_cast<double>(tries_ + 3 * kept_draws);
}

}  // namespace popsim
