#include "sim/base/words.h"

#include <fmt/core.h>

#include "analysis/answer/quantity.h"
#include "analysis/studies/common/crib_words.h"
#include "analysis/studies/common/difference.h"
#include "analysis/studies/common/words.h"
#include "analysis/studies/learn/study.h"
#include "sim/policy/policy_file.h"

namespace popsim {
namespace {

const Schema learning_schema{
    "learning",
    "The learned player alone against one field, in one variant.",
    {CsvColumn::variant(), CsvColumn::text("field", "the strategies of the other players"),
     CsvColumn::whole("games", "the games that it was measured on"),
     CsvColumn::number("win_rate", "its win rate, in each player's place in turn"),
     CsvColumn::low("win_rate_low"), CsvColumn::high("win_rate_high"),
     CsvColumn::number("fair_share", "what the players whom it replaces win, on average"),
     CsvColumn::number("gain", "its win rate minus the fair share"), CsvColumn::low("gain_low"),
     CsvColumn::high("gain_high")}};

const Schema curve_schema{
    "curve",
    "One point of the learning curve.",
    {CsvColumn::whole("games", "the games learned from so far"),
     CsvColumn::number("win_rate", "its win rate against the field"), CsvColumn::low(), CsvColumn::high()}};

const Schema habits_schema{
    "habits",
    "One way in which the learned player departs from the field.",
    {CsvColumn::text("situation", "when it does so"),
     CsvColumn::text("move", "what it does, or finer choices for all its other departures there"),
     CsvColumn::number("frequency", "how many times a game"),
     CsvColumn::number("departures", "the share of the situation's decisions that the habit changes"),
     CsvColumn::number("share", "the share of them at which the learned player makes the move"),
     CsvColumn::number("usual_share", "the share of them at which the field would"),
     CsvColumn::number("worth",
                       "the win rate that it adds to a player with a random half of the other habits"),
     CsvColumn::low(), CsvColumn::high(),
     CsvColumn::whole("line", "the line of the answer that tells of it, which other habits may share")}};

std::string move_of(const Habit& habit) { return habit.deed.empty() ? "finer choices" : habit.deed; }

Table curve_table(const Course& course) {
  Table table = Table::of(curve_schema);
  for (const auto& [games, rate] : course.curve) table.add(games, rate);
  return table;
}

std::vector<Table> learn_tables(const LearnResult& result) {
  Table matches = Table::of(learning_schema);
  std::vector<Match> all = result.matches;
  if (result.control) all.push_back(result.control->match);
  for (const Match& match : all) {
    const Estimate& gain = match.gain;
    matches.add(match.variant, match.field, match.games, match.win_rate, match.fair_share, gain);
  }
  Table habits = Table::of(habits_schema);
  for (const Habit& habit : result.habits) {
    habits.add(situation_in_words(habit.situation), move_of(habit), habit.frequency, habit.departures,
               habit.share, habit.usual_share, habit.worth, habit.line ? Cell(*habit.line + 1) : Cell());
  }
  Table differences = Table::of(differences_schema);
  for (const Difference& each : result.differences)
    differences.rows.push_back(
        difference_row(result.results.trials.back(), result.results.trials.front(), each));
  return {matches, curve_table(result.course), habits, differences};
}

/// `field` says whom it met.
void add_lone_verdict(Answer& answer, const Match& match, const std::string& field) {
  const Estimate& gain = match.gain;
  const bool fell_short = gain.high < -negligible_gain;
  // A player who may be far worse than the field shows nothing either.
  const bool is_open = may_matter(gain) || gain.low < -4 * negligible_gain;
  const char* opening = "Nothing was found to gain: a";
  if (is_open) opening = "These games are too few to tell whether anything is to be gained: a";
  if (fell_short) opening = "Learning fell short, so this says nothing of how to exploit the rules: the";
  if (match.shows_a_gain()) opening = "A";
  answer.say(Role::verdict,
             fmt::format("{} learned player wins {} of games against {}, where a fair share is {}.", opening,
                         share(match.win_rate).rough(gain.low > 0 ? match.fair_share : undefined), field,
                         share(match.fair_share).rough()));
  if (!match.shows_a_gain() && (fell_short || is_open)) answer.hints.push_back(play_more_games);
}

/// What was learned may pay only when all play by it, so the whole table comes first.
std::string cooperative_verdict(const Difference& wins, const Match& lone, const std::string& field) {
  return fmt::format(
      "A table of learned players wins {} of games, against {} with {}{}. With only one of them, it wins {}.",
      share(wins.value).rough(wins.baseline_value), share(wins.baseline_value).rough(wins.value), field,
      wins.is_clear() ? "" : ", which shows no clear change", share(lone.win_rate).rough());
}

void add_matches(Answer& answer, const LearnResult& result) {
  const Match& first = result.matches.front();
  const bool has_variants = result.matches.back().variant != first.variant;
  const auto field_at = [&](const Match& match) {
    return has_variants ? fmt::format("{} ({})", match.field, match.variant) : match.field;
  };
  Table table{"learning", {"against", "the learned player wins", "its gain"}};
  const auto table_wins = std::ranges::find_if(
      result.differences, [](const Difference& each) { return each.measure.is_table_win_rate(); });
  if (result.results.trials.front().run_settings().is_cooperative && table_wins != result.differences.end()) {
    answer.say(Role::verdict, cooperative_verdict(*table_wins, first, field_at(first)));
    table.columns = {"one learned player among", "the table wins", "its gain"};
  } else {
    add_lone_verdict(answer, first, field_at(first));
  }
  for (const Match& match : result.matches)
    table.rows.push_back(
        {field_at(match), share(match.win_rate).precise(), share_change(match.gain).precise()});
  answer.show(std::move(table), 12, "learning.csv");
}

/// Two courses of learning can differ by a point or two, which no interval covers.
std::string describe_control(const Control& control) {
  std::vector<std::string> names;
  for (const std::string& rule : control.rules) add_once(names, '"' + as_words(rule) + '"');
  const bool is_one = names.size() == 1;
  const Estimate& opened = control.opened;
  std::string finding = fmt::format("{} not shown to open up anything", is_one ? "was" : "were");
  if (opened.low > 0 && opened.value > 4 * negligible_gain)
    finding = fmt::format("open{} up {}", is_one ? "s" : "", share_gap(opened.value).rough());
  if (opened.high < 0 && opened.value < -4 * negligible_gain)
    finding = fmt::format("leave{} less to gain", is_one ? "s" : "");
  return fmt::format("The {} {} {}: without {}, the same learning wins {}.", listed(names, "and"),
                     is_one ? "rule itself" : "rules themselves", finding, is_one ? "it" : "them",
                     share(control.match.win_rate).rough());
}

void add_habits(Answer& answer, const LearnResult& result) {
  const std::string& field = result.course.field;
  if (result.sheet.empty()) {
    answer.say(Role::verdict, "No one habit was shown to earn much of that.");
  } else {
    answer.say(Role::verdict,
               fmt::format("With only the {} below, {} would win {}.",
                           result.sheet.size() == 1 ? "habit" : counted(result.sheet.size(), "habit"), field,
                           share(result.win_rate_with_sheet).precise()));
    answer.say(Role::note,
               "A habit earns its gain only at the moments that the learned player picks for it.");
  }
  for (const CribLine& line : result.sheet) answer.crib_sheet.push_back(describe(line) + ".");

  Chart chart = gain_chart("What each habit is worth",
                           "With 95% intervals. A hollow mark was not shown to pay.", habits_schema);
  for (const Habit& habit : std::span(result.habits).first(std::min<std::size_t>(result.habits.size(), 12))) {
    chart.bars.push_back({(habit.line ? fmt::format("{}. ", *habit.line + 1) : "") + move_of(habit),
                          habit.worth, habit.is_clear});
  }
  answer.charts.push_back(std::move(chart));
}

/// The change that matters most when every player has learned, if people would notice it.
void add_change(Answer& answer, const LearnResult& result) {
  const auto importance = [&](const Difference& each) {
    const bool is_news = each.is_clear() && !each.measure.is_table_win_rate() &&
                         !is_moot(each.measure, result.results.trials.back());
    return is_news ? Importance::of(each.measure, each.baseline_value, each.value) : Importance{};
  };
  const Difference change = std::ranges::max(result.differences, {}, importance);
  if (!importance(change).is_noticed) return;
  const Measure& measure = change.measure;
  const std::string now = Quantity::of(change.value, measure).rough(change.baseline_value);
  const std::string fact = figure_in_words(measure, result.results.trials.front().run_settings(), now);
  answer.say(Role::detail, fmt::format("With learned players in every seat, {}, against {} with {}.", fact,
                                       Quantity::of(change.baseline_value, measure).rough(change.value),
                                       result.course.field));
  answer.say(Role::note,
             "It cares only for winning, so once a game is as good as decided its moves mean little.");
}

void add_curve_chart(Answer& answer, const Course& course) {
  if (course.curve.empty()) return;
  Chart::Series learned{"the learned player"};
  for (const auto& [games, win_rate] : course.curve) {
    learned.x.emplace_back(games);
    learned.y.push_back(win_rate.value);
  }
  Chart::Series fair{
      "a fair share", {learned.x.front(), learned.x.back()}, {course.fair_share, course.fair_share}};
  answer.charts.push_back(
      {.kind = Chart::Kind::lines,
       .title = "Learning curve",
       .caption = fmt::format("Its win rate against {} as it learned, each to about ± {}.", course.field,
                              share_gap(course.curve.back().win_rate.half_width()).rough()),
       .source = curve_schema.name,
       .x_label = "games learned from",
       .y_label = "win rate",
       .is_percent = true,
       .series = {std::move(learned), std::move(fair)}});
}

void add_findings(Answer& answer, const LearnResult& result) {
  const Course& course = result.course;
  const std::uint64_t against_field = course.games - course.self_play_games;
  answer.say(
      Role::note,
      fmt::format("It learned from {} against itself{}, and was measured on fresh ones. A better player "
                  "may exist.",
                  counted(course.self_play_games, "game"),
                  against_field == 0
                      ? ""
                      : fmt::format(" and then {} against {}", with_commas(against_field), course.field)));
  if (course.cutoff) {
    answer.say(
        Role::note,
        fmt::format("These players drag games out, so while it learned, a game was given up after {}. It "
                    "was measured on whole games.",
                    counted(*course.cutoff, result.results.trials.front().variant.info().step)));
  }
  const bool gains = result.matches.front().shows_a_gain();
  if (result.results.stalls.empty()) {
    add_matches(answer, result);
    if (result.control) answer.say(Role::verdict, describe_control(*result.control));
    add_curve_chart(answer, course);
    if (gains) add_habits(answer, result);
    add_change(answer, result);
  } else if (gains) {
    // Its own games that stall count as lost, so the gain is no smaller than it looks.
    answer.say(Role::verdict, "Even so, a lone learned player beats the field: see learning.csv.");
  }
}

}  // namespace

Schemas learn_schemas() { return {&learning_schema, &curve_schema, &habits_schema, &differences_schema}; }

Preface preface_to(const LearnStudy& study) {
  return {fmt::format("Learning from {}{}.",
                      counted(study.experiment.variants.front().run_settings().games, "game"),
                      study.has_control() ? ", and again without the house rules" : ""),
          {"what is learned will not be saved. To keep the learned player, add `out` DIR."}};
}

Answer describe(const LearnResult& result) {
  Answer answer;
  const SharedPolicy& policy = result.course.policy;
  if (policy) {
    add_findings(answer, result);
    answer.tables = learn_tables(result);
    answer.files.push_back(OutputFile::of("learned.json", learn::policy_text(*policy)));
    answer.hints.push_back({"To keep the learned player, add `out` DIR.", Hint::When::without_folder});
    answer.hints.push_back(
        {"To seat the learned player, give the path of learned.json as a strategy, as in `players`.",
         Hint::When::with_folder});
  } else {
    answer.say(Role::verdict, "Nothing was learned, since hardly any game ends.");
  }
  add_results(answer, result.results.trials);
  // They would be games of a player that no file holds yet.
  if (policy) answer.examples.clear();
  add_checks(answer, result.results);
  return answer;
}

Answer describe(const Course& course) {
  Answer answer;
  answer.say(Role::verdict, fmt::format("The player has learned from {} of {}, and was not measured.",
                                        with_commas(course.policy->games), counted(course.games, "game")));
  answer.files.push_back(OutputFile::of("learned.json", learn::policy_text(*course.policy)));
  answer.tables.push_back(curve_table(course));
  add_curve_chart(answer, course);
  return answer;
}

}  // namespace popsim
