#include "analysis/studies/compare/second_table.h"

#include <algorithm>

#include "analysis/studies/common/twins.h"
#include "sim/run/runner.h"

namespace popsim {
namespace {

/// The pilot plays each variant with each strategy, on one thread.
constexpr std::size_t most_piloted_variants = 32;
/// Unless the user says how many. Players who use a rule may be a hundred times slower than the default ones.
constexpr std::int64_t second_table_games = 20'000;

bool has_chosen_strategies(const Trial& trial) {
  return std::ranges::any_of(
      trial.variant.draft.players(trial.variant.info().usual_players),
      [](const GivenPlayer& player) { return player.settings.find("strategy") != nullptr; });
}

}  // namespace

std::vector<Variant> second_table_for(std::span<const Trial> planned) {
  if (planned.size() > most_piloted_variants || std::ranges::any_of(planned, has_chosen_strategies))
    return {};
  Runner runner({});
  std::vector<Twins> idle;
  for (const Trial& trial : planned) {
    if (!trial.reference) continue;
    Twins twins{trial.variant, std::ranges::find(planned, trial.reference, &Trial::setup)->variant};
    if (seem_identical(twins, runner)) idle.push_back(std::move(twins));
  }
  const std::optional<std::string> strategy = strategy_that_uses(idle, runner);
  if (!strategy) return {};

  const Assignment change = everyone_plays(*strategy);
  std::vector<Variant> table;
  for (const Trial& trial : planned) {
    Variant variant = trial.variant;
    variant.varied.push_back(change);
    if (variant.draft.settings().find("games") == nullptr) variant.draft.set({"games"}, second_table_games);
    table.push_back(variant.with(variant.name + " " + name_of({change}), {change}));
  }
  return table;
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

}  // namespace popsim
