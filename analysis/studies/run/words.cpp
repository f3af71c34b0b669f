#include "analysis/studies/common/words.h"

#include <fmt/core.h>

#include "analysis/studies/run/study.h"
#include "sim/base/words.h"

namespace popsim {
namespace {

using Evenness = WinSpread::Verdict;

/// A group in a sentence.
struct NamedGroup {
  std::string names;
  std::string rate;
  bool is_plural = false;

  [[nodiscard]] std::string wins() const {
    return fmt::format("{} {} {} of games{}", names, is_plural ? "win" : "wins", rate, each());
  }
  [[nodiscard]] const char* each() const { return is_plural ? " each" : ""; }
};

/// The best, and the worst. A `noun` goes before names that are only numbers.
std::pair<NamedGroup, NamedGroup> named_groups(const WinSpread& spread, const auto& name_of_member,
                                               const std::string& noun = "") {
  const auto named = [&](const WinSpread::Group& group, const WinSpread::Group& other) {
    std::vector<std::string> names;
    for (const int member : group.members) add_once(names, name_of_member(member));
    const bool is_plural = names.size() > 1;
    const std::string before = is_plural ? noun + "s " : noun + " ";
    return NamedGroup{(noun.empty() ? "" : before) + listed(names, "and"),
                      (is_plural ? "about " : "") + share(group.win_rate).rough(other.win_rate), is_plural};
  };
  return {named(spread.best, spread.worst), named(spread.worst, spread.best)};
}

std::string describe_evenness(const Trial& trial, const WinSpread& spread, const std::string& noun,
                              const NamedGroup& best, const NamedGroup& worst) {
  const std::string most = share_gap(spread.gap.high).rough();
  switch (spread.verdict) {
    case Evenness::alike: return fmt::format("The {}s are alike, so each has the same chance.", noun);
    case Evenness::even:
      return fmt::format("The {}s are even: none is ahead of another by more than {}.", noun, most);
    case Evenness::too_close:
      return fmt::format(
          "Whether any {} has an edge is too close to call: after {}, the gap could be up to {}.", noun,
          counted(trial.tally.games(), "game"), most);
    default:
      return fmt::format("The {}s are nearly even: {}, against {} for {}, a small gap.", noun, best.wins(),
                         worst.rate, worst.names);
  }
}

/// Leads with the seats that are furthest from a fair share.
std::string describe_seats(const Trial& trial, const WinSpread& seats) {
  const auto [best, worst] = named_groups(seats, [](int seat) { return std::to_string(seat + 1); }, "seat");
  if (seats.verdict != Evenness::uneven) return describe_evenness(trial, seats, "seat", best, worst);
  const bool leads =
      seats.best.win_rate + seats.worst.win_rate >= (2 - 2 * max_unfinished) * fair_share(trial);
  const NamedGroup& first = leads ? best : worst;
  const NamedGroup& other = leads ? worst : best;
  const char* edge = first.is_plural ? "have an edge" : "has an edge";
  const char* disadvantage = first.is_plural ? "are at a disadvantage" : "is at a disadvantage";
  return fmt::format("{} {}: {} wins {} of games, against {} for {}.", capitalized(first.names),
                     leads ? edge : disadvantage, first.is_plural ? "each" : "it", first.rate, other.rate,
                     other.names);
}

std::string describe_players(const Trial& trial, const WinSpread& players) {
  const RunSettings& run = trial.run_settings();
  const auto [best, worst] = named_groups(players, [&](int player) {
    const Entrant& entrant = run.players[player];
    if (!entrant.team.empty()) return "Team " + entrant.team;
    const bool all_play_so =
        std::ranges::count(run.players, entrant.strategy, &Entrant::strategy) == run.player_count();
    return subject_of(run, player) + (all_play_so ? "" : " (" + entrant.strategy + ")");
  });
  const std::string noun = run.team_count() < run.player_count() ? "team" : trial.variant.info().player_noun;
  if (players.verdict != Evenness::uneven) return describe_evenness(trial, players, noun, best, worst);
  if (players.has_unplaced)
    return fmt::format("{}, against {} for {}. The games are too few to place the rest.", best.wins(),
                       worst.rate, worst.names);
  return fmt::format("{} {} most, {} of games{}, and {} least, {}{}.", best.names,
                     best.is_plural ? "win" : "wins", best.rate, best.each(), worst.names, worst.rate,
                     worst.each());
}

Quantity mean_of(const Trial& trial, Figure figure) {
  return quantity_in(trial, common_metric(trial, figure));
}

Table wins_overview(const Trial& trial, bool is_by_seat) {
  const Figures& figures = trial.tally.figures();
  Table table = is_by_seat ? Table{"seats", {"seat", "wins", "score"}}
                           : Table{"players", {"player", "strategy", "wins", "score"}};
  const auto add = [&](Row row, auto who) {
    const std::vector<Measure> measures = statistics_of("", figures.shares(who), figures.score(who));
    for (const Measure& measure : std::span(measures).first(2))
      row.emplace_back(quantity_in(trial, measure).precise());
    table.rows.push_back(std::move(row));
  };
  for (int at = 0; const Entrant& player : trial.run_settings().players) {
    if (is_by_seat) {
      add({at + 1}, static_cast<Seat>(at));
    } else {
      add({name_and_team(player), player.strategy}, static_cast<Player>(at));
    }
    ++at;
  }
  return table;
}

void describe_one_variant(Answer& answer, const Trial& trial, const RunResult& result) {
  const std::string length =
      fmt::format("A game takes about {} minutes, or {} {}s", mean_of(trial, Figure::seconds).rough(),
                  mean_of(trial, Figure::length).rough(), trial.variant.info().step);
  if (trial.run_settings().is_cooperative) return answer.say(Role::verdict, length + ".");
  const bool has_seats = trial.run_settings().shuffles_seats;
  const bool are_alike = result.players.verdict == Evenness::alike;
  const bool seats_matter = result.seats.verdict == Evenness::uneven;
  const bool leads_with_seats =
      has_seats && (are_alike || (seats_matter && result.players.verdict != Evenness::uneven));
  // Of players who are alike there is nothing to say, and of seats only if they matter.
  if (!leads_with_seats || !are_alike)
    answer.say(leads_with_seats ? Role::detail : Role::verdict, describe_players(trial, result.players));
  if (!has_seats) {
    answer.say(Role::note, "Seating is fixed, so a player's results include those of the seat.");
  } else if (leads_with_seats || seats_matter) {
    answer.say(Role::verdict, describe_seats(trial, result.seats));
  }
  const Quantity ties = mean_of(trial, Figure::tie);
  answer.say(Role::verdict,
             fmt::format("{}, and {} end in a tie.", length, ties.value.value == 0 ? "none" : ties.rough()));
  answer.overview.push_back(wins_overview(trial, leads_with_seats));
}

void describe_variants(Answer& answer, Trials trials, const Trial& least_even, const WinSpread& players) {
  if (!least_even.run_settings().is_cooperative) {
    if (players.verdict >= Evenness::nearly_even) {
      answer.say(Role::verdict,
                 fmt::format("The players are least even with {}. {}", together(least_even.variant.words()),
                             describe_players(least_even, players)));
    } else {
      answer.say(Role::verdict,
                 "In no variant does one player have an edge over another that these games can show.");
      answer.hints.push_back(
          {"The variants may differ in other ways. To judge that, give compare in place of run."});
    }
  }
  const auto [quickest, slowest] = std::ranges::minmax(
      trials, {}, [](const Trial* trial) { return mean_of(*trial, Figure::seconds).value.value; });
  const std::string shortest = mean_of(*quickest, Figure::seconds).rough();
  const std::string longest = mean_of(*slowest, Figure::seconds).rough();
  answer.say(Role::verdict,
             shortest == longest
                 ? fmt::format("A game takes about {} minutes in every variant.", shortest)
                 : fmt::format("Over {} variants, a game takes from {} minutes, with {}, to {}, with {}.",
                               trials.size(), shortest, together(quickest->variant.words()), longest,
                               together(slowest->variant.words())));
  show_variants(answer, trials);
}

void show_script_metrics(Answer& answer, Trials trials) {
  Table table{"metrics", {"recorded by a house rule", "mean"}};
  for (const Trial* trial : trials) {
    for (const Measure& measure : script_metrics_of(*trial)) {
      if (measure.is_table_win_rate() && (trials.size() > 1 || is_moot(measure, *trial))) continue;
      const std::string& what = measure.help.empty() ? measure.label : measure.help;
      table.rows.push_back({trials.size() > 1 ? what + ", with " + trial->variant.label() : what,
                            quantity_in(*trial, measure).precise()});
    }
  }
  if (!table.rows.empty()) answer.show(std::move(table), 12, "metrics.csv");
}

}  // namespace

Answer describe(const RunResult& result) {
  Answer answer;
  const std::vector<const Trial*> finished = finishing(result.results.trials);
  say_table_wins(answer, finished);
  if (finished.size() == 1) {
    if (!result.results.stalls.empty())
      answer.say(Role::verdict,
                 fmt::format("The rest is for {}.", together(result.least_even->variant.words())));
    describe_one_variant(answer, *result.least_even, result);
  } else if (!finished.empty()) {
    describe_variants(answer, finished, *result.least_even, result.players);
  }
  show_script_metrics(answer, finished);
  // Where no player has an edge, only luck makes one variant the least even.
  add_results(answer, result.results.trials,
              result.players.verdict >= Evenness::nearly_even ? result.least_even : nullptr);
  add_checks(answer, result.results);
  return answer;
}

}  // namespace popsim
