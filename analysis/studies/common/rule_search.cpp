#include "analysis/studies/common/rule_search.h"

#include <fmt/core.h>

#include <filesystem>

#include "sim/base/stop.h"
#include "sim/base/words.h"
#include "sim/play/roster.h"

namespace popsim {
namespace {

// Of changes that do equally well, the user's own comes first, then one rule fewer, then a setting, and
// last one more rule to learn.
constexpr double size_of_a_tried_rule = 0.7;
constexpr double size_of_a_dropped_rule = 0.75;
constexpr double size_of_a_setting = 0.8;
constexpr double size_of_a_shipped_rule = 1;

/// The winner is played again, to the request's games.
constexpr std::uint64_t most_games_of_a_rule = 16'384;
/// A script's games may cost a hundred of a kernel's, and most rules do nothing for a goal.
constexpr Pace pace_among_rules{.first_stage = 256, .least_room = 12};

/// The script goes by its file's name alone, so that no result depends on where the file is kept.
Change change_to_try(const Value& file) {
  const std::filesystem::path path(to_plain(file));
  const Origin origin =
      Origin::flag(file.origin().place()).typed_in(file.origin().locate((path.parent_path() / ".").string()));
  const std::string name = name_of_script(file);
  return {{{keys::house_script(name), Value(path.filename().string()).from(origin)},
           {keys::house_switch(name), Value(true).from(file.origin())}},
          {},
          size_of_a_tried_rule};
}

const RuleInForce* rule_named(const std::string& name, const Variant& variant) {
  const std::vector<RuleInForce>& rules = variant.run_settings().house_rules;
  const auto found = std::ranges::find(rules, name, &RuleInForce::name);
  return found == rules.end() ? nullptr : &*found;
}

/// Up to a tenth of a change, so that the nearer of two values comes first.
double size_of_step(const Value& from, const Value& to) {
  if (!from.is_number()) return 0.05;
  return std::abs(to.number() - from.number()) / (std::abs(to.number()) + std::abs(from.number())) / 10;
}

/// Every other choice, or a number's half and its double.
Value::List values_beside(const Setting& option) {
  Value::List values(option.choices.begin(), option.choices.end());
  if (option.kind == Setting::Kind::boolean) values = {false, true};
  if (option.is_numeric()) {
    const double number = option.value.number();
    for (const double scaled : {number / 2, number == 0 ? 1 : 2 * number}) {
      const double within = std::clamp(scaled, option.limits.low, option.limits.high);
      values.push_back(option.kind == Setting::Kind::integer ? Value(static_cast<std::int64_t>(within))
                                                             : Value(within));
    }
  }
  std::erase(values, option.value);
  return values;
}

/// Lists the single changes to a baseline. Those of one rule or setting are of one kind.
class SingleChanges {
 public:
  explicit SingleChanges(const Variant& baseline)
      : baseline_(baseline), resolved_(baseline.resolved_settings()) {}

  std::vector<Candidate> list(const Value::List& tried) && {
    for (const Value& file : tried) found_.push_back({{change_to_try(file)}, ++kind_});
    for (const Setting& setting : resolved_.settings) {
      ++kind_;
      for (const Value& value : setting.about.role.alternatives) {
        if (value == setting.value) continue;
        const Change change{
            {{setting.key, value}}, {}, size_of_a_setting + size_of_step(setting.value, value)};
        if (made(change)) found_.push_back({{change}, kind_});
      }
    }
    for (const ShippedRule& rule : baseline_.run_settings().game->shipped_rules()) {
      const Setting* script = resolved_.find(keys::house_script(rule.name));
      const bool is_users = (script != nullptr && script->value != Value("")) ||
                            std::ranges::count(tried, rule.name, name_of_script) > 0;
      if (!is_users) add_shipped(rule);
    }
    for (const RuleInForce& rule : baseline_.run_settings().house_rules) {
      const Change drop{{{keys::house_switch(rule.name), false}}, {}, size_of_a_dropped_rule};
      if (!rule.changes_the_box && made(drop)) found_.push_back({{drop}, ++kind_});
    }
    return std::move(found_);
  }

