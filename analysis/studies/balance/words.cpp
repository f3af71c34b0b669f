#include "analysis/studies/balance/words.h"

#include <fmt/core.h>

#include "analysis/answer/quantity.h"
#include "analysis/experiment/stored_settings.h"
#include "analysis/studies/common/difference.h"
#include "analysis/studies/common/rule_words.h"
#include "analysis/studies/common/words.h"
#include "sim/base/words.h"

namespace popsim {
namespace {

const Schema candidates_schema = {
    "candidates",
    "A row for each candidate of the search, the best first.",
    {CsvColumn::variant(), CsvColumn::whole("rank", "its place, from 1"),
     CsvColumn::text(
         "status",
         "best, nearest, runner-up, not confirmed, undecided, failed, dropped, set aside or stalls"),
     CsvColumn::whole("games", "how many games its figures are from"),
     CsvColumn::number(
         "change",
         "how far it is from the baseline: a varied number counts for the share of its range that "
         "it moved, and any other change for 1")},
    {.meaning = "a setting that was changed, or a goal's metric with its 95% interval in METRIC_low and "
                "METRIC_high; with the goal fair, also the minutes and each win rate"}};

const Schema goals_schema = {
    "goals",
    "A row for each goal, as the choice meets it on a fresh seed.",
    {CsvColumn::text("goal", "the goal as it was given"), CsvColumn::metric(),
     CsvColumn::number("goal_low", "the least that it allows, if it has such a limit"),
     CsvColumn::number("goal_high", "the most that it allows, if it has such a limit"),
     CsvColumn::text("variant", "the choice's name, or ladder for a figure of a ladder's seasons"),
     CsvColumn::number("value", "the metric's estimate"), CsvColumn::low(), CsvColumn::high(),
     CsvColumn::text("result", "met, undecided, failed, or nearest for a target that is out of reach")}};

std::string status_name(Candidate::Status status) {
  constexpr std::array names = {"best",   "nearest", "runner-up", "not confirmed", "undecided",
                                "failed", "dropped", "set aside", "stalls"};
  return names.at(static_cast<std::size_t>(status));
}

Table candidates_table(const BalanceResult& result) {
  const bool aims_at_fair =
      std::ranges::any_of(result.goals, [](const GoalCheck& check) { return check.goal->is_fair; });
  WideTable table(candidates_schema);
  for (int rank = 0; const RankedCandidate& row : result.ranking) {
    const Trial& trial = *row.trial;
    table.new_row();
    table.set("variant", trial.variant.name);
    for (const Assignment& each : trial.variant.varied) table.set(join(each.key, "."), Cell::of(each.value));
    table.set("rank", ++rank);
    table.set("status", status_name(row.status));
    table.set("games", trial.tally.games());
    table.set("change", row.change);
    const auto add = [&](const std::string& name, const Measure& measure) {
      const Estimate found = estimate(trial.tally, measure);
      table.set(name, found.value);
      table.set(name + "_low", found.low);
      table.set(name + "_high", found.high);
    };
    for (const GoalCheck& check : result.goals) add(check.goal->metric, check.goal->measure_in(trial));
    if (!aims_at_fair) continue;
    add("minutes", common_metric(trial, Figure::seconds));
    for (const Player player : First<Player>(trial.run_settings().player_count()))
      add(win_rate_of(player, trial.tally.figures()).name, win_rate_of(player, trial.tally.figures()));
  }
  return std::move(table).finish();
}

/// Adds the tables candidates and goals, and best.toml or nearest.toml.
void add_balance_data(Answer& answer, const BalanceResult& result) {
  const Trial& chosen = result.choice().fresh;
  Table goals = Table::of(goals_schema);
  Value::List texts;
  for (const auto& [goal, judgment, is_out_of_reach, found, limit, is_of_ladder] : result.goals) {
    goals.add(goal->text, goal->metric, limit.low, limit.high, is_of_ladder ? "ladder" : chosen.variant.name,
              found, is_out_of_reach ? "nearest" : name_of(judgment));
    texts.emplace_back(goal->text);
  }
  answer.tables.insert(answer.tables.begin(), {candidates_table(result), std::move(goals)});
  if (!result.is_met() && !result.is_of_handicaps()) return;
  answer.files.push_back(
      OutputFile::of(result.is_met() ? "best.toml" : "nearest.toml",
                     fmt::format("# The settings that popsim balance chose for the goals {}.\n{}",
                                 to_toml(texts), to_toml_document(given_settings(result.choice().variant)))));
}

/// The baseline's figure for a goal, or none.
Estimate figure_before(const Goal& goal, const Trial* before) {
  return before == nullptr ? Estimate{} : goal.estimate_in(*before);
}

std::string describe_spread(const Trial& trial) {
  std::set<double> rates;
  for (int player = 0; player < trial.run_settings().player_count(); ++player)
    rates.insert(wins_of(trial, player));
  const std::string least = share(*rates.begin()).rough();
  const std::string most = share(*rates.rbegin()).rough();
  return least == most ? fmt::format("Everyone wins {} of games.", least)
                       : fmt::format("Win rates run from {} to {}.", least, most);
}

std::string describe_fairness(const BalanceResult& result, const Trial& trial) {
  const Trial* before = result.same_players_before();
  if (before == nullptr) return describe_spread(trial);
  return describe_chances(result.least_fair_player, trial, *before) +
         (trial.run_settings().team_count() > 2 ? " " + describe_spread(trial) : "");
}

std::string describe_figure(const Measure& measure, const Trial& trial, const Estimate& before) {
  const Estimate after = estimate(trial.tally, measure);
  const double value = after.value;
  const bool has_changed = are_apart(before, after);
  const std::string now = Quantity::of(value, measure).rough(has_changed ? before.value : undefined);
  const std::string text = as_sentence(figure_in_words(measure, trial.run_settings(), now, "then"), measure);
  if (!has_changed) return text + ".";
  // The baseline may have had few games, so it gets more digits only where it would read the same.
  const Quantity then = Quantity::of(before.value, measure);
  return fmt::format("{}, {} from about {}.", text, value > before.value ? "up" : "down",
                     then.rough() == Quantity::of(value, measure).rough() ? then.rough(value) : then.rough());
}

/// What an offer gives for each goal, the most important first, and how long a game takes.
std::string describe_outcome(const BalanceResult& result, const Trial& trial) {
  std::multimap<Importance, std::string, std::greater<>> findings;
  bool has_minutes = false;
  for (const GoalCheck& check : result.goals) {
    const Measure measure = check.goal->measure_in(trial);
    const Estimate before = figure_before(*check.goal, result.before);
    const double now = estimate(trial.tally, measure).value;
    findings.emplace(
        Importance::of(measure, before.value, now),
        check.goal->is_fair ? describe_fairness(result, trial) : describe_figure(measure, trial, before));
    has_minutes |= measure.is(Figure::seconds);
  }
  std::vector<std::string> sentences;
  if (result.baseline_stalls) sentences.emplace_back("Games then end, whereas the table as given stalls.");
  if (const std::optional<Measure> wins = table_win_rate_of(trial)) {
    const auto before = result.before != nullptr ? table_win_rate_of(*result.before) : std::nullopt;
    sentences.push_back(
        describe_figure(*wins, trial, before ? estimate(result.before->tally, *before) : Estimate{}));
  }
  for (const auto& [importance, finding] : findings) add_once(sentences, finding);
  if (!has_minutes) sentences.push_back(describe_length(trial, result.before));
  return join(sentences, " ");
}

/// Why the choice is only the nearest. Empty if it is all that was asked for.
std::string describe_shortfall(const BalanceResult& result) {
  const Trial& chosen = result.choice().fresh;
  std::vector<std::string> missed;
  for (const GoalCheck& check : result.goals) {
    if (result.is_met() ? !check.is_out_of_reach : check.judgment != Judgment::failed) continue;
    missed.push_back(check.goal->words(chosen));
    // The figures that follow are the ladder's, and may meet the goal.
    if (result.is_of_handicaps() && !check.is_of_ladder) missed.back() += " if the handicaps stay fixed";
  }
  if (result.judgment == Judgment::undecided) return "Whether anything meets the goals is too close to call.";
  if (missed.empty()) return "";
  if (result.is_met()) {
    return fmt::format("Nothing comes near the goal of {}{}.{}", listed(missed, "or"),
                       result.goals.size() > missed.size() ? " while it meets the other goals" : "",
                       result.axes.empty() ? "" : " Try other settings, or wider ranges.");
  }
  if (result.is_of_handicaps() && result.goals.size() == 1) {
    return fmt::format(
        "No handicap evens this table, of those offered. On the nearest ladder, someone is still {} from a "
        "fair share.",
        share_gap(result.goals.front().found).rough());
  }
  return fmt::format("Nothing that was tried meets all the goals: the nearest falls short of {}.",
                     listed(missed, "and"));
}

void add_offer(Answer& answer, const BalanceResult& result) {
  const std::string shortfall = describe_shortfall(result);
  if (!shortfall.empty()) answer.say(Role::verdict, shortfall);
  const Variant& chosen = result.choice().variant;
  std::string advice =
      (shortfall.empty() ? "" : "The nearest: ") +
      (result.is_of_rules ? rules_in_words(chosen.varied, chosen) : instructions_for(result.choice()));
  if (result.choice().changes.empty())
    advice = "Keep to the baseline, since no change to it does measurably better.";
  for (const std::string& rule : result.dropped_rules)
    answer.say(Role::verdict,
               fmt::format("Play without the \"{}\" rule, which was not shown to help.", as_words(rule)));
  answer.say(Role::verdict, advice + " " + describe_outcome(result, result.choice().fresh));
  if (result.has_unproven_gain)
    answer.say(Role::detail,
               "A candidate that looked better in the search was not confirmed on fresh games.");
  if (result.judgment == Judgment::undecided || result.has_unproven_gain)
    answer.hints.push_back(play_more_games);
}

/// The best candidates of a grid, by each goal.
void add_best_candidates(Answer& answer, const BalanceResult& result) {
  const std::span<const RankedCandidate> ranking = result.ranking;
  const Trial& first = result.space->trials.front();
  const auto label = [&](const Trial* trial) {
    return result.is_of_rules ? rules_in_brief(trial->variant) : trial->variant.label();
  };
  Table table{"candidates", {"candidate"}};
  for (const GoalCheck& check : result.goals) {
    const Goal& goal = *check.goal;
    Chart chart{.title = "The goal: " + goal.words(first),
                .caption =
                    "The best first, with 95% intervals. The dashed line is the goal, and the solid mark is "
                    "the choice.",
                .source = "candidates",
                .x_label = bare(label_of(goal.measure_in(first), first.run_settings())),
                .is_percent = goal.measure_in(first).is_share(),
                .marks = {goal.low, goal.high}};
    for (const auto& [trial, status, change] : ranking.first(std::min(ranking.size(), Chart::most_bars))) {
      if (is_stalled(trial->tally)) continue;
      chart.bars.push_back({label(trial), goal.estimate_in(*trial), result.is_met() && chart.bars.empty()});
    }
    table.columns.push_back(chart.x_label);
    answer.charts.push_back(std::move(chart));
  }
  table.columns.insert(table.columns.end(), {"games", "status"});
  for (const auto& [trial, status, change] : ranking.first(std::min<std::size_t>(ranking.size(), 5))) {
    Row& row = table.rows.emplace_back(Row{label(trial)});
    for (const GoalCheck& check : result.goals) {
      const Measure measure = check.goal->measure_in(*trial);
      row.emplace_back(is_stalled(trial->tally) ? "" : quantity_in(*trial, measure).precise());
    }
    row.emplace_back(with_commas(trial->tally.games()));
    row.emplace_back(status == Candidate::Status::undecided ? "too close to call" : status_name(status));
  }
  answer.overview.push_back(std::move(table));
  answer.say(
      Role::note,
      "The table is from the search, which flatters its choice, so the sentences are from fresh games.");

  if (const auto count = std::ranges::count(ranking, Candidate::Status::set_aside, &RankedCandidate::status);
      count > 0 && !result.is_of_rules) {
    answer.say(
        result.is_met() ? Role::note : Role::detail,
        fmt::format("To save time, {} not yet surely beaten had to be set aside; narrower ranges would "
                    "play them out.",
                    counted(count, "candidate")));
  }
}

std::string describe_baseline(const BalanceResult& result) {
  const ResolvedSettings resolved = result.space->baseline.resolved_settings();
  const RunSettings& run = result.space->baseline.run_settings();
  std::vector<std::string> with;
  std::vector<std::string> without;
  for (const SearchAxis& axis : result.axes) {
    const Key& key = axis.key;
    if (keys::is_of_house(key) &&
        std::ranges::count(run.house_rules, keys::owner_of(key), &RuleInForce::name) == 0) {
      add_once(without, label_of(keys::house_switch(keys::owner_of(key)), resolved, run));
    } else if (axis.unchanged) {
      with.push_back(phrase_of({key, *axis.unchanged}, resolved, run));
    }
  }
  return fmt::format("The baseline is the table as given{}{}.",
                     with.empty() ? "" : ", with " + listed(with, "and"),
                     without.empty() ? "" : ", but without " + listed(without, "or"));
}

void warn_of_edges(Answer& answer, const BalanceResult& result) {
  // Starting rules that meet every limit can't be bettered, wherever they lie.
  if (result.is_met() && result.choice().changes.empty() &&
      std::ranges::none_of(result.goals, [](const GoalCheck& check) { return check.goal->is_target; }))
    return;
  const Variant& chosen = result.choice().variant;
  const ResolvedSettings resolved = chosen.resolved_settings();
  std::vector<std::string> edges;
  for (const Assignment& varied : chosen.varied) {
    if (std::ranges::find(result.axes, varied.key, &SearchAxis::key)->is_edge(varied.value))
      edges.push_back(label_of(varied.key, resolved, chosen.run_settings()));
  }
  if (edges.empty()) return;
  answer.warnings.push_back(
      fmt::format("the best lies on the edge of the range of {}; a wider range may hold a better one",
                  listed(edges, "and")));
}

}  // namespace

Schemas balance_schemas() { return {&candidates_schema, &goals_schema, &season_schema, &rungs_schema}; }

Answer describe(const BalanceResult& result) {
  Answer answer;
  answer.goals_are_met = result.is_met();
  if (result.results.stalls.empty()) {
    if (!result.is_of_handicaps()) add_offer(answer, result);
    if (result.is_of_handicaps()) {
      add_ladder(answer, result, describe_shortfall(result));
      for (const std::string& rule : result.dropped_rules)
        answer.say(Role::verdict, fmt::format(R"(All this is without the "{}" rule.)", as_words(rule)));
    } else if (result.is_of_rules) {
      answer.say(Role::detail, fmt::format("Of the house rules and the settings that a table can change, {} "
                                           "were tried, alone or in pairs.",
                                           counted(result.space->candidates.size() - 1, "change")));
      add_best_candidates(answer, result);
    } else {
      answer.say(Role::detail, describe_baseline(result));
      add_best_candidates(answer, result);
      warn_of_edges(answer, result);
    }
  }
  if (result.has_lid()) answer.lid = lid_of(result);
  add_balance_data(answer, result);
  add_results(answer, result.results.trials);
  add_checks(answer, result.results);
  return answer;
}

}  // namespace popsim
