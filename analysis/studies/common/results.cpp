#include "analysis/studies/common/results.h"

#include <map>
#include <set>

#include "analysis/experiment/labels.h"
#include "sim/base/words.h"

namespace popsim {
namespace {

constexpr std::size_t most_diagnosed = 3;

/// For each way in which a variant departs from the game's defaults, the change that undoes it.
std::vector<Assignment> departures_undone(const Variant& variant) {
  const RunSettings& run = variant.run_settings();
  std::vector<Assignment> changes;
  changes.reserve(run.house_rules.size());
  for (const RuleInForce& rule : run.house_rules) changes.push_back({keys::house_switch(rule.name), false});
  for (const Setting& setting : variant.resolved_settings().settings) {
    if (setting.about.source != Source::user && !setting.is_of_player() && !keys::is_of_house(setting.key) &&
        setting.value != setting.fallback)
      changes.push_back({setting.key, setting.fallback});
  }
  const std::string usual = run.game->strategy_for(StrategyInfo::Role::usual);
  if (std::ranges::count(run.players, usual, &Entrant::strategy) < run.player_count())
    changes.push_back(everyone_plays(usual));
  return changes;
}

bool has_any(const Trial& trial, const std::string& metric) {
  return trial.tally.sum(find_measure(trial, metric).figure) > 0;
}

/// Finds the caveats on the trials of one game.
class CaveatFinder {
 public:
  CaveatFinder(std::vector<const Trial*> trials, Results& found, Runner& runner)
      : trials_(std::move(trials)), found_(found), runner_(runner) {
    // A sweep has thousands, so only the first few and each that brings a new value are read again.
    std::set<std::string> seen;
    for (const Trial* trial : trials_) {
      bool is_new = read_.size() < 32;
      for (const Assignment& change : trial->variant.varied) is_new |= seen.insert(name_of({change})).second;
      if (is_new && (read_.size() < 128 || trial == trials_.back()))
        read_.emplace_back(trial, trial->variant.resolved_settings());
    }
  }

  void find(bool chose_players) {
    std::set<std::string> checked;
    for (const auto& [trial, resolved] : read_) {
      for (const Setting& setting : resolved.settings) {
        const SettingRole& role = setting.about.role;
        if ((role.needs.empty() && role.caps.empty()) || !checked.insert(setting.key.back()).second) continue;
        if (!role.needs.empty()) check_use(setting, chose_players);
        if (!role.caps.empty()) check_cap(setting, *trial, resolved);
      }
    }
    if (chose_players) check_weaknesses();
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
    for (const auto& [trial, resolved] : read_) {
      for (const Setting& setting : resolved.settings) {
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

  void check_use(const Setting& setting, bool suggests_players) {
    const std::string& metric = setting.about.role.needs;
    const auto is_used_in = [&](const Trial* trial) { return has_any(*trial, metric); };
    if (std::ranges::any_of(trials_, is_used_in) || !range_of(setting).is_in_question) return;
    const Trial& first = *trials_.front();
    found_.unused.push_back({setting, find_measure(first, metric)});
    if (!suggests_players) return;
    const std::string strategy = first.run_settings().game->strategy_for(StrategyInfo::Role::best_by_hand);
    // A few games, so as to suggest only what works.
    for (const Trial* trial : {&first, trials_.back()}) {
      const auto probe = try_probe(
          runner_, block_size, [&] { return Trial(trial->variant.with("", {everyone_plays(strategy)})); });
      if (probe && has_any(*probe, metric)) found_.testing_strategy = strategy;
    }
  }

  void check_cap(const Setting& option, const Trial& trial, const ResolvedSettings& resolved) {
    const Setting& rule = *declaration_of(split(option.about.role.caps, '.'), resolved, trial.run_settings());
    const Range own = range_of(option);
    const Range ruled = range_of(rule);
    const std::string& strategy = trial.run_settings().players[option.player()].strategy;
    if (ruled.is_in_question && ruled.most > own.most)
      found_.limits.push_back({rule, option, ruled.most, own.most, strategy});
    if (own.is_in_question && own.most > ruled.most)
      found_.limits.push_back({option, rule, own.most, ruled.most, strategy});
  }

  void check_weaknesses() {
    for (const StrategyInfo& strategy : trials_.front()->run_settings().game->strategies()) {
      if (!strategy.weakness) continue;
      const StrategyInfo::Weakness& weakness = *strategy.weakness;
      const auto plays_in = [&](const Trial* trial) {
        return std::ranges::count(trial->run_settings().players, strategy.name, &Entrant::strategy) > 0;
      };
      const auto exposed = std::ranges::find_if(
          trials_, [&](const Trial* trial) { return plays_in(trial) && has_any(*trial, weakness.metric); });
      if (exposed != trials_.end())
        found_.weaknesses.push_back(
            {*exposed, strategy.name, weakness, std::ranges::all_of(trials_, plays_in)});
    }
  }

  std::vector<const Trial*> trials_;
  Results& found_;
  Runner& runner_;
  std::vector<std::pair<const Trial*, ResolvedSettings>> read_;
};

}  // namespace

std::vector<Stall> find_stalls(std::span<const Trial> trials, Runner& runner) {
  std::vector<Stall> stalls;
  for (const Trial& trial : trials) {
    if (!is_stalled(trial.tally)) continue;
    Stall& stall = stalls.emplace_back(
        Stall{&trial, estimate(trial.tally, common_metric(trial, Figure::unfinished)).value});
    if (stalls.size() > most_diagnosed) continue;
    // Enough games that about 32 would stall if a change made no difference.
    stall.probed = std::min(trial.tally.games(), static_cast<std::uint64_t>(32 / stall.share));
    for (const Assignment& change : departures_undone(trial.variant)) {
      const auto probe =
          try_probe(runner, stall.probed, [&] { return auxiliary(trial.variant.varying({change})); });
      if (probe && probe->tally.sum(Figure::unfinished) == 0) stall.cures.push_back(probe->variant);
    }
  }
  return stalls;
}

void add_caveats(Results& results, std::span<const Trial> trials, bool chose_players, Runner& runner) {
  std::map<std::string, std::vector<const Trial*>> by_game;
  for (const Trial& trial : trials) {
    if (trial.tally.games() > 0) by_game[trial.variant.info().name].push_back(&trial);
  }
  for (auto& [game, of_game] : by_game) CaveatFinder(std::move(of_game), results, runner).find(chose_players);
}

}  // namespace popsim
