// What balance chose, told to the people at the table. Each instruction is read from a variant that was
// played.

#include <fmt/core.h>

#include "analysis/answer/quantity.h"
#include "analysis/experiment/cloud.h"
#include "analysis/experiment/stored_settings.h"
#include "analysis/studies/balance/words.h"
#include "analysis/studies/common/rule_words.h"
#include "analysis/studies/common/words.h"
#include "sim/base/words.h"
#include "sim/play/game_info.h"

namespace popsim {
namespace {

std::string basis_of(const Trial& chosen, const ResolvedSettings& resolved) {
  std::vector<std::string> guesses;
  for (const Setting& setting : resolved.settings) {
    const bool is_age = keys::is_trait(setting.key, keys::trait::age);
    if (!is_age && !keys::is_trait(setting.key, keys::trait::profile)) continue;
    if (setting.value == setting.fallback || !is_typical(chosen.variant, setting.player())) continue;
    const std::string who = subject_of(chosen.run_settings(), setting.player());
    if (is_age && fills_in_traits(setting.value.number()))
      guesses.push_back(fmt::format("{} plays like a typical player of {}", who, setting.value.number()));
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

/// The columns are those that fit reads.
Table grid_for(const RunSettings& run, const std::string& handicap) {
  Table grid{"grid", {"Game"}};
  for (const Entrant& player : run.players) {
    if (!handicap.empty()) grid.columns.push_back(player.name + " " + handicap);
    grid.columns.push_back(player.name + " score");
  }
  grid.columns.emplace_back("Winner");
  for (int game = 1; game <= Ladder::season; ++game)
    grid.rows.emplace_back(grid.columns.size()).front() = game;
  return grid;
}

void add_doubts(Lid& lid, const BalanceResult& result) {
  if (!std::ranges::all_of(result.results.forecast.ranges, &PosteriorForecast::Ranges::fits_sheet))
    lid.outcome.emplace_back(
        "Your score sheet is unlike any that popsim could simulate, so don't rely on these figures.");
  if (result.judgment == Judgment::undecided) {
    lid.outcome.emplace_back("Whether these rules do what you asked for is too close to call.");
  } else if (!result.is_met() || !result.comes_near()) {
    lid.outcome.emplace_back(
        "This is as near as these rules come to what you asked for, and it falls short.");
  }
}

Lid lid_of_ladder(const BalanceResult& result, const EvenedTable& evened) {
  const RunSettings& run = evened.variant.run_settings();
  const Ladder& ladder = evened.ladder;
  const LadderWords words(ladder, evened.variant);
  Lid lid{.title = evened.variant.info().title,
          .handicaps = words.places(ladder.start),
          .rules = words.rules(),
          .moves = words.moves()};
  for (int rung = 0; rung <= ladder.last_rung(); ++rung)
    lid.rungs.push_back({words.mark_of(rung), words.counts_head_starts() ? "" : words.rung(rung)});
  lid.grid = grid_for(run, words.counts_head_starts() ? "head start" : "rung");
  for (const Player player : everyone_in(run))
    lid.grid.rows.front()[1 + 2 * index(player)] = words.mark_of(ladder.start[player]);

  add_doubts(lid, result);
  lid.outcome.push_back(evened.season.judgment() == Judgment::failed ? propose_teams(result).text
                                                                     : describe_season(evened));
  lid.outcome.push_back(describe_games(result, nullptr));
  lid.basis = fmt::format(
      "popsim worked this out from simulated games{} at {} tables of players who are roughly as {}. Real "
      "people differ, and the ladder makes up for much of that.",
      run.shuffles_seats ? ", with seats and the first turn drawn for each," : "", evened.season.tables,
      PosteriorSample::of(evened.variant) != nullptr ? "your score sheet suggests" : "you described them");
  return lid;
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
  if (result.evened != nullptr) return lid_of_ladder(result, *result.evened);
  const Trial& chosen = result.choice().fresh;
  const RunSettings& run = chosen.run_settings();
  Lid lid = lid_of(chosen.variant);
  lid.player = result.least_fair_player;
  lid.basis = basis_of(chosen, chosen.variant.resolved_settings());
  add_doubts(lid, result);
  if (run.is_cooperative)
    lid.outcome.push_back(fmt::format("The table wins {}.", as_odds(wins_of(chosen, 0))));
  lid.outcome.push_back(describe_length(chosen, result.same_players_before()));
  if (run.is_cooperative) return lid;

  lid.grid = grid_for(run, "");
  Table chances{"chances", {"Games won", "with these rules"}};
  for (int player = 0; player < run.player_count(); ++player) {
    // A child reads the lid too, and needn't be told that she wins hardly any.
    if (wins_of(chosen, player) < fair_share(chosen) / 2) return lid;
    chances.add(run.players[player].name, share(wins_of(chosen, player)).rough());
  }
  lid.chances = std::move(chances);
  return lid;
}

}  // namespace popsim
