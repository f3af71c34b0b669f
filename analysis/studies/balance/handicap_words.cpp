#include "analysis/studies/balance/handicap_words.h"

#include <fmt/core.h>

#include <cmath>
#include <numbers>
#include <utility>

#include "analysis/studies/balance/handicaps.h"
#include "analysis/studies/balance/lid.h"
#include "analysis/studies/common/wording.h"
#include "sim/base/words.h"
#include "sim/run/runner.h"

namespace popsim {
namespace {

/// "Bo and Zoe each start with 9 points", from "start[s] with 9 points".
std::string told_to(const RunSettings& run, const std::vector<int>& players, const std::string& deeds) {
  const bool are_several = players.size() > 1;
  return names_of_players(run, players) + (are_several ? " each " : " ") +
         replaced(deeds, "[s]", are_several ? "" : "s");
}

/// A setting's value on the scale of its handicap.
int notch_of(const Setting& setting) {
  return is_a_handicap(setting) ? static_cast<int>(std::lround(setting.value.number()))
                                : handicap_of(setting).level;
}

/// The share of games that any of these players wins.
double wins_between(const Trial& trial, const std::vector<int>& players) {
  std::map<std::string, double> by_side;
  for (const int player : players)
    by_side[trial.run_settings().players[player].side()] = wins_of(trial, player);
  double wins = 0;
  for (const auto& [side, share] : by_side) wins += share;
  return std::min(wins, 1.0);
}

/// The most wins in `games` of which so few or fewer come only about one time in ten, or -1.
int unluckily_few(int games, double share) {
  double chance = std::pow(1 - share, games);
  double so_far = chance;
  int wins = 0;
  for (; so_far <= 0.11 && wins < games; ++wins) {
    chance *= share / std::max(1 - share, 1e-9) * (games - wins) / (wins + 1);
    so_far += chance;
  }
  return wins - 1;
}

/// Finds, by playing, the changes of one handicap that come nearest to doubling and halving a group's odds.
class Adjuster {
 public:
  Adjuster(const Trial& chosen, const Ledger& ledger, const std::vector<int>& players)
      : chosen_(chosen),
        run_(chosen.run_settings()),
        players_(players),
        share_(wins_between(chosen, players)) {
    for (const Setting& setting : ledger.settings) {
      if (setting.about.role.handicap && setting.player() == players.front()) kinds_.push_back(setting);
    }
  }

  [[nodiscard]] std::string advice_after(int games) const {
    if (std::ranges::none_of(kinds_, is_a_handicap)) return "";
    const std::string who =
        names_of_players(run_, players_) + (players_.size() > 1 ? " between them win" : " wins");
    const int few = unluckily_few(games, share_);
    const int many = games - unluckily_few(games, 1 - share_);
    std::vector<std::string> sentences;
    if (const std::string harder = many <= games ? best_change(-1) : ""; !harder.empty())
      sentences.push_back(fmt::format("If {} {}, {}", who,
                                      many == games ? "them all" : fmt::format("{} or more", many), harder));
    if (const std::string easier = few >= 0 ? best_change(1) : ""; !easier.empty())
      sentences.push_back(
          fmt::format("If {} {}, {}", who, few == 0 ? "none" : fmt::format("{} or fewer", few), easier));
    return join(sentences, " ");
  }

 private:
  /// In words. `way` is 1 for an easier game, and -1 for a harder one. Empty if nothing has a fitting effect.
  [[nodiscard]] std::string best_change(int way) const {
    constexpr double least_effect = 0.2;  // in doublings of the odds
    std::map<double, std::string> by_miss;
    for (const Setting& kind : kinds_) {
      const HandicapRange& range = handicap_of(kind);
      const int now = notch_of(kind);
      const auto [least, most] = std::minmax({now, range.hardest, range.easiest});
      int next = now;
      double effect = 0;
      for (int steps = 1; effect < 1; steps += 1 + steps / 4) {
        const int last = std::exchange(next, std::clamp(now + way * steps * easier_step(range), least, most));
        const std::optional<double> share = next == last ? std::nullopt : share_with(kind, next);
        if (!share) break;
        effect = way * (log_odds_of(*share) - log_odds_of(share_)) / std::numbers::ln2;
        // A further kind of handicap is more to remember, so it must fit far better.
        if (effect > least_effect)
          by_miss.emplace(std::abs(std::log2(effect)) + (is_a_handicap(kind) ? 0 : 1), words_for(kind, next));
      }
    }
    return by_miss.empty() ? "" : by_miss.begin()->second;
  }

  /// Throws InputError if that can't be played.
  [[nodiscard]] Variant variant_with(const Setting& kind, int value) const {
    std::vector<Assignment> changes;
    changes.reserve(players_.size());
    for (const int player : players_)
      changes.push_back({{"players", std::to_string(player + 1), kind.key.back()}, value});
    return chosen_.variant.with("", changes);
  }

  /// Nothing if that can't be played.
  [[nodiscard]] std::optional<double> share_with(const Setting& kind, int value) const {
    try {
      Trial probe(variant_with(kind, value));
      probe.target = std::min<std::uint64_t>(chosen_.tally.games(), 2048);
      Runner runner({});
      play_trials(runner, {&probe, 1});
      return is_stalled(probe.tally) ? std::nullopt : std::optional(wins_between(probe, players_));
    } catch (const InputError&) {
      return std::nullopt;
    } catch (const RunError&) {
      return std::nullopt;
    }
  }

  [[nodiscard]] std::string words_for(const Setting& kind, int value) const {
    const HandicapRange& range = handicap_of(kind);
    std::string deed =
        is_a_handicap(kind) ? range.deed.of(value) + " instead" : "also " + range.deed.of(value);
    if (value == range.level) deed = "no longer " + range.deed.of(kind.value);
    std::string words = told_to(run_, players_, deed) + ".";
    const std::vector<TableRule> told = chosen_.variant.setup->table_rules();
    for (const TableRule& rule : variant_with(kind, value).setup->table_rules()) {
      if (std::ranges::count(told, rule.says, &TableRule::says) == 0) words += " (" + rule.says + ")";
    }
    return words;
  }

  const Trial& chosen_;
  const RunSettings& run_;
  const std::vector<int>& players_;
  double share_;
  std::vector<Setting> kinds_;  ///< The first player's setting for each kind of handicap.
};

}  // namespace

std::vector<std::string> handicaps_in_words(const Ledger& ledger, const RunSettings& run) {
  std::vector<std::vector<std::string>> deeds(run.players.size());
  for (const Setting& setting : ledger.settings) {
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

std::vector<std::string> adjustments_for(const Trial& chosen) {
  const RunSettings& run = chosen.run_settings();
  const int games = std::max(10, 3 * run.team_count());
  const Ledger ledger = chosen.variant.ledger();
  std::vector<std::string> lines = {
      fmt::format("Keep a tally of your next {} games. A few lucky ones mean nothing.", games)};
  for (const std::vector<int>& players : groups_of(run, ledger)) {
    if (std::string line = Adjuster(chosen, ledger, players).advice_after(games); !line.empty())
      lines.push_back(std::move(line));
  }
  return lines.size() > 1 ? lines : std::vector<std::string>{};
}

}  // namespace popsim
