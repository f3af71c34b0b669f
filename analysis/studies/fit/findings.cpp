// What a fit has shown, in words and tables.

#include "analysis/studies/fit/findings.h"

#include <fmt/core.h>

#include <cmath>
#include <numeric>

#include "analysis/experiment/stored_settings.h"
#include "analysis/studies/balance/handicaps.h"
#include "analysis/studies/common/doubt.h"
#include "analysis/studies/common/wording.h"
#include "sim/base/numbers.h"
#include "sim/base/settings/toml_writer.h"
#include "sim/base/words.h"

namespace popsim {
namespace {

constexpr std::array further_games = {10, 30, 100};

std::string with_its_range(const Estimate& rate) {
  const std::string mean = whole_percent(rate.value);
  return mean == range_in_words(rate) ? mean : fmt::format("{} ({})", mean, range_in_words(rate));
}

/// Whether one player wins less than another at all but a fortieth of the tables.
bool is_surely_behind(const Forecast& forecast, std::size_t one, std::size_t other) {
  std::vector<double> leads = forecast.win_rates[other];
  for (std::size_t at = 0; at < leads.size(); ++at) leads[at] -= forecast.win_rates[one][at];
  return central_interval(leads).low > 0;
}

class FitReport {
 public:
  FitReport(const FitFindings& found, const SheetModel& model)
      : found_(found),
        model_(model),
        run_(model.start().run_settings()),
        names_(run_.names()),
        order_(names_.size()),
        has_handicaps_(std::ranges::any_of(model.start().ledger().settings, is_a_handicap)) {
    std::ranges::transform(found.before.win_rates, std::back_inserter(before_), central_interval);
    std::ranges::transform(found.after.win_rates, std::back_inserter(after_), central_interval);
    std::iota(order_.begin(), order_.end(), 0);
    std::ranges::sort(order_, {},
                      [&](std::size_t player) { return std::pair(-after_[player].value, player); });
  }

  Answer write() && {
    answer_.goals_are_met = found_.after.cloud.fits;
    add_forecast();
    add_traits();
    found_.check.show(model_, answer_);
    add_further_games();
    if (!answer_.goals_are_met) explain_misfit();
    if (found_.after.stalls > 0) {
      answer_.warnings.push_back(
          fmt::format("at {} of the {} tables that fit, too many games reach {}; no one wins those, so the "
                      "win rates are too low",
                      found_.after.stalls, found_.after.cloud.tables.size(), model_.start().info().limit));
    }
    add_files();
    answer_.notes = {
        "The ranges hold 95% of the tables that fit the sheet. They rest on the model, on the plausible "
        "ranges of the traits, and on players who don't change."};
    answer_.notes.push_back(fmt::format(
        "Every game on the sheet is taken to have had {}. Any other head start in the scores would pass for "
        "skill.",
        has_handicaps_ ? "the experiment's handicaps" : "no handicap"));
    if (found_.posterior.power < 1 && answer_.goals_are_met) note_tempering();
    answer_.hints.push_back(write_all_rows);
    return std::move(answer_);
  }

 private:
  void note_tempering() {
    const bool lacks_tables = found_.posterior.power < found_.most_power;
    answer_.notes.push_back(fmt::format(
        "{} to use all of it. It counts for about {:.0f} games, so the ranges are wider than they need be.",
        lacks_tables ? "Too few of the tables tried came near this sheet" : "The sheet is too long",
        found_.posterior.power * static_cast<double>(model_.sheet().games.size())));
    if (lacks_tables) answer_.hints.push_back(Hint{"To try more tables, raise `sample`."});
  }

