// The chance of knowing a title, averaged over the movies in play.

#include <fmt/core.h>

#include "sim/base/words.h"
#include "sim/popcorn/game.h"

namespace popsim {
namespace popcorn {
namespace {

std::string name_of(Clues clues) {
  std::vector<std::string> names;
  for (const Clue clue : clues) names.emplace_back(clue_names[clue]);
  return join(names, "+");
}

/// Read by turns, the bonus box has half the cards whatever its size.
double chance_of_knowing(const Rules& rules, Player player, Clues read) {
  if (rules.bonus_deck != BonusDeck::alternate) return rules.average_odds(player, read);
  double chance = 0;
  for (int movie = 0; movie < std::ssize(rules.movies); ++movie) {
    const int movies_in_box = 2 * (movie < 2 * rules.cards ? rules.cards : rules.bonus_cards);
    chance += chance_above(rules.odds(player, showing_of(movie, false))[read]) / 2 / movies_in_box;
  }
  return chance;
}

/// With every order of the clues equally likely.
double after_so_many(const Rules& rules, Player player, int count) {
  double sum = 0;
  int sets = 0;
  for (unsigned read = 1; read <= all_clues.bits(); ++read) {
    if (Clues(read).size() != count) continue;
    sum += chance_of_knowing(rules, player, Clues(read));
    ++sets;
  }
  return sum / sets;
}

}  // namespace
}  // namespace popcorn

Odds Popcorn::odds(const Rules& rules, const OddsQuestion& question) {
  using namespace popcorn;
  if (!question.rows.empty()) question.rows.front().origin().refuse("popcorn has no rows; ask without one");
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
      [&](Player player, Clue clue) { return chance_of_knowing(rules, player, Clues(clue)); });
  add(
      "knows after", std::array{1, 2, 3, 4}, [](int count) { return counted(count, "clue"); },
      [&](Player player, int count) { return after_so_many(rules, player, count); });
  add("knows by the clues read", sets, popcorn::name_of,
      [&](Player player, Clues read) { return chance_of_knowing(rules, player, read); });
  const auto chances = [&](Player player) {
    return fmt::format("{:.1f}% of the time after one clue picked at random, and {:.1f}% after all four",
                       100 * after_so_many(rules, player, 1), 100 * after_so_many(rules, player, clue_count));
  };
  std::vector<Player> players;
  for (const Player player : First<Player>(rules.player_count())) players.push_back(player);
  const auto [worst, best] =
      std::ranges::minmax(players, {}, [&](Player player) { return after_so_many(rules, player, 1); });
  if (chances(best) == chances(worst)) {
    odds.conclusions = {fmt::format("Each player knows a new movie's title {}.", chances(best))};
  } else {
    odds.conclusions = {
        fmt::format("At best, {} knows a new movie's title {}.", question.names[index(best)], chances(best)),
        fmt::format("At worst, {} knows it {}.", question.names[index(worst)], chances(worst))};
  }
  if (rules.bonus_deck == BonusDeck::alternate)
    odds.conclusions.emplace_back(
        "That is over all cards, half from each box, with both sides of a bonus card equally likely.");
  return odds;
}

}  // namespace popsim
