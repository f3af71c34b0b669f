#pragma once

#include "sim/chef/luck.h"
#include "sim/chef/narrator.h"
#include "sim/chef/play.h"
#include "sim/play/game_of.h"

namespace popsim {

/// Chef Pop-de-Pop, in the shape that sim/play/game_of.h asks for.
struct Chef {
  using Settings = chef::Settings;
  using Rules = chef::Rules;
  using View = chef::View;
  using Move = chef::Move;
  using Position = chef::Position;
  using Narrator = chef::Narrator;

  static const GameInfo& info();

  static Ending play(const Rules& rules, const Seating& seating, Chance chance, auto& players,
                     auto& observer) {
    chef::Luck luck(rules, chance);
    const auto play_on = [&](auto table) {
      return chef::Play(table, luck, players, observer).from_the_deal();
    };
    return rules.rows_pack ? play_on(chef::Table<chef::PackedRow>(rules, seating))
                           : play_on(chef::Table<chef::CountedRow>(rules, seating));
  }

  static Ending resume(const Position& position, Chance chance, Deciders<View, Move>& players);
  static View view(const Position& position);
  static void verify(const Position& position);
};

extern template class SetupOf<Chef>;
extern template class GameOf<Chef>;

}  // namespace popsim
