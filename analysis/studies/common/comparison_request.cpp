#include "analysis/studies/common/comparison_request.h"

#include "analysis/studies/common/checks.h"
#include "analysis/studies/common/twins.h"

namespace popsim {

Experiment ComparisonRequest::load(const Catalog& catalog, std::string_view command) const {
  ExperimentRequest wanted = experiment;
  wanted.wants_baseline = true;
  Experiment loaded = Experiment::load(wanted, catalog);
  check_one_game(loaded, command);
  return loaded;
}

std::vector<Variant> take_second_table(std::vector<Variant>& variants) {
  const auto middle = variants.begin() + std::ssize(variants) / 2;
  const auto is_played_again = [key = everyone_plays("").key](const Variant& first, const Variant& second) {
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
        changes.push_back({{"house", rule, "on"}, Value(is_on(rule)).from(Origin::flag(rule))});
      variants.push_back(variant.varying(changes));
    };
    add([](const std::string&) { return false; });
    for (const std::string& alone : rules) add([&](const std::string& rule) { return rule == alone; });
    if (rules.size() > 1) add([](const std::string&) { return true; });
  }
}

}  // namespace popsim
