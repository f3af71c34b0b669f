#include "analysis/studies/common/contrast.h"

#include <fmt/core.h>

#include "analysis/experiment/paths.h"
#include "analysis/studies/common/goal.h"
#include "analysis/studies/common/rule_use.h"
#include "analysis/studies/common/wording.h"
#include "sim/base/settings/players.h"
#include "sim/base/words.h"

namespace popsim {
namespace {

using Differences = std::vector<Difference>;

/// With fewer players everyone wins more, which is no news.
bool is_misleading(const Contrast& contrast, const Measure& measure) {
  return changes_unit(measure, *contrast.trial, *contrast.baseline) ||
         (measure.topic == Measure::Topic::win_rate &&
          fair_share(*contrast.trial) != fair_share(*contrast.baseline));
}

/// Whether two figures change in about the same ratio, as steals do when a game is merely shorter.
bool move_together(const Difference& one, const Difference& other) {
  const double own = std::log(one.value / one.baseline_value);
  const double theirs = std::log(other.value / other.baseline_value);
  return std::isfinite(own + theirs) &&
         std::abs(own - theirs) < 0.35 * std::max(std::abs(own), std::abs(theirs));
}

void add_new(Differences& list, const Difference* more) {
  for (const Difference& each : list) {
    if (more != nullptr && each.measure.name == more->measure.name) return;
  }
  if (more != nullptr) list.push_back(*more);
}

/// The players who have other settings than in the baseline, or whom other house rules bind.
std::vector<bool> changed_players(const Contrast& contrast) {
  const Value own =
      with_kept_names(contrast.trial->variant.ledger().resolved(), contrast.trial->variant.inputs);
  const Value theirs =
      with_kept_names(contrast.baseline->variant.ledger().resolved(), contrast.baseline->variant.inputs);
  const Value::List& players = own.find("players")->as<Value::List>();
  const Value::List& others = theirs.find("players")->as<Value::List>();
  std::vector<bool> changed(players.size());
  for (std::size_t at = 0; at < std::min(players.size(), others.size()); ++at)
    changed[at] = players[at] != others[at];
  const Value* rules = own.find("house");
  if (rules == nullptr) return changed;
  for (const auto& [name, rule] : rules->as<Value::Map>()) {
    const Value* before = theirs.find("house") == nullptr ? nullptr : theirs.find("house")->find(name);
    if (before != nullptr && *before == rule) continue;
    for (const int player : bound_by(*rule.find("players"), contrast.trial->run_settings()))
      changed[player] = true;
  }
  return changed;
}

/// The win rates of whoever was changed, if not all were.
Differences wins_of_the_changed(const Contrast& contrast) {
  const std::vector<bool> changed = changed_players(contrast);
  Differences rates;
  for (const Difference& each : contrast.differences) {
    if (each.measure.is_players_win_rate() && changed[each.measure.number]) rates.push_back(each);
  }
  return rates.size() < changed.size() ? rates : Differences{};
}

/// At an uneven table, that the weakest does no better is an answer too. Null at an even one.
const Difference* wins_of_the_underdog(const Contrast& contrast) {
  const Trial& baseline = *contrast.baseline;
  if (!(estimate(baseline.tally, unfairness_of(baseline)).low > even_within(baseline))) return nullptr;
  const Difference* weakest = nullptr;
  for (const Difference& each : contrast.differences) {
    if (!each.measure.is_players_win_rate() || is_misleading(contrast, each.measure)) continue;
    if (weakest == nullptr || each.baseline_value < weakest->baseline_value) weakest = &each;
  }
  return weakest;
}

/// What is said of a contrast, in order.
Differences told_of(const Contrast& contrast, std::size_t most_news) {
  Differences told;
  for (const std::string& name : contrast.shown) add_new(told, contrast.find(name));
  const Differences changed = wins_of_the_changed(contrast);
  for (const Difference& each : changed) add_new(told, &each);
  const Differences news = contrast.shown.empty() ? contrast.news() : Differences{};
  // Who wins and how long it takes matter most, and who gains is news at any size.
  const auto is_of_a_new_player = [&](const Difference& each) {
    return each.measure.is_players_win_rate() && changed.empty();
  };
  for (const Difference& each : news) {
    if (is_of_a_new_player(each) && !each.is_small()) add_new(told, &each);
  }
  for (const Difference& each : news) {
    if (each.measure.is(Figure::seconds) && !each.is_small()) add_new(told, &each);
  }
  for (const Difference& each : news) {
    if (is_of_a_new_player(each) ||
        (!each.measure.is_players_win_rate() && (told.size() < most_news || &each == news.data())))
      add_new(told, &each);
  }
  if (contrast.shown.empty() &&
      std::ranges::none_of(told, &Measure::is_players_win_rate, &Difference::measure))
    add_new(told, wins_of_the_underdog(contrast));
  add_new(told, contrast.find("minutes"));
  return told;
}

/// "fall by half, from", "rises slightly, from" or "rise from".
std::string trend_of(const Difference& difference) {
  const double ratio = difference.value / difference.baseline_value;
  const char* ending = difference.measure.is_plural ? "" : "s";
  if (std::abs(ratio - 2) < 0.15 && difference.value > 0) return fmt::format("double{}, from", ending);
  const char* manner = std::abs(ratio - 0.5) < 0.04 ? " by half," : "";
  return fmt::format("{}{}{} from", difference.change.value > 0 ? "rise" : "fall", ending,
                     difference.is_small() ? " slightly," : manner);
}

/// A sentence without its capital.
std::string clause_on(const Difference& difference, const RunSettings& run) {
  const Measure& measure = difference.measure;
  const std::string now = rough(difference.value, difference.baseline_value, measure);
  const std::string before = rough(difference.baseline_value, difference.value, measure);
  const bool is_time = measure.is(Figure::seconds);
  const bool is_count = measure.topic == Measure::Topic::count || measure.is(Figure::length) ||
                        measure.is(Figure::lead_changes);
  std::string unit =
      measure.kind == Measure::Kind::rate && measure.topic != Measure::Topic::skill ? " of games" : "";
  if (is_time) unit = " minutes";
  if (is_count) unit = " a game";
  std::string lead = label_of(measure, run) + (measure.is_plural ? " come to" : " is");
  if (is_time) lead = "a game takes";
  if (measure.is_players_win_rate()) lead = subject_of(run, measure.number) + " wins";

  const bool reads_the_same =
      is_time && rough(difference.value, measure) == rough(difference.baseline_value, measure);
  if (difference.verdict == Verdict::negligible || difference.change.value == 0 || reads_the_same)
    return fmt::format("{} about {}{} either way.", lead, rough(difference.value, measure), unit);
  if (!difference.is_clear()) {
    const std::string own = rough(difference.value, measure);
    const std::string theirs = rough(difference.baseline_value, measure);
    return own == theirs
               ? fmt::format("{} about {}{} either way, as far as these games can tell.", lead, own, unit)
               : fmt::format("{} {}{}, against {}, which is too close to call.", lead, own, unit, theirs);
  }
  if (is_time || measure.is_players_win_rate())
    return fmt::format("{} {}{}, {}{} from {}.", lead, now, unit, difference.change.value > 0 ? "up" : "down",
                       difference.is_small() ? " slightly" : "", before);
  return fmt::format("{} {} {}{} to {}.", label_of(measure, run), trend_of(difference), before, unit, now);
}

double margin_over_score(const Trial& trial) {
  const Figures& figures = trial.tally.figures();
  double scores = 0;
  for (const Player player : First<Player>(figures.players))
    scores += static_cast<double>(trial.tally.sum(figures.score(player)));
  return scores > 0 ? static_cast<double>(trial.tally.sum(Figure::margin)) * figures.players / scores
                    : undefined;
}

std::string on_units(const Trial& trial, const Trial& baseline) {
  const double own = margin_over_score(trial);
  const double theirs = margin_over_score(baseline);
  const std::string units = fmt::format(" Scores count {}s, not {}s", trial.run_settings().score_unit,
                                        baseline.run_settings().score_unit);
  if (std::isnan(own + theirs)) return units + ", so they can't be compared.";
  const char* closeness = own > theirs ? "less close" : "closer";
  return fmt::format(
      "{}, and games are {}: the winning margin is {:.0f}% of the mean score, against {:.0f}%.", units,
      std::abs(own - theirs) < 0.2 * std::max(own, theirs) ? "about as close" : closeness, 100 * own,
      100 * theirs);
}

/// Games that merely drift apart have other winners too, which says nothing of the change.
std::string on_other_winners(const Trial& trial, const Trial& baseline) {
  if (!trial.reference || !has_same_games(trial.tally, Figure::length, baseline.tally, Figure::length))
    return "";
  const Measure other{"", Measure::Kind::rate, Figure::other_winner};
  const double any = estimate(trial.tally, other).value;
  const double outright = estimate(trial.tally, {"", Measure::Kind::rate, Figure::new_winner}).value;
  if (!(any > 0) || !(outright <= any)) return "";
  return fmt::format(
      " The games run the same course, but {} of them get a new winner, and in {} a tie is made or broken.",
      rough(outright, other), rough(any - outright, other));
}

std::string words_beyond(const Variant& own, const Variant& other) {
  std::vector<std::string> words = own.words();
  for (const std::string& each : other.words()) std::erase(words, each);
  return together(words);
}

std::string verdict_in_words(const Difference& difference) {
  if (difference.is_clear()) return (difference.is_small() ? "slightly " : "") + name_of(difference.verdict);
  return difference.verdict == Verdict::negligible ? "about the same" : "too close to call";
}

/// As people would notice it. Two small changes agree, unless they are clearly opposed.
bool go_the_same_way(const Difference& one, const Difference& other) {
  const auto is_noticed = [](const Difference& each) { return each.is_clear() && !each.is_small(); };
  const bool are_opposed = one.is_clear() && other.is_clear() && one.verdict != other.verdict;
  return is_noticed(one) == is_noticed(other) && !are_opposed;
}

/// The groups that have a measure, by the size of its change.
std::multimap<double, const Contrast*> ranked_by(const std::vector<Contrast>& groups,
                                                 const std::string& name) {
  std::multimap<double, const Contrast*> by_size;
  for (const Contrast& each : groups) {
    const Difference* found = each.find(name);
    if (found == nullptr || is_misleading(each, found->measure) || std::isnan(found->change.value)) continue;
    const double change = found->change.value;
    by_size.emplace(found->measure.is_share() ? 4 * change : std::copysign(found->size(), change), &each);
  }
  return by_size;
}

/// The names of those that the user asked for, or else of each group's largest change.
std::vector<std::string> leading_measures(const std::vector<Contrast>& groups) {
  std::vector<std::string> names = groups.front().shown;
  for (const Contrast& each : groups) {
    if (const Differences all = each.news(); each.shown.empty() && !all.empty())
      add_once(names, all.front().measure.name);
  }
  return names;
}

}  // namespace

Contrast::Contrast(const Trial& variant, const Trial& base)
    : trial(&variant), baseline(&base), shared(variant.run_settings()) {
  const std::vector<std::string> theirs = base.run_settings().names();
  for (std::size_t player = 0; player < shared.players.size(); ++player) {
    if (player >= theirs.size() || theirs[player] != shared.players[player].name)
      shared.players[player].name = default_player_name(player);
  }
}

const Difference* Contrast::find(const std::string& name) const {
  for (const Difference& each : differences) {
    if (each.measure.name == name) return &each;
  }
  return nullptr;
}

std::vector<Difference> Contrast::news() const {
  // Details count only if nothing else has changed.
  const auto rank = [](const Difference& each) {
    return each.weight() - (is_detail(each.measure) ? 1000 : 0);
  };
  std::multimap<double, const Difference*> ranked;
  for (const Difference& each : differences) {
    const bool has_own_sentence =
        each.measure.topic == Measure::Topic::rule_use || each.measure.topic == Measure::Topic::skill;
    if (each.is_clear() && !has_own_sentence && !is_misleading(*this, each.measure))
      ranked.emplace(-rank(each), &each);
  }
  Differences kept;
  for (const auto& [order, each] : ranked) {
    const Measure& measure = each->measure;
    const bool is_count = measure.topic == Measure::Topic::count;
    bool is_said = is_detail(measure) && !kept.empty();
    is_said |= (is_count || measure.is(Figure::length)) && move_together(*each, *find("minutes"));
    is_said |= is_count && move_together(*each, *find("length"));
    for (const Difference& earlier : kept) {
      is_said |= measure.is_players_win_rate() && earlier.measure.is_players_win_rate();
      is_said |= is_count && earlier.measure.topic == measure.topic && move_together(*each, earlier);
    }
    if (!is_said) kept.push_back(*each);
  }
  return kept;
}

std::vector<Difference> Contrast::changes() const {
  Differences told = told_of(*this, differences.size());
  add_new(told, find("tie_rate"));
  std::erase_if(
      told, [&](const Difference& each) { return !each.is_clear() || is_misleading(*this, each.measure); });
  return told;
}

bool Contrast::is_identical() const {
  return std::ranges::none_of(differences, [](const Difference& each) {
    return each.measure.topic != Measure::Topic::skill && each.measure.topic != Measure::Topic::rule_use &&
           std::abs(each.change.value) > 0;
  });
}

bool Contrast::is_settled() const {
  if (stalls()) return true;
  return std::ranges::none_of(differences, [&](const Difference& each) {
    const Measure& measure = each.measure;
    const bool is_staple =
        measure.is(Figure::tie) || measure.is_players_win_rate() || measure.name == skill_edge;
    const bool is_told = shown.empty() ? is_staple && !is_misleading(*this, measure)
                                       : std::ranges::count(shown, measure.name) > 0;
    return each.verdict == Verdict::unresolved && (is_told || measure.is(Figure::seconds));
  });
}

std::string Contrast::own_words() const { return words_beyond(trial->variant, baseline->variant); }
std::string Contrast::baseline_words() const { return words_beyond(baseline->variant, trial->variant); }

std::string Contrast::describe() const {
  std::string text = fmt::format("With {}{} in place of {}, ", group.empty() ? "" : group + ", and ",
                                 own_words(), baseline_words());
  bool is_open = false;
  for (const Difference& each : differences) {
    is_open |= each.verdict == Verdict::unresolved && !is_detail(each.measure) &&
               each.measure.kind != Measure::Kind::seat_gap;
  }
  std::vector<std::string> clauses;
  const Differences all = news();
  if (is_identical()) {
    clauses.emplace_back("every game went the same way, so these games did not test the change.");
  } else if (shown.empty() && all.empty()) {
    clauses.emplace_back(is_open ? "any difference is too close to call."
                                 : "nothing changes that would matter.");
  } else if (shown.empty() && !is_open && std::ranges::all_of(all, &Difference::is_small)) {
    clauses.emplace_back("little changes.");
  }
  for (const Difference& each : told_of(*this, 2)) {
    if (changes_unit(each.measure, *trial, *baseline)) continue;
    const std::string clause = clause_on(each, shared);
    // A name keeps its own spelling.
    clauses.push_back(clauses.empty() || each.measure.owner == Measure::Owner::player ? clause
                                                                                      : capitalized(clause));
  }
  text += join(clauses, " ");
  if (trial->run_settings().score_unit != baseline->run_settings().score_unit)
    text += on_units(*trial, *baseline);
  return group.empty() ? text + on_other_winners(*trial, *baseline) : text;
}

Table Contrast::overview(std::size_t most_news) const {
  Table table{"differences",
              {group.empty() ? "figure" : group, baseline_words(), own_words(), "difference", "verdict"}};
  Differences rows = told_of(*this, most_news);
  // What a designer looks for is shown even when it stays the same.
  if (shown.empty() && trial->tally.sum(Figure::tie) + baseline->tally.sum(Figure::tie) > 0)
    add_new(rows, find("tie_rate"));
  for (const char* name : {skill_edge, skill_premium}) add_new(rows, find(name));
  for (const Difference& each : rows) {
    const Measure& measure = each.measure;
    const bool is_comparable = !changes_unit(measure, *trial, *baseline);
    const auto cell = [&](double value) {
      return replaced(worded(value, measure), "%", measure.topic == Measure::Topic::skill ? " points" : "%");
    };
    table.rows.push_back({bare(label_of(measure, shared)), cell(each.baseline_value), cell(each.value),
                          is_comparable ? worded_change(each.change, measure.is_share()) : "",
                          is_comparable ? verdict_in_words(each) : "in other units"});
  }
  return table;
}

std::string describe_groups(const std::vector<Contrast>& groups, const std::string& grouping) {
  std::string text = fmt::format("These games show no sign that the effect of {} depends on {}.",
                                 groups.front().own_words(), grouping);
  double widest = 0;
  for (const std::string& name : leading_measures(groups)) {
    const auto by_size = ranked_by(groups, name);
    if (by_size.empty()) continue;
    const std::array ends = {by_size.begin()->second, by_size.rbegin()->second};
    const Difference& low = *ends[0]->find(name);
    const Difference& high = *ends[1]->find(name);
    const double spread = by_size.rbegin()->first - by_size.begin()->first;
    const bool is_same_way = go_the_same_way(low, high);
    const bool is_sure = low.change.high < high.change.low || high.change.high < low.change.low;
    const double weight = is_same_way ? spread : spread + 1000;
    if (is_sure && widest == 0)
      text = fmt::format("The effect of {} depends little on {}.", groups.front().own_words(), grouping);
    if (!is_sure || spread < 0.1 || weight <= widest) continue;
    widest = weight;
    const auto course = [&](const Contrast& each) {
      const Difference& found = *each.find(name);
      return fmt::format("from {} to {} with {}", rough(found.baseline_value, found.value, found.measure),
                         rough(found.value, found.baseline_value, found.measure), each.group);
    };
    text = fmt::format("The effect of {} {} {}: {} go{} {}, and {}.", ends[0]->own_words(),
                       is_same_way ? "points the same way throughout, but its size depends on" : "depends on",
                       grouping, label_of(low.measure, ends[0]->shared), low.measure.is_plural ? "" : "es",
                       course(*ends[0]), course(*ends[1]));
  }
  return text;
}

}  // namespace popsim
