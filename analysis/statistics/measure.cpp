#include "analysis/statistics/measure.h"

#include <fmt/core.h>

#include <set>

#include "sim/base/unicode.h"
#include "sim/base/words.h"

namespace popsim {
namespace {

using Owner = Measure::Owner;
using Topic = Measure::Topic;

void add_percentiles(std::vector<Measure>& measures, const std::string& prefix, Measure of) {
  const std::string what = of.name;
  const std::string label = of.label;
  of.kind = Measure::Kind::percentile;
  for (const int percent : {10, 50, 90}) {
    of.name = fmt::format("{}p{}", prefix, percent);
    of.help = fmt::format("{}% of games have this {} or less", percent, what);
    of.label = label + (percent == 50 ? " for half of games"
                                      : fmt::format(" for {} in 10", counted(percent / 10, "game")));
    of.quantile = percent / 100.0;
    measures.push_back(of);
  }
}

template <class Who>
std::vector<Measure> statistics_for(Who who, const Figures& figures) {
  constexpr bool is_seat = std::is_same_v<Who, Seat>;
  std::vector<Measure> measures =
      statistics_of(fmt::format("{}.{}.", is_seat ? "seats" : "players", index(who) + 1), figures.shares(who),
                    figures.score(who));
  for (Measure& measure : measures) {
    measure.owner = is_seat ? Owner::seat : Owner::player;
    measure.number = index(who);
  }
  return measures;
}

template <class Who>
void add_statistics(std::vector<Measure>& measures, const Figures& figures, std::ptrdiff_t how_many) {
  for (const Who who : First<Who>(how_many > 0 ? figures.players : 0)) {
    const std::vector<Measure> own = statistics_for(who, figures);
    measures.insert(measures.end(), own.begin(), own.begin() + std::min(how_many, std::ssize(own)));
  }
}

std::vector<Measure> listed_measures(const Workload& workload, std::ptrdiff_t statistics_each) {
  std::vector<Measure> measures = metrics_of(workload);
  add_statistics<Player>(measures, workload.tally.figures(), statistics_each);
  add_statistics<Seat>(measures, workload.tally.figures(), statistics_each);
  return measures;
}

/// Teammates win together, so a team's win rate is that of its first member.
void add_teams(std::vector<Measure>& measures, const Workload& workload) {
  const std::vector<Entrant>& players = workload.run_settings().players;
  for (const Player player : First<Player>(workload.run_settings().player_count())) {
    const std::string& team = players[index(player)].team;
    if (team.empty() || std::ranges::find(players, team, &Entrant::team) != players.begin() + index(player))
      continue;
    Measure& measure = measures.emplace_back(win_rate_of(player, workload.tally.figures()));
    measure.name = fmt::format("teams.{}.win_rate", team);
    measure.owner = Owner::team;
  }
}

Measure plural(std::string label, Measure measure) {
  measure.label = std::move(label);
  return measure;
}

Measure singular(std::string label, Measure measure) {
  measure.is_plural = false;
  return plural(std::move(label), std::move(measure));
}

std::vector<Measure> common_metrics(const GameInfo& info) {
  std::vector<Measure> measures;
  for (const Measure& span :
       {plural(info.step + "s", {"length", Measure::Kind::mean, Figure::length, info.step + "s per game"}),
        plural("minutes", {"minutes", Measure::Kind::mean, Figure::seconds,
                           "playing time at a real table, from model.seconds", 60})}) {
    measures.push_back(span);
    add_percentiles(measures, span.name + ".", span);
  }
  measures.push_back(
      plural("ties", {"tie_rate", Measure::Kind::rate, Figure::tie, "several players share first place"}));
  measures.push_back(plural("unfinished games", {"unfinished_rate", Measure::Kind::rate, Figure::unfinished,
                                                 "the game was stopped by " + info.limit}));
  measures.push_back(singular(
      "the winning margin",
      {"margin", Measure::Kind::mean, Figure::margin,
       "the best score minus the second best of those still in; 0 unless the scores decide the game"}));
  measures.push_back(singular("the gap between seats", {"seat_gap", Measure::Kind::seat_gap, Figure{},
                                                        "the best seat's win rate minus the worst's"}));
  measures.push_back(plural("lead changes", {"lead_changes", Measure::Kind::mean, Figure::lead_changes,
                                             "how often the sole lead passes to another player"}));
  measures.push_back(plural("comebacks", {"comeback_rate", Measure::Kind::rate, Figure::comeback,
                                          "a winner was last, alone or not, at half time"}));
  measures.push_back(
      singular("the share of a game in doubt",
               {"decided_at", Measure::Kind::mean, Figure::decided_at,
                "the share of the game played when the winner took the sole lead for good; 1 in a tie",
                LeadStory::whole}));
  measures.push_back(plural("shutouts", {"shutout_rate", Measure::Kind::rate, Figure::shutout,
                                         "someone ends with no points, or fewer"}));
  return measures;
}

}  // namespace

Measure own_metric(const Workload& workload, int position) {
  const RunSettings& run = workload.run_settings();
  const Figures& figures = workload.tally.figures();
  const OwnMetric& metric = run.metrics[position];
  Measure measure{metric.name,
                  metric.kind == OwnMetric::Kind::rate ? Measure::Kind::rate : Measure::Kind::mean,
                  figures.own(position), metric.help, static_cast<double>(metric.parts)};
  if (metric.kind == OwnMetric::Kind::ratio) {
    measure.kind = Measure::Kind::ratio;
    measure.per = figures.own(
        static_cast<int>(std::ranges::find(run.metrics, metric.per, &OwnMetric::name) - run.metrics.begin()));
  }
  measure.label = as_words(metric.label.empty() ? metric.name : metric.label);
  // Beyond the game's own, the only counts that every game has are those of each rule's uses.
  if (measure.kind == Measure::Kind::mean && !metric.is_optional)
    measure.topic = position < std::ssize(run.game->info().metrics) ? Topic::count : Topic::rule_use;
  if (metric.name == table_win_metric) {
    measure = singular("the table's win rate", measure);
    measure.topic = Topic::table_wins;
  }
  if (metric.is_detail) measure.topic = Topic::breakdown;
  return measure;
}

std::vector<Measure> script_metrics_of(const Workload& workload) {
  std::vector<Measure> measures;
  for (int position = 0; position < workload.tally.figures().own_metrics; ++position) {
    if (workload.run_settings().metrics[position].is_optional)
      measures.push_back(own_metric(workload, position));
  }
  return measures;
}

Measure common_metric(const Workload& workload, Figure figure) {
  const std::vector<Measure> metrics = common_metrics(workload.setup->info());
  return *std::ranges::find_if(metrics, [&](const Measure& metric) { return metric.is(figure); });
}

std::vector<Measure> metrics_of(const Workload& workload) {
  std::vector<Measure> measures = common_metrics(workload.setup->info());
  for (int position = 0; position < workload.tally.figures().own_metrics; ++position)
    measures.push_back(own_metric(workload, position));
  add_teams(measures, workload);
  return measures;
}

std::vector<Measure> statistics_of(const std::string& prefix, Figure shares, Figure score) {
  std::vector<Measure> measures = {
      singular("win rate", {prefix + "win_rate", Measure::Kind::rate, shares,
                            "games won, with a tie shared among its winners", shares_per_win}),
      singular("mean score", {prefix + "score_mean", Measure::Kind::mean, score, "the mean score"}),
      singular("spread of scores",
               {prefix + "score_sd", Measure::Kind::spread, score, "the score's standard deviation"}),
  };
  add_percentiles(measures, prefix + "score_",
                  singular("highest score", {"score", Measure::Kind::percentile, score}));
  for (Measure& measure : measures)
    measure.topic = measure.kind == Measure::Kind::rate ? Topic::win_rate : Topic::score;
  return measures;
}

Measure win_rate_of(Player player, const Figures& figures) { return statistics_for(player, figures).front(); }
Measure win_rate_of(Seat seat, const Figures& figures) { return statistics_for(seat, figures).front(); }

std::vector<Measure> measures_of(const Workload& workload) { return listed_measures(workload, 2); }

Measure find_measure(const Workload& workload, std::string_view name, const Origin& origin) {
  std::string wanted = fold_case(trim(name));
  if (const std::size_t last_dot = wanted.rfind('.'); wanted.starts_with("players.") && last_dot > 8) {
    std::string who = wanted.substr(8, last_dot - 8);
    if (who.size() > 2 && who.front() == '"' && who.back() == '"') who = who.substr(1, who.size() - 2);
    wanted = fmt::format("players.{}{}", find_player(who, workload.run_settings().names(), origin) + 1,
                         wanted.substr(last_dot));
  }
  const bool is_statistic = wanted.starts_with("players.") || wanted.starts_with("seats.");
  constexpr auto all = std::numeric_limits<std::ptrdiff_t>::max();
  for (const Measure& measure : listed_measures(workload, is_statistic ? all : 0)) {
    if (same_name(measure.name, wanted)) return measure;
  }
  std::vector<std::string> known;
  for (const Measure& measure : listed_measures(workload, all))
    known.push_back(friendly_name(measure, workload.run_settings()));
  const std::string& game = workload.setup->info().name;
  origin.refuse(fmt::format("{} has no metric {}; {} (popsim metrics {} lists them all)", game, excerpt(name),
                            suggestion(name, known), game));
}

Measure unfairness_of(const Workload& workload) {
  return singular("the largest gap from a fair share", {.name = "fair",
                                                        .kind = Measure::Kind::unfairness,
                                                        .number = workload.run_settings().team_count(),
                                                        .fair_share = fair_share(workload)});
}

std::optional<Measure> table_win_rate_of(const Workload& workload) {
  if (!workload.run_settings().is_cooperative) return std::nullopt;
  return find_measure(workload, table_win_metric);
}

bool is_moot(const Measure& measure, const Workload& workload) {
  using enum Figure;
  if (workload.run_settings().is_cooperative) {
    return measure.topic == Topic::win_rate || measure.kind == Measure::Kind::seat_gap ||
           std::ranges::count(std::array{tie, margin, lead_changes, comeback, decided_at, shutout},
                              measure.figure) > 0;
  }
  if (measure.is(decided_at)) return share_won_by_no_one(workload) > 0.01;
  if (!measure.is(margin) || workload.run_settings().house_rules.empty()) return measure.is_table_win_rate();
  // Such a game has a margin of 0, and so would look close.
  const Tally& tally = workload.tally;
  const Histogram::Bin least = tally.histogram(margin).bins().front();
  return least.value == 0 && 100 * (least.count - tally.sum(tie) - tally.sum(unfinished)) > tally.games();
}

double share_won_by_no_one(const Workload& workload) {
  const RunSettings& run = workload.run_settings();
  const Tally& tally = workload.tally;
  if (run.house_rules.empty() || run.is_cooperative || tally.games() == 0) return 0;
  Int128 unclaimed = (tally.games() - tally.sum(Figure::unfinished)) * shares_per_win;
  std::set<std::string> sides;
  for (const Player player : First<Player>(run.player_count())) {
    if (sides.insert(run.players[index(player)].side()).second)
      unclaimed -= tally.sum(tally.figures().shares(player));
  }
  return static_cast<double>(unclaimed) / shares_per_win / static_cast<double>(tally.games());
}

std::string label_of(const Measure& measure, const RunSettings& run) {
  if (measure.owner == Owner::no_one) return measure.label;
  std::string owner = default_player_name(measure.number);
  if (measure.owner == Owner::seat) {
    owner = fmt::format("seat {}", measure.number + 1);
  } else if (measure.number < run.player_count()) {
    const Entrant& player = run.players[measure.number];
    owner = measure.owner == Owner::team ? "team " + player.team : player.name;
  }
  return possessive(owner) + " " + measure.label;
}

std::string friendly_name(const Measure& measure, const RunSettings& run) {
  if (measure.owner != Owner::player || measure.number >= run.player_count()) return measure.name;
  const std::string& name = run.players[measure.number].name;
  if (name == default_player_name(measure.number)) return measure.name;
  return fmt::format("players.{}{}", name, measure.name.substr(measure.name.rfind('.')));
}

}  // namespace popsim
