// What balance chose, told to the people at the table. Each instruction is read from a variant that was
// played.

#include <fmt/core.h>

#include "analysis/answer/quantity.h"
#include "analysis/experiment/cloud.h"
#include "analysis/experiment/stored_settings.h"
#include "analysis/studies/balance/words.h"
#include "analysis/studies/common/words.h"
#include "sim/base/words.h"
#include "sim/play/game_info.h"

namespace popsim {
namespace {

/// "Bo and Zoe each start with 9 points", from "start[s] with 9 points".
std::string told_to(const RunSettings& run, const std::vector<int>& players, const std::string& deeds) {
  const bool are_several = players.size() > 1;
  return names_of_players(run, players) + (are_several ? " each " : " ") +
         replaced(deeds, "[s]", are_several ? "" : "s");
}

/// A sentence for each player who has any handicap, or for several who have the same.
std::vector<std::string> handicaps_in_words(const ResolvedSettings& resolved, const RunSettings& run) {
  std::vector<std::vector<std::string>> deeds(run.players.size());
  for (const Setting& setting : resolved.settings) {
    if (is_a_handicap(setting))
      deeds[setting.player()].push_back(handicap_of(setting).deed.of(setting.value));
  }
  std::vector<std::string> sentences;
  for (const std::vector<std::string>& own : deeds) {
    std::vector<int> alike;
    for (int player = 0; player < run.player_count(); ++player) {
      if (deeds[player] == own) alike.push_back(player);
    }
    if (!own.empty()) add_once(sentences, told_to(run, alike, listed(own, "and")) + ".");
  }
  return sentences;
}

/// Whether people must be told of it. An assumption that has no phrase for its value is about people, and no
/// rule.
bool is_a_changed_rule(const Setting& setting) {
  return keys::is_of_rule(setting.key) && setting.value != setting.fallback &&
         setting.about.source != Source::safety_limit &&
         (setting.about.source != Source::assumed || setting.kind == Setting::Kind::structure ||
          !setting.about.words.phrase.of(setting.value).empty());
}

bool is_told_by(const std::vector<TableRule>& rules, const Setting& setting) {
  return std::ranges::count(rules, join(setting.key, "."), &TableRule::setting) > 0;
}

/// All that the variant plays otherwise than the rulebook says, besides the handicaps.
std::vector<std::string> changed_rules(const Variant& variant, const ResolvedSettings& resolved) {
  const RunSettings& run = variant.run_settings();
  std::vector<std::string> rules;
  std::map<std::string, std::vector<int>> sides;
  for (int player = 0; player < run.player_count(); ++player)
    sides[run.players[player].side()].push_back(player);
  for (const auto& [side, members] : sides) {
    if (members.size() > 1)
      rules.push_back(names_of_players(run, members) +
                      " play as a team: they add up their scores, and win together.");
  }
  const std::vector<TableRule> of_game = variant.setup->table_rules();
  for (const TableRule& rule : of_game) rules.push_back(rule.says);
  for (const Setting& setting : resolved.settings) {
    if (!is_a_changed_rule(setting) || is_told_by(of_game, setting)) continue;
    rules.push_back(
        setting.kind == Setting::Kind::structure
            ? fmt::format("Play with your own {}.", bare(label_of(setting.key, resolved, run)))
            : fmt::format("Play with {}.", phrase_of({setting.key, setting.value}, resolved, run)));
  }
  for (const RuleInForce& rule : run.house_rules) {
    const std::vector<int>& bound = rule.players;
    if (bound.empty()) continue;
    rules.push_back((bound.size() == run.players.size() ? "" : "For " + names_of_players(run, bound) + ": ") +
                    (rule.says.empty() ? "Play with your rule of " + as_words(rule.name) + "." : rule.says));
  }
  if (!run.shuffles_seats) {
    rules.push_back(fmt::format("Sit in this order, each to the left of the last: {}. {} always starts.",
                                listed(run.names(), "and"), subject_of(run, 0)));
  }
  return rules;
}

std::string basis_of(const Trial& chosen, const ResolvedSettings& resolved) {
  std::vector<std::string> guesses;
  for (const Setting& setting : resolved.settings) {
    const bool is_age = keys::is_trait(setting.key, keys::trait::age);
    if (!is_age && !keys::is_trait(setting.key, keys::trait::profile)) continue;
    if (setting.value == setting.fallback || !is_typical(chosen.variant, setting.player())) continue;
    const std::string who = subject_of(chosen.run_settings(), setting.player());
    if (is_age && setting.value.number() < grown_age)
      guesses.push_back(fmt::format("{} plays like a typical child of {}", who, setting.value.number()));
    if (is_age) continue;
    const Profile& profile =
        *std::ranges::find(chosen.variant.info().profiles, setting.value.as<std::string>(), &Profile::name);
    if (profile.traits.find(keys::trait::age) == nullptr)
      guesses.push_back(fmt::format("{} is a typical {}", who, as_words(profile.name)));
  }
  if (PosteriorSample::of(chosen.variant) != nullptr)
    guesses = {"each player plays as your score sheet suggests"};
  return fmt::format(
      "popsim worked this out from {}{} in which {}. Real people differ, so trust your own tally over these "
      "figures.",
      counted(chosen.tally.games(), "simulated game"),
      chosen.run_settings().shuffles_seats ? ", with seats and the first turn drawn for each," : "",
      guesses.empty() ? "each player's skill is a guess" : listed(guesses, "and"));
}

/// "If Mia wins 5 or more, Mia starts with 7 points instead."
std::string describe_adjustment(const Adjustment& adjustment, const std::vector<int>& players, int games,
                                const Variant& chosen) {
  const RunSettings& run = chosen.run_settings();
  const ResolvedSettings resolved = chosen.resolved_settings();
  const ResolvedSettings adjusted = adjustment.variant.resolved_settings();
  const Setting& from = *declaration_of(adjustment.handicap, resolved, run);
  const Setting& to = *declaration_of(adjustment.handicap, adjusted, run);
  const Phrase& deed = handicap_of(from).deed;
  std::string change = is_a_handicap(from) ? deed.of(to.value) + " instead" : "also " + deed.of(to.value);
  if (!is_a_handicap(to)) change = "no longer " + deed.of(from.value);

  std::string wins = with_commas(adjustment.wins) + (adjustment.is_easier ? " or fewer" : " or more");
  if (adjustment.is_easier && adjustment.wins == 0) wins = "none";
  if (!adjustment.is_easier && adjustment.wins == games) wins = "them all";
  std::string words =
      fmt::format("If {} {} {}, {}.", names_of_players(run, players),
                  players.size() > 1 ? "between them win" : "wins", wins, told_to(run, players, change));
  const std::vector<TableRule> told = chosen.setup->table_rules();
  for (const TableRule& rule : adjustment.variant.setup->table_rules()) {
    if (std::ranges::count(told, rule.says, &TableRule::says) == 0) words += " (" + rule.says + ")";
  }
  return words;
}

std::vector<std::string> describe_adjustments(const Adjustments& all, const Variant& chosen) {
  if (all.groups.empty()) return {};
  std::vector<std::string> lines = {fmt::format(
      "Keep a tally of your next {}. A few lucky ones mean nothing.", counted(all.games, "game"))};
  for (const auto& [players, adjustments] : all.groups) {
    std::vector<std::string> sentences;
    sentences.reserve(adjustments.size());
    for (const Adjustment& each : adjustments)
      sentences.push_back(describe_adjustment(each, players, all.games, chosen));
    lines.push_back(join(sentences, " "));
  }
  return lines;
}

}  // namespace

std::string instructions_for(const Recommendation& offer) {
  const ResolvedSettings resolved = offer.variant.resolved_settings();
  const RunSettings& run = offer.variant.run_settings();
  const std::vector<TableRule> of_game = offer.variant.setup->table_rules();
  std::vector<std::string> others;
  std::set<std::string> keys;
  bool changes_a_handicap = false;
  for (const Change& change : offer.changes) {
    for (const Assignment& made : change.made) {
      const Setting* setting = declaration_of(made.key, resolved, run);
      keys.insert(join(made.key, "."));
      // One that is taken away is a change too, and then those that stay must be told.
      changes_a_handicap |= setting != nullptr && setting->about.role.handicap.has_value();
      if (setting == nullptr || (!is_a_handicap(*setting) && !is_told_by(of_game, *setting)))
        others.push_back(phrase_of(made, resolved, run));
    }
  }
  std::vector<std::string> sentences;
  if (changes_a_handicap) sentences = handicaps_in_words(resolved, run);
  if (!others.empty()) sentences.push_back("Play with " + together(others) + ".");
  // A handicap means little without the way to win.
  for (const TableRule& rule : of_game) {
    if (changes_a_handicap || keys.contains(rule.setting))
      sentences.push_back((sentences.empty() ? "Play by this rule: " : "") + rule.says);
  }
  return join(sentences, " ");
}

std::string describe_chances(int player, const Trial& after, const Trial& before) {
  const double now = wins_of(after, player);
  const double then = wins_of(before, player);
  const std::string who = subject_of(after.run_settings(), player);
  const auto handicaps_at = [](const Trial& trial) {
    return handicaps_in_words(trial.variant.resolved_settings(), trial.run_settings());
  };
  const std::vector<std::string> earlier = handicaps_at(before);
  const char* lead =
      earlier.empty() || earlier == handicaps_at(after) ? "" : "That replaces the earlier handicaps. ";
  if (as_odds(now) == as_odds(then))
    return fmt::format("{}{} wins {}, much as before.", lead, who, as_odds(now));
  return fmt::format("{}{} then wins {}, {} from {}.", lead, who, as_odds(now), now > then ? "up" : "down",
                     as_odds(then, false));
}

std::string describe_length(const Trial& after, const Trial* before) {
  const auto minutes = [](const Trial& trial) {
    return static_cast<std::uint64_t>(std::max(1.0, std::round(minutes_of(trial))));
  };
  const std::string now = "A game takes about " + counted(minutes(after), "minute");
  if (before == nullptr) return now + ".";
  if (minutes(after) == minutes(*before)) return now + ", as before.";
  return fmt::format("{}, {} from {}.", now, minutes(after) > minutes(*before) ? "up" : "down",
                     with_commas(minutes(*before)));
}

Lid lid_of(const Variant& variant) {
  const ResolvedSettings resolved = variant.resolved_settings();
  Lid lid;
  lid.title = variant.info().title;
  lid.handicaps = handicaps_in_words(resolved, variant.run_settings());
  lid.rules = changed_rules(variant, resolved);
  if (lid.handicaps.empty() && lid.rules.empty()) lid.handicaps = {"No one has a handicap."};
  return lid;
}

Lid lid_of(const BalanceResult& result) {
  const Trial& chosen = result.choice().fresh;
  const Trial* before = result.same_players_before();
  const RunSettings& run = chosen.run_settings();
  const ResolvedSettings resolved = chosen.variant.resolved_settings();
  Lid lid = lid_of(chosen.variant);
  lid.player = result.least_fair_player;
  lid.adjustments = describe_adjustments(result.adjustments, chosen.variant);
  lid.basis = basis_of(chosen, resolved);

  if (!std::ranges::all_of(result.results.forecast.ranges, &PosteriorForecast::Ranges::fits_sheet))
    lid.outcome.emplace_back(
        "Your score sheet is unlike any that popsim could simulate, so don't rely on these figures.");
  if (result.judgment == Judgment::undecided) {
    lid.outcome.emplace_back("Whether these rules do what you asked for is too close to call.");
  } else if (!result.is_met() || !result.comes_near()) {
    lid.outcome.emplace_back(
        "This is as near as these rules come to what you asked for, and it falls short.");
  }
  if (run.is_cooperative) {
    lid.outcome.push_back(fmt::format("The table wins {}.", as_odds(wins_of(chosen, 0))));
  } else if (before != nullptr && std::ranges::any_of(resolved.settings, is_a_handicap)) {
    lid.outcome.push_back(describe_chances(lid.player, chosen, *before));
  }
  lid.outcome.push_back(describe_length(chosen, before));

  lid.chances = {"chances", {"Games won"}};
  if (before != nullptr) lid.chances.columns.emplace_back("before");
  lid.chances.columns.emplace_back("with these rules");
  for (int player = 0; player < (run.is_cooperative ? 1 : run.player_count()); ++player) {
    Row& row =
        lid.chances.rows.emplace_back(Row{run.is_cooperative ? "The table" : run.players[player].name});
    for (const Trial* trial : {before, &chosen}) {
      if (trial == nullptr) continue;
      const double wins = wins_of(*trial, player);
      row.emplace_back(wins < 0.01 ? "under 1%" : share(wins).rough());
    }
  }
  return lid;
}

}  // namespace popsim
