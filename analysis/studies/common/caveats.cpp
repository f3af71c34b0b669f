#include "analysis/studies/common/caveats.h"

#include <fmt/core.h>

#include "analysis/statistics/estimate.h"
#include "analysis/studies/common/twins.h"
#include "analysis/studies/common/wording.h"
#include "sim/base/settings/toml_writer.h"
#include "sim/base/words.h"
#include "sim/run/runner.h"

namespace popsim {
namespace {

bool has_any(const Trial& trial, const std::string& metric) {
  return trial.tally.sum(find_measure(trial, metric).figure) > 0;
}

/// Finds the caveats on the trials of one game.
class Caveats {
 public:
  Caveats(std::vector<const Trial*> trials, Answer& answer) : trials_(std::move(trials)), answer_(answer) {
    // A sweep has thousands, so only the first few and each that brings a new value are read again.
    std::set<std::string> seen;
    for (const Trial* trial : trials_) {
      bool is_new = read_.size() < 32;
      for (const Assignment& change : trial->variant.varied) is_new |= seen.insert(name_of({change})).second;
      if (is_new && (read_.size() < 128 || trial == trials_.back()))
        read_.emplace_back(trial, trial->variant.ledger());
    }
  }

  std::vector<std::string> find() && {
    for (const auto& [trial, ledger] : read_) {
      for (const Setting& setting : ledger.settings) {
        const SettingRole& role = setting.about.role;
        if ((role.needs.empty() && role.caps.empty()) || !checked_.insert(setting.key.back()).second)
          continue;
        if (!role.needs.empty()) check_use(setting);
        if (!role.caps.empty()) check_cap(setting, *trial, ledger);
      }
    }
    check_weaknesses();
    return std::move(sentences_);
  }

 private:
  struct Range {
    double most = 0;
    bool is_in_question = false;
  };

  /// Of a rule, or of an option of any player. One is in question if it varies, or is raised in a lone trial.
  [[nodiscard]] Range range_of(const Setting& wanted) const {
    Range range;
    std::map<Key, Value> first;
    for (const auto& [trial, ledger] : read_) {
      for (const Setting& setting : ledger.settings) {
        if (wanted.is_of_player() ? !setting.is_of_player() || setting.key.back() != wanted.key.back()
                                  : setting.key != wanted.key)
          continue;
        if (setting.is_numeric()) range.most = std::max(range.most, setting.value.number());
        range.is_in_question |= first.try_emplace(setting.key, setting.value).first->second != setting.value;
        range.is_in_question |=
            trials_.size() == 1 && setting.value != setting.fallback && setting.value != Value(0);
      }
    }
    return range;
  }

  void check_use(const Setting& setting) {
    const std::string& metric = setting.about.role.needs;
    for (const Trial* trial : trials_) {
      if (has_any(*trial, metric)) return;
    }
    if (!range_of(setting).is_in_question) return;
    const Trial& first = *trials_.front();
    sentences_.push_back(fmt::format(
        "The {} never came into play, since these games had no {}. So it is untested, not harmless.",
        setting.about.words.label, find_measure(first, metric).label));
    const std::string strategy = first.run_settings().game->strategy_for(StrategyInfo::Role::best_by_hand);
    const Assignment change = everyone_plays(strategy);
    if (brings_on(first, change, metric) || brings_on(*trials_.back(), change, metric))
      suggest_players(answer_, strategy);
  }

  /// Plays a few games, so as to suggest only what works.
  static bool brings_on(const Trial& trial, const Assignment& change, const std::string& metric) {
    try {
      Trial probe(trial.variant.with("", {change}));
      probe.target = block_size;
      Runner runner({});
      play_trials(runner, {&probe, 1});
      return has_any(probe, metric);
    } catch (const InputError&) {
      return false;
    } catch (const GameFailed&) {
      return false;
    }
  }