 private:
  /// None if it doesn't fit the other settings, or changes whether the players compete.
  [[nodiscard]] std::optional<Variant> made(const Change& change) const try {
    throw_if_stopped();
    Variant variant = baseline_.varying(change.made);
    if (variant.run_settings().is_cooperative != baseline_.run_settings().is_cooperative) return std::nullopt;
    return variant;
  } catch (const InputError&) {
    return std::nullopt;
  }

  void add_shipped(const ShippedRule& rule) {
    const bool is_in_force = rule_named(rule.name, baseline_) != nullptr;
    Change plain{{}, {}, is_in_force ? size_of_a_setting : size_of_a_shipped_rule};
    if (!is_in_force) plain.made = {{keys::house_switch(rule.name), true}};
    const std::optional<Variant> with_rule = made(plain);
    if (!with_rule || rule_named(rule.name, *with_rule)->changes_the_box) return;
    ++kind_;
    if (!is_in_force) found_.push_back({{plain}, kind_});

    const ResolvedSettings resolved = with_rule->resolved_settings();
    for (const Setting& declared : rule.options) {
      const Setting& option = *resolved.find(declared.key);
      for (const Value& value : values_beside(option)) {
        Change change = plain;
        change.made.push_back({option.key, value});
        change.size += size_of_step(option.value, value);
        // An option that the rule's sentence doesn't tell is an assumption about people.
        const std::optional<Variant> variant = made(change);
        if (variant && rule_named(rule.name, *variant)->says != rule_named(rule.name, *with_rule)->says)
          found_.push_back({{change}, kind_});
      }
    }
  }

