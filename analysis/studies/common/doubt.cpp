#include "analysis/studies/common/doubt.h"

#include <fmt/core.h>

#include <algorithm>

#include "analysis/statistics/synthetic_likelihood.h"
#include "analysis/studies/common/wording.h"
#include "sim/base/words.h"
#include "sim/chance/seeds.h"

namespace popsim {
namespace {

/// "between one game in five and one in three".
std::string odds_between(const Estimate& rate) {
  if (as_odds(rate.low) == as_odds(rate.high)) return as_odds(rate.high);
  const std::string least = as_odds(rate.low, false);
  if (least == as_odds(0, false)) return "at most " + as_odds(rate.high);
  return fmt::format("between {} and {}", replaced(as_odds(rate.low), "about ", ""),
                     as_odds(rate.high, false));
}

std::string points_between(const Estimate& change) {
  return fmt::format("{:+.0f} to {:+.0f} points", std::round(100 * change.low) + 0.0,
                     std::round(100 * change.high) + 0.0);
}

}  // namespace

std::int64_t games_a_table(std::uint64_t games, std::size_t tables) {
  return static_cast<std::int64_t>(std::max(games / tables, std::min<std::uint64_t>(games, 1000)));
}

std::vector<Trial> trials_in(const Cloud& cloud, const Variant& variant, std::int64_t games) {
  std::vector<Trial> trials;
  trials.reserve(cloud.tables.size());
  for (const Value::List& table : cloud.tables) {
    const std::uint64_t seed =
        derived_seed(variant.run_settings().seed, SeedUse::posterior_draw, trials.size());
    std::vector<Assignment> changes = cloud.changes_for(table);
    changes.insert(changes.end(), {{{"seed"}, static_cast<std::int64_t>(seed)}, {{"games"}, games}});
    trials.push_back(auxiliary(variant.with(variant.name, changes)));
  }
  return trials;
}

std::vector<double> values_of(const Measure& measure, std::span<const Trial> trials) {
  std::vector<double> values;
  values.reserve(trials.size());
  for (const Trial& trial : trials) values.push_back(estimate(trial.tally, measure).value);
  return values;
}

std::string range_in_words(const Estimate& rate) {
  return rate.high < 0.005 ? "under 1%" : fmt::format("{:.0f}% to {:.0f}%", 100 * rate.low, 100 * rate.high);
}

Doubt Doubt::about(std::span<const Trial> results, std::span<const Goal> requirements, Runner& runner) {
  Doubt doubt;
  for (const Trial& result : results) {
    const std::shared_ptr<const Cloud> whole = Cloud::of(result.variant);
    if (whole == nullptr || is_stalled(result.tally)) continue;
    const Cloud cloud = whole->open_in(result.variant);
    if (cloud.keys.size() < whole->keys.size())
      add_once(doubt.warnings_,
               "some fitted settings have been changed, or their players renamed or removed, so the ranges "
               "hold no doubt about those");
    if (cloud.keys.empty()) continue;
    std::vector<Trial> trials;
    try {
      trials = trials_in(cloud, result.variant, games_a_table(result.tally.games(), cloud.tables.size()));
    } catch (const InputError& error) {
      doubt.warnings_.push_back(
          fmt::format("{} has no range, since it can't be played at some fitted tables: {}",
                      result.variant.name, error.what()));
    }
    play_trials(runner, trials);
    for (const Goal& goal : requirements)
      doubt.checks_[{&goal, &result}] = check_requirement(goal, result, trials);
    if (trials.empty()) continue;
    AtTables& variant = doubt.variants_.emplace_back(AtTables{&result});
    for (const Player player : First<Player>(result.run_settings().player_count()))
      variant.win_rates.push_back(values_of(win_rate_of(player, result.tally.figures()), trials));
  }
  return doubt;
}

RequirementCheck Doubt::check(const Goal& requirement, const Trial& trial) const {
  const auto found = checks_.find({&requirement, &trial});
  return found != checks_.end() ? found->second : check_requirement(requirement, trial);
}

Estimate Doubt::change_in(const AtTables& variant, std::size_t player) const {
  const auto baseline = std::ranges::find(variants_, variant.trial->reference,
                                          [](const AtTables& each) { return each.trial->setup; });
  if (baseline == variants_.end() || Cloud::of(baseline->trial->variant) != Cloud::of(variant.trial->variant))
    return {};
  std::vector<double> changes = variant.win_rates[player];
  for (std::size_t at = 0; at < changes.size(); ++at) changes[at] -= baseline->win_rates[player][at];
  return central_interval(changes);
}

void Doubt::add_to(Answer& answer) const {
  std::ranges::copy(warnings_, std::back_inserter(answer.warnings));
  if (variants_.empty()) return;
  Table table{"forecast",
              {"variant", "name", "win_rate", "low", "high", "change", "change_low", "change_high"}};
  Table shown{"forecast", {"with the doubt about the players", "wins", "range"}};
  std::vector<std::string> ranges;
  std::string largest_change;
  double largest = -1;
  for (const AtTables& variant : variants_) {
    const Trial& trial = *variant.trial;
    for (int player = 0; player < trial.run_settings().player_count(); ++player) {
      const std::string& name = trial.run_settings().players[player].name;
      const Estimate rate = central_interval(variant.win_rates[player]);
      const Estimate change = change_in(variant, player);
      table.rows.push_back(
          {trial.variant.name, name, rate.value, rate.low, rate.high, change.value, change.low, change.high});
      shown.rows.push_back({variants_.size() > 1 ? name + ", " + trial.variant.label() : name,
                            whole_percent(rate.value),
                            range_in_words(rate) +
                                (std::isnan(change.value) ? "" : ", a change of " + points_between(change))});
      ranges.push_back(fmt::format("{} for {}", range_in_words(rate), name));
      if (std::isnan(change.value) || std::abs(change.value) <= largest) continue;
      largest = std::abs(change.value);
      largest_change =
          fmt::format("With {}, {} win rate changes most: by {} at the tables that fit your score sheet.",
                      trial.variant.label(), possessive(name), points_between(change));
    }
  }
  std::vector<std::string>& conclusions = answer.conclusions;
  if (answer.lid) {
    add_to_lid(*answer.lid, answer);
  } else if (largest >= 0) {
    conclusions.push_back(largest_change);
  } else if (variants_.size() == 1) {
    conclusions.insert(
        conclusions.begin(),
        {fmt::format("Your score sheet puts the win rates at {}.", listed(ranges, "and")),
         "The rest is for one table in the middle of those that fit, and may not hold for yours."});
  } else {
    conclusions.emplace_back(
        "That is for one table in the middle of those that fit your score sheet. The ranges below hold the "
        "doubt about the players.");
  }
  answer.show(std::move(shown), 24, "forecast.csv");
  answer.tables.push_back(std::move(table));
  answer.notes.emplace_back(
      "A range holds 95% of the tables that fit the score sheet. Requirements are judged by their range. All "
      "other figures, goals and verdicts are for the central table alone.");
}

void Doubt::add_to_lid(Lid& lid, Answer& answer) const {
  const AtTables& chosen = variants_.front();
  std::string sentence = fmt::format("Going by your score sheet, {} wins {}.",
                                     subject_of(chosen.trial->run_settings(), lid.player),
                                     odds_between(central_interval(chosen.win_rates[lid.player])));
  // The handicaps were found for the central table, which may not play as the tables do on average.
  std::vector<std::string> means;
  for (int player = 0; player < std::ssize(chosen.win_rates); ++player) {
    const double mean = central_interval(chosen.win_rates[player]).value;
    if (std::abs(mean - estimate(chosen.trial->tally,
                                 win_rate_of(static_cast<Player>(player), chosen.trial->tally.figures()))
                            .value) > 0.05)
      means.push_back(
          fmt::format("{} for {}", whole_percent(mean), subject_of(chosen.trial->run_settings(), player)));
  }
  if (!means.empty())
    sentence += fmt::format(" On average over all that could be, expect {}.", listed(means, "and"));
  lid.outcome.insert(lid.outcome.end() - 1, sentence);
  if (!Cloud::of(chosen.trial->variant)->fits)
    lid.outcome.insert(
        lid.outcome.begin(),
        "Your score sheet is unlike any that popsim could simulate, so don't rely on these figures.");
  lid.chances.columns.emplace_back("could be");
  for (std::size_t player = 0; player < chosen.win_rates.size(); ++player)
    lid.chances.rows[player].emplace_back(range_in_words(central_interval(chosen.win_rates[player])));
  answer.conclusions.insert(
      answer.conclusions.begin() + (answer.goals_are_met ? 1 : std::ssize(answer.conclusions)),
      sentence + " More games on the sheet would narrow the range.");
}

}  // namespace popsim
