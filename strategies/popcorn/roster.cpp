#include "strategies/popcorn/roster.h"

#include "sim/play/roster.h"
#include "strategies/popcorn/features.h"
#include "strategies/popcorn/lineups.h"
#include "strategies/popcorn/random.h"
#include "strategies/popcorn/shark.h"
#include "strategies/popcorn/swapper.h"

namespace popsim::popcorn {
namespace {

double read_boldness(SettingsReader& player) {
  return player.number("boldness", 0.5, {0, 1}, {Source::user, "chance of voicing a legal hunch"});
}

double read_swap_threshold(SettingsReader& player, double usual) {
  return player.number("swap_threshold", usual, {-10, 10},
                       {Source::user, "the least that a swap must be worth, in tiles"});
}

Maker<Popcorn> honest(SettingsReader& player, const Roster<Popcorn>&) {
  return MakerOf<Popcorn, Sealed<Honest>>{
      [boldness = read_boldness(player)](const Rules&) { return Sealed<Honest>(boldness); }};
}

Maker<Popcorn> blocker(SettingsReader& player, const Roster<Popcorn>&) {
  const double boldness = read_boldness(player);
  const BlockWhen when = player.choice(
      "block_when", BlockWhen::round, {"game", "round", "free"},
      {Source::user,
       "block when a rival could win the game, or the round, or also when it costs nothing",
       {},
       {"habit of blocking", {"blocks to save the {}", {{"free", "blocks whenever they are free"}}}}});
  return MakerOf<Popcorn, Sealed<Honest>>{[=](const Rules&) { return Sealed<Honest>(boldness, when); }};
}

Maker<Popcorn> swapper(SettingsReader& player, const Roster<Popcorn>&) {
  const double boldness = read_boldness(player);
  const double threshold = read_swap_threshold(player, 0.8);
  return MakerOf<Popcorn, Swapper>{[=](const Rules& rules) { return Swapper(rules, boldness, threshold); }};
}

Maker<Popcorn> shark(SettingsReader& player, const Roster<Popcorn>&) {
  const Shark::Options options = {
      amount(read_swap_threshold(player, 0.4)),
      amount(player.number("patience", 0.7, {0, 10},
                           {Source::user, "how much it values keeping its guess for a later clue"})),
      amount(player.number("block_cost", 0.8, {0, 10},
                           {Source::user, "what it thinks turning a tile back up costs, in tiles"})),
      player.integer("most_swaps", 8, {0, 100},
                     {Source::user,
                      "it swaps only while a card has had fewer swaps than this",
                      {},
                      {"own limit on swaps", {"an own limit of {} swap{s} a card"}},
                      {.caps = "rules.max_swaps"}}),
  };
  return MakerOf<Popcorn, Shark>{[=](const Rules& rules) { return Shark(rules, options); }};
}

}  // namespace

Roster<Popcorn> roster() {
  using enum StrategyInfo::Role;
  Roster<Popcorn> roster;
  roster.add<RandomPlayer>(
      {"random", "picks clues and swaps at random, and shouts half the time, legal or not", simplest});
  roster.add({"honest", "never swaps or breaks rule 5, and picks a clue that it can answer", usual}, honest);
  roster.add({"blocker", "honest, but breaks rule 5 to stop a rival", other}, blocker);
  roster.add(
      {"swapper", "honest, but swaps toward its strong clues and hands hard tiles to the leader", other},
      swapper);
  roster.add({"shark", "weighs every clue, swap, hunch and block by its chance of winning", best_by_hand},
             shark);
  add_learned_players(roster);
  roster.add_shortcut(inlined_engine, is_among<Popcorn, Sealed<Honest>, Swapper, Shark>);
  return roster;
}

}  // namespace popsim::popcorn