  const Variant& baseline_;
  ResolvedSettings resolved_;
  std::vector<Candidate> found_;
  std::size_t kind_ = 0;
};

/// The best singles of different kinds. With several goals, the best at each are added, since two that each
/// meet one may rank low alone.
std::vector<Candidate> worth_pairing(std::span<const Candidate> candidates,
                                     const std::vector<std::size_t>& ranking,
                                     const Elimination& elimination) {
  std::vector<Candidate> best;
  const auto take = [&](const std::vector<std::size_t>& order, std::size_t how_many) {
    std::set<std::size_t> kinds;
    for (const std::size_t at : order) {
      const Candidate& candidate = candidates[at];
      if (candidate.changes.empty() || candidate.status == Candidate::Status::stalls) continue;
      if (kinds.size() == how_many || !kinds.insert(candidate.kind).second) continue;
      const auto is_it = [&](const Candidate& each) {
        return name_of(each.changes.front().made) == name_of(candidate.changes.front().made);
      };
      if (std::ranges::none_of(best, is_it)) best.push_back(candidate);
    }
  };
  take(ranking, elimination.goals > 1 ? 3 : 5);
  if (elimination.goals == 1) return best;
  std::vector<Assessment> assessments;
  assessments.reserve(candidates.size());
  for (std::size_t at = 0; at < candidates.size(); ++at)
    assessments.push_back(elimination.assess(at, usual_confidence));
  for (std::size_t goal = 0; goal < elimination.goals; ++goal) {
    std::vector<std::size_t> order = ranking;
    std::ranges::stable_sort(order, {}, [&](std::size_t at) {
      return std::pair(assessments[at].misses[goal], assessments[at].change);
    });
    take(order, 2);
  }
  return best;
}

}  // namespace

std::string name_of_script(const Value& file) {
  return std::filesystem::path(to_plain(file)).stem().string();
}

void keep_tried_rules(Study& study, const Value::List& tried) {
  const Variant& baseline = study.experiment.variants.front();
  Value::List paths;
  for (const Value& file : tried) {
    const std::string name = name_of_script(file);
    if (!is_script_name(to_plain(file)))
      file.origin().refuse("give a .lua file; the rules that come with the game are all tried anyway");
    if (rule_named(name, baseline) != nullptr || std::ranges::count(tried, name, name_of_script) > 1)
      file.origin().refuse(
          fmt::format("two rules are named {}; give each once, or rename a file", excerpt(name)));
    const Variant variant = baseline.varying(change_to_try(file).made);
    if (variant.run_settings().is_cooperative != baseline.run_settings().is_cooperative)
      file.origin().refuse("a cooperative rule makes another game, and mends nothing in this one",
                           Hint{"play it with `rule`"});
    paths.push_back(variant.resolved_settings().find(keys::house_script(name))->value);
    study.trials.push_back(auxiliary(variant));
  }
  if (!paths.empty()) study.derived_options["try"] = std::move(paths);
}

std::vector<Candidate> single_changes(const Variant& baseline, const Value::List& tried) {
  return SingleChanges(baseline).list(tried);
}

std::vector<std::size_t> search_rules(std::vector<Candidate>& candidates, std::span<const Candidate> singles,
                                      const Elimination& elimination,
                                      const std::function<bool(const Candidate&)>& admit) {
  std::ranges::copy_if(singles, std::back_inserter(candidates), admit);
  if (candidates.empty()) return {};
  const std::vector<Candidate> best =
      worth_pairing(candidates, eliminate(candidates, elimination), elimination);
  for (auto first = best.begin(); first != best.end(); ++first) {
    for (auto second = first + 1; second != best.end(); ++second) {
      const auto [low, high] = std::minmax(first->kind, second->kind);
      const Candidate pair{{first->changes.front(), second->changes.front()}, low << 16U | high};
      // A rule's option does nothing once the rule is dropped.
      if (!is_of_same_rule(first->changes.front().made.front(), second->changes.front().made.front()) &&
          admit(pair))
        candidates.push_back(pair);
    }
  }
  return eliminate(candidates, elimination);
}

Trial yardstick_for(const Variant& baseline, Runner& runner) {
  Trial trial(baseline);
  // It starts with a few, since a game that stalls may cost a hundred of the others.
  for (const std::uint64_t games : {block_size, 16 * block_size}) {
    trial.target = games;
    play_trials(runner, {&trial, 1});
    if (!is_stalled(trial.tally)) continue;
    trial = Trial(default_variant(*baseline.run_settings().game));
    trial.target = games;
    play_trials(runner, {&trial, 1});
  }
  return trial;
}

double rule_search_budget(std::uint64_t games) {
  constexpr std::size_t usual_candidates = 80;
  return elimination_budget(usual_candidates, std::min(games, most_games_of_a_rule), pace_among_rules);
}

std::vector<std::size_t> add_rule_changes(SearchSpace& space, std::span<const Goal> goals,
                                          const Value::List& tried, Runner& runner) {
  space.games = std::min(space.baseline.run_settings().games, most_games_of_a_rule);
  space.pace = pace_among_rules;
  const Trial yardstick = yardstick_for(space.baseline, runner);
  space.minutes = minutes_of(yardstick);
  space.ties = estimate(yardstick.tally, common_metric(yardstick, Figure::tie)).value;
  space.candidates = {Candidate{}};
  space.trials = {Trial(space.baseline)};

  const auto admit = [&](const Candidate& candidate) {
    std::optional<Trial> probe = try_probe(runner, std::min<std::uint64_t>(space.games, block_size), [&] {
      return Trial(with_changes(space.baseline, candidate.changes));
    });
    if (!probe || is_stalled(probe->tally) || !can_measure(goals, *probe)) return false;
    space.trials.push_back(std::move(*probe));
    return true;
  };
  return search_rules(space.candidates, single_changes(space.baseline, tried),
                      elimination_of(space, goals, [&] { play_trials(runner, space.trials); }), admit);
}

std::vector<Assignment> rules_for(const Variant& baseline, std::span<const Goal> goals,
                                  const Value::List& tried, Runner& runner) {
  SearchSpace space{baseline};
  const std::size_t best = add_rule_changes(space, goals, tried, runner).front();
  return best == 0 ? std::vector<Assignment>{} : space.trials[best].variant.varied;
}

}  // namespace popsim
