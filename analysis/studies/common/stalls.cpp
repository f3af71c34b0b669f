#include "analysis/studies/common/stalls.h"

#include <fmt/core.h>

#include "analysis/statistics/estimate.h"
#include "analysis/studies/common/twins.h"
#include "analysis/studies/common/wording.h"
#include "sim/base/settings/toml_writer.h"
#include "sim/base/words.h"

namespace popsim {
namespace {

constexpr std::size_t most_diagnosed = 3;

/// For each way in which a variant departs from the game's defaults, the change that undoes it.
std::vector<Assignment> departures_undone(const Variant& variant) {
  const RunSettings& run = variant.run_settings();
  std::vector<Assignment> changes;
  changes.reserve(run.house_rules.size());
  for (const RuleInForce& rule : run.house_rules) changes.push_back({{"house", rule.name, "on"}, false});
  for (const Setting& setting : variant.ledger().settings) {
    if (setting.about.source != Source::user && !setting.is_of_player() && setting.key.front() != "house" &&
        setting.value != setting.fallback)
      changes.push_back({setting.key, setting.fallback});
  }
  const std::string usual = run.game->strategy_for(StrategyInfo::Role::usual);
  if (std::ranges::count(run.players, usual, &Entrant::strategy) < run.player_count())
    changes.push_back(everyone_plays(usual));
  return changes;
}

std::optional<Variant> cured_by(const Assignment& change, const Stall& stall, Runner& runner) {
  try {
    Trial probe = auxiliary(stall.trial->variant.varying({change}));
    probe.target = stall.probed;
    play_trials(runner, {&probe, 1});
    return probe.tally.sum(Figure::unfinished) == 0 ? std::optional(probe.variant) : std::nullopt;
  } catch (const InputError&) {
    return std::nullopt;
  } catch (const GameFailed&) {
    return std::nullopt;
  }
}

std::string describe_stall(const Stall& stall, bool names_variant) {
  const Variant& variant = stall.trial->variant;
  const RunSettings& run = variant.run_settings();
  std::vector<std::string> strategies;
  for (const Entrant& player : run.players) add_once(strategies, player.strategy);
  std::vector<std::string> rules;
  rules.reserve(run.house_rules.size());
  for (const RuleInForce& rule : run.house_rules) rules.push_back('"' + as_words(rule.name) + '"');
  const Ledger ledger = variant.ledger();
  const Setting* limit = declaration_of(split(variant.info().limit, '.'), ledger, run);
  std::string text = fmt::format(
      "Too many games were unfinished{}: {} stalled until {}{} stopped them, among {} {} {}s{}.",
      names_variant ? " with " + together(variant.words()) : "", percent(stall.share), variant.info().limit,
      limit != nullptr ? " = " + to_plain(limit->value) : "", run.player_count(), listed(strategies, "and"),
      variant.info().player_noun,
      rules.empty() ? ""
                    : fmt::format(" under the {} rule{}", listed(rules, "and"), rules.size() > 1 ? "s" : ""));

  std::vector<std::string> cures;
  for (const Variant& cure : stall.cures) {
    const Key& key = cure.varied.front().key;
    cures.push_back(key.front() == "house" ? "without " + label_of(key, ledger, run)
                                           : "with " + cure.phrases.front());
  }
  if (cures.empty()) return text;
  return text + fmt::format(" In a trial of {}, none stalled {}.", counted(stall.probed, "game"),
                            listed(cures, "or"));
}

}  // namespace

Finishing::Finishing(std::span<const Trial> all) : trials(all) {
  if (std::ranges::none_of(all, is_stalled, &Trial::tally)) return;
  std::ranges::remove_copy_if(all, std::back_inserter(copies_), is_stalled, &Trial::tally);
  trials = copies_;
}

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
      if (std::optional<Variant> cure = cured_by(change, stall, runner))
        stall.cures.push_back(std::move(*cure));
    }
  }
  return stalls;
}

void withhold_findings(Answer& answer) {
  answer.conclusions.clear();
  answer.follow_ups.clear();
  answer.crib_sheet.clear();
  answer.overview.clear();
  answer.notes.clear();
  answer.charts.clear();
  answer.lid.reset();
  std::erase_if(answer.hints, [](const Hint& hint) { return hint.text == play_more_games.text; });
}

void add_stalls(Answer& answer, std::span<const Stall> stalls, std::size_t trials) {
  if (stalls.empty()) return;
  std::vector<std::string> sentences;
  Table table{"summary", {"games stall with", "unfinished"}};
  for (const Stall& stall : stalls) {
    if (stall.probed > 0) sentences.push_back(describe_stall(stall, trials > 1));
    table.rows.push_back({stall.trial->variant.label(), percent(stall.share)});
  }
  sentences.push_back(fmt::format(
      "No one wins a game that stalls, so no win rate or length is given{}.",
      trials > stalls.size()
          ? fmt::format(" for {} of the {} variants", with_commas(stalls.size()), with_commas(trials))
          : ""));
  answer.conclusions.insert(answer.conclusions.begin(), sentences.begin(), sentences.end());
  if (stalls.size() > most_diagnosed) answer.show(std::move(table), 12, "summary.csv");
  // Someone who reads only the data sees no sentences.
  answer.warnings.push_back(
      fmt::format("{} of the games were unfinished{}; the data counts those as won by no one",
                  percent(stalls.front().share),
                  trials > 1 ? fmt::format(" in {}, and {} of {} variants stall",
                                           stalls.front().trial->variant.name, stalls.size(), trials)
                             : ""));
}

}  // namespace popsim
