// What can be worked out exactly about a shake.

#include <fmt/core.h>

#include "sim/base/words.h"
#include "sim/chef/game.h"

namespace popsim {
namespace chef {
namespace {

double matching_chance(const Rules& rules, Flavor flavor, Cards cards, const auto& worth) {
  const std::vector<double> chances = total_chances(rules.dice, flavor);
  double sum = 0;
  for (int total = 1; total < std::ssize(chances); ++total) {
    if (const MatchingSets sets(cards, total); sets.size() > 0) sum += chances[total] * worth(sets.largest());
  }
  return sum;
}

double matching_chance(const Rules& rules, Flavor flavor, Cards cards) {
  return matching_chance(rules, flavor, cards, [](Cards) { return 1; });
}

double expected_points(const Rules& rules, Flavor flavor, Cards cards) {
  return matching_chance(rules, flavor, cards, [&](Cards set) { return set.points(rules.scoring); });
}

/// The flavors share the dice, so this follows their totals together, each only until it is too high to
/// match.
double chance_of_any_match(const Rules& rules, const ByFlavor<Cards>& row, const Origin& origin) {
  const auto capped = [&](Totals totals) {
    Totals kept;
    for (const Flavor flavor : rules.all_flavors()) {
      const int cap = row[flavor].empty() ? 0 : row[flavor].kernels() + 1;
      kept = kept + Totals::of(flavor, std::min(totals[flavor], cap));
    }
    return kept;
  };
  TotalsChances chances = {{0, 1.0}};
  for (const Die& die : rules.dice) {
    chances = with_another(die, chances, capped);
    if (chances.size() > most_chances)
      origin.refuse("these dice and this row have too many totals to work out; give fewer flavors");
  }
  double sum = 0;
  for (const auto& [bytes, chance] : chances) {
    bool matches = false;
    for (const Flavor flavor : rules.all_flavors()) {
      const int total = Totals{bytes}[flavor];
      matches = matches || (total > 0 && MatchingSets(row[flavor], total).size() > 0);
    }
    if (matches) sum += chance;
  }
  return sum;
}

void add_row(Odds& odds, const Rules& rules, const Value& text) {
  ByFlavor<Cards> row{};
  const std::vector<std::string> cards = split(text.as<std::string>(), ',');
  if (cards.size() > max_cards)
    text.origin().refuse(fmt::format("a row holds at most {} cards; give fewer", max_cards));
  for (const std::string& name : cards) {
    const Card card = rules.parse_card(Value(name).from(text.origin()), "a card of the row");
    row[flavor_of(card)] += Cards::of(kernels_of(card));
  }
  const std::string& subject = text.as<std::string>();
  const double any = chance_of_any_match(rules, row, text.origin());
  const double counts =
      1 - static_cast<double>(rules.action_faces[Action::pop]) / static_cast<double>(rules.action_die.size());
  double points = 0;
  odds.facts.push_back({"row", subject, "any match", any});
  for (const Flavor flavor : rules.all_flavors()) {
    odds.facts.push_back({"row", subject, rules.name(flavor), matching_chance(rules, flavor, row[flavor])});
    points += expected_points(rules, flavor, row[flavor]);
  }
  odds.facts.push_back({"row", subject, "points a count", points, false});
  odds.facts.push_back({"row", subject, "any match, of all shakes", any * counts});
  odds.conclusions.push_back(fmt::format(
      "The row {} matches {:.2f}% of the times that the corn is counted, which is {:.2f}% of all shakes.",
      subject, 100 * any, 100 * any * counts));
}

void add_totals(Odds& odds, const Rules& rules) {
  for (const Flavor flavor : rules.all_flavors()) {
    int total = 0;
    for (const double chance : total_chances(rules.dice, flavor))
      odds.facts.push_back({"total", rules.name(flavor), std::to_string(total++), chance});
  }
}

void add_cards(Odds& odds, const Rules& rules) {
  std::vector<std::pair<double, std::string>> by_chance;
  for (const Card kind : rules.kinds) {
    const Flavor flavor = flavor_of(kind);
    const Cards card = Cards::of(kernels_of(kind));
    const auto& [chance, name] =
        by_chance.emplace_back(matching_chance(rules, flavor, card), rules.name(kind));
    odds.facts.push_back({"card", name, "matches alone", chance});
    odds.facts.push_back({"card", name, "points", static_cast<double>(card.points(rules.scoring)), false});
    odds.facts.push_back({"card", name, "points a count", expected_points(rules, flavor, card), false});
  }
  const auto [hardest, easiest] = std::ranges::minmax_element(by_chance);
  odds.conclusions.push_back(fmt::format(
      "Across the whole deck, a card on its own matches from {:.1f}% of counts ({}) to {:.1f}% ({}).",
      100 * hardest->first, hardest->second, 100 * easiest->first, easiest->second));
}

void add_race(Odds& odds, const Rules& rules, const std::vector<std::string>& names) {
  const std::vector<double>& chances = rules.race->chances;
  double untied = 0;
  for (const Player player : First<Player>(rules.player_count())) {
    double collects = 0;
    for (unsigned winners = 0; winners < chances.size(); ++winners)
      collects += SetOf<Player>(winners).has(player) ? chances[winners] : 0;
    const double alone = chances[SetOf<Player>(player).bits()];
    odds.facts.push_back({"pop race", names[index(player)], "collects", collects});
    odds.facts.push_back({"pop race", names[index(player)], "alone", alone});
    untied += alone;
  }
  odds.conclusions.push_back(fmt::format("{:.1f}% of POP races are ties, in which several players collect.",
                                         100 * std::max(0.0, 1 - untied)));
}

}  // namespace
}  // namespace chef

Odds Chef::odds(const Rules& rules, const OddsQuestion& question) {
  Odds odds;
  for (const Value& row : question.rows) chef::add_row(odds, rules, row);
  chef::add_totals(odds, rules);
  chef::add_cards(odds, rules);
  chef::add_race(odds, rules, question.names);
  return odds;
}

}  // namespace popsim
