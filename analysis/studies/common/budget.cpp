// The default number of games of slow tables. study.cpp has the rest of Study.

#include "analysis/studies/common/study.h"

namespace popsim {
namespace {

/// Of auxiliary tables, which are shortened even if they are fast, since an audit has a hundred.
constexpr std::uint64_t fast_games_for_each_slow_one = 10;

/// Trials that play equally many games.
struct TrialGroup {
  std::vector<Trial*> trials;
  double seconds = 0;  ///< Of one game of each.
  bool is_fast = true;

  [[nodiscard]] std::uint64_t games() const { return trials.front()->run_settings().games; }

  void weigh(const GamesBudget& budget) {
    const std::size_t samples = std::min<std::size_t>(trials.size(), 64);
    for (std::size_t at = 0; at < samples; ++at) {
      const TableCost cost = budget.cost_of(trials[at * trials.size() / samples]->variant);
      seconds += cost.seconds * static_cast<double>(trials.size()) / static_cast<double>(samples);
      is_fast &= cost.is_fast;
    }
  }
};

/// Returns how many of the trials had more games.
std::size_t lower_games(Study& study, std::span<const TrialGroup> groups, std::uint64_t games) {
  std::map<std::shared_ptr<const Setup>, const Trial*> lowered;
  for (const TrialGroup& group : groups) {
    for (Trial* trial : group.trials) {
      if (trial->run_settings().games <= games) continue;
      trial->variant = with_usual_games(trial->variant, games);
      trial->target = games;
      lowered[std::exchange(trial->setup, trial->variant.setup)] = trial;
    }
  }
  for (Trial& trial : study.trials) {
    if (lowered.contains(trial.reference)) trial.reference = lowered[trial.reference]->setup;
  }
  for (Variant& variant : study.experiment.variants) {
    if (lowered.contains(variant.setup)) variant = lowered[variant.setup]->variant;
  }
  return lowered.size();
}

std::uint64_t recorded_games(const Value& games) {
  if (!games.is<std::int64_t>() || games.as<std::int64_t>() < 1)
    games.origin().refuse(std::string(auxiliary_games_key) +
                          " must be a whole number from 1 up; correct or remove it");
  return games.as<std::int64_t>();
}

}  // namespace

void Study::budget_games(const GamesBudget& budget) {
  if (request.stops_when_decided) return;
  std::map<std::size_t, TrialGroup> groups;
  for (std::size_t at = 0; at < trials.size(); ++at)
    groups[budget.group_of(at)].trials.push_back(&trials[at]);

  const bool is_recorded = !request.auxiliary_games.empty();
  std::vector<TrialGroup> slow;
  std::vector<TrialGroup> fast;  // Only auxiliary ones.
  double seconds = 0;
  double spent = budget.spent;
  std::uint64_t usual = 0;
  for (auto& [number, group] : groups) {
    const bool is_auxiliary = group.trials.front()->is_auxiliary;
    const bool is_open =
        is_recorded ? is_auxiliary : std::ranges::none_of(group.trials, has_given_games, &Trial::variant);
    if (!is_open) continue;
    group.weigh(budget);
    if ((group.is_fast && !is_auxiliary) || (group.games() <= budget.fewest && !is_recorded)) {
      spent += group.seconds * static_cast<double>(group.games());
      continue;
    }
    // An auxiliary table is made from a variant, so it can't have more games once those are recorded.
    const bool is_fast = group.is_fast && (slow.empty() || slow.front().trials.front() != trials.data());
    seconds += group.seconds * static_cast<double>(is_fast ? fast_games_for_each_slow_one : 1);
    usual = std::max(usual, group.games());
    (is_fast ? fast : slow).push_back(std::move(group));
  }

  // Many fast tables must not starve a few slow ones.
  const double left = std::max(usual_core_seconds - spent, usual_core_seconds / 3);
  const std::uint64_t slow_games = is_recorded ? recorded_games(request.auxiliary_games.front())
                                               : games_within(left, seconds, budget.fewest, usual);
  const std::uint64_t fast_games = is_recorded ? recorded_games(request.auxiliary_games.back())
                                               : std::min(usual, slow_games * fast_games_for_each_slow_one);
  if (const std::size_t tables = lower_games(*this, slow, slow_games); tables > 0)
    fewer_games.push_back({tables, slow_games, usual, true});
  if (const std::size_t tables = lower_games(*this, fast, fast_games); tables > 0)
    fewer_games.push_back({tables, fast_games, usual, false});
  if (!fewer_games.empty() && (slow.empty() || slow.front().trials.front()->is_auxiliary))
    derived_options[auxiliary_games_key] = Value::List{Value(static_cast<std::int64_t>(slow_games)),
                                                       Value(static_cast<std::int64_t>(fast_games))};
}

}  // namespace popsim
