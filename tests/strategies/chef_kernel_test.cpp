#include "sim/chef/game.h"
#include "sim/chef/kernel/tables.h"
#include "strategies/chef/roster.h"
#include "tests/support/engines.h"

namespace popsim::test {
namespace {

Strings random_pieces(Dice& dice) {
  Strings flavors = {"plain", "butter", "caramel"};
  if (dice.from(1, 3) == 1) flavors.emplace_back("salt");
  Strings settings;
  for (const std::string& flavor : flavors) {
    settings.push_back(fmt::format("rules.deck.{}=[{},{},{},{}]", flavor, dice.from(9, 15), dice.from(8, 15),
                                   dice.from(0, 15), dice.from(0, 5)));
  }
  Strings faces(dice.from(2, 6));
  for (std::string& face : faces)
    face = dice.from(1, 6) == 1 ? "'blank'" : fmt::format("'{} {}'", dice.from(1, 3), dice.of(flavors));
  settings.push_back(fmt::format("rules.die_faces=[{}]", join(faces, ",")));
  settings.push_back(fmt::format("rules.dice={}", dice.from(1, 9)));
  return settings;
}

Strings random_chef(Dice& dice) {
  const int players = dice.from(2, 8);
  Strings settings = dice.from(1, 2) == 1 ? random_pieces(dice) : Strings{};
  settings.insert(settings.end(),
                  {fmt::format("players={}", players), fmt::format("seed={}", dice.from(0, 1'000'000)),
                   fmt::format("rules.row_size={}", dice.from(1, 6))});
  dice.maybe(settings, "seating", "fixed");
  dice.maybe(settings, "rules.scoring", "advanced");
  dice.maybe(settings, "rules.steal", "choose");
  dice.maybe(settings, "rules.equal_turns", "true");
  dice.maybe(settings, "rules.final_rounds", dice.from(0, 3));
  dice.maybe(settings, "rules.burnt_cards", dice.from(0, 4));
  dice.maybe(settings, "rules.burnt_penalty.basic", dice.from(0, 9));
  dice.maybe(settings, "rules.tie_window_ms", dice.from(0, 400));
  dice.maybe(settings, "rules.max_shakes", dice.from(1, 30));
  dice.maybe(settings, "rules.target_score", dice.from(37, 60));
  dice.maybe(settings, "rules.time_limit", dice.from(1, 9));
  dice.maybe(settings, "model.seconds.steal", dice.from(0, 3599) + 0.25);
  for (const std::string icon : {"pop", "burnt", "steal", "draw"})
    dice.maybe(settings, "rules.action_die." + icon, dice.from(0, 3));
  const auto trait = [&](const char* name) {
    return fmt::format("players.{}.{}", dice.from(1, players), name);
  };
  if (players > 2 && dice.from(1, 3) == 1) {
    for (int player = 2; player <= players; ++player)
      settings.push_back(fmt::format("players.{}.team={}", player, dice.of({"a", "b"})));
  }
  for (int round = 0; round < 2; ++round) {
    dice.maybe(settings, trait("handicap"), dice.from(-9, 9));
    dice.maybe(settings, trait("row_size"), dice.from(1, 6));
    dice.maybe(settings, trait("reaction_ms"), dice.from(300, 900));
    dice.maybe(settings, trait("delay_ms"), dice.from(0, 300));
    dice.maybe(settings, trait("miss_rate"), dice.of({"0.1", "0.5", "1"}));
  }
  return settings;
}

}  // namespace

TEST_CASE("Chef's vector kernel plays the general engine's games, under random settings") {
  Dice dice;
  for (int round = 0; round < 150; ++round)
    CHECK(check_same_games(chef::roster(), random_chef(dice)) == kernel_name());
}

TEST_CASE("Chef's vector kernel plays thousands of default games alike") {
  CHECK(check_same_games(chef::roster(), {}, first_blocks(10'000)) == kernel_name());
}

TEST_CASE("Chef's vector kernel plays alike with the largest deck, rows and totals") {
  std::string every_face;
  for (int kernels = 1; kernels <= 5; ++kernels)
    every_face += fmt::format(",'{0} plain','{0} butter','{0} caramel','{0} salt'", kernels);
  Strings settings = GENERATE_COPY(
      Strings{"rules.dice=20", "rules.die_faces=['3 plain','8 butter','1 salt','blank']"},
      Strings{"rules.dice=12", "rules.die_faces=['2 plain','1 plain','4 salt']"},
      Strings{"rules.dice=7", "rules.die_faces=['8 caramel','1 caramel']", "players=2"},
      Strings{"rules.dice=3", "rules.die_faces=['blank'" + every_face + "]", "players.all.miss_rate=0.3"});
  settings.insert(settings.end(), {"rules.row_size=12", "rules.scoring=advanced", "rules.burnt_cards=0"});
  for (const std::string flavor : {"plain", "butter", "caramel", "salt"})
    settings.push_back("rules.deck." + flavor + "=[15,15,15,15]");
  CHECK(check_same_games(chef::roster(), settings, first_blocks(256)) == kernel_name());
}

TEST_CASE("Chef's vector kernel hands over the games that outgrow it") {
  const Strings settings = GENERATE(
      Strings{"rules.row_size=12", "rules.action_die.draw=9", "rules.dice=1"},
      Strings{"rules.row_size=7", "rules.deck.plain=[200]", "rules.action_die.draw=5"},
      Strings{"players=2", "rules.scoring=advanced", "rules.deck.plain=[9,8,5,60]", "rules.burnt_cards=0"},
      Strings{"players.1.team=a", "players.2.team=a", "rules.deck.plain=[9,8,5,70]", "rules.burnt_cards=0"},
      Strings{"players=2", "rules.burnt_penalty.advanced=25", "rules.action_die.burnt=3"},
      Strings{"players=2", "rules.die_faces=['blank']", "rules.action_die={pop=0, burnt=0}"},
      Strings{"rules.max_shakes=1100", "rules.final_rounds=1000", "rules.burnt_cards=0", "rules.dice=1"},
      Strings{"rules.max_shakes=1030", "rules.die_faces=['blank']",
              "rules.action_die={pop=0, burnt=0, draw=0}"});
  CHECK(check_same_games(chef::roster(), settings) == kernel_name());
}

TEST_CASE("Chef's vector kernel itself plays nearly all games of a usual table") {
  if (instruction_set_in_use() < InstructionSet::neon) return;
  const Strings settings = GENERATE(Strings{}, Strings{"players=2", "rules.scoring=advanced"},
                                    Strings{"players=6", "rules.row_size=6"}, Strings{"rules.dice=12"},
                                    Strings{"players.1.team=a", "players.2.team=a", "players.3.handicap=20"});
  CAPTURE(settings);
  const Variant variant = variant_of("chef", settings);
  const chef::Rules rules(dynamic_cast<const SetupOf<Chef>&>(*variant.setup).settings());
  const chef::GreedyKernel kernel(rules, {});
  const auto scratch = std::make_unique<chef::KernelScratch>();
  const auto outcomes = std::make_unique<Outcomes>();
  int given_up = 0;
  for (const GameRange block : first_blocks(6400)) {
    outcomes->games = block;
    given_up += std::popcount(kernel.play(variant.run_settings(), {outcomes.get(), 1}, *scratch)[0]);
  }
  CHECK(given_up < 64);
}

TEST_CASE("Chef's vector kernel honors every setting") {
  CHECK(declined_settings(chef::roster(), {}, kernel_name()).empty());
}

TEST_CASE("Chef falls back to the scalar engine for what doesn't fit the lanes, and names it") {
  const auto [settings, key] = GENERATE(table<Strings, std::string>({
      {{"rules.deck.plain=[208]"}, "rules.deck"},
      {{"rules.deck.plain=[4,4,4,4,4]"}, "rules.deck"},
      {{"rules.deck.salt=[3]", "rules.deck.sugar=[3]"}, "rules.deck"},
      {{"rules.burnt_penalty.advanced=26"}, "rules.burnt_penalty.advanced"},
      {{"players.1.handicap=-150"}, "players.N.handicap"},
  }));
  CHECK(check_same_games(chef::roster(), settings) == "inlined");
  if (instruction_set_in_use() >= InstructionSet::neon)
    CHECK(variant_of("chef", settings).setup->engine(Simd::allowed)->fallback.setting == key);
}

TEST_CASE("A game of Chef has the same luck whatever was played before it on its thread") {
  const Variant variant = variant_of("chef", {"players.1.miss_rate=0.3"});
  const Strings alone = variant.setup->replay(37).lines;
  for (const Strings& other : {Strings{"rules.dice=3", "rules.deck.plain=[9]"}, Strings{"seed=2"}}) {
    CHECK(variant_of("chef", other).setup->replay(37).lines != alone);
    CHECK(variant.setup->replay(37).lines == alone);
  }
}

}  // namespace popsim::test
