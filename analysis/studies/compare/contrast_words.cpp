// The sentences on one variant and its baseline.

#include <fmt/core.h>

#include "analysis/studies/common/player_words.h"
#include "analysis/studies/compare/words.h"
#include "sim/base/settings/players.h"
#include "sim/base/words.h"

namespace popsim {
namespace {

RunSettings with_shared_names(const Trial& trial, const Trial& baseline) {
  RunSettings shared = trial.run_settings();
  const std::vector<std::string> theirs = baseline.run_settings().names();
  for (std::size_t player = 0; player < shared.players.size(); ++player) {
    if (player >= theirs.size() || theirs[player] != shared.players[player].name)
      shared.players[player].name = default_player_name(player);
  }
  return shared;
}

/// "fall by half, from", "rises slightly, from" or "rise from".
std::string trend_of(const Difference& difference) {
  const double ratio = difference.value / difference.baseline_value;
  const char* ending = difference.measure.is_plural ? "" : "s";
  if (std::abs(ratio - 2) < 0.15 && difference.value > 0) return fmt::format("double{}, from", ending);
  const char* manner = std::abs(ratio - 0.5) < 0.04 ? " by half," : "";
  return fmt::format("{}{}{} from", difference.change.value > 0 ? "rise" : "fall", ending,
                     difference.importance().is_small ? " slightly," : manner);
}

std::string clause_on_closeness(const Difference& closeness) {
  const char* outcome = closeness.verdict == Verdict::higher ? "less close" : "closer";
  if (!closeness.is_clear())
    outcome = std::abs(closeness.change.value) < closeness.tolerance ? "about as close"
                                                                     : "not clearly closer or less so";
  return fmt::format("games are {}: the winning margin is {} of the mean score, against {}.", outcome,
                     share(closeness.value).rough(), share(closeness.baseline_value).rough());
}

/// A sentence without its capital.
std::string clause_on(const Difference& difference, const RunSettings& run) {
  const Measure& measure = difference.measure;
  if (is_relative_margin(measure)) return clause_on_closeness(difference);
  const bool is_time = measure.is(Figure::seconds);
  const bool is_count = measure.topic == Measure::Topic::count || measure.is(Figure::length) ||
                        measure.is(Figure::lead_changes);
  std::string unit = measure.kind == Measure::Kind::rate ? " of games" : "";
  if (is_time) unit = " minutes";
  if (is_count) unit = " a game";
  std::string lead = label_of(measure, run) + (measure.is_plural ? " come to" : " is");
  if (is_time) lead = "a game takes";
  if (measure.is_players_win_rate()) lead = subject_of(run, measure.number) + " wins";

  const Quantity now = Quantity::of(difference.value, measure);
  const Quantity before = Quantity::of(difference.baseline_value, measure);
  if (std::isnan(difference.baseline_value)) return fmt::format("{} {}{}.", lead, now.rough(), unit);
  const bool reads_the_same = now.rough() == before.rough();
  if (difference.verdict == Verdict::negligible || (is_time && reads_the_same))
    return fmt::format("{} about {}{} either way.", lead, now.rough(), unit);
  if (!difference.is_clear()) {
    return reads_the_same ? fmt::format("{} about {}{} either way, as far as these games can tell.", lead,
                                        now.rough(), unit)
                          : fmt::format("{} {}{}, against {}, which is too close to call.", lead, now.rough(),
                                        unit, before.rough());
  }
  const std::string to = now.rough(difference.baseline_value);
  const std::string from = before.rough(difference.value);
  if (is_time || measure.is_players_win_rate())
    return fmt::format("{} {}{}, {}{} from {}.", lead, to, unit, difference.change.value > 0 ? "up" : "down",
                       difference.importance().is_small ? " slightly" : "", from);
  return fmt::format("{} {} {}{} to {}.", label_of(measure, run), trend_of(difference), from, unit, to);
}

/// Empty if there is news that people would notice.
std::string clause_on_no_news(const Contrast& contrast) {
  if (contrast.is_identical()) return "every game went the same way, so these games did not test the change.";
  if (!contrast.shown.empty()) return "";
  const bool is_open = std::ranges::any_of(contrast.differences, [](const Difference& each) {
    return each.verdict == Verdict::unresolved && each.importance().concern != Importance::Concern::detail &&
           each.measure.kind != Measure::Kind::seat_gap;
  });
  const std::vector<Difference> news = contrast.news();
  if (news.empty())
    return is_open ? "any difference is too close to call." : "nothing changes that would matter.";
  return is_open || std::ranges::any_of(news, &Difference::is_noticed) ? "" : "little changes.";
}

}  // namespace

std::string words_beyond(const Trial& own, const Trial& other) {
  std::vector<std::string> words = own.variant.words();
  for (const std::string& each : other.variant.words()) std::erase(words, each);
  return together(words);
}

std::string label_in(const Trial& trial, const Trial& baseline, const Measure& measure) {
  return label_of(measure, with_shared_names(trial, baseline));
}

std::string changes_in_words(const Contrast& contrast) {
  const RunSettings shared = with_shared_names(*contrast.trial, *contrast.baseline);
  std::string text = clause_on_no_news(contrast);
  for (const Difference& each : contrast.told(1)) {
    const Measure& measure = each.measure;
    const bool is_explained = measure.is(Figure::margin) && contrast.is_misleading(each);
    if (is_explained || measure.topic == Measure::Topic::skill ||
        changes_unit(measure, *contrast.trial, *contrast.baseline))
      continue;
    const std::string clause = clause_on(each, shared);
    // A name keeps its own spelling.
    const bool keeps_its_case = text.empty() || measure.owner == Measure::Owner::player;
    text += (text.empty() ? "" : " ") + (keeps_its_case ? clause : capitalized(clause));
  }
  return text;
}

void add_details(Answer& answer, const Contrast& contrast) {
  const Trial& trial = *contrast.trial;
  const std::string& unit = trial.run_settings().score_unit;
  if (const std::string& theirs = contrast.baseline->run_settings().score_unit; unit != theirs) {
    answer.say(Role::detail, fmt::format("Scores count {}s, not {}s. {}", unit, theirs,
                                         std::isnan(contrast.closeness.change.value)
                                             ? "So they can't be compared."
                                             : capitalized(clause_on_closeness(contrast.closeness))));
  }
  // Games that merely drift apart have other winners too, which says nothing of the change.
  if (!trial.reference ||
      !has_same_games(trial.tally, Figure::length, contrast.baseline->tally, Figure::length))
    return;
  const double any = estimate(trial.tally, {"", Measure::Kind::rate, Figure::other_winner}).value;
  const double outright = estimate(trial.tally, {"", Measure::Kind::rate, Figure::new_winner}).value;
  if (!(any > 0) || !(outright <= any)) return;
  answer.say(Role::detail, fmt::format("The games run the same course, but {} of them get a new winner, and "
                                       "in {} a tie is made or broken.",
                                       share(outright).rough(), share(any - outright).rough()));
}

/// Against random play nearly any skill wins nearly always, so this speaks of ordinary players.
std::string skill_in_words(const ComparedVariant& compared) {
  const Contrast& contrast = compared.contrast;
  const Difference& edge = *contrast.find(skill_edge);
  const Trial& table = *compared.skill_table;
  const RunSettings& run = table.run_settings();
  const double fair = fair_share(table);
  const double baselines_fair = fair_share(*compared.baselines_skill_table);
  const double own = edge.value + fair;
  const double theirs = edge.baseline_value + baselines_fair;
  const std::string field = run.players.back().strategy + " " + table.variant.info().player_noun;
  constexpr std::array numbers = {"", "one", "two", "three", "four", "five", "six", "seven"};
  const bool is_same_size = fair == baselines_fair;
  const char* outcome = edge.change.value > 0 ? "Skill counts for more" : "Skill counts for less";
  if (!edge.is_clear())
    outcome = edge.verdict == Verdict::negligible ? "Skill counts for about as much"
                                                  : "Whether skill counts for more is too close to call";
  if (compared.is_skill_negligible) outcome = "Skill counts for almost nothing either way";
  return fmt::format(
      "{}: one {} {} {}{} wins {} with {}, and {} with {}. A fair share is {}{}.", outcome,
      run.players.front().strategy, run.player_count() == 2 ? "against" : "among",
      is_same_size ? std::string(numbers.at(run.players.size() - 1)) + " " : "",
      run.player_count() == 2 && is_same_size ? field : field + "s",
      share(own).rough(edge.is_clear() ? theirs : own), words_beyond(*contrast.trial, *contrast.baseline),
      share(theirs).rough(edge.is_clear() ? own : theirs), words_beyond(*contrast.baseline, *contrast.trial),
      share(fair).rough(), is_same_size ? "" : ", and " + share(baselines_fair).rough());
}

}  // namespace popsim
