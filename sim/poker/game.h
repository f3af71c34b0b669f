#pragma once

#include "sim/play/game_of.h"
#include "sim/poker/luck.h"
#include "sim/poker/narrator.h"
#include "sim/poker/play.h"

namespace popsim {

/// Popcorn Poker's Head-to-Head hands, in the shape that sim/play/game_of.h asks for.
struct Poker {
  using Settings = poker::Settings;
  using Rules = poker::Rules;
  using View = poker::View;
  using Move = poker::Move;
  using Position = poker::State;
  using Narrator = poker::Narrator;
  using Hooks = poker::Hooks;

  static const GameInfo& info();

  static Ending play(const Rules& rules, const Seating& seating, Chance chance, auto& players,
                     auto& observer) {
    poker::State state(rules, seating);
    return play_on<poker::Play, poker::Luck>(state, chance, players, observer);
  }

  static Ending play_by(house::State house, const Rules& rules, const Seating& seating, Chance chance,
                        Deciders<View, Move>& players, const Observers<Poker>& observers);
  static Ending resume(const Position& position, Chance chance, Deciders<View, Move>& players);
  static View view(const Position& position) { return {position, position.pending}; }
  static void verify(const Position& position) { position.verify(); }
  static Odds odds(const Rules& rules, const OddsQuestion& question);
  static Briefing<Move> brief(const View& view);
  static std::vector<TableRule> table_rules(const Settings& settings, const RunSettings& run);
};

extern template class SetupOf<Poker>;
extern template class GameOf<Poker>;

}  // namespace popsim
