#include "analysis/studies/advise/study.h"

#include <numeric>

#include "analysis/statistics/estimate.h"
#include "analysis/studies/advise/decision_survey.h"
#include "analysis/studies/common/request.h"
#include "sim/run/runner.h"

namespace popsim {
namespace {

/// Rare situations are played out this often each time, and common ones only now and then, so that each
/// gets about one rollout for every few games.
constexpr double most_rollouts_a_decision = 8;
constexpr double rollouts_a_game = 0.3;

BestOption::Verdict verdict_on_option(const Estimate& gain) {
  using enum BestOption::Verdict;
  if (gain.low > 0) return matters;
  return gain.low >= -negligible_gain && gain.high <= negligible_gain ? no_difference : unresolved;
}

std::vector<BestOption> best_options(const Surveys& surveys, std::span<const Advice> sheet) {
  const double confidence = bonferroni(static_cast<double>(surveys.choosing.size()));
  std::vector<BestOption> all;
  for (const auto& [situation, tally] : surveys.choosing) {
    const auto measured = surveys.measuring.find(situation);
    if (measured == surveys.measuring.end()) continue;
    std::vector<std::size_t> order(tally.usual());
    std::iota(order.begin(), order.end(), std::size_t{0});
    std::ranges::stable_sort(order, std::greater(), [&chosen = tally](std::size_t option) {
      return chosen.gain(option, 0).estimate().value;
    });
    const std::size_t over = order[0] == 0 ? order[1] : 0;
    const SituationTally& fresh = measured->second;
    const PairedGain gain = fresh.gain(order[0], over);
    if (std::isnan(gain.estimate().low)) continue;
    all.push_back({situation, order[0], over, gain.estimate(), verdict_on_option(gain.estimate(confidence)),
                   fresh.gain(order[0], fresh.usual()).estimate(),
                   static_cast<double>(fresh.times_met) / surveys.seats_watched, line_for(situation, sheet)});
  }
  std::ranges::stable_sort(all, std::greater(),
                           [](const BestOption& best) { return best.over_usual.value * best.frequency; });
  return all;
}

std::vector<CribLine> unused_options(const Surveys& surveys, std::span<const Advice> sheet) {
  struct Use {
    std::int64_t times_open = 0;
    bool is_taken = false;
    double promise = -1;
    CribLine best;  ///< Where the first survey found it most promising.
  };
  const double confidence = bonferroni(static_cast<double>(surveys.choosing.size()));
  std::map<std::string, Use> uses;
  for (const auto& [situation, tally] : surveys.choosing) {
    const auto line = line_for(situation, sheet);
    const auto measured = surveys.measuring.find(situation);
    for (std::size_t option = 0; option < situation.options.size(); ++option) {
      Use& use = uses[situation.options[option]];
      use.times_open += tally.times_met;
      use.is_taken |= tally.times_taken[option] > 0 || (line && sheet[*line].option == option);
      if (measured == surveys.measuring.end()) continue;
      const PairedGain fresh = measured->second.gain(option, tally.usual());
      // One that pays somewhere, but too seldom for the sheet, is among the best options.
      use.is_taken |= fresh.estimate(confidence).low > 0;
      const double promise = tally.gain(option, tally.usual()).estimate().low;
      if (!(promise > use.promise) || std::isnan(fresh.estimate().low)) continue;
      use.promise = promise;
      use.best = {{situation.situation}, {situation.options[option]}, fresh.estimate()};
    }
  }
  std::erase_if(uses,
                [](const auto& each) { return each.second.is_taken || each.second.best.moves.empty(); });
  std::vector<CribLine> unused;
  std::ranges::transform(uses, std::back_inserter(unused), [](const auto& each) { return each.second.best; });
  std::ranges::stable_sort(unused, std::greater(),
                           [&](const CribLine& line) { return uses.at(line.moves.front()).times_open; });
  return unused;
}

/// Half of the games choose each line's option, and the other half measure it. Further games try each
/// line, and the whole sheet.
AdviseResult advise(const Variant& variant, std::uint64_t games, Runner& runner) {
  // These games are counted last, since the progress can't foresee how many lines will be tried.
  Runner aside({.threads = runner.options().threads, .stop = runner.options().stop});
  const std::uint64_t census_games = std::min<std::uint64_t>((games + 1) / 2, 2000);
  const Survey census =
      survey_decisions(variant, {0, census_games}, [](const Situation&) { return 0; }, aside);
  const Effort effort = [&](const Situation& situation) {
    const auto seen = census.find(situation);
    if (seen == census.end()) return most_rollouts_a_decision;
    return std::min(most_rollouts_a_decision, rollouts_a_game * static_cast<double>(census_games) /
                                                  static_cast<double>(seen->second.times_met));
  };
  const std::uint64_t half = games / 2;
  const Surveys surveys{survey_decisions(variant, {0, half}, effort, runner),
                        survey_decisions(variant, {half, games}, effort, runner),
                        static_cast<double>((games - half) * variant.run_settings().players.size())};

  // A line that gains nothing passes both the survey and these fresh games once in 1,600 times.
  std::vector<Advice> sheet = promising_lines(surveys);
  for (Advice& line : sheet)
    line.gain = try_sheet(variant, {games, games + games / 4}, {&line, 1}, aside).gain(0, 1).estimate();
  runner.count(aside.work_done(), 0);
  keep_best(sheet);
  AdviseResult result;
  if (!sheet.empty() && !sheet.front().pays()) result.best_candidate = sheet.front();
  std::erase_if(sheet, std::not_fn(&CribLine::pays));
  if (!sheet.empty()) {
    const SituationTally followed = try_sheet(variant, {2 * games, 2 * games + half}, sheet, runner);
    const ByBatch& shares = followed.shares.front();
    result.win_rate_with_sheet = static_cast<double>(std::reduce(shares.begin(), shares.end())) /
                                 shares_per_win / static_cast<double>(half);
    result.sheet_gain = followed.gain(0, 1).estimate();
  }
  result.sheet = {sheet.begin(), sheet.end()};
  result.situations = best_options(surveys, sheet);
  result.unused_options = unused_options(surveys, sheet);
  return result;
}

}  // namespace

AdviseStudy::AdviseStudy(const Catalog& catalog, const Request& asked)
    : Study(asked, Experiment::load(asked.experiment, catalog)) {
  check_one_variant(experiment, "advise");
  check_can_be_advised(experiment.variants.front());
  trials.emplace_back(experiment.variants.front());
}

AdviseResult AdviseStudy::run(Runner& runner) {
  play_planned(runner);
  const Trial& trial = trials.front();
  // Playing out each decision of games that run to their limit would take that limit squared.
  AdviseResult result =
      is_stalled(trial.tally) ? AdviseResult{} : advise(trial.variant, trial.tally.games(), runner);
  result.results = results_of(trials, runner);
  return result;
}

double AdviseStudy::sample_further_work(const RunnerOptions& options) const {
  const std::uint64_t games = trials.front().run_settings().games;
  Trial sample(trials.front().variant);
  sample.target = std::min<std::uint64_t>(games, 500);
  Runner runner({.threads = options.threads, .stop = options.stop});
  play_trials(runner, {&sample, 1});
  if (!is_stalled(sample.tally)) advise(sample.variant, sample.target, runner);
  return static_cast<double>(sample.target) / static_cast<double>(games);
}

}  // namespace popsim
