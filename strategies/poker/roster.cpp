#include "strategies/poker/roster.h"

#include "sim/play/roster.h"
#include "strategies/poker/habitual.h"
#include "strategies/poker/shark.h"

namespace popsim::poker {
namespace {

class RandomTeam final : public Strategy {
 public:
  Topic name_topic(const View& view, Random& random) override { return random.pick(view.open_topics()); }
  bool bluff(const View&, Random& random) override { return random.below(2) == 0; }
  Use use_hazy_title(const View& view, Random& random) override {
    return static_cast<Use>(random.below(view.refills(view.seat()) > 0 ? 3 : 2));
  }
  bool call(const View&, Random& random) override { return random.below(2) == 0; }
};

Probability read_rate(SettingsReader& player, const char* key, double usual, const char* help) {
  return Probability(player.number(key, usual, {0, 1}, {Source::user, help}));
}

Maker<Poker> habitual(SettingsReader& player, double bluff_rate, double call_rate, double trust_above) {
  Habitual::Rates rates;
  rates.bluff = read_rate(player, "bluff_rate", bluff_rate, "chance of bluffing when stuck");
  rates.call[Impression::unknown] =
      read_rate(player, "call_rate", call_rate, "chance of calling a title that it doesn't know");
  rates.call[Impression::familiar] =
      read_rate(player, "call_known_rate", 0, "chance of calling even a title that it knows");
  rates.call[Impression::wrong] = Probability(1);
  rates.trust_above = player.number(
      "trust_above", trust_above, {0, 1},
      {Source::user, "accept unknown titles while the rival's chance of finding one is above this"});
  return MakerOf<Poker, Habitual>{[rates](const Rules&) { return Habitual(rates); }};
}

Maker<Poker> honest_team(SettingsReader&, const Roster<Poker>&) {
  return MakerOf<Poker, Habitual>{[](const Rules&) { return Habitual(); }};
}

// A bluffer must call now and then, or two of them would never end a hand.
Maker<Poker> bluffer(SettingsReader& player, const Roster<Poker>&) { return habitual(player, 1, 0.2, 1); }
Maker<Poker> skeptic(SettingsReader& player, const Roster<Poker>&) { return habitual(player, 0, 1, 0.6); }

Maker<Poker> shark(SettingsReader& player, const Roster<Poker>&) {
  const Shark::Options options = {
      player.number("suspicion", 0, {-1, 1},
                    {Source::user, "added to its chance of calling a title that it doesn't know"}),
      player.number("nerve", 0, {-1, 1}, {Source::user, "added to its chance of bluffing when stuck"}),
  };
  return [options](const Rules&) { return std::make_unique<Shark>(options); };
}

}  // namespace

Roster<Poker> roster() {
  using enum StrategyInfo::Role;
  Roster<Poker> roster;
  roster.add<RandomTeam>(
      {"random", "makes every choice at random, so it calls half of all titles", simplest});
  roster.add({"honest", "never bluffs or calls", usual,
              StrategyInfo::Weakness{"bluffs", "never call, so every bluff works", "skeptic"}},
             honest_team);
  roster.add({"bluffer", "bluffs whenever it is stuck, and seldom calls", other}, bluffer);
  roster.add(
      {"skeptic", "never bluffs, and calls titles that it doesn't know once the rival runs dry", other},
      skeptic);
  roster.add({"shark",
              "weighs the pot, the burns, the score and how dry the pool is",
              best_by_hand,
              {},
              {{"bluff", {{"nerve", -1}}, {}, {{"nerve", 1}}},
               {"call", {{"suspicion", -1}}, {}, {{"suspicion", 1}}}}},
             shark);
  add_learned_players(roster);
  roster.add_shortcut(all_habitual_engine, is_among<Poker, Habitual>);
  return roster;
}

}  // namespace popsim::poker
