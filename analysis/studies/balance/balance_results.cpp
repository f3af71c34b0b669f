#include "analysis/studies/balance/balance_results.h"

#include <fmt/core.h>

#include "analysis/experiment/stored_settings.h"
#include "analysis/studies/common/results_words.h"
#include "sim/base/settings/toml_writer.h"
#include "sim/base/words.h"
#include "sim/chance/seeds.h"

namespace popsim {

Variant on_fresh_seed(const Variant& variant, int attempt) {
  const std::uint64_t seed = derived_seed(variant.run_settings().seed, SeedUse::confirmation, attempt);
  return variant.with(variant.name, {{{"seed"}, static_cast<std::int64_t>(seed)}});
}

bool is_out_of_reach(const Goal& goal, const Trial& trial) {
  const Measure measure = goal.measure_in(trial);
  const Estimate found = estimate(trial.tally, measure);
  const double slack = std::max(std::abs(goal.low) / 10, measure.is_share() ? 0.02 : 0);
  return goal.as_limit(trial).is_target && goal.direction == 0 &&
         (found.high < goal.low - slack || found.low > goal.high + slack);
}

void add_balance_tables(Answer& answer, const std::vector<Ranked>& ranking, std::span<const Goal> goals,
                        const Trial& confirmation) {
  const bool aims_at_fair = std::ranges::any_of(goals, &Goal::is_fair);
  WideTable candidates("candidates");
  for (int rank = 0; const auto& [trial, status, change] : ranking) {
    candidates.new_row();
    candidates.set("variant", trial->variant.name);
    for (const Assignment& each : trial->variant.varied)
      candidates.set(join(each.key, "."), Cell::of(each.value));
    candidates.set("rank", ++rank);
    candidates.set("status", status);
    candidates.set("games", trial->tally.games());
    candidates.set("change", change);
    const auto add = [&, &tally = trial->tally](const std::string& name, const Measure& measure) {
      const Estimate found = estimate(tally, measure);
      candidates.set(name, found.value);
      candidates.set(name + "_low", found.low);
      candidates.set(name + "_high", found.high);
    };
    for (const Goal& goal : goals) add(goal.metric, goal.measure_in(*trial));
    if (!aims_at_fair) continue;
    add("minutes", common_metric(*trial, Figure::seconds));
    for (const Player player : First<Player>(trial->run_settings().player_count()))
      add(win_rate_of(player, trial->tally.figures()).name, win_rate_of(player, trial->tally.figures()));
  }
  Table results{"goals",
                {"goal", "metric", "goal_low", "goal_high", "variant", "value", "low", "high", "result"}};
  for (const Goal& goal : goals) {
    const Estimate found = estimate(confirmation.tally, goal.measure_in(confirmation));
    const Goal limit = goal.as_limit(confirmation);
    results.rows.push_back(
        {goal.text, goal.metric, limit.low, limit.high, confirmation.variant.name, found.value, found.low,
         found.high, is_out_of_reach(goal, confirmation) ? "nearest" : name_of(judge(goal, confirmation))});
  }
  answer.tables = {std::move(candidates).finish(), std::move(results)};
  add_results(answer, {&confirmation, 1});
}

std::string best_toml(std::span<const Goal> goals, const Variant& best) {
  Value::List texts;
  for (const Goal& goal : goals) texts.emplace_back(goal.text);
  return fmt::format("# The settings that popsim balance chose for the goals {}.\n{}", to_toml(texts),
                     to_toml_document(given_settings(best)));
}

}  // namespace popsim
