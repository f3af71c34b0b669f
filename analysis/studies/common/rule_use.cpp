#include "analysis/studies/common/rule_use.h"

#include <fmt/core.h>

#include "analysis/statistics/estimate.h"
#include "analysis/studies/common/wording.h"
#include "sim/base/settings/players.h"
#include "sim/base/settings/toml_writer.h"
#include "sim/base/unicode.h"
#include "sim/base/words.h"

namespace popsim {
namespace {

bool has_fired(const Trial& trial, const RuleInForce& rule) {
  return trial.tally.sum(own_metric(trial, rule.fired).figure) > 0;
}

Twins twins_of(const Trial& trial, const RuleInForce& rule) {
  return {trial.variant, trial.variant.with("", {{{"house", rule.name, "on"}, false}})};
}

const Trial* baseline_of(const Trial& trial, std::span<const Trial> trials) {
  if (!trial.reference) return nullptr;
  const auto found = std::ranges::find(trials, trial.reference, &Trial::setup);
  return found == trials.end() ? nullptr : &*found;
}

/// A rule that fired may still have changed nothing: it answered a question that didn't matter, or another
/// rule overrode it.
std::optional<Divergence> divergence_by(const RuleInForce& rule, const Trial& trial, const Trial* baseline,
                                        Runner& runner) {
  const std::uint64_t games = trial.tally.games();
  if (!has_fired(trial, rule)) return Divergence{.games = games};
  try {
    const Twins twins = twins_of(trial, rule);
    if (baseline != nullptr && divergence_of(trial).games == games &&
        baseline->variant.ledger().resolved() == twins.without.ledger().resolved())
      return divergence_of(trial);
    // A small part of the trial's own cost.
    return play_twins(twins, std::clamp<std::uint64_t>(games / 32, block_size, 1000),
                      std::min<std::uint64_t>(games, 16'000), runner);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

bool changed_games(const RuleUse& use) { return use.divergence.changed > 0; }

std::map<std::string, std::vector<RuleUse>> by_rule(std::span<const RuleUse> uses) {
  std::map<std::string, std::vector<RuleUse>> groups;
  for (const RuleUse& use : uses) groups[use.rule->name].push_back(use);
  return groups;
}

/// A rule's own metrics follow its count of uses.
bool has_recorded(const RuleUse& use) {
  const Trial& trial = *use.trial;
  const std::vector<OwnMetric>& metrics = trial.run_settings().metrics;
  for (int at = use.rule->fired + 1; at < std::ssize(metrics) && metrics[at].is_optional; ++at) {
    if (!std::isnan(estimate(trial.tally, own_metric(trial, at)).value)) return true;
  }
  return false;
}

/// `uses` are those of one rule.
std::string rule_in_words(std::span<const RuleUse> uses) {
  const RuleInForce& rule = *uses.front().rule;
  const auto says_the_same = [&](const RuleUse& use) { return use.rule->says == rule.says; };
  const bool has_words = !rule.says.empty() && std::ranges::all_of(uses, says_the_same);
  return as_words(rule.name) + " rule" + (has_words ? " (\"" + rule.says + "\")" : "");
}

std::string describe_untested(std::span<const RuleUse> uses) {
  std::uint64_t played = 0;
  for (const RuleUse& use : uses) played += use.divergence.games;
  const std::string rule = rule_in_words(uses);
  const std::string games = counted(played, "game");
  if (uses.front().rule->has_choices &&
      std::ranges::none_of(uses, [](const RuleUse& use) { return has_fired(*use.trial, *use.rule); }))
    return fmt::format(
        "The {} changed nothing in {}, since no player made use of its choices. So it is untested, not "
        "harmless. popsim advise and popsim learn find out whether that would pay.",
        rule, games);
  if (std::ranges::any_of(uses, has_recorded))
    return fmt::format(
        "The {} recorded its figures, and changed nothing in {}. If it is meant to do more, that is "
        "untested.",
        rule, games);
  return fmt::format(
      "The {} never came into play in {}: each went just as it does without the rule. So it is untested, not "
      "harmless.",
      rule, games);
}

/// What sets a trial in which a rule did nothing apart from one in which it did.
std::string where_idle(const Trial& idle, const Trial& used) {
  std::vector<std::string> words = idle.variant.words();
  for (const std::string& each : used.variant.words()) std::erase(words, each);
  std::erase(words, "");
  if (!words.empty()) return together(words);
  const std::string& strategy = idle.run_settings().players.front().strategy;
  return strategy == used.run_settings().players.front().strategy
             ? together(idle.variant.words())
             : fmt::format("{} {}s", strategy, idle.variant.info().player_noun);
}

std::string describe_tested(std::span<const RuleUse> uses) {
  const Trial& used = *std::ranges::find_if(uses, changed_games)->trial;
  Divergence all;
  std::vector<std::string> idle_in;
  for (const RuleUse& use : uses) {
    all.changed += use.divergence.changed;
    all.games += changed_games(use) ? use.divergence.games : 0;
    if (!changed_games(use)) idle_in.push_back(where_idle(*use.trial, used));
  }
  const std::string sentence =
      fmt::format("The {} changed {} of {} that were played with and without it.", rule_in_words(uses),
                  with_commas(all.changed), counted(all.games, "game"));
  if (idle_in.empty()) return sentence;
  return fmt::format("{} It changed none with {}, so there it is untested.", sentence,
                     idle_in.size() > 2 ? counted(idle_in.size(), "other variant") : listed(idle_in, "or"));
}

}  // namespace

std::vector<int> bound_by(const Value& players, const RunSettings& run) {
  const std::vector<std::string> names = run.names();
  std::vector<std::string> named = {to_plain(players)};
  if (players.is<Value::List>()) {
    named.clear();
    for (const Value& item : players.as<Value::List>()) named.push_back(to_plain(item));
  } else if (std::ranges::count(names, named.front()) == 0) {
    named = split(named.front(), ',');
  }
  std::vector<int> bound;
  for (int at = 0; at < run.player_count(); ++at) {
    const auto means_them = [&](const std::string& who) {
      return same_name(trim(who), "all") || std::cmp_equal(find_player(trim(who), names, {}), at);
    };
    if (std::ranges::any_of(named, means_them)) bound.push_back(at);
  }
  return bound;
}

std::vector<RuleUse> find_rule_uses(std::span<const Trial> trials, Runner& runner) {
  std::vector<RuleUse> uses;
  for (const Trial& trial : trials) {
    if (is_stalled(trial.tally)) continue;
    for (const RuleInForce& rule : trial.run_settings().house_rules) {
      if (const auto found = divergence_by(rule, trial, baseline_of(trial, trials), runner))
        uses.push_back({&trial, &rule, *found});
    }
  }
  return uses;
}

std::optional<std::string> strategy_for_untested(std::span<const Trial> trials, std::span<const RuleUse> uses,
                                                 Runner& runner) {
  // Where the strategy is what varies, it can't be set for all.
  for (const Trial& trial : trials) {
    for (const Assignment& change : trial.variant.varied) {
      if (change.key.back() == "strategy") return std::nullopt;
    }
  }
  constexpr std::size_t most_piloted = 4;
  std::vector<Twins> idle;
  for (const auto& [name, of_rule] : by_rule(uses)) {
    if (idle.size() < most_piloted && std::ranges::none_of(of_rule, changed_games))
      idle.push_back(twins_of(*of_rule.front().trial, *of_rule.front().rule));
  }
  for (const Trial& trial : trials) {
    const Trial* baseline = baseline_of(trial, trials);
    if (idle.size() < most_piloted && baseline != nullptr && divergence_of(trial).changed == 0)
      idle.push_back({trial.variant, baseline->variant});
  }
  return strategy_that_uses(idle, runner);
}

void add_rule_uses(Answer& answer, std::span<const RuleUse> uses) {
  std::vector<std::string> untested;
  for (const auto& [name, of_rule] : by_rule(uses)) {
    if (std::ranges::any_of(of_rule, changed_games)) {
      answer.conclusions.push_back(describe_tested(of_rule));
    } else {
      untested.push_back(describe_untested(of_rule));
    }
  }
  answer.conclusions.insert(answer.conclusions.begin(), untested.begin(), untested.end());
}

}  // namespace popsim
