#pragma once

#include "sim/chef/luck.h"
#include "sim/chef/narrator.h"
#include "sim/chef/play.h"
#include "sim/play/game_of.h"

namespace popsim {

/// Chef Pop-de-Pop, in the shape that sim/play/contract.h asks for.
struct Chef {
  using Settings = chef::Settings;
  using Rules = chef::Rules;
  using View = chef::View;
  using Move = chef::Move;
  using Position = chef::Position;
  using Narrator = chef::Narrator;
  using Hooks = chef::Hooks<chef::PackedRow>;  ///< Those of the other form of row have the same words.

  static const GameInfo& info();
  static Odds odds(const Rules& rules, const OddsQuestion& question);
  static Briefing<Move> brief(const View& view);
  static std::vector<TableRule> table_rules(const Settings& settings, const RunSettings& run);

  static Ending play(const Rules& rules, const Seating& seating, Chance chance, auto& players,
                     auto& observer) {
    return rules.rows_pack ? play_with<chef::PackedRow>(rules, seating, chance, players, observer)
                           : play_any_deck(rules, seating, chance, players, observer);
  }

  static Ending play_by(house::State house, const Rules& rules, const Seating& seating, Chance chance,
                        Deciders<View, Move>& players, const Observers<Chef>& observers);
  static Ending resume(const Position& position, Chance chance, Deciders<View, Move>& players);
  static View view(const Position& position);
  static void verify(const Position& position);

 private:
  template <class Row>
  static Ending play_with(const Rules& rules, const Seating& seating, Chance chance, auto& players,
                          auto& observer) {
    chef::State<Row> state(rules, seating);
    return play_on<chef::Play, chef::Luck>(state, chance, players, observer);
  }

  // Kept apart, since run_tuned would otherwise take twice as long to compile, for the sake of odd decks.
  [[gnu::noinline]] static Ending play_any_deck(const Rules& rules, const Seating& seating, Chance chance,
                                                auto& players, auto& observer) {
    return play_with<chef::CountedRow>(rules, seating, chance, players, observer);
  }
};

extern template class SetupOf<Chef>;
extern template class GameOf<Chef>;

}  // namespace popsim
