#pragma once

#include "sim/play/game_of.h"
#include "sim/popcorn/luck.h"
#include "sim/popcorn/narrator.h"
#include "sim/popcorn/play.h"

namespace popsim {

/// Pass the Popcorn!, in the shape that sim/play/game_of.h asks for.
struct Popcorn {
  using Settings = popcorn::Settings;
  using Rules = popcorn::Rules;
  using View = popcorn::View;
  using Move = popcorn::Move;
  using Position = popcorn::State;
  using Narrator = popcorn::Narrator;
  using Hooks = popcorn::Hooks;

  static const GameInfo& info();
  static Odds odds(const Rules& rules, const OddsQuestion& question);
  static Briefing<Move> brief(const View& view);
  static std::vector<TableRule> table_rules(const Settings& settings, const RunSettings& run);

  static Ending play(const Rules& rules, const Seating& seating, Chance chance, auto& players,
                     auto& observer) {
    popcorn::State state(rules, seating);
    return play_on<popcorn::Play, popcorn::Luck>(state, chance, players, observer);
  }

  static Ending play_by(house::State house, const Rules& rules, const Seating& seating, Chance chance,
                        Deciders<View, Move>& players, const Observers<Popcorn>& observers);
  static Ending resume(const Position& position, Chance chance, Deciders<View, Move>& players);
  static View view(const Position& position) { return View(position, position.pending).masked(); }
  static void verify(const Position& position) { position.verify(); }
};

extern template class SetupOf<Popcorn>;
extern template class GameOf<Popcorn>;

}  // namespace popsim
