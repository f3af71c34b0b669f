#include "sim/base/words.h"

#include <fmt/core.h>

#include "analysis/studies/common/words.h"

namespace popsim {
namespace {

void add_examples(Answer& answer, const Trial& trial, bool names_variant) {
  const std::string lead = names_variant ? "With " + together(trial.variant.words()) + ": " : "";
  const auto add = [&](const std::string& what, const Histogram::Bin& bin) {
    answer.examples.push_back({what, trial.variant, bin.first_game, lead});
  };
  const std::string& step = trial.variant.info().step;
  const auto median = static_cast<int>(estimate(trial.tally, find_measure(trial, "length.p50")).value);
  const std::vector<Histogram::Bin> lengths = trial.tally.histogram(Figure::length).bins();
  add(fmt::format("A typical game ({})", counted(median, step)),
      *std::ranges::find(lengths, median, &Histogram::Bin::value));
  add(fmt::format("The longest ({})", counted(lengths.back().value, step)), lengths.back());
  if (const Histogram::Bin widest = trial.tally.histogram(Figure::margin).bins().back(); widest.value > 0)
    add(fmt::format("The most lopsided (won by {})", widest.value), widest);
}

void say_skipped(Answer& answer, std::span<const Skipped> skipped) {
  if (skipped.empty()) return;
  Table table = Table::of(skipped_schema);
  for (const Skipped& each : skipped) table.rows.push_back({each.name, each.reason});
  answer.show({table.name, {"skipped", "why"}, table.rows}, 5, skipped_schema.file());
  answer.tables.push_back(std::move(table));
  answer.say(Role::detail, fmt::format("Skipped, since the settings don't fit together: {}.",
                                       counted(skipped.size(), "combination")));
}

std::string found_by(const RequirementCheck& check) {
  const Quantity found = Quantity::of(check.found, check.goal->measure_in(*check.trial));
  return check.is_of_range ? found.range() : found.precise();
}

Row unmet_row(const RequirementCheck& check) {
  const Trial& trial = *check.trial;
  if (is_stalled(trial.tally))
    return {trial.variant.label(), check.goal->words(trial), "", "failed: the game stalls"};
  const char* failed = check.is_of_range ? "failed with traits that fit the sheet" : "failed";
  return {trial.variant.label(), check.goal->words(trial), found_by(check),
          check.judgment == Judgment::failed ? failed : "too close to call, and so not met"};
}

void say_requirements(Answer& answer, std::span<const RequirementCheck> checks) {
  if (checks.empty()) return;
  Table& table = answer.tables.emplace_back(Table::of(requirements_schema));
  Table unmet{table.name, {"variant", "requirement", "found", "result"}};
  for (const RequirementCheck& check : checks) {
    table.add(check.trial->variant.name, check.goal->text, check.found, name_of(check.judgment));
    if (check.judgment != Judgment::met) unmet.rows.push_back(unmet_row(check));
  }
  if (unmet.rows.empty()) return answer.say(Role::verdict, "Every requirement is met.");
  answer.goals_are_met = false;
  const RequirementCheck& first = checks.front();
  answer.say(Role::caution, checks.size() == 1 && !is_stalled(first.trial->tally)
                                ? fmt::format("The requirement of {} is not met: these games give {}.",
                                              first.goal->words(*first.trial), found_by(first))
                                : fmt::format("Not every requirement is met: {} of {} fell short.",
                                              unmet.rows.size(), counted(checks.size(), "check")));
  if (std::ranges::count(checks, Judgment::undecided, &RequirementCheck::judgment) > 0)
    answer.hints.push_back(play_more_games);
  answer.show(std::move(unmet), 12, requirements_schema.file());
}

}  // namespace

void add_checks(Answer& answer, const Results& results) {
  for (const Trial& trial : results.trials) answer.variants.push_back(&trial.variant);
  say_caveats(answer, results);
  say_forecast(answer, results.forecast);
  say_skipped(answer, results.skipped);
  say_requirements(answer, results.requirements);
  if (const auto& rough = results.imprecision) {
    answer.warnings.push_back(
        fmt::format("the precision of {} was not reached: after the cap of {}, a win rate is known to ± {}. "
                    "That takes about {} games.",
                    rough->trial->run_settings().precision, counted(rough->trial->tally.games(), "game"),
                    Quantity(rough->reach).rough(), with_commas(rough->games_needed)));
  }
  if (results.is_decided) {
    const bool is_open = !*results.is_decided;
    answer.say(Role::note, fmt::format("{} after {}.",
                                       is_open ? "Something was still too close to call" : "All was decided",
                                       counted(results.trials.front().tally.games(), "game")));
    if (is_open) answer.hints.push_back(play_more_games);
  }
  answer.say(Role::note, "Intervals are 95%. They cover sampling error only, not wrong assumptions.");
}

void add_results(Answer& answer, std::span<const Trial> trials, const Trial* in_question,
                 std::vector<Row> more_metrics) {
  add_result_tables(answer.tables, trials, std::move(more_metrics));
  answer.tables.push_back(summary_table(trials));
  add_charts_and_examples(answer, trials, in_question);
}

void add_charts_and_examples(Answer& answer, std::span<const Trial> trials, const Trial* in_question) {
  if (const auto stalled = std::ranges::find_if(trials, is_stalled, &Trial::tally); stalled != trials.end()) {
    answer.examples.push_back({"The longest game where they stall", stalled->variant,
                               stalled->tally.histogram(Figure::length).bins().back().first_game});
  }
  const std::vector<const Trial*> finished = finishing(trials);
  if (finished.empty()) return;
  add_result_charts(answer.charts, finished);
  const auto rules = [](const Trial* trial) { return trial->run_settings().house_rules.size(); };
  add_examples(answer, in_question != nullptr ? *in_question : *std::ranges::max(finished, {}, rules),
               trials.size() > 1);
}

void say_table_wins(Answer& answer, Trials trials) {
  std::multimap<double, std::string> rates;
  for (const Trial* trial : trials) {
    if (const std::optional<Measure> wins = table_win_rate_of(*trial))
      rates.emplace(estimate(trial->tally, *wins).value, " with " + together(trial->variant.words()));
  }
  if (rates.empty()) return;
  const auto& [least, worst] = *rates.begin();
  const auto& [most, best] = *rates.rbegin();
  answer.say(Role::verdict,
             share(least).rough() == share(most).rough()
                 ? fmt::format("The table wins {} of games{}.", share(most).rough(),
                               rates.size() == 1 && trials.size() > 1 ? best : "")
                 : fmt::format("The table wins {} of games{}, and {}{}.", share(least).rough(most), worst,
                               share(most).rough(least), best));
}

void show_variants(Answer& answer, Trials trials) {
  constexpr std::size_t most_rows = 24;
  const std::string& step = trials.front()->variant.info().step;
  const bool has_one_step =
      std::ranges::all_of(trials, [&](const Trial* trial) { return trial->variant.info().step == step; });
  WideTable table("variants");
  for (const Trial* trial : trials.first(std::min(trials.size(), most_rows))) {
    const auto shown = [&](const Measure& measure) {
      return Quantity::of(estimate(trial->tally, measure).value, measure).precise();
    };
    table.new_row();
    table.set("variant", trial->variant.label());
    if (const std::optional<Measure> wins = table_win_rate_of(*trial))
      table.set("the table wins", quantity_in(*trial, *wins).precise());
    table.set(has_one_step ? step + "s" : "length", shown(common_metric(*trial, Figure::length)));
    table.set("minutes", shown(common_metric(*trial, Figure::seconds)));
    if (trial->run_settings().is_cooperative) continue;
    table.set("ties", shown(common_metric(*trial, Figure::tie)));
    const Estimate gap = seat_gap(trial->tally);
    table.set("seat gap", gap.low > 0 ? share(gap.value).precise() : "under " + share(gap.high).precise());
    std::vector<std::string> rates;
    for (const Player player : First<Player>(trial->tally.figures().players))
      rates.push_back(shown(win_rate_of(player, trial->tally.figures())));
    table.set("wins by player", join(rates, " "));
  }
  Table all = std::move(table).finish();
  all.rows.resize(trials.size());
  answer.show(std::move(all), most_rows, "summary.csv");
}

std::string subject_of(const RunSettings& run, int player) {
  const std::string& name = run.players[player].name;
  const bool is_bare = run.game->info().player_noun == "player" || name == default_player_name(player) ||
                       name.starts_with("Team ");
  return is_bare ? name : capitalized(run.game->info().player_noun) + " " + name;
}

std::string names_of_players(const RunSettings& run, const std::vector<int>& players) {
  std::vector<std::string> names;
  names.reserve(players.size());
  for (const int player : players) names.push_back(subject_of(run, player));
  return listed(names, "and");
}

std::string name_and_team(const Entrant& player) {
  return player.team.empty() ? player.name : fmt::format("{} (team {})", player.name, player.team);
}

std::string rules_by_name(const RunSettings& run) {
  std::vector<std::string> names;
  for (const RuleInForce& rule : run.house_rules) add_once(names, '"' + as_words(rule.name) + '"');
  return names.empty() ? "" : fmt::format("the {} rule{}", listed(names, "and"), names.size() > 1 ? "s" : "");
}

std::string rules_in_words(std::span<const Assignment> changes, const Variant& variant) {
  const RunSettings& run = variant.run_settings();
  const ResolvedSettings resolved = variant.resolved_settings();
  const std::vector<TableRule> of_game = variant.setup->table_rules();
  std::vector<std::string> sentences;
  for (const Assignment& change : changes) {
    if (keys::is_house_switch(change.key) && change.value == Value(false)) {
      sentences.push_back(
          fmt::format(R"(Play without the "{}" rule.)", as_words(keys::owner_of(change.key))));
    } else if (keys::is_of_house(change.key)) {
      const RuleInForce& rule =
          *std::ranges::find(run.house_rules, keys::owner_of(change.key), &RuleInForce::name);
      // A script of the user's own may have no sentence to know it by.
      if (change.key == keys::house_script(rule.name))
        sentences.push_back(fmt::format(R"(Add your "{}" rule.)", as_words(rule.name)));
      add_once(sentences, rule.says);
    } else if (const auto told = std::ranges::find(of_game, join(change.key, "."), &TableRule::setting);
               told != of_game.end()) {
      sentences.push_back(told->says);
    } else {
      sentences.push_back("Play with " + phrase_of(change, resolved, run) + ".");
    }
  }
  return join(sentences, " ");
}

std::string rules_in_brief(const Variant& variant) {
  if (variant.varied.empty()) return "no change";
  std::vector<std::string> parts;
  std::string last_rule;
  for (std::size_t at = 0; at < variant.varied.size(); ++at) {
    const auto& [key, value] = variant.varied[at];
    if (!keys::is_of_house(key)) {
      parts.push_back(variant.phrases[at]);
      continue;
    }
    const std::string& rule = keys::owner_of(key);
    if (std::exchange(last_rule, rule) != rule) {
      const bool is_dropped = keys::is_house_switch(key) && value == Value(false);
      parts.push_back(fmt::format(R"({} "{}" rule)", is_dropped ? "no" : "the", as_words(rule)));
    }
    if (!keys::is_house_switch(key) && key != keys::house_script(rule))
      parts.back() += fmt::format(" with {}={}", key.back(), to_plain(value));
  }
  return listed(parts, "and");
}

std::string figure_in_words(const Measure& measure, const RunSettings& run, const std::string& amount,
                            const std::string& adverb) {
  const auto clause = [&](const std::string& subject, const char* verb) {
    return fmt::format("{} {}{} {}{}", subject, adverb.empty() ? "" : adverb + " ", verb, amount,
                       unit_of(measure));
  };
  if (measure.is(Figure::seconds)) return clause("a game", "takes");
  if (measure.is_players_win_rate()) return clause(subject_of(run, measure.number), "wins");
  if (measure.is_table_win_rate()) return clause("the table", "wins");
  return clause(label_of(measure, run), measure.is_plural ? "come to" : "comes to");
}

const char* unit_of(const Measure& measure) {
  if (measure.is(Figure::seconds)) return " minutes";
  if (measure.topic == Measure::Topic::count || measure.is(Figure::length) ||
      measure.is(Figure::lead_changes))
    return " a game";
  return measure.kind == Measure::Kind::rate ? " of games" : "";
}

std::string as_sentence(const std::string& clause, const Measure& measure) {
  return measure.owner == Measure::Owner::player ? clause : capitalized(clause);
}

std::string Goal::words(const Trial& trial) const {
  if (is_fair) return "an even table";
  const Measure measure = measure_in(trial);
  const std::string label = label_of(measure, trial.run_settings());
  if (direction != 0) return label + (direction > 0 ? " as high as can be" : " as low as can be");
  const auto number = [&](double limit) {
    return measure.is_share() ? fmt::format("{:.6g}%", 100 * limit) : fmt::format("{:.6g}", limit);
  };
  std::string amount = is_target ? number(low) : number(low) + " to " + number(high);
  if (std::isinf(low)) amount = "at most " + number(high);
  if (std::isinf(high)) amount = "at least " + number(low);
  const bool is_one_sided = std::isinf(low) || std::isinf(high);
  if (!measure.is_plural) return label + (is_one_sided ? " " : " at ") + amount;
  const bool is_one_minute = measure.is(Figure::seconds) && (std::isinf(high) ? low : high) == 1;
  return amount + " " + (is_one_minute ? "minute" : label);
}

}  // namespace popsim
