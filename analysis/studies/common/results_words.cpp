#include "analysis/studies/common/results_words.h"

#include <fmt/core.h>

#include "analysis/answer/quantity.h"
#include "analysis/statistics/estimate.h"
#include "analysis/studies/common/checks_words.h"
#include "analysis/studies/common/twins.h"
#include "sim/base/words.h"

namespace popsim {
namespace {

/// The games come from the variants in question: those with most house rules, and that differ from a
/// baseline.
void add_examples(Answer& answer, std::span<const Trial> trials) {
  const auto interest = [](const Trial& trial) {
    return std::tuple(trial.run_settings().house_rules.size(),
                      trial.reference && divergence_of(trial).changed > 0, trial.reference != nullptr);
  };
  const Trial& first = *std::ranges::max_element(trials, {}, interest);
  const auto median = static_cast<int>(estimate(first.tally, find_measure(first, "length.p50")).value);
  const std::vector<Histogram::Bin> lengths = first.tally.histogram(Figure::length).bins();
  answer.examples.push_back({fmt::format("A typical game ({})", counted(median, first.variant.info().step)),
                             first.variant,
                             std::ranges::find(lengths, median, &Histogram::Bin::value)->first_game});

  const auto extreme = [&](Figure figure) {
    const auto highest = [&](const Trial& each) { return each.tally.histogram(figure).bins().back(); };
    const Trial& trial = *std::ranges::max_element(
        trials, {}, [&](const Trial& each) { return std::pair(interest(each), highest(each).value); });
    return std::pair(&trial.variant, highest(trial));
  };
  const auto [slow, longest] = extreme(Figure::length);
  answer.examples.push_back({fmt::format("The longest ({})", counted(longest.value, slow->info().step)),
                             *slow, longest.first_game});
  if (const auto [uneven, widest] = extreme(Figure::margin); widest.value > 0)
    answer.examples.push_back(
        {fmt::format("The most lopsided (won by {})", widest.value), *uneven, widest.first_game});
}

void say_skipped(Answer& answer, std::span<const Skipped> skipped) {
  if (skipped.empty()) return;
  Table table = Table::of(skipped_schema);
  for (const Skipped& each : skipped) table.rows.push_back({each.name, each.reason});
  answer.show({table.name, {"skipped", "why"}, table.rows}, 5, skipped_schema.file());
  answer.tables.push_back(std::move(table));
  answer.say(Role::detail, fmt::format("Skipped, since the settings don't fit together: {}.",
                                       counted(skipped.size(), "combination")));
}

Row unmet_row(const RequirementCheck& check) {
  const Trial& trial = *check.trial;
  if (is_stalled(trial.tally))
    return {trial.variant.label(), check.goal->words(trial), "", "failed: the game stalls"};
  const Quantity found = Quantity::of(check.found, check.goal->measure_in(trial));
  const char* failed = check.is_of_range ? "failed with traits that fit the sheet" : "failed";
  return {trial.variant.label(), check.goal->words(trial),
          check.is_of_range ? found.range() : found.precise(),
          check.judgment == Judgment::failed ? failed : "too close to call"};
}

void say_requirements(Answer& answer, std::span<const RequirementCheck> checks) {
  if (checks.empty()) return;
  Table& table = answer.tables.emplace_back(Table::of(requirements_schema));
  Table unmet{table.name, {"variant", "requirement", "found", "result"}};
  for (const RequirementCheck& check : checks) {
    table.rows.push_back({check.trial->variant.name, check.goal->text, check.found.value, check.found.low,
                          check.found.high, name_of(check.judgment)});
    if (check.judgment != Judgment::met) unmet.rows.push_back(unmet_row(check));
  }
  if (unmet.rows.empty()) return answer.say(Role::verdict, "Every requirement is met.");
  answer.goals_are_met = false;
  const Row& first = unmet.rows.front();
  const std::string& found = *first[2].as<std::string>();
  answer.say(Role::caution, checks.size() == 1 && !found.empty()
                                ? fmt::format("The requirement of {} is not met: these games give {}.",
                                              *first[1].as<std::string>(), found)
                                : fmt::format("Not every requirement is met: {} of {} fell short.",
                                              unmet.rows.size(), counted(checks.size(), "check")));
  if (std::ranges::count(checks, Judgment::undecided, &RequirementCheck::judgment) > 0) {
    answer.say(Role::note,
               "A requirement is too close to call, and so not met, while its interval straddles its limit.");
    answer.hints.push_back(play_more_games);
  }
  answer.show(std::move(unmet), 12, requirements_schema.file());
}

}  // namespace

void add_checks(Answer& answer, const Results& results) {
  for (const Trial& trial : results.trials) answer.variants.push_back(&trial.variant);
  say_stalls(answer, results);
  say_caveats(answer, results);
  say_forecast(answer, results.forecast);
  say_skipped(answer, results.skipped);
  say_requirements(answer, results.requirements);
  if (const auto& rough = results.imprecision) {
    answer.warnings.push_back(
        fmt::format("the precision of {} was not reached: after the cap of {}, a win rate is known to ± {}. "
                    "That takes about {} games.",
                    rough->trial->run_settings().precision, counted(rough->trial->tally.games(), "game"),
                    Quantity(rough->reach).rough(), with_commas(rough->games_needed)));
  }
  if (results.is_decided) {
    const bool is_open = !*results.is_decided;
    answer.say(Role::note,
               fmt::format("{} after {}. The verdicts allow for every look at the results on the way.",
                           is_open ? "Something was still too close to call" : "All was decided",
                           counted(results.trials.front().tally.games(), "game")));
    if (is_open) answer.hints.push_back(play_more_games);
  }
  answer.say(Role::note, "Intervals are 95%. They cover sampling error only, not wrong assumptions.");
}

void add_results(Answer& answer, std::span<const Trial> trials, std::vector<Row> more_metrics) {
  add_result_tables(answer.tables, trials, std::move(more_metrics));
  if (const auto stalled = std::ranges::find_if(trials, is_stalled, &Trial::tally); stalled != trials.end()) {
    answer.examples.push_back({"The longest game where they stall", stalled->variant,
                               stalled->tally.histogram(Figure::length).bins().back().first_game});
  }
  const Finishing finishing(trials);
  if (finishing.trials.empty()) return;
  add_result_charts(answer.charts, finishing.trials);
  add_examples(answer, finishing.trials);
}

void show_variants(Answer& answer, std::span<const Trial> trials) {
  constexpr std::size_t most_rows = 24;
  Table table{
      "variants",
      {"variant", trials.front().variant.info().step + "s", "minutes", "ties", "seat gap", "wins by player"}};
  for (const Trial& trial : trials.first(std::min(trials.size(), most_rows))) {
    const auto shown = [&](const Measure& measure) {
      return Quantity::of(estimate(trial.tally, measure).value, measure).precise();
    };
    if (trial.variant.info().step + "s" != table.columns[1]) table.columns[1] = "length";
    Row& row = table.rows.emplace_back(Row{trial.variant.label()});
    for (const Figure figure : {Figure::length, Figure::seconds, Figure::tie})
      row.emplace_back(shown(common_metric(trial, figure)));
    const Estimate gap = seat_gap(trial.tally).size;
    row.emplace_back(gap.low > 0 ? share(gap.value).precise() : "under " + share(gap.high).precise());
    std::vector<std::string> rates;
    for (const Player player : First<Player>(trial.tally.figures().players))
      rates.push_back(shown(win_rate_of(player, trial.tally.figures())));
    row.emplace_back(join(rates, " "));
  }
  table.rows.resize(trials.size());
  answer.show(std::move(table), most_rows, "summary.csv");
}

}  // namespace popsim