  void add_forecast() {
    Table table{
        "forecast",
        {"name", "win_rate", "low", "high", "games", "prior_win_rate", "prior_low", "prior_high", "fits"}};
    Table shown{"forecast", {"player", "games", "wins", "range", "before the sheet"}};
    Chart chart{
        .title = "Win rates, before and after the sheet",
        .caption =
            "With everyone playing. A bar holds 95% of the plausible tables, or of those that fit the sheet.",
        .source = table.name,
        .x_label = "win rate",
        .is_percent = true,
        .marks = {1.0 / run_.team_count()}};
    for (std::size_t at = 0; at < names_.size(); ++at) {
      const auto games = std::ranges::count_if(model_.sheet().games, [&](const ScoredGame& game) {
        return game.players.has(static_cast<Player>(at));
      });
      const Estimate& now = after_[at];
      const Estimate& was = before_[at];
      table.rows.push_back({names_[at], now.value, now.low, now.high, games, was.value, was.low, was.high,
                            Cell::yes_or_no(answer_.goals_are_met)});
      shown.rows.push_back(
          {names_[at], games, whole_percent(now.value), range_in_words(now), range_in_words(was)});
      chart.bars.insert(chart.bars.end(),
                        {{names_[at] + ", before", was, false}, {names_[at] + ", after", now}});
    }
    answer_.tables = {table};
    answer_.overview = {shown};
    answer_.charts = {chart};

    std::vector<std::string> rates;
    rates.reserve(order_.size());
    for (const std::size_t at : order_)
      rates.push_back(fmt::format("{} {}{}", subject_of(run_, static_cast<int>(at)),
                                  rates.empty() ? "wins " : "", with_its_range(after_[at])));
    answer_.conclusions = {
        fmt::format("Going by {}, with everyone playing{}, {}.", counted(model_.sheet().games.size(), "game"),
                    has_handicaps_ ? " and the handicaps in force" : "", listed(rates, "and"))};
    say_who_is_behind();
    say_who_is_close();
  }

  void say_who_is_behind() {
    std::vector<std::string> shown;
    std::vector<std::string> assumed;
    for (const std::size_t one : std::vector(order_.rbegin(), order_.rend())) {
      std::vector<std::string> ahead;
      bool is_news = false;
      for (const std::size_t other : order_) {
        if (!is_surely_behind(found_.after, one, other)) continue;
        ahead.push_back(subject_of(run_, static_cast<int>(other)));
        is_news |= !is_surely_behind(found_.before, one, other);
      }
      if (!ahead.empty())
        (is_news ? shown : assumed)
            .push_back(fmt::format("{} is behind {}", subject_of(run_, static_cast<int>(one)),
                                   listed(ahead, "and")));
    }
    if (!shown.empty())
      answer_.conclusions.push_back(fmt::format("The sheet shows that {}.", join(shown, "; ")));
    if (!assumed.empty())
      answer_.conclusions.push_back(fmt::format("As in the starting guess, {}.", join(assumed, "; ")));
  }

  /// Names each longest run of players, from the likeliest winner, of whom none is surely behind another.
  void say_who_is_close() {
    std::vector<std::string> groups;
    for (auto first = order_.begin(), covered = first; first != order_.end(); ++first) {
      std::vector<std::string> group;
      auto last = first;
      for (; last != order_.end() &&
             std::none_of(first, last,
                          [&](std::size_t ahead) { return is_surely_behind(found_.after, *last, ahead); });
           ++last) {
        const std::string& team = run_.players[*last].team;
        add_once(group, team.empty() ? names_[*last] : "team " + team);
      }
      if (last > covered && group.size() > 1) groups.push_back(listed(group, "and"));
      covered = std::max(covered, last);
    }
    if (!groups.empty())
      answer_.conclusions.push_back(
          fmt::format("It can't yet tell who wins more of {}.", join(groups, ", or of ")));
  }

  void add_traits() {
    Table table{"traits", {"setting", "start", "fitted", "low", "high", "prior_low", "prior_high"}};
    Table shown{"traits", {"narrowed down", "before the sheet", "now"}};
    std::vector<std::vector<std::string>> telling(
        names_.size());  // by player, the traits that move the win rate
    std::vector<std::string> untouched;
    for (std::size_t at = 0; at < model_.unknowns().size(); ++at) {
      const Unknown& unknown = model_.unknowns()[at];
      const std::vector<double> prior = found_.before.numbers(at);
      const Estimate was = central_interval(prior);
      const Estimate now = central_interval(found_.after.numbers(at));
      table.rows.push_back({to_toml_key(unknown.key), Cell::of(unknown.setting.value),
                            Cell::of(found_.after.cloud.center[at]), now.low, now.high, was.low, was.high});
      const auto span = [](const Estimate& range) {
        return fmt::format("{:g} to {:g}", three_digits(range.low), three_digits(range.high));
      };
      if (now.half_width() < 0.8 * was.half_width()) {
        shown.rows.push_back({unknown.label(), span(was), span(now)});
      } else if (!unknown.owner && was.half_width() > 0) {
        untouched.push_back(unknown.label());
      }
      // Three standard errors of a correlation over 200 tables.
      if (unknown.owner && !prior.empty() &&
          std::abs(correlation(prior, found_.before.win_rates[index(*unknown.owner)])) > 0.21)
        telling[index(*unknown.owner)].push_back(unknown.what());
    }
    std::vector<std::string> confounded;
    for (const std::vector<std::string>& traits : telling) {
      for (const std::string& trait : traits.size() > 1 ? traits : std::vector<std::string>{})
        add_once(confounded, trait);
    }
    if (!confounded.empty())
      answer_.conclusions.push_back(
          fmt::format("Scores show how strong a player is, and not why: they can't tell {} apart.",
                      listed(confounded, "and")));
    if (!untouched.empty())
      answer_.conclusions.push_back(fmt::format("The sheet says little about {}.", listed(untouched, "or")));
    answer_.tables.push_back(std::move(table));
    if (!shown.rows.empty()) answer_.overview.push_back(std::move(shown));
  }

