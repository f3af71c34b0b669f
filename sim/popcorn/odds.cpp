// The chance of knowing a title, averaged over the movies in play.

#include <fmt/core.h>

#include "sim/popcorn/game.h"
#include "sim/text/words.h"

namespace popsim {
namespace popcorn {
namespace {

std::string name_of(Clues clues) {
  std::vector<std::string> names;
  for (const Clue clue : clues) names.emplace_back(clue_names[clue]);
  return join(names, "+");
}

/// With every order of the clues equally likely.
double after_so_many(const Rules& rules, Player player, int count) {
  double sum = 0;
  int sets = 0;
  for (unsigned read = 1; read <= all_clues.bits(); ++read) {
    if (Clues(read).size() != count) continue;
    sum += rules.average_odds(player, Clues(read));
    ++sets;
  }
  return sum / sets;
}

}  // namespace
}  // namespace popcorn

Odds Popcorn::odds(const Rules& rules, const OddsQuestion& question) {
  using namespace popcorn;
  if (!question.rows.empty())
    question.rows.front().origin().refuse("popcorn has no rows; leave the flag out");
  Odds odds;
  const auto add = [&](const char* quantity, const auto& outcomes, const auto& name, const auto& chance) {
    for (const Player player : First<Player>(rules.player_count())) {
      for (const auto outcome : outcomes)
        odds.facts.push_back(
            {quantity, question.names[index(player)], name(outcome), chance(player, outcome)});
    }
  };
  std::vector<Clues> sets;
  for (unsigned read = 1; read <= all_clues.bits(); ++read) sets.emplace_back(read);
  add(
      "knows at the first clue", all_clues, [](Clue clue) { return clue_names[clue]; },
      [&](Player player, Clue clue) { return rules.average_odds(player, Clues(clue)); });
  add(
      "knows after", std::array{1, 2, 3, 4}, [](int count) { return counted(count, "clue"); },
      [&](Player player, int count) { return after_so_many(rules, player, count); });
  add("knows by the clues read", sets, popcorn::name_of,
      [&](Player player, Clues read) { return rules.average_odds(player, read); });
  odds.conclusions = {
      fmt::format("{} knows a new movie's title {:.1f}% of the time after one clue picked at random, and "
                  "{:.1f}% after all four.",
                  question.names.front(), 100 * after_so_many(rules, Player{}, 1),
                  100 * after_so_many(rules, Player{}, clue_count))};
  return odds;
}

}  // namespace popsim
