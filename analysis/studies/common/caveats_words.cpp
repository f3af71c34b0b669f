#include <fmt/core.h>

#include "analysis/studies/common/words.h"
#include "sim/base/words.h"

namespace popsim {
namespace {

std::string describe_stall(const Stall& stall, bool names_variant) {
  const Variant& variant = stall.trial->variant;
  const RunSettings& run = variant.run_settings();
  std::vector<std::string> strategies;
  for (const Entrant& player : run.players) add_once(strategies, player.strategy);
  const ResolvedSettings resolved = variant.resolved_settings();
  const Setting* limit = declaration_of(split(variant.info().limit, '.'), resolved, run);
  std::string text =
      fmt::format("Too many games were unfinished{}: {} stalled until {}{} stopped them, among {} {} {}s{}.",
                  names_variant ? " with " + together(variant.words()) : "", share(stall.share).precise(),
                  variant.info().limit, limit != nullptr ? " = " + to_plain(limit->value) : "",
                  run.player_count(), listed(strategies, "and"), variant.info().player_noun,
                  run.house_rules.empty() ? "" : " under " + rules_by_name(run));

  std::vector<std::string> cures;
  for (const Variant& cure : stall.cures) {
    const Key& key = cure.varied.front().key;
    cures.push_back(keys::is_of_house(key) ? "without " + label_of(key, resolved, run)
                                           : "with " + cure.phrases.front());
  }
  if (cures.empty()) return text;
  return text + fmt::format(" In a trial of {}, none stalled {}.", counted(stall.probed, "game"),
                            listed(cures, "or"));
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
  if (uses.front().rule->has_choices && std::ranges::none_of(uses, &RuleUse::has_fired))
    return fmt::format(
        "The {} changed nothing in {}, since no player made use of its choices. So it is untested, not "
        "harmless. popsim advise and popsim learn find out whether that would pay.",
        rule, games);
  if (std::ranges::any_of(uses, &RuleUse::has_recorded))
    return fmt::format(
        "The {} recorded its figures, and changed nothing in {}. If it is meant to do more, that is "
        "untested.",
        rule, games);
  return fmt::format(
      "The {} never came into play in {}: each went just as it does without the rule. So it is untested, not "
      "harmless.",
      rule, games);
}

/// What sets a trial in which a rule did nothing apart from every one in which it changed games.
std::string where_idle(const Trial& idle, std::span<const RuleUse> uses) {
  std::vector<std::string> words = idle.variant.words();
  const std::string& strategy = idle.run_settings().players.front().strategy;
  bool has_own_players = true;
  for (const RuleUse& use : uses) {
    if (!use.changed_games()) continue;
    for (const std::string& each : use.trial->variant.words()) std::erase(words, each);
    has_own_players &= strategy != use.trial->run_settings().players.front().strategy;
  }
  std::erase(words, "");
  if (!words.empty()) return together(words);
  return has_own_players ? fmt::format("{} {}s", strategy, idle.variant.info().player_noun)
                         : together(idle.variant.words());
}

std::string describe_tested(std::span<const RuleUse> uses) {
  Divergence all;
  bool is_sample = false;
  std::vector<std::string> idle_in;
  for (const RuleUse& use : uses) {
    all.changed += use.divergence.changed;
    is_sample |= use.divergence.games < use.trial->tally.games();
    all.games += use.changed_games() ? use.divergence.games : 0;
    if (!use.changed_games()) add_once(idle_in, where_idle(*use.trial, uses));
  }
  std::string sentence =
      fmt::format("The {} changed {} of {}{}, each played with and without it.", rule_in_words(uses),
                  with_commas(all.changed), is_sample ? "a sample of " : "", counted(all.games, "game"));
  if (idle_in.empty()) return sentence;
  return fmt::format("{} It changed none with {}, so there it is untested.", sentence,
                     idle_in.size() > 2 ? counted(idle_in.size(), "other variant") : listed(idle_in, "or"));
}

Statement caution_of(const HiddenLimit& limit) {
  const std::string& hidden = limit.hidden.about.words.label;
  const std::string& binding = limit.binding.about.words.label;
  const std::string value = Quantity(limit.binding_value).precise();
  const auto raised = static_cast<std::int64_t>(std::min(limit.hidden_value, limit.binding.limits.high));
  if (limit.binding.is_of_player()) {
    return {Role::caution,
            fmt::format("The {} players stop at their {}, which is {}. For them that was the limit, and not "
                        "the rule, so a higher {} is untested.",
                        limit.strategy, binding, value, hidden),
            FollowUp::with("To let them go as far as the rule allows",
                           {{keys::for_player(limit.binding.key, keys::everyone), raised}})};
  }
  return {Role::caution,
          fmt::format("The rules' {}, which is {}, stops the {} players before their {} does, so a higher "
                      "one is untested.",
                      binding, value, limit.strategy, hidden),
          FollowUp::with("To let them go as far as they would", {{limit.binding.key, raised}})};
}

Statement caution_of(const ExposedWeakness& exposed) {
  const RunSettings& run = exposed.trial->run_settings();
  std::vector<std::string> names;
  std::vector<Assignment> changes;
  for (int at = 0; at < run.player_count(); ++at) {
    if (run.players[at].strategy != exposed.strategy) continue;
    names.push_back(run.players[at].name);
    changes.push_back({keys::strategy_of(at), exposed.weakness.remedy});
  }
  Statement caution{Role::caution, fmt::format("Beware: {} {}s, such as {}, {}. That flatters their rivals.",
                                               exposed.strategy, run.game->info().player_noun,
                                               listed(names, "and"), exposed.weakness.says)};
  // Where the strategy is what varies, the comparison has the remedy already.
  if (exposed.is_in_every_trial)
    caution.remedy =
        FollowUp::with(fmt::format("To have them play as {}s", exposed.weakness.remedy), changes);
  return caution;
}

void say_stalls(Answer& answer, const Results& results) {
  const std::vector<Stall>& stalls = results.stalls;
  const std::size_t trials = results.trials.size();
  if (stalls.empty()) return;
  Table table{"summary", {"games stall with", "unfinished"}};
  for (const Stall& stall : stalls) {
    if (stall.probed > 0) answer.say(Role::caution, describe_stall(stall, trials > 1));
    table.rows.push_back({stall.trial->variant.label(), share(stall.share).precise()});
  }
  const std::string some =
      fmt::format(" for {} of the {} variants", with_commas(stalls.size()), with_commas(trials));
  answer.say(Role::caution,
             fmt::format("No one wins a game that stalls, so no win rate or length is given{}.",
                         trials > stalls.size() ? some : ""));
  if (stalls.back().probed == 0) answer.show(std::move(table), 12, "summary.csv");
  // Someone who reads only the data sees no sentences.
  answer.warnings.push_back(
      fmt::format("{} of the games were unfinished{}; the data counts those as won by no one",
                  share(stalls.front().share).precise(),
                  trials > 1 ? fmt::format(" in {}, and {} of {} variants stall",
                                           stalls.front().trial->variant.name, stalls.size(), trials)
                             : ""));
}

double share_crowned_anyway(const Workload& workload) {
  const std::vector<OwnMetric>& metrics = workload.run_settings().metrics;
  if (std::ranges::count(metrics, fallback_metric, &OwnMetric::name) == 0) return 0;
  return estimate(workload.tally, find_measure(workload, fallback_metric)).value;
}

/// Endings that the other figures would pass off as something else. Each is told where it is commonest.
void say_odd_endings(Answer& answer, const Results& results) {
  const auto say = [&](double (*share_in)(const Workload&), const std::string& what) {
    const Trial& trial = *std::ranges::max_element(results.trials, {}, share_in);
    if (!(share_in(trial) > 0)) return;
    answer.say(
        Role::caution,
        fmt::format("In {} of games{}, {}", share(share_in(trial)).rough(),
                    results.trials.size() > 1 ? " with " + together(trial.variant.words()) : "", what));
  };
  say(share_won_by_no_one,
      "no one wins. Those games are finished, and are not ties, so a fair share is of the rest.");
  say(share_crowned_anyway,
      "the best score wins although a house rule refused that player, since the rule let no one win. To put "
      "a "
      "player out, use game.knock_out. To end a game with other winners or with none, use game.finish.");
}

}  // namespace

void say_caveats(Answer& answer, const Results& results) {
  say_stalls(answer, results);
  if (!results.trials.empty()) say_odd_endings(answer, results);
  for (const ExposedWeakness& each : results.weaknesses) answer.statements.push_back(caution_of(each));
  for (const HiddenLimit& each : results.limits) answer.statements.push_back(caution_of(each));

  std::vector<std::string> untested;
  const std::optional<std::string>& strategy = results.testing_strategy;
  for (const auto& [name, of_rule] : by_rule(results.rule_uses)) {
    if (std::ranges::any_of(of_rule, &RuleUse::changed_games)) {
      answer.say(Role::detail, describe_tested(of_rule));
    } else {
      untested.push_back(describe_untested(of_rule));
    }
  }
  for (const UnusedSetting& unused : results.unused) {
    untested.push_back(fmt::format(
        "The {} never came into play, since these games had no {}. So it is untested, not harmless.",
        unused.setting.about.words.label, unused.needed.label));
  }
  // Without a caution of its own, the remedy is for a variant that the command's verdict calls untested.
  if (untested.empty() && strategy)
    untested.emplace_back("These players seldom or never run into the change.");
  for (const std::string& sentence : untested) answer.say(Role::caution, sentence);
  if (strategy)
    answer.statements.back().remedy =
        FollowUp::with("To test it among players who put it to use", {everyone_plays(*strategy)});
}

}  // namespace popsim