  static double three_digits(double number) {
    return parse_number(fmt::format("{:.3g}", number)).value_or(number);
  }

  void add_further_games() {
    Table table{"more_games", {"more_games", "mean_width"}};
    const auto mean_width = [&](const std::vector<Estimate>& rates, int games) {
      std::vector<double> noise = found_.covariance;
      for (double& entry : noise) entry /= std::max(games, 1);
      double sum = 0;
      for (std::size_t at = 0; at < rates.size(); ++at)
        sum += 2 * rates[at].half_width() *
               (games == 0 ? 1 : spread_left(found_.after.win_rates[at], found_.after.mean_scores, noise));
      return sum / static_cast<double>(rates.size());
    };
    table.rows.push_back({0, mean_width(after_, 0)});
    std::vector<std::string> prospects;
    for (const int games : further_games) {
      table.rows.push_back({games, mean_width(after_, games)});
      prospects.push_back(fmt::format("{:.0f} after {}{}", 100 * mean_width(after_, games), games,
                                      prospects.empty() ? " more games" : ""));
    }
    answer_.conclusions.push_back(fmt::format(
        "The ranges are {:.0f} points wide on average, against {:.0f} before the sheet. Expect about {}.",
        100 * mean_width(after_, 0), 100 * mean_width(before_, 0), listed(prospects, "and")));
    answer_.tables.push_back(std::move(table));
  }

  void explain_misfit() {
    answer_.conclusions = {
        "No table of the model could have given these scores, so don't rely on the figures below."};
    std::ranges::move(found_.check.misfits(model_), std::back_inserter(answer_.conclusions));
    answer_.conclusions.emplace_back(
        "Check the sheet for slips, and that the experiment has the scoring, rules and handicaps that you "
        "played with. If it has, move the starting guess about anyone who is far from ordinary, such as a "
        "child or an expert.");
    if (has_handicaps_)
      answer_.conclusions.emplace_back(
          "A score must include any head start, such as the rounds that a player is spared.");
    answer_.hints.push_back(
        Hint{"To fit another assumption too, add `free` KEY, and to widen a range, `free` KEY=LOW..HIGH."});
  }

  void add_files() {
    const Cloud& cloud = found_.after.cloud;
    Value settings = given_settings(model_.start().with("fitted", cloud.changes_for(cloud.center)));
    settings.as<Value::Map>()["cloud"] = "cloud.toml";
    answer_.files.push_back(OutputFile::of(
        "fitted.toml",
        fmt::format(
            "# The players as popsim fit found them from {}. Keep cloud.toml beside this file: it holds the "
            "doubt about them.\n{}",
            counted(model_.sheet().games.size(), "real game"), to_toml_document(settings))));
    answer_.files.push_back(OutputFile::of("cloud.toml", cloud.text()));
  }

  const FitFindings& found_;
  const SheetModel& model_;
  const RunSettings& run_;
  std::vector<std::string> names_;
  std::vector<std::size_t> order_;  ///< The players, from the likeliest winner.
  bool has_handicaps_;
  std::vector<Estimate> before_;
  std::vector<Estimate> after_;
  Answer answer_;
};

}  // namespace

std::vector<double> Forecast::numbers(std::size_t unknown) const {
  std::vector<double> values;
  for (const Value::List& table : cloud.tables) {
    if (table[unknown].is_number()) values.push_back(table[unknown].number());
  }
  return values;
}

Answer answer_for(const FitFindings& found, const SheetModel& model) {
  return FitReport(found, model).write();
}

}  // namespace popsim
