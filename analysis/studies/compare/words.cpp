#include "sim/base/words.h"

#include <fmt/core.h>

#include "analysis/studies/common/words.h"
#include "analysis/studies/compare/study.h"

namespace popsim {
namespace {

const Schema relearned_schema{
    "relearned",
    "One difference among learned players, and the same after they were learned again from other luck.",
    {CsvColumn::variant(), CsvColumn::text("baseline", "the name of the variant that it is set against"),
     CsvColumn::metric(), CsvColumn::number("difference", "as in differences.csv"),
     CsvColumn::number("difference_again", "the same among the players who were learned again"),
     CsvColumn::low("low_again"), CsvColumn::high("high_again"),
     CsvColumn::yes_or_no("holds",
                          "whether a clear difference went the same way again, within a factor of two")}};

Table differences_table(const Contrasts& contrasts) {
  Table table = Table::of(differences_schema);
  table.more_rows = [contrasts](const AddRow& add) {
    for (const std::size_t at : contrasts.others) {
      const Contrast contrast = contrasts[at];
      for (const Difference& each : contrast.differences)
        add(difference_row(*contrast.trial, *contrast.baseline, each));
    }
  };
  return table;
}

Table relearned_table(std::span<const Relearned> relearned) {
  Table table = Table::of(relearned_schema);
  for (const Relearned& each : relearned) {
    if (is_derived(each.first.measure)) continue;
    const Estimate& again = each.again.change;
    table.add(each.trial->variant.name, each.baseline->variant.name, each.first.measure.name,
              each.first.change.value, again, each.first.is_clear() ? Cell::yes_or_no(each.holds) : Cell());
  }
  return table;
}

RunSettings with_shared_names(const Trial& trial, const Trial& baseline) {
  RunSettings shared = trial.run_settings();
  const std::vector<std::string> theirs = baseline.run_settings().names();
  for (std::size_t player = 0; player < shared.players.size(); ++player) {
    if (player >= theirs.size() || theirs[player] != shared.players[player].name)
      shared.players[player].name = default_player_name(player);
  }
  return shared;
}

/// "fall by half, from", "rises slightly, from" or "rise from".
std::string trend_of(const Difference& difference) {
  const double ratio = difference.value / difference.baseline_value;
  const char* ending = difference.measure.is_plural ? "" : "s";
  if (std::abs(ratio - 2) < 0.15 && difference.value > 0) return fmt::format("double{}, from", ending);
  const char* manner = std::abs(ratio - 0.5) < 0.04 ? " by half," : "";
  return fmt::format("{}{}{} from", difference.change.value > 0 ? "rise" : "fall", ending,
                     difference.importance().is_small ? " slightly," : manner);
}

std::string clause_on_closeness(const Difference& closeness) {
  const char* outcome = closeness.verdict == Verdict::higher ? "less close" : "closer";
  if (!closeness.is_clear())
    outcome = std::abs(closeness.change.value) < closeness.tolerance ? "about as close"
                                                                     : "not clearly closer or less so";
  return fmt::format("games are {}: the winning margin is {} of the mean score, against {}.", outcome,
                     share(closeness.value).rough(), share(closeness.baseline_value).rough());
}

/// A sentence without its capital.
std::string clause_on(const Difference& difference, const RunSettings& run) {
  const Measure& measure = difference.measure;
  if (is_relative_margin(measure)) return clause_on_closeness(difference);
  const bool is_time = measure.is(Figure::seconds);
  const auto stated = [&](const std::string& amount) { return figure_in_words(measure, run, amount); };
  const Quantity now = Quantity::of(difference.value, measure);
  const Quantity before = Quantity::of(difference.baseline_value, measure);
  if (measure.is_table_win_rate() && std::isnan(difference.value))
    return fmt::format("players compete, where the table won {} of games together.", before.rough());
  if (std::isnan(difference.baseline_value)) return stated(now.rough()) + ".";
  const bool reads_the_same = now.rough() == before.rough();
  if (difference.verdict == Verdict::negligible || (is_time && reads_the_same))
    return stated("about " + now.rough()) + " either way.";
  if (!difference.is_clear()) {
    return reads_the_same ? stated("about " + now.rough()) + " either way, as far as these games can tell."
                          : fmt::format("{}, against {}, which is too close to call.", stated(now.rough()),
                                        before.rough());
  }
  const std::string to = now.rough(difference.baseline_value);
  const std::string from = before.rough(difference.value);
  if (is_time || measure.is_players_win_rate() || measure.is_table_win_rate())
    return fmt::format("{}, {}{} from {}.", stated(to), difference.change.value > 0 ? "up" : "down",
                       difference.importance().is_small ? " slightly" : "", from);
  return fmt::format("{} {} {}{} to {}.", label_of(measure, run), trend_of(difference), from,
                     unit_of(measure), to);
}

bool has_games_with_no_winner(const Contrast& contrast) {
  return contrast.table_wins ||
         share_won_by_no_one(*contrast.trial) + share_won_by_no_one(*contrast.baseline) > 0;
}

/// Empty if there is news that people would notice.
std::string clause_on_no_news(const Contrast& contrast) {
  if (contrast.is_identical()) return "every game went the same way, so these games did not test the change.";
  if (!contrast.shown.empty() || has_games_with_no_winner(contrast)) return "";
  const bool is_open = std::ranges::any_of(contrast.differences, [](const Difference& each) {
    return each.verdict == Verdict::unresolved && each.importance().concern != Importance::Concern::detail &&
           each.measure.kind != Measure::Kind::seat_gap;
  });
  const std::vector<Difference> news = contrast.news();
  if (news.empty())
    return is_open ? "any difference is too close to call." : "nothing changes that would matter.";
  return is_open || std::ranges::any_of(news, &Difference::is_noticed) ? "" : "little changes.";
}

/// The variant in the words that the other lacks.
std::string words_beyond(const Trial& own, const Trial& other) {
  std::vector<std::string> words = own.variant.words();
  for (const std::string& each : other.variant.words()) std::erase(words, each);
  return together(words);
}

/// A measure's label. A player has a name in it only if the baseline's player has the same one.
std::string label_in(const Trial& trial, const Trial& baseline, const Measure& measure) {
  return label_of(measure, with_shared_names(trial, baseline));
}

struct Clause {
  std::string text;      ///< Without its capital.
  std::string sentence;  ///< With it.
  bool matters = true;   ///< Whether it was asked for, or people would notice it.
  bool is_on_winning = false;
};

/// What is told of a contrast, in order. The last is on the length, unless that is news.
std::vector<Clause> clauses_on(const Contrast& contrast) {
  const RunSettings shared = with_shared_names(*contrast.trial, *contrast.baseline);
  std::vector<Clause> clauses;
  if (const std::string text = clause_on_no_news(contrast); !text.empty())
    clauses.push_back({text, capitalized(text)});
  for (const Difference& each : contrast.told(0)) {
    const Measure& measure = each.measure;
    const bool is_explained = measure.is(Figure::margin) && contrast.is_misleading(each);
    if (is_explained || measure.topic == Measure::Topic::skill ||
        changes_unit(measure, *contrast.trial, *contrast.baseline))
      continue;
    const std::string text = clause_on(each, shared);
    const bool is_asked = measure.is_table_win_rate() || std::ranges::count(contrast.shown, measure.name) > 0;
    clauses.push_back(
        {text, as_sentence(text, measure), is_asked || each.is_noticed(), measure.is_players_win_rate()});
  }
  return clauses;
}

void add_details(Answer& answer, const Contrast& contrast) {
  const Trial& trial = *contrast.trial;
  const std::string& unit = trial.run_settings().score_unit;
  if (const std::string& theirs = contrast.baseline->run_settings().score_unit; unit != theirs) {
    answer.say(Role::detail, fmt::format("Scores count {}s, not {}s. {}", unit, theirs,
                                         std::isnan(contrast.closeness.change.value)
                                             ? "So they can't be compared."
                                             : capitalized(clause_on_closeness(contrast.closeness))));
  }
  // Games that merely drift apart have other winners too, which says nothing of the change.
  if (!trial.reference || has_games_with_no_winner(contrast) ||
      !has_same_games(trial.tally, Figure::length, contrast.baseline->tally, Figure::length))
    return;
  const double any = estimate(trial.tally, {"", Measure::Kind::rate, Figure::other_winner}).value;
  const double outright = estimate(trial.tally, {"", Measure::Kind::rate, Figure::new_winner}).value;
  if (!(any > 0) || !(outright <= any)) return;
  answer.say(Role::detail, fmt::format("The games run the same course, but {} of them get a new winner, and "
                                       "in {} a tie is made or broken.",
                                       share(outright).rough(), share(any - outright).rough()));
}

/// Against random play nearly any skill wins nearly always, so this speaks of ordinary players.
void say_skill(Answer& answer, const Contrast& contrast, const Contrasts& all) {
  const Trial& table = all.skill_table(contrast.trial);
  const Trial& baselines_table = all.skill_table(contrast.baseline);
  if (is_stalled(table.tally) || is_stalled(baselines_table.tally)) return;
  const Difference& edge = *contrast.find(skill_edge);
  const RunSettings& run = table.run_settings();
  const double fair = fair_share(table);
  const double baselines_fair = fair_share(baselines_table);
  const double own = edge.value + fair;
  const double theirs = edge.baseline_value + baselines_fair;
  const std::string field = run.players.back().strategy + " " + table.variant.info().player_noun;
  const bool is_same_size = run.player_count() == baselines_table.run_settings().player_count();
  const char* outcome = edge.change.value > 0 ? "Skill counts for more" : "Skill counts for less";
  if (!edge.is_clear())
    outcome = edge.verdict == Verdict::negligible ? "Skill counts for about as much"
                                                  : "Whether skill counts for more is too close to call";
  if (all.is_skill_negligible(contrast.trial) && all.is_skill_negligible(contrast.baseline))
    outcome = "Skill counts for almost nothing either way";
  answer.say(Role::verdict,
             fmt::format("{}: one {} {} {}{} wins {} with {}, and {} with {}, where a fair share is {}{}.",
                         outcome, run.players.front().strategy, run.player_count() == 2 ? "against" : "among",
                         is_same_size ? in_words(run.player_count() - 1) + " " : "",
                         run.player_count() == 2 && is_same_size ? field : field + "s",
                         share(own).rough(edge.is_clear() ? theirs : own),
                         words_beyond(*contrast.trial, *contrast.baseline),
                         share(theirs).rough(edge.is_clear() ? own : theirs),
                         words_beyond(*contrast.baseline, *contrast.trial), share(fair).rough(),
                         fair == baselines_fair ? "" : ", and " + share(baselines_fair).rough()));
}

/// "shark players", of a table all alike.
std::string players_of(const Trial& trial) {
  return fmt::format("{} {}s", trial.run_settings().players.front().strategy,
                     trial.variant.info().player_noun);
}

bool is_added(const Trial& trial, const CompareResult& result) {
  return result.comparison->is_at_second_table(&trial - result.results.trials.data());
}

/// What a variant shares with its baseline, if they are of a group or of the second table.
std::vector<std::string> group_of(const Trial& trial, const CompareResult& result) {
  const Comparison& comparison = *result.comparison;
  std::vector<std::string> group;
  if (!comparison.by.empty()) group = {together({trial.variant.phrases[comparison.axis_in(trial.variant)]})};
  if (is_added(trial, result)) group.push_back(players_of(trial));
  return group;
}

std::string label_of_key(const Key& key, const Trial& trial) {
  return label_of(key, trial.variant.resolved_settings(), trial.run_settings());
}

std::string effect_in_words(const GroupEffect& effect, const CompareResult& result) {
  using enum GroupEffect::Dependence;
  const Variant& variant = effect.trial->variant;
  const std::string grouping =
      label_of_key(variant.varied[result.comparison->axis_in(variant)].key, *effect.trial);
  std::string change = words_beyond(*effect.trial, *effect.baseline);
  if (const std::vector<std::string> group = group_of(*effect.trial, result); group.size() > 1)
    change += " among " + group.back();
  if (effect.dependence == unseen)
    return fmt::format("These games show no sign that the effect of {} depends on {}.", change, grouping);
  if (effect.dependence == little)
    return fmt::format("The effect of {} depends little on {}.", change, grouping);
  const auto& [low, high] = effect.ends;
  const Measure& measure = low.difference.measure;
  const auto course = [&](const GroupEffect::End& end) {
    const Difference& found = end.difference;
    return fmt::format(
        "from {} to {} with {}", Quantity::of(found.baseline_value, measure).rough(found.value),
        Quantity::of(found.value, measure).rough(found.baseline_value), group_of(*end.trial, result).front());
  };
  return fmt::format(
      "The effect of {} {} {}: {} go{} {}, and {}.", change,
      effect.dependence == in_size ? "points the same way throughout, but its size depends on" : "depends on",
      grouping, label_in(*low.trial, *effect.baseline, measure), measure.is_plural ? "" : "es", course(low),
      course(high));
}

/// The answer opens with one sentence on the contrast, or with two if it `is_alone`. All else that matters
/// follows the table.
void add_verdict(Answer& answer, const Contrast& contrast, const CompareResult& result, bool is_alone) {
  const std::string group = join(group_of(*contrast.trial, result), " and ");
  const std::string own = words_beyond(*contrast.trial, *contrast.baseline);
  const std::string theirs = words_beyond(*contrast.baseline, *contrast.trial);
  const std::string change = own == together({}) ? "without " + theirs : "with " + own;
  const std::string with = group.empty() ? capitalized(change) : "With " + group + ", and " + change;
  const bool is_swap = own != together({}) && theirs != together({});
  std::vector<Clause> clauses = clauses_on(contrast);
  const auto take = [&](bool must_matter) {
    auto found = must_matter ? std::ranges::find_if(clauses, &Clause::matters) : clauses.begin();
    if (found == clauses.end()) found = std::ranges::find_if(clauses, &Clause::is_on_winning);
    const auto taken = found == clauses.end() ? std::prev(found) : found;
    Clause clause = *taken;
    clauses.erase(taken);
    return clause;
  };
  std::string verdict =
      fmt::format("{}{}, {}", with, is_swap ? " in place of " + theirs : "", take(!is_alone).text);
  if (is_alone && !clauses.empty()) verdict += " " + take(true).sentence;
  answer.say(Role::verdict, verdict);
  std::string rest;
  for (const Clause& clause : clauses) {
    if (clause.matters) rest += rest.empty() ? with + ", " + clause.text : " " + clause.sentence;
  }
  if (!rest.empty()) answer.say(Role::detail, rest);
  if (contrast.find(skill_edge) != nullptr) say_skill(answer, contrast, result.contrasts);
}

/// Sentences go to the most important variant of each table, or to both if there are only two. Returns the
/// variant that the question is best seen in.
const Trial* add_verdicts(Answer& answer, const CompareResult& result) {
  if (!result.group_effects.empty()) say_table_wins(answer, finishing(result.results.trials));
  for (const GroupEffect& effect : result.group_effects)
    answer.say(Role::verdict, effect_in_words(effect, result));
  const auto is_second = [&](const Contrast& each) { return is_added(*each.trial, result); };
  const std::size_t most_told = result.finishing > 2 || !result.group_effects.empty() ? 1 : 2;
  const auto added = std::ranges::find_if(result.compared, is_second);
  const bool is_alone = added == result.compared.end() && result.finishing != 2 &&
                        result.group_effects.empty() && !result.comparison->measures_skill;
  for (std::size_t told = 0; const Contrast& each : result.compared) {
    if (!is_second(each) && told++ < most_told) add_verdict(answer, each, result, is_alone);
  }
  if (result.finishing == 1) add_details(answer, result.compared.front());
  if (added == result.compared.end()) return result.compared.front().trial;
  answer.say(
      Role::detail,
      fmt::format("The default players seldom or never run into {}, so each variant was also played among "
                  "{}, who do.",
                  result.comparison->baselines.size() == 2 ? "this change" : "one or more of these changes",
                  players_of(*added->trial)));
  add_verdict(answer, *added, result, false);
  return added->trial;
}

std::string verdict_in_words(const Contrast& contrast, const Difference& difference) {
  const Measure& measure = difference.measure;
  if (std::isnan(difference.change.value)) return "";
  if (contrast.is_moot(measure)) return "means nothing here";
  if (changes_unit(measure, *contrast.trial, *contrast.baseline)) return "in other units";
  if (measure.is(Figure::margin) && contrast.is_misleading(difference)) return "moves with the scores";
  if (contrast.is_identical() && measure.topic != Measure::Topic::skill) return "untested: no game changed";
  if (difference.is_clear())
    return (difference.is_noticed() ? "" : "slightly ") + name_of(difference.verdict);
  if (difference.verdict == Verdict::negligible) return "about the same";
  return difference.change.low * difference.change.high > 0
             ? "too close to call: one of so many figures could be off by chance"
             : "too close to call";
}

/// Adds the metrics that the variant's scripts recorded. The baseline has them only if it has the script.
void add_script_metrics(std::vector<Difference>& rows, const Contrast& contrast) {
  for (const Measure& measure : script_metrics_of(*contrast.trial)) {
    const double value = estimate(contrast.trial->tally, measure).value;
    if (std::isnan(value) || named(rows, measure.name) != nullptr) continue;
    const Difference* shared = contrast.find(measure.name);
    rows.push_back(shared != nullptr ? *shared : Difference{measure, undefined, value, {}});
  }
}

Row overview_row(const Contrast& contrast, const Difference& difference) {
  const Measure& measure = difference.measure;
  const auto cell = [&](double value) {
    return std::isnan(value) ? "" : Quantity::of(value, measure).precise();
  };
  const bool has_change =
      !std::isnan(difference.change.value) && !changes_unit(measure, *contrast.trial, *contrast.baseline);
  return {bare(label_in(*contrast.trial, *contrast.baseline, measure)), cell(difference.baseline_value),
          cell(difference.value), has_change ? Quantity::change_in(difference.change, measure).precise() : "",
          verdict_in_words(contrast, difference)};
}

/// One table. Several variants each get a few rows, in the order in which they were given.
Table overview_of(const CompareResult& result) {
  std::map<const Trial*, const Contrast*> in_order;
  for (const Contrast& each : result.compared) in_order[each.trial] = &each;
  const Contrast& first = *in_order.begin()->second;
  const bool is_alone = result.finishing == 1 && group_of(*first.trial, result).empty();
  Table table{"differences", {"variant", "figure", "baseline", "this variant", "difference", "verdict"}};
  if (is_alone)
    table.columns = {"figure", words_beyond(*first.baseline, *first.trial),
                     words_beyond(*first.trial, *first.baseline), "difference", "verdict"};
  for (const auto& [trial, contrast] : in_order) {
    std::vector<Difference> rows =
        is_alone || result.comparison->measures_skill ? contrast->overview() : contrast->told(2);
    add_script_metrics(rows, *contrast);
    std::vector<std::string> words = group_of(*trial, result);
    words.push_back(words_beyond(*trial, *contrast->baseline));
    for (const Difference& each : rows) {
      Row& row = table.rows.emplace_back();
      if (!is_alone) row.emplace_back(&each == rows.data() ? join(words, ", ") : "");
      std::ranges::move(overview_row(*contrast, each), std::back_inserter(row));
    }
  }
  return table;
}

/// Rates and other figures can't share an axis, so each kind has a plot, the others relative to the baseline.
Chart forest_plot(const CompareResult& result, bool of_shares, const std::string& baseline) {
  Chart plot{
      .title = of_shares ? "Differences in rates" : "Differences in other figures",
      .caption = fmt::format("Against {}, the largest first, with 95% intervals. A hollow mark is about "
                             "the same, or too close to call.",
                             baseline),
      .source = "differences",
      .x_label = of_shares ? "percentage points" : "change from the baseline's value",
      .is_percent = true,
      .is_in_points = of_shares,
      .marks = {0}};
  for (const Contrast& contrast : result.compared) {
    const std::string variant = result.finishing > 1 ? ", " + contrast.trial->variant.label() : "";
    for (const Difference& difference : contrast.differences) {
      const Measure& measure = difference.measure;
      const double scale = of_shares ? 1 : std::abs(difference.baseline_value);
      const bool is_detail =
          difference.importance().concern == Importance::Concern::detail && measure.name != skill_edge;
      if (measure.is_share() != of_shares || is_detail || contrast.is_misleading(difference) || !(scale > 0))
        continue;
      const Estimate& change = difference.change;
      plot.bars.push_back({bare(label_in(*contrast.trial, *contrast.baseline, measure)) + variant,
                           {change.value / scale, change.low / scale, change.high / scale},
                           difference.is_clear()});
    }
  }
  plot.keep_largest([](const Estimate& change) { return std::abs(change.value); });
  return plot;
}

/// The rules that are not the rulebook's, on either side.
void say_shared_rules(Answer& answer, const Contrast& contrast) {
  const ResolvedSettings own = contrast.trial->variant.resolved_settings();
  std::vector<std::string> shared;
  for (const Setting& setting : contrast.baseline->variant.resolved_settings().settings) {
    const Setting* same = own.find(setting.key);
    if (keys::is_of_rule(setting.key) && setting.value != setting.fallback && same != nullptr &&
        same->value == setting.value)
      shared.push_back(phrase_of({setting.key, setting.value}, own, contrast.trial->run_settings()));
  }
  if (!shared.empty()) answer.say(Role::note, fmt::format("Both sides play with {}.", some_of(shared, 3)));
}

void add_findings(Answer& answer, const CompareResult& result) {
  const Comparison& comparison = *result.comparison;
  const Trial& base = result.results.trials[comparison.baseline_of(0)];
  const std::string against =
      comparison.by.empty() ? together(base.variant.words()) : "the baseline of each group";
  if (const std::optional<Key>& key = result.grouping_to_try) {
    answer.say(Role::detail, "More than one thing varies.",
               FollowUp{"To compare like with like, for each value of " + label_of_key(*key, base),
                        {.options = {{"by", {join(*key, ".")}}}}});
  }
  if (comparison.by.empty()) say_shared_rules(answer, result.compared.front());
  answer.overview.push_back(overview_of(result));
  answer.charts = {forest_plot(result, true, against), forest_plot(result, false, against)};
  if (result.finishing > result.compared.size()) {
    answer.say(Role::note, fmt::format("These differ most from {}. All {} variants are in differences.csv.",
                                       against, with_commas(result.finishing)));
    answer.hints.push_back(write_all_rows);
  }
  if (comparison.measures_skill)
    answer.say(
        Role::note,
        "Skill is measured among equals, without the traits, teams and house rules of single players.");
}

void add_learning(Answer& answer, const CompareResult& result) {
  std::vector<std::string> doubtful;
  for (const Relearned& each : result.relearned) {
    if (each.is_told && !each.holds)
      doubtful.push_back(label_in(*each.trial, *each.baseline, each.first.measure) +
                         (result.finishing > 1 ? " with " + each.trial->variant.label() : ""));
  }
  if (!doubtful.empty()) {
    answer.say(
        Role::verdict,
        fmt::format("When the players were learned again, from other luck, the change did not hold in {}.",
                    some_of(doubtful, 6)));
  } else if (std::ranges::any_of(result.relearned, &Relearned::is_told)) {
    answer.say(Role::detail,
               "Each of these changes held when the players were learned again, from other luck.");
  }
  answer.say(Role::note,
             fmt::format("Every seat is taken by a player who learned that variant from {} against itself. "
                         "Intervals don't cover the luck of learning.",
                         counted(result.results.trials.front().run_settings().games, "game")));
  for (std::size_t at = 0; const std::string& text : result.learned_players)
    answer.files.push_back(OutputFile::of(learned_file(at++), text));
  answer.tables.push_back(relearned_table(result.relearned));
  // They would be games of players that no file holds yet.
  answer.examples.clear();
}

}  // namespace

Schemas compare_schemas() { return {&differences_schema, &relearned_schema}; }

Preface preface_to(const CompareStudy& study) {
  if (!study.adapts()) return {};
  return {fmt::format("Learning each variant twice, from {}.",
                      counted(study.experiment.variants.front().run_settings().games, "game")),
          {"what is learned will not be saved. To keep the learned players, add `out` DIR."}};
}

Answer describe(const CompareResult& result) {
  const std::span<const Trial> trials = result.results.trials;
  Answer answer;
  const Trial* in_question = nullptr;
  if (!result.compared.empty()) {
    add_choice_gains(answer, result);
    in_question = add_verdicts(answer, result);
    add_findings(answer, result);
  } else if (const auto finished = finishing(trials); finished.size() > 1 && result.comparison->by.empty()) {
    answer.say(Role::verdict, "The baseline stalls, so nothing is set against it.",
               FollowUp{"To compare the variants that finish",
                        {.options = {{"baseline", {finished.front()->variant.name}}}}});
  } else {
    answer.say(Role::verdict, "So there is nothing to compare.");
  }
  if (std::ranges::any_of(trials, [&](const Trial& trial) {
        return trial.run_settings().seed != trials.front().run_settings().seed;
      })) {
    answer.warnings.emplace_back(
        "the variants have different seeds, so they don't meet the same luck and the intervals are wider; "
        "give all the same seed");
  }

  answer.tables.push_back(differences_table(result.contrasts));
  std::vector<Row> metrics;
  for (std::size_t at = 0; at < trials.size(); ++at) {
    for (const auto& [name, found] : result.contrasts.metrics_of(at))
      metrics.push_back(row_of(trials[at].variant.name, name, found));
  }
  add_results(answer, trials, in_question, std::move(metrics));
  if (!result.learned_players.empty()) add_learning(answer, result);
  add_checks(answer, result.results);
  return answer;
}

}  // namespace popsim
