// The answer of a plain run: who wins, whether the seats are fair, and how long a game takes.

#include "analysis/studies/run/summary.h"

#include <fmt/core.h>

#include "analysis/statistics/estimate.h"
#include "analysis/studies/common/caveats.h"
#include "analysis/studies/common/results_words.h"
#include "analysis/studies/common/stalls.h"
#include "analysis/studies/common/studies.h"
#include "analysis/studies/common/wording.h"
#include "analysis/studies/run/request.h"
#include "sim/base/words.h"

namespace popsim {
namespace {

double mean_of(const Trial& trial, Figure figure) {
  return estimate(trial.tally, common_metric(trial, figure)).value;
}

/// "Mia", "Player 2 (shark)" where the strategies differ, or "Team red".
std::string introduce(const RunSettings& run, int player) {
  const Entrant& entrant = run.players[player];
  if (!entrant.team.empty()) return "Team " + entrant.team;
  const bool all_alike =
      std::ranges::count(run.players, entrant.strategy, &Entrant::strategy) == run.player_count();
  return subject_of(run, player) + (all_alike ? "" : " (" + entrant.strategy + ")");
}

template <class Who>
double win_rate(const Trial& trial, int number) {
  return estimate(trial.tally, win_rate_of(static_cast<Who>(number), trial.tally.figures())).value;
}

/// A gap in win rates that it would take hundreds of evenings to notice.
double small_gap(const Trial& trial) { return std::min(0.05, fair_share(trial) / 8); }

std::string share_against(double share, double other) {
  return rough(share, other, {"", Measure::Kind::rate});
}

/// Empty for a gap that is surely there, and not small. `best` and `worst` are their names and win rates.
std::string describe_slight_gap(const Trial& trial, const Gap& gap, const std::string& noun,
                                const std::pair<std::string, double>& best,
                                const std::pair<std::string, double>& worst) {
  if (gap.size.low > 0) {
    if (gap.size.value >= small_gap(trial)) return "";
    return fmt::format("The {}s are nearly even: {} wins {} of games and {} wins {}, a small gap.", noun,
                       best.first, share_against(best.second, worst.second), worst.first,
                       share_against(worst.second, best.second));
  }
  const std::string most = fmt::format("{:.1f} points", std::ceil(1000 * gap.size.high) / 10);
  if (gap.size.high < small_gap(trial))
    return fmt::format("The {}s are even: none is ahead of another by more than {}.", noun, most);
  return fmt::format("Whether any {} has an edge is too close to call: after {}, the gap could be up to {}.",
                     noun, counted(trial.tally.games(), "game"), most);
}

/// Names the seat that is furthest from a fair share.
std::string describe_seats(const Trial& trial, const Gap& gap) {
  const auto named = [&](int seat) {
    return std::pair(fmt::format("seat {}", seat + 1), win_rate<Seat>(trial, seat));
  };
  if (std::string slight = describe_slight_gap(trial, gap, "seat", named(gap.best), named(gap.worst));
      !slight.empty())
    return slight;
  const double fair = (1 - mean_of(trial, Figure::unfinished)) * fair_share(trial);
  const bool leads = named(gap.best).second + named(gap.worst).second >= 2 * fair - 1e-12;
  const auto [seat, rate] = named(leads ? gap.best : gap.worst);
  const auto [other, others_rate] = named(leads ? gap.worst : gap.best);
  return fmt::format("{} {}: it wins {} of games, against {} for {}.", capitalized(seat),
                     leads ? "has an edge" : "is at a disadvantage", share_against(rate, others_rate),
                     share_against(others_rate, rate), other);
}

/// Names those whom the games can't tell from this player, or hardly, so that no one reads an order into
/// noise.
std::string level_with(const Trial& trial, int player) {
  const RunSettings& run = trial.variant.run_settings();
  const double own = win_rate<Player>(trial, player);
  const double reach = normal_reach(each_of(run.player_count() - 1, trial.confidence));
  const auto side_of = [&](int at) {
    return run.players[at].team.empty() ? run.players[at].name : introduce(run, at);
  };
  std::vector<std::string> names;
  bool is_all_noise = true;
  for (int other = 0; other < run.player_count(); ++other) {
    const double theirs = win_rate<Player>(trial, other);
    const double variance =
        (own + theirs - (own - theirs) * (own - theirs)) / static_cast<double>(trial.tally.games());
    const bool is_new_rival =
        side_of(other) != side_of(player) && std::ranges::count(names, side_of(other)) == 0;
    const bool is_noise = std::abs(own - theirs) <= reach * std::sqrt(variance);
    const bool is_close = std::abs(own - theirs) < std::min(small_gap(trial) / 2, std::max(own, theirs) / 5);
    if (!is_new_rival || (!is_noise && !is_close)) continue;
    names.push_back(side_of(other));
    is_all_noise &= is_noise;
  }
  if (names.empty()) return "";
  return is_all_noise ? fmt::format(" {} can't be told apart from {}.", side_of(player), listed(names, "or"))
                      : fmt::format(" {} is about level with {}.", side_of(player), listed(names, "and"));
}

std::string describe_players(const Trial& trial, const Gap& gap) {
  const RunSettings& run = trial.variant.run_settings();
  const std::pair best(introduce(run, gap.best), win_rate<Player>(trial, gap.best));
  const std::pair worst(introduce(run, gap.worst), win_rate<Player>(trial, gap.worst));
  const std::string noun = run.team_count() < run.player_count() ? "team" : trial.variant.info().player_noun;
  if (std::string slight = describe_slight_gap(trial, gap, noun, best, worst); !slight.empty()) return slight;
  return fmt::format("{} wins most, {} of games, and {} least, {}.", best.first,
                     share_against(best.second, worst.second), worst.first,
                     share_against(worst.second, best.second)) +
         level_with(trial, gap.best) + level_with(trial, gap.worst);
}

/// Whether it is sure of each gap that the answer speaks of, that it is small or that it is not.
bool has_settled_gaps(std::span<const Trial> trials) {
  return std::ranges::all_of(trials, [&](const Trial& trial) {
    const double confidence = each_of(static_cast<double>(trials.size()), trial.confidence);
    const auto is_settled = [&](const Gap& gap) {
      return gap.size.high < small_gap(trial) || gap.size.low > small_gap(trial);
    };
    if (is_stalled(trial.tally)) return true;
    return is_settled(player_gap(trial.tally, confidence)) &&
           (trials.size() > 1 || is_settled(seat_gap(trial.tally, confidence)));
  });
}

void conclude_on_one(Answer& answer, const Trial& trial) {
  const Gap players = player_gap(trial.tally, trial.confidence);
  const Gap seats = seat_gap(trial.tally, trial.confidence);
  answer.conclusions.push_back(describe_players(trial, players));
  if (trial.variant.run_settings().shuffles_seats) {
    const bool comes_first =
        seats.size.low > 0 && seats.size.value >= small_gap(trial) && players.size.low <= 0;
    answer.conclusions.insert(answer.conclusions.end() - (comes_first ? 1 : 0), describe_seats(trial, seats));
  } else {
    answer.notes.emplace_back("Seating is fixed, so a player's results include those of the seat.");
  }
  const auto about = [&](Figure figure) {
    return rough(mean_of(trial, figure), common_metric(trial, figure));
  };
  answer.conclusions.push_back(fmt::format("A game takes about {} minutes, or {} {}s, and {} end in a tie.",
                                           about(Figure::seconds), about(Figure::length),
                                           trial.variant.info().step,
                                           mean_of(trial, Figure::tie) == 0 ? "none" : about(Figure::tie)));
}

template <class Who>
Row with_results(Row row, const Tally& tally, Who who) {
  const std::vector<Measure> measures =
      statistics_of("", tally.figures().shares(who), tally.figures().score(who));
  for (const Measure& measure : {measures[0], measures[1]})
    row.emplace_back(worded(estimate(tally, measure), measure));
  return row;
}

void show_one(Answer& answer, const Trial& trial) {
  const RunSettings& run = trial.variant.run_settings();
  Table players{"players", {"player", "strategy", "wins", "score"}};
  Table seats{"seats", {"seat", "wins", "score"}};
  for (int at = 0; at < run.player_count(); ++at) {
    players.rows.push_back(with_results({name_and_team(run.players[at]), run.players[at].strategy},
                                        trial.tally, static_cast<Player>(at)));
    seats.rows.push_back(with_results({at + 1}, trial.tally, static_cast<Seat>(at)));
  }
  answer.overview.push_back(std::move(players));
  if (run.shuffles_seats) answer.overview.push_back(std::move(seats));
}

void conclude_on_many(Answer& answer, std::span<const Trial> trials) {
  const auto minutes = [](const Trial& trial) { return mean_of(trial, Figure::seconds); };
  const auto [quickest, slowest] = std::ranges::minmax_element(trials, {}, minutes);
  const std::string shortest = rough(minutes(*quickest), {});
  const std::string longest = rough(minutes(*slowest), {});
  answer.conclusions.push_back(
      shortest == longest
          ? fmt::format("A game takes about {} minutes in all {} variants.", shortest, trials.size())
          : fmt::format("Over {} variants, a game takes from {} minutes, with {}, to {}, with {}.",
                        trials.size(), shortest, together(quickest->variant.words()), longest,
                        together(slowest->variant.words())));
  const double confidence = each_of(static_cast<double>(trials.size()), trials.front().confidence);
  const Trial& uneven = *std::ranges::max_element(
      trials, {}, [&](const Trial& trial) { return player_gap(trial.tally, confidence).size.low; });
  const Gap gap = player_gap(uneven.tally, confidence);
  answer.conclusions.push_back(
      gap.size.low > 0 ? fmt::format("The players are least even with {}. {}",
                                     together(uneven.variant.words()), describe_players(uneven, gap))
                       : "In none of them does a player have an edge that these games can show.");
}

}  // namespace

std::unique_ptr<ConcludingStudy> run_study(const Catalog& catalog, const RunRequest& request) {
  auto study =
      study_of_variants(Experiment::load(request.experiment, catalog), [](std::span<const Trial> trials) {
        Answer answer;
        const Finishing finishing(trials);
        if (finishing.trials.size() == 1) {
          const Trial& trial = finishing.trials.front();
          if (trials.size() > 1)
            answer.conclusions = {fmt::format("The rest is for {}.", together(trial.variant.words()))};
          conclude_on_one(answer, trial);
          show_one(answer, trial);
        } else if (!finishing.trials.empty()) {
          conclude_on_many(answer, finishing.trials);
          show_variants(answer, finishing.trials);
        }
        add_caveats(answer, trials);
        add_results(answer, trials);
        return answer;
      });
  study->is_settled = has_settled_gaps;
  study->leaves_out_stalls = true;
  return study;
}

}  // namespace popsim