  void check_cap(const Setting& option, const Trial& trial, const Ledger& ledger) {
    const Setting& rule = *declaration_of(split(option.about.role.caps, '.'), ledger, trial.run_settings());
    const Range own = range_of(option);
    const Range ruled = range_of(rule);
    const std::string who = trial.run_settings().players[option.player()].strategy + " players";
    const auto raise = [&](const char* what, Key key, const Setting& setting, double to) {
      answer_.follow_ups.push_back(FollowUp::with(
          what, {{std::move(key), static_cast<std::int64_t>(std::min(to, setting.limits.high))}}));
    };
    if (ruled.is_in_question && ruled.most > own.most) {
      sentences_.push_back(
          fmt::format("The {} stop at their {}, which is {}. For them that was the limit, and not the rule, "
                      "so a higher {} is untested.",
                      who, option.about.words.label, own.most, rule.about.words.label));
      raise("To let them go as far as the rule allows", {"players", "all", option.key.back()}, option,
            ruled.most);
    } else if (own.is_in_question && own.most > ruled.most) {
      sentences_.push_back(fmt::format(
          "The rules' {}, which is {}, stops the {} before their {} does, so a higher one is untested.",
          rule.about.words.label, ruled.most, who, option.about.words.label));
      raise("To let them go as far as they would", rule.key, rule, own.most);
    }
  }

  void check_weaknesses() {
    for (const StrategyInfo& strategy : trials_.front()->run_settings().game->strategies()) {
      if (!strategy.weakness) continue;
      const StrategyInfo::Weakness& weakness = *strategy.weakness;
      for (const Trial* trial : trials_) {
        if (has_any(*trial, weakness.metric) && warn_of(strategy.name, weakness, trial->run_settings()))
          break;
      }
    }
  }

  bool warn_of(const std::string& strategy, const StrategyInfo::Weakness& weakness, const RunSettings& run) {
    std::vector<std::string> names;
    FollowUp remedy{fmt::format("To have them play as {}s", weakness.remedy), {}};
    for (int at = 0; at < run.player_count(); ++at) {
      if (run.players[at].strategy != strategy) continue;
      names.push_back(run.players[at].name);
      remedy.request.options["set"].push_back(
          Assignment{{"players", std::to_string(at + 1), "strategy"}, weakness.remedy}.text());
    }
    if (names.empty()) return false;
    sentences_.push_back(fmt::format("Beware: {} {}s, such as {}, {}. That flatters their rivals.", strategy,
                                     run.game->info().player_noun, listed(names, "and"), weakness.says));
    // Where the strategy is what varies, the comparison has the remedy already, and a change would be
    // overridden.
    const auto is_alike = [&](const Trial* trial) {
      return std::ranges::count(trial->run_settings().players, strategy, &Entrant::strategy) > 0;
    };
    if (std::ranges::all_of(trials_, is_alike)) answer_.follow_ups.push_back(std::move(remedy));
    return true;
  }

  std::vector<const Trial*> trials_;
  Answer& answer_;
  std::vector<std::pair<const Trial*, Ledger>> read_;
  std::set<std::string> checked_;
  std::vector<std::string> sentences_;
};

}  // namespace

void suggest_players(Answer& answer, const std::string& strategy) {
  const std::string what = "To test it among players who put it to use";
  if (std::ranges::count(answer.follow_ups, what, &FollowUp::what) == 0)
    answer.follow_ups.push_back(FollowUp::with(what, {everyone_plays(strategy)}));
}

void add_caveats(Answer& answer, std::span<const Trial> trials) {
  std::map<std::string, std::vector<const Trial*>> by_game;
  for (const Trial& trial : trials) by_game[trial.variant.info().name].push_back(&trial);
  for (auto& [game, of_game] : by_game) {
    const std::vector<std::string> sentences = Caveats(std::move(of_game), answer).find();
    answer.conclusions.insert(answer.conclusions.begin(), sentences.begin(), sentences.end());
  }
}

}  // namespace popsim
