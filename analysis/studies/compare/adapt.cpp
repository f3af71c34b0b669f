// A comparison in which the players have first learned each variant.

#include <fmt/core.h>

#include "analysis/studies/common/training.h"
#include "analysis/studies/compare/study.h"
#include "sim/base/words.h"
#include "sim/policy/policy_file.h"
#include "sim/run/runner.h"

namespace popsim {
namespace {

/// An interval allows for the luck of the games, but not for the luck of learning. So everything is learned
/// and played a second time, and a change holds only if it is then the same way, and within a factor of two.
bool holds(const Difference& first, const Difference& again) {
  const double ratio = again.change.value / first.change.value;
  return again.verdict == first.verdict && ratio > 0.5 && ratio < 2;
}

void add_relearned(std::vector<Relearned>& relearned, const Contrast& first, const Contrast& again) {
  const std::vector<Difference> rows = first.stalls() ? std::vector<Difference>{} : first.overview();
  const auto add = [&](const Difference& each) {
    const Difference* second = again.find(each.measure.name);
    if (second == nullptr || each.measure.topic == Measure::Topic::skill) return;
    relearned.push_back(
        {first.trial, first.baseline, each, *second, holds(each, *second),
         named(rows, each.measure.name) != nullptr && each.is_clear() && !first.is_misleading(each)});
  };
  std::ranges::for_each(first.differences, add);
  add(first.closeness);
  add(first.scores);
}

}  // namespace

void CompareStudy::prepare_to_adapt(const Catalog& catalog, Request asked) {
  check_can_be_learned(experiment.variants.front());
  if (asked.stops_when_decided)
    throw InputError(
        "a comparison of learned players can't stop once it is decided, since most of its games are for "
        "learning; give a number of games");
  if (experiment.variants.size() > most_adapted_variants)
    throw InputError(fmt::format(
        "players can be learned for at most {} variants at a time, and there are {}; vary fewer values",
        most_adapted_variants, with_commas(experiment.variants.size())));
  // Two variants, each learned twice and then played, take about as long as learn does.
  asked.experiment.usual_games = usual_games_to_learn_from(experiment.variants, 0.25);
  load(catalog, asked);

  is_resumable = false;
  seats_its_own_players_ = true;
  for (std::size_t at = 0; at < experiment.variants.size(); ++at) {
    own_files.push_back(learned_file(at));
    games_to_adapt_ += 3 * static_cast<double>(experiment.variants[at].run_settings().games);
  }
}

CompareResult CompareStudy::run_adapted(Runner& runner) {
  std::vector<std::string> learned_players;
  for (int attempt = 0; std::vector<Trial>& played : attempts_) {
    std::vector<Variant> variants;
    for (const Variant& variant : experiment.variants) {
      const std::uint64_t games = variant.run_settings().games;
      Training training({&variant, 1}, {.games = games, .attempt = attempt}, runner.options().threads);
      training.advance_to(games, runner);
      variants.push_back(played_by(training.policy(), variant, variant.name));
      if (attempt == 0) learned_players.push_back(learn::policy_text(training.policy()));
    }
    played =
        attempt++ == 0 ? comparison_.plan(variants) : std::vector<Trial>(variants.begin(), variants.end());
    play_learned_trials(runner, played);
  }

  const auto& [first, again] = attempts_;
  CompareResult result = result_of(first, runner);
  result.learned_players = std::move(learned_players);
  for (const std::size_t at : result.contrasts.others) {
    const Trial& baseline = again[comparison_.baseline_of(at)];
    add_relearned(result.relearned, result.contrasts[at],
                  {again[at], baseline, shared_measures(again[at], baseline), comparison_.tolerances,
                   usual_confidence});
  }
  return result;
}

}  // namespace popsim
