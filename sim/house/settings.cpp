#include <fmt/core.h>

#include <algorithm>

#include "sim/base/unicode.h"
#include "sim/base/words.h"
#include "sim/house/rule_instance.h"
#include "sim/house/scripts.h"

namespace popsim::house {
namespace {

std::shared_ptr<const lua::Script> shipped_script(const ShippedSource& source, InputCache& cache) {
  const std::string path = fmt::format("rules/{}/{}.lua", source.game, source.name);
  return *cache.get<std::shared_ptr<const lua::Script>>(
      "shipped " + path, [&] { return std::make_shared<const lua::Script>(path, std::string(source.text)); });
}

/// The top of the script declares its options by reading them.
void rehearse(Rule& rule, const Vocabulary& vocabulary, SettingsReader& experiment, const Declare& declare) {
  const auto read_option = [&](const lua::Option& option) {
    if (option.name == "on" || option.name == "script" || option.name == "players" ||
        rule.options.contains(option.name)) {
      throw RunError(fmt::format("the rule already has a setting called {}; rename the option", option.name));
    }
    return rule.options[option.name] = option.read(experiment, "house." + rule.name + ".");
  };
  rule.declared = RuleInstance(rule, vocabulary, {}, lua::Voice::muted, read_option, declare).declared();
}

std::shared_ptr<const lua::Script> read_script(const std::string& name, const Vocabulary& vocabulary,
                                               SettingsReader& experiment) {
  const std::string table = "house." + name;
  const std::string key = table + ".script";
  const std::string path = experiment.file(
      key, {Source::user, "the rule's Lua file; without one, it is the shipped rule of this name"});
  if (!path.empty()) return lua::Script::load(path, experiment, key);
  std::vector<std::string> known;
  for (const ShippedSource& source : shipped_sources()) {
    if (source.game != vocabulary.game) continue;
    if (known.emplace_back(source.name) != name) continue;
    auto script = shipped_script(source, experiment.cache());
    experiment.note_input(script->path(), script->digest());
    return script;
  }
  experiment.peek(table)->origin().refuse(
      fmt::format("{} has no shipped rule called {}; {}(a rule of your own needs its .lua file, as {})",
                  vocabulary.game, excerpt(name), known.empty() ? "" : suggestion(name, known) + " ", key));
}

SetOf<Player> read_bound_players(const std::string& key, const RunSettings& run, SettingsReader& experiment) {
  const Value* given = experiment.peek(key);
  const bool is_list = given != nullptr && given->is<Value::List>();
  const Value value = experiment.structure(key, is_list ? Value(Value::List{}) : Value("all"),
                                           "a list of players' names or numbers, or all",
                                           {Source::user, "whom the rule binds"});
  const std::vector<std::string> names = run.names();
  std::vector<std::string> named;
  if (is_list) {
    for (const Value& item : value.as<Value::List>()) named.push_back(to_plain(item));
  } else if (const std::string text = to_plain(value); std::ranges::count(names, text) > 0) {
    named = {text};
  } else {
    for (const std::string& part : split(text, ',')) named.emplace_back(trim(part));
  }
  SetOf<Player> players;
  for (const std::string& who : named) {
    if (same_name(who, "all")) return SetOf<Player>::first(run.player_count());
    players.add(static_cast<Player>(find_player(who, names, value.origin())));
  }
  return players;
}

void add_metrics(const Rule& rule, RunSettings& run, const SettingsReader& experiment) {
  const std::string prefix = "house." + rule.name + ".";
  run.metrics.push_back({.name = prefix + "fired",
                         .help = "times a game that " + rule.name + " changed an answer or used a verb",
                         .label = "uses of " + rule.name});
  for (std::size_t at = 0; const std::string& metric : rule.declared.metrics) {
    run.metrics.push_back({.name = prefix + metric,
                           .help = rule.declared.metric_helps[at++],
                           .label = replaced(metric, "_", " "),
                           .parts = Rule::metric_parts,
                           .is_optional = true});
  }
  if (std::ssize(run.metrics) <= max_own_metrics) return;
  experiment.peek("house." + rule.name)
      ->origin()
      .refuse(fmt::format(
          "the house rules have more than {} metrics, counting one for each rule; drop a rule or a metric",
          max_own_metrics - run.game->info().metrics.size()));
}

/// Those that rules bring to the whole run. A rule that is off brings them too, so that variants are alike.
void add_shared_metrics(const std::vector<std::shared_ptr<Rule>>& rules, RuleSet& set, RunSettings& run) {
  const auto add = [&](OwnMetric metric) {
    run.metrics.push_back(std::move(metric));
    return static_cast<int>(run.metrics.size()) - 1;
  };
  for (const auto& rule : rules) {
    const Declarations& declared = rule->declared;
    set.is_cooperative = run.is_cooperative = set.is_cooperative || (rule->is_on && declared.is_cooperative);
    if (declared.is_cooperative && !set.table_win_at) {
      set.table_win_at = add({.name = std::string(table_win_metric),
                              .kind = OwnMetric::Kind::rate,
                              .help = "all the players win together",
                              .label = "games that the table wins",
                              .is_optional = true});
    }
    if (!declared.is_cooperative && (declared.hooks >> set.vocabulary->wins() & 1U) != 0 &&
        !set.fallback_at) {
      set.fallback_at = add({.name = std::string(fallback_metric),
                             .kind = OwnMetric::Kind::rate,
                             .help = "a house rule's wins refused everyone, so the best score won",
                             .label = "games won by a player whom the rule refused",
                             .is_detail = true});
    }
  }
  if (set.table_win_at && !set.is_cooperative) set.unrecorded.push_back(*set.table_win_at);
}

std::shared_ptr<Rule> read_rule(const std::string& name, const Vocabulary& vocabulary, const RunSettings& run,
                                SettingsReader& experiment, const ResolvedSettings& before,
                                const Declare& declare) {
  const Origin origin = experiment.peek("house")->as<Value::Map>().at(name).origin();
  if (name.empty() || name.find('.') != std::string::npos || lua::as_one_line(name) != name)
    origin.refuse("a rule's name is a word with no dot in it; rename the rule, and give its file as script");
  const std::string prefix = "house." + name + ".";
  auto rule = std::make_shared<Rule>();
  rule->name = name;
  rule->is_on = experiment.boolean(prefix + "on", true, {Source::user, "whether the rule is in force"});
  rule->script = read_script(name, vocabulary, experiment);
  rule->binds = read_bound_players(prefix + "players", run, experiment);
  rule->binds_all = rule->binds == SetOf<Player>::first(run.player_count());
  rule->see_settings(before);
  rehearse(*rule, vocabulary, experiment, rule->is_on ? declare : nullptr);
  if (!rule->binds_all && (rule->declared.is_cooperative || rule->declared.changes_the_box))
    origin.refuse(prefix + "players names only some, but the rule acts for everyone; let the rule bind all");
  // A script may have an option of this name.
  if (!rule->options.contains("order") && experiment.peek(prefix + "order") != nullptr) {
    rule->order =
        experiment.integer(prefix + "order", 0, {-1000, 1000},
                           {Source::user, "rules are called from the lowest up, and equals by name"});
  }
  return rule;
}

void put_in_force(const std::shared_ptr<Rule>& rule, RuleSet& set, RunSettings& run) {
  const Vocabulary& vocabulary = *set.vocabulary;
  rule->position = static_cast<int>(set.rules.size());
  rule->first_figure = set.rules.empty() ? 0 : set.rules.back()->end_of_figures();
  rule->first_place =
      set.rules.empty() ? static_cast<int>(vocabulary.places.size()) : set.rules.back()->end_of_places();
  set.rules.push_back(rule);

  RuleInForce in_force{rule->name, rule->declared.says, rule->first_metric, rule->declared.has_choices};
  in_force.changes_the_box = rule->declared.changes_the_box;
  for (const Player player : rule->binds) in_force.players.push_back(index(player));
  for (const int hook : Answers(rule->declared.hooks)) {
    in_force.hooks.emplace_back(vocabulary.hooks[hook].name);
    // Such a function is called whoever is bound.
    if (!rule->binds_all && !vocabulary.hooks[hook].is_about_a_seat)
      set.to_try_out +=
          fmt::format("{} {} {} ", rule->script->digest(), rule->declared.says, rule->binds.bits());
  }
  set.may_print = set.may_print || rule->script->may_print();
  run.house_rules.push_back(std::move(in_force));
}

}  // namespace

RuleSet read_rules(const Vocabulary& vocabulary, RunSettings& run, SettingsReader& experiment,
                   const Declare& declare) {
  RuleSet set{.vocabulary = &vocabulary, .seats = run.player_count()};
  const Value* given = experiment.peek("house");
  if (given == nullptr) return set;
  if (!given->is<Value::Map>())
    given->origin().refuse("house holds a table for each rule; write [house.NAME]");
  if (given->as<Value::Map>().empty()) experiment.skip("house");

  const ResolvedSettings before = experiment.resolved_settings();
  std::vector<std::shared_ptr<Rule>> rules;
  for (const auto& entry : given->as<Value::Map>())
    rules.push_back(read_rule(entry.first, vocabulary, run, experiment, before, declare));
  add_shared_metrics(rules, set, run);
  for (const auto& rule : rules) {
    rule->first_metric = static_cast<int>(run.metrics.size());
    add_metrics(*rule, run, experiment);
    for (int metric = 1; metric < rule->metric_count() && !rule->is_on; ++metric)
      set.unrecorded.push_back(rule->first_metric + metric);
  }
  std::ranges::stable_sort(rules, {}, &Rule::order);
  for (const auto& rule : rules) {
    if (rule->is_on) put_in_force(rule, set, run);
  }
  return set;
}

std::vector<ShippedRule> shipped_rules(const Vocabulary& vocabulary) {
  std::vector<ShippedRule> rules;
  for (const ShippedSource& source : shipped_sources()) {
    if (source.game != vocabulary.game) continue;
    const Value nothing;
    ResolvedSettings resolved;
    SettingsReader reader(nothing, resolved);
    Rule rule;
    rule.name = source.name;
    rule.script = shipped_script(source, reader.cache());
    rehearse(rule, vocabulary, reader, nullptr);
    rules.push_back({rule.name, rule.declared.says, resolved.settings, std::string(source.text)});
  }
  return rules;
}

std::string Vocabulary::Hook::all_parameters() const {
  return fmt::format("game{}{}{}", parameters.empty() ? "" : ", ", parameters,
                     answer == Answer::none ? "" : ", usual");
}

}  // namespace popsim::house
