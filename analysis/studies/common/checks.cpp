#include "analysis/studies/common/checks.h"

#include <fmt/core.h>

#include "analysis/statistics/measure.h"
#include "analysis/studies/common/trial.h"
#include "sim/base/settings/toml_writer.h"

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

std::string shown_measure(const Experiment& experiment, const Value& metric) {
  std::string name = to_plain(metric);
  for (const Variant& variant : experiment.variants)
    name = find_measure(Trial(variant), name, metric.origin()).name;
  return name;
}

}  // namespace popsim
