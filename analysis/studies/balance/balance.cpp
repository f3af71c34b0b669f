// What a search for settings that meet some goals is asked, and what it answers.

#include <fmt/core.h>

#include <utility>

#include "analysis/experiment/design.h"
#include "analysis/studies/balance/balance_results.h"
#include "analysis/studies/balance/balance_search.h"
#include "analysis/studies/balance/even_table.h"
#include "analysis/studies/balance/lid.h"
#include "analysis/studies/balance/request.h"
#include "analysis/studies/common/caveats.h"
#include "analysis/studies/common/studies.h"
#include "analysis/studies/common/wording.h"
#include "sim/base/words.h"

namespace popsim {
namespace {

/// The targets that the choice does not come near.
std::vector<std::string> far_goals(const BalanceSearch& search) {
  std::vector<std::string> far;
  for (const Goal& goal : search.goals) {
    if (is_out_of_reach(goal, search.choice.front().fresh))
      far.push_back(goal.words(search.choice.front().fresh));
  }
  return far;
}

std::string status_of(const BalanceSearch& search, std::size_t position) {
  const Trial& trial = search.trials[position];
  if (is_stalled(trial.tally)) return "stalls";
  if (std::ranges::count(search.elimination.set_aside, position) > 0) return "set aside";
  if (trial.tally.games() < trial.variant.run_settings().games) return "dropped";
  const Judgment judgment = judge_all(search.goals, trial);
  if (judgment != Judgment::met) return name_of(judgment);
  return std::ranges::count(search.unconfirmed, position) > 0 ? "not confirmed" : "runner-up";
}

/// The candidates, best first. Without its idle changes, the choice may be none of them.
std::vector<Ranked> ranking_of(const BalanceSearch& search) {
  const Recommendation& choice = search.choice.front();
  const Trial* chosen = search.is_met ? search.trial_of(choice.variant) : nullptr;
  std::vector<Ranked> ranking;
  if (search.is_met) {
    ranking.push_back({chosen != nullptr ? chosen : &choice.fresh,
                       far_goals(search).empty() ? "best" : "nearest",
                       search.space.change_of(choice.variant)});
  }
  for (const std::size_t at : search.elimination.ranking) {
    if (&search.trials[at] != chosen)
      ranking.push_back({&search.trials[at], status_of(search, at), search.space.candidates[at].change});
  }
  return ranking;
}

/// The labels of the varied numbers that the choice has at an edge of their range.
std::vector<std::string> edges_of(const BalanceSearch& search) {
  const Variant& chosen = search.choice.front().variant;
  std::vector<std::string> edges;
  for (const Assignment& varied : chosen.varied) {
    if (search.space.axis_of(varied).is_edge(varied.value))
      edges.push_back(label_of(varied.key, chosen.ledger(), chosen.run_settings()));
  }
  return edges;
}

std::string describe_baseline(const SearchSpace& space) {
  const Ledger ledger = space.baseline.ledger();
  const RunSettings& run = space.baseline.run_settings();
  std::vector<std::string> with;
  std::vector<std::string> without;
  for (const SearchAxis& axis : space.axes) {
    const Key& key = axis.key;
    if (key.size() > 1 && key[0] == "house" &&
        std::ranges::count(run.house_rules, key[1], &RuleInForce::name) == 0) {
      add_once(without, label_of({"house", key[1], "on"}, ledger, run));
    } else if (axis.unchanged) {
      with.push_back(phrase_of({key, *axis.unchanged}, ledger, run));
    }
  }
  return fmt::format("The baseline is the table as given{}{}.",
                     with.empty() ? "" : ", with " + listed(with, "and"),
                     without.empty() ? "" : ", but without " + listed(without, "or"));
}

/// A sentence on what the choice gives for a goal.
std::string finding_on(const Goal& goal, const Trial& chosen, const Trial* before) {
  const RunSettings& run = chosen.run_settings();
  if (goal.is_fair && before != nullptr && before->run_settings().names() == run.names())
    return describe_chances(chosen, *before);
  const Measure measure = goal.measure_in(chosen);
  const double value = estimate(chosen.tally, measure).value;
  std::string text =
      measure.is_players_win_rate()
          ? fmt::format("{} then wins {} of games", subject_of(run, measure.number), rough(value, measure))
          : fmt::format("{} then come{} to {}", capitalized(label_of(measure, run)),
                        measure.is_plural ? "" : "s", worded(value, measure));
  if (measure.is(Figure::seconds)) text = fmt::format("A game then takes {} minutes", rough(value, measure));
  // The search may have dropped it after a few games.
  const Estimate then = before == nullptr ? Estimate{} : estimate(before->tally, goal.measure_in(*before));
  const bool has_changed = value < then.low || value > then.high;
  if (!has_changed) return text + ".";
  const bool is_whole = measure.is_share() && then.value > 0.01 && then.value < 0.99;
  return fmt::format("{}, {} from about {}.", text, value > then.value ? "up" : "down",
                     is_whole ? whole_percent(then.value) : rough(then.value, measure));
}

std::string describe_choice(const BalanceSearch& search, const Trial* before) {
  const Trial& chosen = search.choice.front().fresh;
  std::vector<std::string> sentences = {
      search.choice.front().changes.empty()
          ? "Keep to the baseline, since no change to it does measurably better."
          : instructions_for(search.choice.front())};
  bool has_minutes = false;
  for (const Goal& goal : search.goals) {
    add_once(sentences, finding_on(goal, chosen, before));
    has_minutes |= goal.measure_in(chosen).is(Figure::seconds);
  }
  if (!has_minutes) sentences.push_back(describe_length(chosen, before));
  if (is_stalled(chosen.tally)) sentences.emplace_back("But the game stalls.");
  return join(sentences, " ");
}

Table best_candidates(const BalanceSearch& search, std::span<const Ranked> ranking) {
  Table table{"candidates", {"candidate"}};
  for (const Goal& goal : search.goals)
    table.columns.push_back(
        bare(label_of(goal.measure_in(search.trials.front()), search.trials.front().run_settings())));
  table.columns.insert(table.columns.end(), {"games", "status"});
  for (const Ranked& each : ranking.first(std::min<std::size_t>(ranking.size(), 6))) {
    const Trial& trial = *each.trial;
    Row& row = table.rows.emplace_back(Row{trial.variant.label()});
    for (const Goal& goal : search.goals)
      row.emplace_back(is_stalled(trial.tally)
                           ? ""
                           : worded(estimate(trial.tally, goal.measure_in(trial)), goal.measure_in(trial)));
    row.insert(row.end(),
               {with_commas(trial.tally.games()), replaced(each.status, "undecided", "too close to call")});
  }
  return table;
}

Chart chart_of(const BalanceSearch& search, std::span<const Ranked> ranking, const Goal& goal) {
  Chart chart{
      .title = "The goal: " + goal.words(search.trials.front()),
      .caption =
          "The best first, with 95% intervals. The dashed line is the goal, and the solid mark is "
          "the choice.",
      .source = "candidates",
      .x_label = bare(label_of(goal.measure_in(search.trials.front()), search.trials.front().run_settings())),
      .is_percent = goal.measure_in(search.trials.front()).is_share(),
      .marks = {goal.low, goal.high}};
  for (const Ranked& each : ranking.first(std::min<std::size_t>(ranking.size(), Chart::most_bars))) {
    const Trial& trial = *each.trial;
    chart.bars.push_back({trial.variant.label(), estimate(trial.tally, goal.measure_in(trial)),
                          search.is_met && chart.bars.empty()});
  }
  return chart;
}

Answer conclude_balance(const BalanceSearch& search) {
  const Trial& confirmation = search.choice.front().fresh;
  const Recommendation& chosen = search.choice.front();
  const Trial* before = search.before ? &*search.before : nullptr;
  const std::vector<Ranked> ranking = ranking_of(search);
  const std::string count = counted(search.trials.size(), "candidate");
  Answer answer;
  answer.goals_are_met = search.is_met;
  std::string lead;
  if (search.is_met) {
    if (const std::vector<std::string> far = far_goals(search); !far.empty()) {
      lead = fmt::format("Nothing comes near the goal of {}{}. Try other settings, or wider ranges.",
                         listed(far, "or"),
                         search.goals.size() > far.size() ? " while it meets the other goals" : "");
    }
    answer.files.push_back(OutputFile::of("best.toml", best_toml(search.goals, chosen.variant)));
    answer.lid = lid_for(confirmation, before);
  } else if (judge_all(search.goals, confirmation) == Judgment::failed) {
    lead = fmt::format("None of the {} meets the goals.", count);
  } else {
    lead = fmt::format("Whether any of the {} meets the goals is too close to call.", count);
    answer.hints.push_back(play_more_games);
  }
  if (!lead.empty()) answer.conclusions = {lead};
  answer.conclusions.push_back((lead.empty() ? "" : "The nearest: ") + describe_choice(search, before));
  answer.conclusions.push_back(describe_baseline(search.space));
  // The search's winner may have a gain that these games were too few to show.
  if (chosen.changes.empty() && search.space.candidates[search.elimination.ranking.front()].change > 0)
    answer.hints.push_back(play_more_games);
  // Starting rules that meet every limit can't be bettered, wherever they lie.
  if (const std::vector<std::string> edges = edges_of(search);
      !edges.empty() &&
      (!search.is_met || !chosen.changes.empty() || std::ranges::any_of(search.goals, &Goal::is_target))) {
    answer.warnings.push_back(
        fmt::format("the best lies on the edge of the range of {}; a wider range may hold a better one",
                    listed(edges, "and")));
  }
  answer.overview = {best_candidates(search, ranking)};
  answer.notes = {
      fmt::format("The table is from a search of {}, which flatters its winner, so the sentences are from "
                  "fresh games. Dropped candidates were beaten early.",
                  count),
      "A change stays only if leaving it out is measurably worse, on those games."};
  if (!search.elimination.set_aside.empty()) {
    (search.is_met ? answer.notes : answer.conclusions)
        .push_back(fmt::format("To save time, {} not yet surely beaten had to be set aside; narrower ranges "
                               "would play them out.",
                               counted(search.elimination.set_aside.size(), "candidate")));
  }

  for (const Goal& goal : search.goals) answer.charts.push_back(chart_of(search, ranking, goal));
  add_caveats(answer, search.trials);
  add_balance_tables(answer, ranking, search.goals, confirmation);
  return answer;
}

void check_space(const BalanceRequest& request) {
  const std::vector<Axis>& axes = request.experiment.axes;
  check_axes(axes);
  for (const Axis& axis : axes) {
    for (const char* key : {"game", "games", "seed", "precision"}) {
      if (axis.key() == Key{key})
        axis.origin().refuse(axis.name() + " is no rule of a game, so it can't be balanced",
                             Hint{"use `set`"});
    }
  }
  if (!request.sample && grid_size(axes) > max_variants) {
    axes.back().origin().refuse(fmt::format("that makes {:.6g} candidates, and the limit is {}",
                                            grid_size(axes), with_commas(max_variants)),
                                sample_the_grid);
  }
}

}  // namespace

std::unique_ptr<ConcludingStudy> balance_study(const Catalog& catalog, const BalanceRequest& request) {
  check_space(request);
  std::vector<Goal> goals = request.requirements;
  goals.insert(goals.end(), request.goals.begin(), request.goals.end());
  ExperimentRequest wanted = request.experiment;
  const std::vector<Axis> axes = std::exchange(wanted.axes, {});
  if (axes.empty()) {
    const bool names_fair = std::ranges::any_of(goals, &Goal::is_fair);
    if (request.sample || (!names_fair && !request.goals.empty()))
      throw InputError("balance needs settings to search, unless one goal is fair", vary_something);
    if (!names_fair) goals.insert(goals.begin(), Goal::parse("fair", {}));
    wanted.usual_games = 100'000;
  }
  if (goals.empty())
    throw InputError("balance needs something to aim for",
                     Hint{"add a goal such as `goal` fair, `goal` tie_rate=min or `goal` 'minutes<=20'"});

  Experiment experiment = Experiment::load(wanted, catalog);
  check_one_variant(experiment, "balance");
  if (axes.empty()) return even_table_study(std::move(experiment), std::move(goals));
  const Variant& start = experiment.variants.front();
  SearchSpace space = SearchSpace::at(
      start, axes, sample_grid(axes, request.sample.value_or(max_variants), start.run_settings().seed));
  experiment.skipped = std::move(space.skipped);

  auto search = std::make_unique<BalanceSearch>(std::move(experiment), std::move(space), std::move(goals));
  search->conclude = [&done = *search](auto) { return conclude_balance(done); };
  return search;
}

}  // namespace popsim
