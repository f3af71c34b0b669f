#include "analysis/studies/balance/lid.h"

#include <fmt/core.h>

#include "analysis/experiment/cloud.h"
#include "analysis/experiment/stored_settings.h"
#include "analysis/statistics/estimate.h"
#include "analysis/studies/balance/handicap_words.h"
#include "analysis/studies/balance/handicaps.h"
#include "analysis/studies/common/rule_use.h"
#include "analysis/studies/common/wording.h"
#include "sim/base/words.h"
#include "sim/play/game_info.h"

namespace popsim {
namespace {

/// Whether people must be told of it. An assumption that has no phrase for its value is about people, and no
/// rule.
bool is_a_changed_rule(const Setting& setting) {
  return setting.key.front() == "rules" && setting.value != setting.fallback &&
         setting.about.source != Source::safety_limit &&
         (setting.about.source != Source::assumed || setting.kind == Setting::Kind::structure ||
          !setting.about.words.phrase.of(setting.value).empty());
}

bool is_told_by(const std::vector<TableRule>& rules, const Setting& setting) {
  return std::ranges::count(rules, join(setting.key, "."), &TableRule::setting) > 0;
}

/// All that the variant plays otherwise than the rulebook says, besides the handicaps.
std::vector<std::string> changed_rules(const Variant& variant, const Ledger& ledger) {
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
  for (const Setting& setting : ledger.settings) {
    if (!is_a_changed_rule(setting) || is_told_by(of_game, setting)) continue;
    rules.push_back(setting.kind == Setting::Kind::structure
                        ? fmt::format("Play with your own {}.", bare(label_of(setting.key, ledger, run)))
                        : fmt::format("Play with {}.", phrase_of({setting.key, setting.value}, ledger, run)));
  }
  for (const RuleInForce& rule : run.house_rules) {
    const std::vector<int> bound =
        bound_by(declaration_of({"house", rule.name, "players"}, ledger, run)->value, run);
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

std::string basis_of(const Trial& chosen, const Ledger& ledger) {
  std::vector<std::string> guesses;
  for (const Setting& setting : ledger.settings) {
    if (!setting.is_of_player() || setting.value == setting.fallback) continue;
    const RunSettings& run = chosen.run_settings();
    const std::string who = subject_of(run, setting.player());
    if (setting.key[2] != "age" && setting.key[2] != "profile") continue;
    if (!is_typical(chosen.variant, setting.player())) continue;
    if (setting.key[2] == "age" && setting.value.number() < grown_age)
      guesses.push_back(fmt::format("{} plays like a typical child of {}", who, setting.value.number()));
    if (setting.key[2] != "profile") continue;
    const Profile& profile =
        *std::ranges::find(chosen.variant.info().profiles, setting.value.as<std::string>(), &Profile::name);
    if (profile.traits.find("age") == nullptr)
      guesses.push_back(fmt::format("{} is a typical {}", who, as_words(profile.name)));
  }
  if (Cloud::of(chosen.variant) != nullptr) guesses = {"each player plays as your score sheet suggests"};
  return fmt::format(
      "popsim worked this out from {}{} in which {}. Real people differ, so trust your own tally over these "
      "figures.",
      counted(chosen.tally.games(), "simulated game"),
      chosen.run_settings().shuffles_seats ? ", with seats and the first turn drawn for each," : "",
      guesses.empty() ? "each player's skill is a guess" : listed(guesses, "and"));
}

int furthest_from_fair(const Trial& before) {
  // Of two sides, that is the weaker.
  const auto oddness = [&](int player) {
    const double lead = log_odds_of(wins_of(before, player)) - log_odds_of(fair_share(before));
    return lead < 0 ? -1.1 * lead : lead;
  };
  int player = 0;
  for (int other = 1; other < before.run_settings().player_count(); ++other)
    player = oddness(other) > oddness(player) ? other : player;
  return player;
}

}  // namespace

double log_odds_of(double share) { return std::log((share + 0.002) / (1.002 - share)); }

double wins_of(const Trial& trial, int player) {
  return estimate(trial.tally, win_rate_of(static_cast<Player>(player), trial.tally.figures())).value;
}

std::string instructions_for(const Recommendation& recommendation) {
  const Ledger ledger = recommendation.variant.ledger();
  const RunSettings& run = recommendation.variant.run_settings();
  const std::vector<TableRule> of_game = recommendation.variant.setup->table_rules();
  std::vector<std::string> others;
  std::set<std::string> keys;
  bool changes_a_handicap = false;
  for (const Change& change : recommendation.changes) {
    for (const Assignment& made : change.made) {
      const Setting* setting = declaration_of(made.key, ledger, run);
      keys.insert(join(made.key, "."));
      if (setting != nullptr && is_a_handicap(*setting)) {
        changes_a_handicap = true;
      } else if (setting == nullptr || !is_told_by(of_game, *setting)) {
        others.push_back(phrase_of(made, ledger, run));
      }
    }
  }
  std::vector<std::string> sentences;
  if (changes_a_handicap) sentences = handicaps_in_words(ledger, run);
  if (!others.empty()) sentences.push_back("Play with " + together(others) + ".");
  // A handicap means little without the way to win.
  for (const TableRule& rule : of_game) {
    if (changes_a_handicap || keys.contains(rule.setting))
      sentences.push_back((sentences.empty() ? "Play by this rule: " : "") + rule.says);
  }
  return join(sentences, " ");
}

std::string describe_chances(const Trial& after, const Trial& before) {
  const int player = furthest_from_fair(before);
  const double now = wins_of(after, player);
  const double then = wins_of(before, player);
  const std::string who = subject_of(after.run_settings(), player);
  const auto handicaps_at = [](const Trial& trial) {
    return handicaps_in_words(trial.variant.ledger(), trial.run_settings());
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
    return std::max(1.0, std::round(estimate(trial.tally, common_metric(trial, Figure::seconds)).value));
  };
  const std::string now =
      "A game takes about " + counted(static_cast<std::uint64_t>(minutes(after)), "minute");
  if (before == nullptr) return now + ".";
  if (minutes(after) == minutes(*before)) return now + ", as before.";
  return fmt::format("{}, {} from {}.", now, minutes(after) > minutes(*before) ? "up" : "down",
                     minutes(*before));
}

Lid lid_for(const Trial& chosen, const Trial* before) {
  const RunSettings& run = chosen.run_settings();
  const Ledger ledger = chosen.variant.ledger();
  if (before != nullptr && before->run_settings().names() != run.names()) before = nullptr;
  Lid lid{chosen.variant.info().title,
          {},
          {},
          {"chances", {"Games won"}},
          changed_rules(chosen.variant, ledger),
          {},
          basis_of(chosen, ledger)};

  lid.player = furthest_from_fair(before != nullptr ? *before : chosen);
  lid.handicaps = handicaps_in_words(ledger, run);
  if (before != nullptr && !lid.handicaps.empty()) lid.outcome = {describe_chances(chosen, *before)};
  if (lid.handicaps.empty() && lid.rules.empty()) lid.handicaps = {"No one has a handicap."};
  lid.adjustments = adjustments_for(chosen);
  lid.outcome.push_back(describe_length(chosen, before));
  if (before != nullptr) lid.chances.columns.emplace_back("before");
  lid.chances.columns.emplace_back("with these rules");
  for (int player = 0; player < run.player_count(); ++player) {
    Row& row = lid.chances.rows.emplace_back(Row{run.players[player].name});
    for (const Trial* trial : {before, &chosen}) {
      if (trial != nullptr) row.emplace_back(whole_percent(wins_of(*trial, player)));
    }
  }
  return lid;
}

}  // namespace popsim
