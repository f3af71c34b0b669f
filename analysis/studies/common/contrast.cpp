#include "analysis/studies/common/contrast.h"

#include "analysis/studies/common/goal.h"
#include "analysis/studies/common/twins.h"

namespace popsim {
namespace {

using Differences = std::vector<Difference>;

/// Whether two figures change in about the same ratio, as steals do when a game is merely shorter.
bool move_together(const Difference& one, const Difference& other) {
  const double own = std::log(one.value / one.baseline_value);
  const double theirs = std::log(other.value / other.baseline_value);
  return std::isfinite(own + theirs) &&
         std::abs(own - theirs) < 0.35 * std::max(std::abs(own), std::abs(theirs));
}

void add_new(Differences& list, const Difference* more) {
  if (more != nullptr && named(list, more->measure.name) == nullptr) list.push_back(*more);
}

/// The win rates of whoever has other traits than in the baseline, if not all have.
Differences wins_of_the_changed(const Contrast& contrast) {
  const std::vector<Value::Map> own = traits_by_player(contrast.trial->variant);
  const std::vector<Value::Map> theirs = traits_by_player(contrast.baseline->variant);
  Differences rates;
  for (const Difference& each : contrast.differences) {
    const int player = each.measure.number;
    if (each.measure.is_players_win_rate() && !contrast.is_moot(each.measure) &&
        own[player] != theirs[player])
      rates.push_back(each);
  }
  return rates.size() < own.size() ? rates : Differences{};
}

/// At an uneven table, how the weakest and the strongest fare is an answer even if they do as before.
Differences wins_at_the_ends(const Contrast& contrast) {
  const Trial& baseline = *contrast.baseline;
  if (!(estimate(baseline.tally, unfairness_of(baseline)).low > even_within(baseline))) return {};
  Differences rates;
  for (const Difference& each : contrast.differences) {
    if (each.measure.is_players_win_rate() && !contrast.is_misleading(each)) rates.push_back(each);
  }
  if (rates.empty()) return {};
  std::ranges::stable_sort(rates, {}, &Difference::baseline_value);
  // Only one who wins most games of three sides or more is news in their own right.
  const bool has_a_favorite = baseline.run_settings().team_count() > 2 && rates.back().baseline_value > 0.55;
  return has_a_favorite ? Differences{rates.back(), rates.front()} : Differences{rates.front()};
}

/// What may be news of a difference, or null. Where the scores have moved, a margin is set against them.
const Difference* as_news(const Contrast& contrast, const Difference& difference) {
  const Measure& measure = difference.measure;
  if (measure.topic == Measure::Topic::rule_use || measure.topic == Measure::Topic::skill) return nullptr;
  if (!contrast.is_misleading(difference)) {
    // A change in one score that all share is told as everyone's.
    const Estimate& own = difference.change;
    const bool is_shared = measure.topic == Measure::Topic::score && measure.kind == Measure::Kind::mean &&
                           std::abs(own.value - contrast.scores.change.value) <
                               std::max(own.half_width(), std::abs(own.value) / 3);
    return is_shared ? &contrast.scores : &difference;
  }
  const bool has_moved =
      difference.is_noticed() || changes_unit(measure, *contrast.trial, *contrast.baseline);
  return measure.is(Figure::margin) && has_moved ? &contrast.closeness : nullptr;
}

}  // namespace

Contrast::Contrast(const Trial& variant, const Trial& base, std::span<const Measure> measures,
                   const Tolerances& tolerances, double confidence)
    : trial(&variant),
      baseline(&base),
      scores(difference_in(variant, base, mean_score(), tolerances, confidence)) {
  closeness.measure = relative_margin();
  if (!is_moot(closeness.measure))
    closeness = difference_in(variant, base, closeness.measure, tolerances, confidence);
  for (const Measure& measure : measures)
    differences.push_back(difference_in(variant, base, measure, tolerances, confidence));

  for (const Trial* each : {trial, baseline}) {
    const std::optional<Measure> wins = table_win_rate_of(*each);
    if (!wins) continue;
    const Difference* shared = named(differences, wins->name);
    table_wins = shared != nullptr ? *shared : Difference{*wins, undefined, undefined, {}};
    (each == trial ? table_wins->value : table_wins->baseline_value) = estimate(each->tally, *wins).value;
  }
}

const Difference* Contrast::find(const std::string& name) const {
  if (name == scores.measure.name) return &scores;
  if (name != closeness.measure.name) return named(differences, name);
  return std::isnan(closeness.change.value) ? nullptr : &closeness;
}

bool Contrast::is_misleading(const Difference& difference) const {
  const Measure& measure = difference.measure;
  if (is_moot(measure) || changes_unit(measure, *trial, *baseline)) return true;
  if (measure.is(Figure::margin) && !std::isnan(closeness.change.value))
    return difference.is_clear() && !move_together(difference, closeness);
  if (measure.topic == Measure::Topic::win_rate &&
      trial->run_settings().team_count() != baseline->run_settings().team_count())
    return true;
  const Difference games_won{
      measure, 1 - share_won_by_no_one(*baseline), 1 - share_won_by_no_one(*trial), {}};
  return measure.needs_a_winner() && move_together(difference, games_won);
}

std::vector<Difference> Contrast::news() const {
  std::vector<const Difference*> ranked;
  for (const Difference& each : differences) {
    if (const Difference* found = as_news(*this, each); found != nullptr && found->is_clear())
      ranked.push_back(found);
  }
  std::ranges::stable_sort(ranked, std::greater(), &Difference::importance);
  Differences kept;
  for (const Difference* each : ranked) {
    const Measure& measure = each->measure;
    const bool is_count = measure.topic == Measure::Topic::count;
    bool is_said = each->importance().concern == Importance::Concern::detail && !kept.empty();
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

std::vector<Difference> Contrast::told(std::size_t most_news) const {
  Differences list;
  if (table_wins) list.push_back(*table_wins);
  for (const std::string& name : shown) {
    const Difference* asked = find(name);
    add_new(list, asked);
    if (asked != nullptr && asked->measure.is(Figure::margin) && is_misleading(*asked))
      add_new(list, find(closeness.measure.name));
  }
  const Differences changed = wins_of_the_changed(*this);
  for (const Difference& each : changed) add_new(list, &each);
  const Differences all = shown.empty() ? news() : Differences{};
  if (shown.empty() && changed.empty()) {
    for (const Difference& each : wins_at_the_ends(*this)) add_new(list, &each);
  }
  // Those win rates leave room for as much news as there would be without them.
  if (changed.empty()) most_news += list.size();
  for (const Difference& each : all) {
    const bool has_room = list.size() < most_news + static_cast<std::size_t>(each.is_noticed());
    if (each.measure.is_players_win_rate() ? changed.empty() : has_room || &each == all.data())
      add_new(list, &each);
  }
  add_new(list, find("minutes"));
  return list;
}

std::vector<Difference> Contrast::overview() const {
  Differences rows = told(3);
  if (shown.empty() && !table_wins && trial->tally.sum(Figure::tie) + baseline->tally.sum(Figure::tie) > 0)
    add_new(rows, find("tie_rate"));
  for (const std::string& name : unusual_moves) {
    const Difference* move = find(name);
    if (shown.empty() && move != nullptr && std::max(move->value, move->baseline_value) > 0.1)
      add_new(rows, move);
  }
  for (const char* name : {skill_edge, skill_premium}) add_new(rows, find(name));
  return rows;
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
    const bool is_told =
        shown.empty() ? is_staple && !is_misleading(each) : std::ranges::count(shown, measure.name) > 0;
    return each.verdict == Verdict::unresolved &&
           (is_told || measure.is(Figure::seconds) || measure.is_table_win_rate());
  });
}

}  // namespace popsim
