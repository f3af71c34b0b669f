// Exact odds against closed forms, and the simulator against the exact odds.

#include "sim/chef/game.h"
#include "sim/popcorn/game.h"
#include "strategies/chef/greedy.h"
#include "strategies/popcorn/honest.h"
#include "tests/support/support.h"

namespace popsim::test {
namespace {

double exact(const Variant& variant, const std::string& quantity, const std::string& subject,
             const std::string& outcome) {
  std::vector<Value> rows;
  if (quantity == "row") rows.emplace_back(subject);
  for (const Odds::Fact& fact : variant.setup->odds({variant.run_settings().names(), rows}).facts) {
    if (fact.quantity == quantity && fact.subject == subject && fact.outcome == outcome) return fact.value;
  }
  FAIL("no such fact");
  return 0;
}

void check_share(double hits, double trials, double chance) {
  CHECK_THAT(hits / trials, near(chance, tolerated_errors * std::sqrt(chance * (1 - chance) / trials)));
}

/// Plays games in fixed seats, showing each event to an observer.
template <class G>
void watch(const Variant& variant, auto player, int games, const auto& observer) {
  const typename G::Rules rules(dynamic_cast<const SetupOf<G>&>(*variant.setup).settings());
  DecidersOf<G> players;
  players.of.items.fill(&player);
  for (int game = 0; game < games; ++game)
    G::play(rules, Seating::in_order(rules.player_count()), Chance(1, game), players, observer);
}

}  // namespace

TEST_CASE("Chef's odds meet the binomial and the multinomial") {
  const Variant chef = variant_of("chef");
  CHECK_THAT(exact(chef, "total", "plain", "2"), near(21.0 * 32 / 2187, 1e-12));
  CHECK_THAT(exact(chef, "card", "4 butter", "matches alone"), near(35.0 * 8 / 2187, 1e-12));
  CHECK_THAT(exact(chef, "row", "1 plain,2 butter", "any match"),
             near((7.0 * 64 + 21 * 32 - 105) / 2187, 1e-12));
  CHECK_THAT(exact(chef, "row", "1 plain,2 plain", "points a count"),
             near((7.0 * 64 + 21 * 32 + 2 * 35 * 16) / 2187, 1e-12));
}

TEST_CASE("Chef's dice and races come up as the exact odds say") {
  // The second has too many totals for a table, so each die is rolled.
  Strings settings = GENERATE(Strings{}, Strings{"rules.dice=14",
                                                 "rules.die_faces=['1 plain','5 plain','1 butter','7 "
                                                 "butter','2 caramel','8 caramel','blank','3 butter']"});
  settings.emplace_back("players.2.reaction_ms=600");
  const Variant variant = variant_of("chef", settings);

  double counts = 0;
  double row_matches = 0;
  std::map<int, double> plain_totals;
  double races = 0;
  double second_collects = 0;
  watch<Chef>(
      variant, chef::Greedy(), 10'000,
      [&]<class Event>([[maybe_unused]] const Event& event, [[maybe_unused]] const chef::Tableau& table) {
        if constexpr (std::is_same_v<Event, chef::CountedCorn>) {
          const int plain = table.totals[chef::Flavor{2}];
          ++counts;
          ++plain_totals[plain];
          row_matches += static_cast<double>(plain == 1 || table.totals[chef::Flavor{0}] == 2);
        } else if constexpr (std::is_same_v<Event, chef::Shook>) {
          races += static_cast<double>(event.action == chef::Action::pop);
        } else if constexpr (std::is_same_v<Event, chef::WonRace>) {
          second_collects += static_cast<double>(event.seat == Seat{1});
        }
      });
  for (const int total : {0, 1, 2, 5})
    check_share(plain_totals[total], counts, exact(variant, "total", "plain", std::to_string(total)));
  check_share(row_matches, counts, exact(variant, "row", "1 plain,2 butter", "any match"));
  check_share(second_collects, races, exact(variant, "pop race", "Player 2", "collects"));
}

TEST_CASE("Popcorn's players know a title as often as the exact odds say") {
  const Variant variant = variant_of("popcorn", {"players.2.skill=0.7", "players.2.affinity.horror=2",
                                                 "players.2.clue_skill.quote=1", "rules.max_cards=1"});
  popcorn::ByClue<double> read{};
  popcorn::ByClue<double> known{};
  watch<Popcorn>(variant, popcorn::Honest(0.5), 100'000,
                 [&]<class Event>(const Event&, const popcorn::State& table) {
                   if (!std::is_same_v<Event, popcorn::ReadClue> || table.card.clues_read != 1) return;
                   ++read[table.card.clue];
                   known[table.card.clue] += static_cast<double>(table.knowing().has(Seat{1}));
                 });
  for (const popcorn::Clue clue : popcorn::all_clues)
    check_share(known[clue], read[clue],
                exact(variant, "knows at the first clue", "Player 2", popcorn::clue_names[clue]));

  const Variant by_turns = variant_of(
      "popcorn", {"model.difficulty_sd=0", "rules.bonus_deck=alternate", "players.1.affinity.2000s=-100"});
  CHECK_THAT(exact(by_turns, "knows at the first clue", "Player 1", "characters"),
             near(logistic(-1) / 2, 1e-9));

  const Variant plain = variant_of("popcorn", {"model.difficulty_sd=0"});
  CHECK_THAT(exact(plain, "knows after", "Player 1", "4 clues"), near(logistic(-1 + 0.8 + 3 * 0.5), 1e-9));
}

}  // namespace popsim::test
