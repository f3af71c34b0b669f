// A comparison within each value of a varied setting.

#include <fmt/core.h>

#include "analysis/studies/compare/study.h"
#include "sim/base/words.h"

namespace popsim {
namespace {

/// As people would notice it. Two small changes agree, unless they are clearly opposed.
bool go_the_same_way(const Difference& one, const Difference& other) {
  const bool are_opposed = one.is_clear() && other.is_clear() && one.verdict != other.verdict;
  return one.is_noticed() == other.is_noticed() && !are_opposed;
}

/// The groups that have a measure, by the size of its change.
std::multimap<double, GroupEffect::End> ranked_by(const std::vector<Contrast>& groups,
                                                  const std::string& name) {
  std::multimap<double, GroupEffect::End> by_size;
  for (const Contrast& each : groups) {
    const Difference* found = each.find(name);
    if (found == nullptr || each.is_misleading(*found) || std::isnan(found->change.value)) continue;
    const double change = found->change.value;
    by_size.insert({found->measure.is_share() ? 4 * change : std::copysign(found->importance().size, change),
                    {each.trial, *found}});
  }
  return by_size;
}

/// The names of the measures that the user asked for, or else of each group's most important change.
std::vector<std::string> leading_measures(const std::vector<Contrast>& groups) {
  std::vector<std::string> names = groups.front().shown;
  if (std::ranges::count(names, "margin") > 0) names.push_back(relative_margin().name);
  for (const Contrast& each : groups) {
    if (const std::vector<Difference> all = each.news(); each.shown.empty() && !all.empty())
      add_once(names, all.front().measure.name);
  }
  return names;
}

GroupEffect effect_in(const std::vector<Contrast>& groups) {
  using enum GroupEffect::Dependence;
  GroupEffect effect{groups.front().trial, groups.front().baseline};
  double widest = 0;
  for (const std::string& name : leading_measures(groups)) {
    const auto by_size = ranked_by(groups, name);
    if (by_size.empty()) continue;
    const auto& [least, low] = *by_size.begin();
    const auto& [most, high] = *by_size.rbegin();
    if (!are_apart(low.difference.change, high.difference.change)) continue;
    auto dependence = go_the_same_way(low.difference, high.difference) ? in_size : in_kind;
    if (most - least < 0.1) dependence = little;
    if (std::pair(dependence, most - least) <= std::pair(effect.dependence, widest)) continue;
    widest = most - least;
    effect.dependence = dependence;
    effect.ends = {low, high};
  }
  return effect;
}

}  // namespace

std::vector<std::size_t> baselines_in_groups(const Comparison& comparison, const Experiment& experiment,
                                             const Value& by, const std::optional<Value>& wanted) {
  const std::string& key = comparison.by;
  Experiment first_group;
  std::map<std::pair<std::string, std::string>, std::size_t> positions;
  std::vector<std::string> groups;
  for (const Variant& variant : experiment.variants) {
    const std::size_t place = comparison.axis_in(variant);
    if (place == variant.varied.size()) {
      std::vector<std::string> keys;
      keys.reserve(variant.varied.size());
      for (const Assignment& each : variant.varied) keys.push_back(join(each.key, "."));
      if (keys.empty()) by.origin().refuse(excerpt(key) + " is not varied", vary_something);
      by.origin().refuse(fmt::format("{} is not varied; {}", excerpt(key), suggestion(key, keys)));
    }
    positions[{to_toml(variant.varied[place].value), comparison.name_within_group(variant)}] = groups.size();
    groups.push_back(to_toml(variant.varied[place].value));
    if (groups.back() != groups.front()) continue;
    Variant& member = first_group.variants.emplace_back(variant);
    member.name = comparison.name_within_group(variant);
    member.varied.erase(member.varied.begin() + static_cast<std::ptrdiff_t>(place));
  }
  if (first_group.variants.size() < 2)
    by.origin().refuse("nothing else varies, so a group has nothing to compare", vary_something);
  const std::string& name = first_group.variants[wanted ? first_group.find(*wanted) : 0].name;
  std::vector<std::size_t> baselines;
  for (const std::string& group : groups) {
    const auto found = positions.find({group, name});
    if (found == positions.end())
      by.origin().refuse(
          fmt::format("the group {} has no {}; vary the same values in each", excerpt(group), name));
    baselines.push_back(found->second);
  }
  return baselines;
}

std::vector<GroupEffect> effects_in_groups(const Comparison& comparison, const Contrasts& contrasts,
                                           std::span<const Trial> trials) {
  std::vector<std::string> changes;
  for (const std::size_t at : contrasts.others) {
    if (changes.size() < 3) add_once(changes, comparison.name_within_group(trials[at].variant));
  }
  std::vector<GroupEffect> effects;
  for (const std::string& change : changes) {
    std::vector<Contrast> groups;
    for (const std::size_t at : contrasts.others) {
      if (comparison.name_within_group(trials[at].variant) == change) groups.push_back(contrasts[at]);
    }
    std::erase_if(groups, std::mem_fn(&Contrast::stalls));
    if (groups.size() > 1 && !std::ranges::all_of(groups, &Contrast::is_identical))
      effects.push_back(effect_in(groups));
  }
  return effects;
}

std::optional<Key> grouping_for(std::span<const Trial> trials) {
  const Variant& first = trials.front().variant;
  const Variant& last = trials.back().variant;
  std::vector<Key> varied;
  for (std::size_t at = 0; at < std::min(first.varied.size(), last.varied.size()); ++at) {
    const Key& key = first.varied[at].key;
    if (first.varied[at].value != last.varied[at].value && !keys::is_house_switch(key))
      varied.insert(key == keys::players ? varied.begin() : varied.end(), key);
  }
  if (varied.empty() || (varied.size() == 1 && first.own_name() == last.own_name())) return std::nullopt;
  return varied.front();
}

}  // namespace popsim
