#include <set>

#include "analysis/studies/common/words.h"

namespace popsim {
namespace {

/// A few variants share each chart. More get a picker, which holds this many.
constexpr std::size_t most_together = 4;
constexpr std::size_t most_in_picker = 200;

std::string labeled(Trials trials, const Trial& trial, const std::string& label) {
  return trials.size() > 1 ? label + ", " + trial.variant.label() : label;
}

template <class Who>
Chart win_rates(Trials trials, const std::string& who, const auto& label_of) {
  Chart chart{.title = "Win rates by " + who,
              .caption = "Bars are 95% intervals, and the dashed line is a fair share.",
              .source = who + "s",
              .x_label = "games won",
              .is_percent = true};
  std::set<double> fair_shares;
  for (int at = 0; at < max_players; ++at) {
    for (const Trial* trial : trials) {
      if (at >= trial->run_settings().player_count() || trial->run_settings().is_cooperative) continue;
      fair_shares.insert(fair_share(*trial));
      chart.bars.push_back(
          {labeled(trials, *trial, label_of(*trial, at)),
           estimate(trial->tally, win_rate_of(static_cast<Who>(at), trial->tally.figures()))});
    }
  }
  chart.marks.assign(fair_shares.begin(), fair_shares.end());
  return chart;
}

Chart::Series distribution(std::string label, const Tally& tally, Figure figure) {
  Chart::Series series{std::move(label)};
  for (const Histogram::Bin& bin : tally.histogram(figure).bins()) {
    series.x.emplace_back(bin.value);
    series.y.push_back(static_cast<double>(bin.count) / static_cast<double>(tally.games()));
  }
  return series;
}

Chart distributions(const std::string& title, const std::string& quantity) {
  return {.kind = Chart::Kind::lines,
          .title = title,
          .caption = "The share of games with each " + quantity + ".",
          .source = "histograms",
          .x_label = quantity,
          .y_label = "games",
          .is_percent = true};
}

Chart table_wins(Trials trials) {
  Chart chart{.title = "The table's win rate",
              .caption = "Bars are 95% intervals.",
              .source = "metrics",
              .x_label = "games won",
              .is_percent = true};
  for (const Trial* trial : trials) {
    if (const std::optional<Measure> wins = table_win_rate_of(*trial))
      chart.bars.push_back({labeled(trials, *trial, "All together"), estimate(trial->tally, *wins)});
  }
  return chart;
}

void add_shared_charts(std::vector<Chart>& charts, Trials trials) {
  charts.push_back(table_wins(trials));
  charts.push_back(win_rates<Player>(trials, "player", [](const Trial& trial, int at) {
    const Entrant& player = trial.run_settings().players[at];
    return player.name + " (" + player.strategy + ")";
  }));
  charts.push_back(
      win_rates<Seat>(trials, "seat", [](const Trial&, int at) { return "Seat " + std::to_string(at + 1); }));

  Chart lengths = distributions("Length of a game", "length");
  if (trials.front()->variant.info().step == trials.back()->variant.info().step)
    lengths.x_label = trials.front()->variant.info().step + "s";
  for (const Trial* trial : trials) {
    Chart& scores = charts.emplace_back(distributions(labeled(trials, *trial, "Scores"), "score"));
    if (trials.size() > 1) scores.scale = "distributions of scores";
    for (const Player player : First<Player>(trial->run_settings().player_count())) {
      scores.series.push_back(distribution(trial->run_settings().players[index(player)].name, trial->tally,
                                           trial->tally.figures().score(player)));
    }
    lengths.series.push_back(distribution(trial->variant.label(), trial->tally, Figure::length));
  }
  charts.push_back(std::move(lengths));
}

}  // namespace

void add_result_charts(std::vector<Chart>& charts, Trials trials) {
  if (trials.size() <= most_together) return add_shared_charts(charts, trials);
  for (const Trial* trial : trials.first(std::min(trials.size(), most_in_picker))) {
    const std::size_t first = charts.size();
    add_shared_charts(charts, {&trial, 1});
    for (Chart& chart : std::span(charts).subspan(first)) chart.variant = trial->variant.label();
  }
}

}  // namespace popsim
