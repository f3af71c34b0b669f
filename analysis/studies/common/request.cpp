#include "analysis/studies/common/request.h"

#include <fmt/core.h>

namespace popsim {
namespace {

/// Variants' players are paired by number, so one person under two numbers would be compared with someone
/// else.
void check_same_order(const Variant& first, const Variant& other, std::string_view command) {
  const std::vector<std::string> names = first.run_settings().names();
  const std::vector<std::string> theirs = other.run_settings().names();
  for (std::size_t at = 0; at < names.size(); ++at) {
    const std::size_t there = std::ranges::find(theirs, names[at]) - theirs.begin();
    if (there == at || there == theirs.size()) continue;
    throw InputError(
        fmt::format("{} pairs players by number, but {} is player {} in {} and player {} in {}; list them in "
                    "the same order, or use run",
                    command, names[at], at + 1, first.name, there + 1, other.name));
  }
}

}  // namespace

void check_one_variant(const Experiment& experiment, std::string_view command) {
  if (experiment.variants.size() == 1) return;
  throw InputError(fmt::format("{} starts from one set of rules, and this experiment has {} variants",
                               command, experiment.variants.size()),
                   Hint{"give one game or file with no [[variants]], and change it with `set`"});
}

void check_one_game(const Experiment& experiment, std::string_view command) {
  const Variant& first = experiment.variants.front();
  for (const Variant& variant : experiment.variants) {
    check_same_order(first, variant, command);
    if (variant.run_settings().game == first.run_settings().game) continue;
    throw InputError(
        fmt::format("{} takes variants of one game, but {} is of {} and {} of {}; use run for a mixed batch",
                    command, first.name, first.info().name, variant.name, variant.info().name));
  }
}

void check_competitive(const Variant& variant, std::string_view question) {
  if (!variant.run_settings().is_cooperative) return;
  throw InputError(
      fmt::format("{}, but under a cooperative rule all win or lose together", question),
      Hint{"compare shows what other players or settings do to the table's win rate, and balance "
           "aims at one: add `vary` KEY=VALUES `goal` table_win_rate=0.5"});
}

std::string shown_measure(const Experiment& experiment, const Value& metric) {
  std::string name = to_plain(metric);
  for (const Variant& variant : experiment.variants)
    name = find_measure(Trial(variant), name, metric.origin()).name;
  return name;
}

Experiment ComparisonRequest::load(const Catalog& catalog, std::string_view command) const {
  ExperimentRequest wanted = experiment;
  wanted.wants_baseline = true;
  Experiment loaded = Experiment::load(wanted, catalog);
  check_one_game(loaded, command);
  return loaded;
}

std::vector<Variant> take_second_table(std::vector<Variant>& variants) {
  const auto middle = variants.begin() + std::ssize(variants) / 2;
  const auto is_played_again = [key = keys::strategy_of(keys::everyone)](const Variant& first,
                                                                         const Variant& second) {
    std::vector<Assignment> rest = second.varied;
    return std::erase_if(rest, [&](const Assignment& each) { return each.key == key; }) == 1 &&
           first.own_name() == second.own_name() && name_of(first.varied) == name_of(rest);
  };
  if (!std::equal(variants.begin(), middle, middle, variants.end(), is_played_again)) return {};
  std::vector<Variant> table(middle, variants.end());
  variants.erase(middle, variants.end());
  return table;
}

void try_rules(std::vector<Variant>& variants, const std::vector<std::string>& rules) {
  if (rules.empty()) return;
  for (const Variant& variant : std::exchange(variants, {})) {
    const auto add = [&](const auto& is_on) {
      // What the axes set stays in the name, so that it can make groups.
      std::vector<Assignment> changes = variant.varied;
      for (const std::string& rule : rules)
        changes.push_back({keys::house_switch(rule), Value(is_on(rule)).from(Origin::flag(rule))});
      variants.push_back(variant.varying(changes));
    };
    add([](const std::string&) { return false; });
    for (const std::string& alone : rules) add([&](const std::string& rule) { return rule == alone; });
    if (rules.size() > 1) add([](const std::string&) { return true; });
  }
}

}  // namespace popsim
