// A search of all that a table can change: the shipped rules with their options, the user's own, and the
// settings that declare alternatives. It moves no trait, nothing of the model, and nothing that the box
// holds.
#pragma once

#include "analysis/studies/common/search.h"

namespace popsim {

[[nodiscard]] inline Value::List read_tried_rules(OptionReader& options) {
  return options.texts("try", "FILE", "add a rule script of your own to those that are searched",
                       Recorded::yes);
}

/// The name of the rule that a user's script is tried as.
[[nodiscard]] std::string name_of_script(const Value& file);

/// Adds the user's scripts to a study's inputs and its record. Throws InputError if one can't be tried.
void keep_tried_rules(Study& study, const Value::List& tried);

/// Whether two assignments are to one setting, or to one house rule.
[[nodiscard]] inline bool is_of_same_rule(const Assignment& one, const Assignment& other) {
  return keys::is_of_house(one.key) && keys::is_of_house(other.key)
             ? keys::owner_of(one.key) == keys::owner_of(other.key)
             : one.key == other.key;
}

/// A candidate for each single change that fits the baseline. One drops each house rule that is in force.
[[nodiscard]] std::vector<Candidate> single_changes(const Variant& baseline, const Value::List& tried);

/// Adds the singles to `candidates` and eliminates among them, and then does so again with pairs of the best.
/// `admit` gets each new candidate ready for the elimination, or else says that it can't be played. Returns
/// every position, best first.
std::vector<std::size_t> search_rules(std::vector<Candidate>& candidates, std::span<const Candidate> singles,
                                      const Elimination& elimination,
                                      const std::function<bool(const Candidate&)>& admit);

/// The games that a change should stay near to: a few of the baseline, or of the rulebook's if those stall.
[[nodiscard]] Trial yardstick_for(const Variant& baseline, Runner& runner);

/// About the most games that add_rule_changes plays.
[[nodiscard]] double rule_search_budget(std::uint64_t games);

/// Fills a space with its baseline and the candidates of such a search. Returns their positions, best first.
std::vector<std::size_t> add_rule_changes(SearchSpace& space, std::span<const Goal> goals,
                                          const Value::List& tried, Runner& runner);

/// The changes that meet some goals and alter the game least, or else those that come nearest.
[[nodiscard]] std::vector<Assignment> rules_for(const Variant& baseline, std::span<const Goal> goals,
                                                const Value::List& tried, Runner& runner);

}  // namespace popsim
