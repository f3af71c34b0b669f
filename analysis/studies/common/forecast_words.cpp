#include <fmt/core.h>

#include "analysis/studies/common/words.h"
#include "sim/base/words.h"

namespace popsim {
namespace {

using Ranges = PosteriorForecast::Ranges;

/// Whose win rates are told, by player. Where all win together, the first player's is the table's.
std::vector<std::string> contenders_in(const Ranges& ranges) {
  const RunSettings& run = ranges.trial->run_settings();
  return run.is_cooperative ? std::vector<std::string>{"the table"} : run.names();
}

/// "between one game in five and one in three".
std::string odds_between(const Estimate& rate) {
  if (as_odds(rate.low) == as_odds(rate.high)) return as_odds(rate.high);
  if (as_odds(rate.low) == as_odds(0)) return "at most " + as_odds(rate.high);
  return fmt::format("between {} and {}", as_odds(rate.low), as_odds(rate.high, false));
}

void add_to_lid(Lid& lid, const Ranges& chosen, Answer& answer) {
  const Trial& trial = *chosen.trial;
  const auto who = [&](int player) {
    return trial.run_settings().is_cooperative ? "the table" : subject_of(trial.run_settings(), player);
  };
  std::string sentence = fmt::format("Going by your score sheet, {} wins {}.", who(lid.player),
                                     odds_between(chosen.win_rates[lid.player]));
  // The handicaps were found for the central draw, which may not play as the draws do on average.
  std::vector<std::string> means;
  lid.chances.columns.emplace_back("could be");
  for (int player = 0;
       const Estimate& rate :
       std::span(chosen.win_rates).first(trial.run_settings().is_cooperative ? 1 : chosen.win_rates.size())) {
    const Estimate central =
        estimate(trial.tally, win_rate_of(static_cast<Player>(player), trial.tally.figures()));
    if (std::abs(rate.value - central.value) > 0.05)
      means.push_back(share(rate).rough() + " for " + who(player));
    if (!lid.chances.rows.empty()) lid.chances.rows[player].emplace_back(share(rate).range());
    ++player;
  }
  if (!means.empty())
    sentence += fmt::format(" On average over all that could be, expect {}.", listed(means, "and"));
  if (trial.run_settings().is_cooperative || !lid.chances.rows.empty()) lid.outcome.push_back(sentence);
  answer.say(Role::verdict, sentence + " More games on the sheet would narrow the range.");
}

void say_what_ranges_mean(Answer& answer, std::span<const Ranges> all) {
  std::vector<std::string> rates;
  std::string largest_change = " The ranges below hold it.";
  double largest = -1;
  for (const Ranges& ranges : all) {
    const std::vector<std::string> names = contenders_in(ranges);
    for (std::size_t player = 0; player < names.size(); ++player) {
      const std::string& name = names[player];
      const Estimate& change = ranges.changes[player];
      rates.push_back(share(ranges.win_rates[player]).range() + " for " + name);
      if (std::isnan(change.value) || std::abs(change.value) <= largest) continue;
      largest = std::abs(change.value);
      largest_change =
          fmt::format(" With {}, {} win rate changes most: by {} with the traits that fit your score sheet.",
                      ranges.trial->variant.label(), possessive(name), share_change(change).range());
    }
  }
  if (largest < 0 && all.size() == 1) {
    answer.say(Role::caution,
               fmt::format("Your score sheet puts the win rates at {}.", listed(rates, "and")));
    answer.say(Role::caution,
               "The rest is for one table in the middle of those that fit, and may not hold for yours.");
    return;
  }
  answer.say(Role::verdict,
             "That is for one table in the middle of those that fit your score sheet, so the ± figures leave "
             "out the doubt about the players." +
                 largest_change);
}

}  // namespace

void say_forecast(Answer& answer, const PosteriorForecast& forecast) {
  if (forecast.has_overridden_traits) {
    answer.warnings.emplace_back(
        "some fitted settings have been changed, or their players renamed or removed, so the ranges hold no "
        "doubt about those");
  }
  for (const auto& [trial, reason] : forecast.refusals) {
    answer.warnings.push_back(fmt::format(
        "{} has no range, since it can't be played at some fitted tables: {}", trial->variant.name, reason));
  }
  if (forecast.ranges.empty()) return;
  Table table = Table::of(posterior_forecast_schema);
  Table shown{"forecast", {"with the doubt about the players", "wins", "95% range"}};
  for (const Ranges& ranges : forecast.ranges) {
    const Variant& variant = ranges.trial->variant;
    const std::vector<std::string> names = contenders_in(ranges);
    for (std::size_t player = 0; player < names.size(); ++player) {
      const std::string& name = names[player];
      const Estimate& rate = ranges.win_rates[player];
      const Estimate& change = ranges.changes[player];
      table.add(variant.name, name, rate, change);
      shown.rows.push_back(
          {forecast.ranges.size() > 1 ? name + ", " + variant.label() : name, share(rate).rough(),
           share(rate).range() +
               (std::isnan(change.value) ? "" : ", a change of " + share_change(change).range())});
    }
  }
  if (answer.lid && !answer.lid->rungs.empty()) {
    shown.columns.front() =
        "fixed handicaps, with the doubt";  // A ladder's own figures hold the doubt already.
  } else if (answer.lid) {
    add_to_lid(*answer.lid, forecast.ranges.front(), answer);
  } else {
    say_what_ranges_mean(answer, forecast.ranges);
  }
  answer.show(std::move(shown), 24, posterior_forecast_schema.file());
  answer.tables.push_back(std::move(table));
}

}  // namespace popsim
