#include "analysis/studies/common/stalls.h"

#include "analysis/statistics/estimate.h"
#include "analysis/studies/common/twins.h"

namespace popsim {
namespace {

constexpr std::size_t most_diagnosed = 3;

/// For each way in which a variant departs from the game's defaults, the change that undoes it.
std::vector<Assignment> departures_undone(const Variant& variant) {
  const RunSettings& run = variant.run_settings();
  std::vector<Assignment> changes;
  changes.reserve(run.house_rules.size());
  for (const RuleInForce& rule : run.house_rules) changes.push_back({{"house", rule.name, "on"}, false});
  for (const Setting& setting : variant.resolved_settings().settings) {
    if (setting.about.source != Source::user && !setting.is_of_player() && setting.key.front() != "house" &&
        setting.value != setting.fallback)
      changes.push_back({setting.key, setting.fallback});
  }
  const std::string usual = run.game->strategy_for(StrategyInfo::Role::usual);
  if (std::ranges::count(run.players, usual, &Entrant::strategy) < run.player_count())
    changes.push_back(everyone_plays(usual));
  return changes;
}

std::optional<Variant> cured_by(const Assignment& change, const Stall& stall, Runner& runner) {
  const std::optional<Trial> probe =
      try_probe(runner, stall.probed, [&] { return auxiliary(stall.trial->variant.varying({change})); });
  return probe && probe->tally.sum(Figure::unfinished) == 0 ? std::optional(probe->variant) : std::nullopt;
}

}  // namespace

Finishing::Finishing(std::span<const Trial> all) : trials(all) {
  if (std::ranges::none_of(all, is_stalled, &Trial::tally)) return;
  std::ranges::remove_copy_if(all, std::back_inserter(copies_), is_stalled, &Trial::tally);
  trials = copies_;
}

std::vector<Stall> find_stalls(std::span<const Trial> trials, Runner& runner) {
  std::vector<Stall> stalls;
  for (const Trial& trial : trials) {
    if (!is_stalled(trial.tally)) continue;
    Stall& stall = stalls.emplace_back(
        Stall{&trial, estimate(trial.tally, common_metric(trial, Figure::unfinished)).value});
    if (stalls.size() > most_diagnosed) continue;
    // Enough games that about 32 would stall if a change made no difference.
    stall.probed = std::min(trial.tally.games(), static_cast<std::uint64_t>(32 / stall.share));
    for (const Assignment& change : departures_undone(trial.variant)) {
      if (std::optional<Variant> cure = cured_by(change, stall, runner))
        stall.cures.push_back(std::move(*cure));
    }
  }
  return stalls;
}

}  // namespace popsim
