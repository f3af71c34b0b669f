#include "analysis/studies/learn/findings.h"

#include <fmt/core.h>

#include "analysis/studies/common/wording.h"
#include "sim/base/words.h"

namespace popsim {
namespace {

std::string worded_rate(const Estimate& rate) { return worded(rate, Measure{"", Measure::Kind::rate}); }

std::string verdict_of(const Findings::Match& match) {
  const Estimate gain = match.gain();
  const std::string figures =
      fmt::format("wins {} of games against {}, where a fair share is {} ({})", percent(match.win_rate.value),
                  match.field, percent(match.fair_share), worded_change(gain, true));
  if (match.shows_a_gain()) return fmt::format("A learned player {}.", figures);
  if (gain.high < -Findings::trifle)
    return fmt::format(
        "The learner fell short, so this says nothing of how the rules can be exploited: it {}.", figures);
  if (gain.high > 4 * Findings::trifle)
    return fmt::format(
        "These games are too few to tell whether anything is to be gained: a learned player {}.", figures);
  return fmt::format("Nothing was found to gain: a learned player {}.", figures);
}

std::string line_of(const Habit& habit, const std::string& field) {
  const std::string worth = worded_change(habit.worth, true);
  if (habit.deed.empty())
    return fmt::format("{}: it makes finer choices than {}, which no one phrase sums up ({}).",
                       habit.situation, field, worth);
  // A deed may be no commoner in all, and yet come at other moments.
  const std::string how_often =
      habit.share - habit.usual_share >= habit.departures / 2
          ? fmt::format("{:.0f}% of the time, and {} {:.0f}%", 100 * habit.share, field,
                        100 * habit.usual_share)
          : fmt::format("{:.0f}% of the time, often at moments when {} would not", 100 * habit.share, field);
  return fmt::format("{}: {} ({}). It does so {}.", habit.situation, habit.deed, worth, how_often);
}

std::string sum_of_habits(const Findings& findings) {
  const Findings::Match& match = findings.matches.front();
  const auto named = std::ranges::count_if(findings.habits, &Habit::is_named);
  if (named == 0) return "No one habit was shown to earn much of that.";
  const Estimate gain = shifted(findings.win_rate_with_named, -match.fair_share);
  return fmt::format("With only the {} below, {} would win {} ({}).",
                     named == 1 ? "habit" : counted(named, "habit"), match.field,
                     percent(findings.win_rate_with_named.value), worded_change(gain, true));
}

bool has_variants(const Findings& findings) {
  return findings.matches.back().variant != findings.matches.front().variant;
}

Table matches_table(const Findings& findings) {
  Table table{"learning",
              {"variant", "field", "games", "win_rate", "win_rate_low", "win_rate_high", "fair_share", "gain",
               "gain_low", "gain_high"}};
  for (const Findings::Match& match : findings.matches) {
    const Estimate gain = match.gain();
    table.rows.push_back({match.variant, match.field, match.games, match.win_rate.value, match.win_rate.low,
                          match.win_rate.high, match.fair_share, gain.value, gain.low, gain.high});
  }
  return table;
}

Table matches_overview(const Findings& findings) {
  Table table{"learning", {"against", "the learned player wins", "its gain"}};
  for (const Findings::Match& match : findings.matches) {
    table.rows.push_back(
        {has_variants(findings) ? fmt::format("{} ({})", match.field, match.variant) : match.field,
         worded_rate(match.win_rate), worded_change(match.gain(), true)});
  }
  return table;
}

void add_habits(Answer& answer, const Findings& findings) {
  const std::string& field = findings.matches.front().field;
  std::vector<Habit> habits = findings.habits;
  std::ranges::stable_sort(habits, std::greater(), [](const Habit& habit) { return habit.worth.value; });

  Table table{"habits",
              {"situation", "move", "frequency", "departures", "share", "usual_share", "worth", "low", "high",
               "line"}};
  Chart chart{.title = "What each habit is worth",
              .caption = fmt::format("What each habit of the learned player adds to the win rate of {}, with "
                                     "95% intervals. A hollow mark was not shown to pay.",
                                     field),
              .source = table.name,
              .x_label = "points of win chance",
              .is_percent = true,
              .is_in_points = true,
              .marks = {0}};
  for (const Habit& habit : habits) {
    if (habit.is_named) answer.crib_sheet.push_back(line_of(habit, field));
    const std::string deed = habit.deed.empty() ? "finer choices" : habit.deed;
    table.rows.push_back({habit.situation, deed, habit.frequency, habit.departures, habit.share,
                          habit.usual_share, habit.worth.value, habit.worth.low, habit.worth.high,
                          habit.is_named ? Cell(answer.crib_sheet.size()) : Cell()});
    constexpr std::size_t most_bars = 12;
    if (chart.bars.size() < most_bars)
      chart.bars.push_back({habit.is_named ? fmt::format("{}. {}", answer.crib_sheet.size(), deed) : deed,
                            habit.worth, habit.is_clear});
  }
  answer.tables.push_back(std::move(table));
  answer.charts.push_back(std::move(chart));
}

std::string how_it_learned(const Findings& findings) {
  if (findings.self_play_games == findings.games)
    return fmt::format("It learned from {} against itself", counted(findings.games, "game"));
  return fmt::format("It learned from {} against itself and then {} against {}",
                     counted(findings.self_play_games, "game"),
                     with_commas(findings.games - findings.self_play_games), findings.matches.front().field);
}

template <class T>
void append(std::vector<T>& items, std::vector<T>& more) {
  std::ranges::move(more, std::back_inserter(items));
}

}  // namespace

bool name_the_best(std::vector<Habit>& habits, double gain) {
  constexpr int most = 6;
  constexpr double least_share = 0.05;
  std::vector<Habit*> best;
  for (Habit& habit : habits) {
    if (habit.is_clear && habit.worth.value >= least_share * gain) best.push_back(&habit);
  }
  std::ranges::stable_sort(best, std::greater(), [](const Habit* habit) { return habit->worth.value; });
  // A line that names no move says little, so there are at most two of those.
  int named = 0;
  int wordless = 0;
  for (Habit* habit : best) {
    habit->is_named = named < most && (!habit->deed.empty() || ++wordless <= 2);
    named += static_cast<int>(habit->is_named);
  }
  return !best.empty();
}

void add_learning_curve(Answer& answer, const Findings& findings) {
  const Findings::Match& match = findings.matches.front();
  Table table{"curve", {"games", "win_rate", "low", "high"}};
  Chart::Series learned{"the learned player"};
  for (const Findings::Checkpoint& point : findings.curve) {
    table.rows.push_back({point.games, point.win_rate.value, point.win_rate.low, point.win_rate.high});
    learned.x.emplace_back(point.games);
    learned.y.push_back(point.win_rate.value);
  }
  if (!findings.curve.empty()) {
    Chart::Series fair{
        "a fair share", {learned.x.front(), learned.x.back()}, {match.fair_share, match.fair_share}};
    answer.charts.push_back(
        {.kind = Chart::Kind::lines,
         .title = "Learning curve",
         .caption = fmt::format("Its win rate against {} as it learned, each to about ± {:.1f} points.",
                                match.field, 100 * findings.curve.back().win_rate.half_width()),
         .source = table.name,
         .x_label = "games learned from",
         .y_label = "win rate",
         .is_percent = true,
         .series = {std::move(learned), std::move(fair)}});
  }
  answer.tables.push_back(std::move(table));
}

void add_findings(Answer& answer, const Findings& findings) {
  const Findings::Match& match = findings.matches.front();
  Answer own;
  own.conclusions = {verdict_of(match)};
  if (match.shows_a_gain()) own.conclusions.push_back(sum_of_habits(findings));
  if (has_variants(findings))
    own.conclusions.front() += fmt::format(
        R"( These sentences are about "{}", and the first table has every variant.)", match.variant);
  own.tables = {matches_table(findings)};
  own.show(matches_overview(findings), 12, "learning.csv");
  add_learning_curve(own, findings);
  add_habits(own, findings);

  own.notes.push_back(fmt::format(
      "{}, and was measured on fresh ones, in each player's place in turn. A better player may exist.",
      how_it_learned(findings)));
  if (findings.cutoff)
    own.notes.push_back(
        fmt::format("These players drag games out, so while it learned, a game was given up after {}. It was "
                    "measured on whole games.",
                    counted(*findings.cutoff, findings.step)));
  if (!own.crib_sheet.empty())
    own.notes.emplace_back(
        "A habit's worth is what it adds, at the moments that the learned player picks, to a player with a "
        "random half of its other habits.");
  if (!match.shows_a_gain() && match.gain().high > 4 * Findings::trifle)
    answer.hints.push_back(play_more_games);
  if (match.gain().high < -Findings::trifle) answer.hints.push_back(play_more_games);

  const auto put_first = [&](auto member) {
    append(own.*member, answer.*member);
    answer.*member = std::move(own.*member);
  };
  put_first(&Answer::conclusions);
  put_first(&Answer::crib_sheet);
  put_first(&Answer::overview);
  put_first(&Answer::notes);
  put_first(&Answer::tables);
  put_first(&Answer::charts);
}

}  // namespace popsim
