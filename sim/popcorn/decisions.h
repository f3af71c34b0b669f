#pragma once

// Popcorn's decisions, in the shape that sim/play/decisions.h describes.

#include "sim/popcorn/view.h"

namespace popsim::popcorn {

/// Which side of a bonus card to play.
struct ChooseSide {
  static constexpr Decision id = Decision::side;
  static constexpr std::string_view name = "choose_side";
  using Answer = PickSide;

  static Answer ask(auto& strategy, const View& view, Random& random) {
    return {strategy.choose_side(view, random)};
  }
  static void list(const View&, MoveList<Move>& moves) {
    for (const Side side : {Side::eighties, Side::nineties}) moves.add(PickSide{side});
  }
  static void write(const View& view, Answer move, Sink& sink) {
    sink.text("decade", view.rules().decades[index(decade_of(move.side))]);
  }
};

/// Which clue to hear, or which tiles to swap.
struct ChooseClue {
  static constexpr Decision id = Decision::clue;
  static constexpr std::string_view name = "choose_clue";
  using Answer = Move;

  static Answer ask(auto& strategy, const View& view, Random& random) {
    return strategy.choose_clue(view, random);
  }
  static void list(const View& view, MoveList<Move>& moves) {
    for (const Clue clue : view.unread()) moves.add(PickClue{clue});
    view.for_each_legal_swap([&](Swap swap) {
      if (!moves.full()) moves.add(swap);
    });
  }
  static void write(const View&, const Answer& move, Sink& sink) {
    if (const auto* pick = std::get_if<PickClue>(&move)) sink.text("clue", clue_names[pick->clue]);
    if (const auto* swap = std::get_if<Swap>(&move)) swap->write_entries(sink);
  }
};

/// Whether to shout the title in mind.
struct ChooseToShout {
  static constexpr Decision id = Decision::shout;
  static constexpr std::string_view name = "shout";
  using Answer = Shout;

  static Answer ask(auto& strategy, const View& view, Random& random) {
    return {strategy.shout(view, random)};
  }
  static void list(const View&, MoveList<Move>& moves) {
    for (const bool aloud : {false, true}) moves.add(Shout{aloud});
  }
  static void write(const View&, Answer move, Sink& sink) { sink.boolean("shout", move.aloud); }
};

/// Which tile to turn up, for breaking rule 5.
struct ChooseTile {
  static constexpr Decision id = Decision::turn_up;
  static constexpr std::string_view name = "turn_up";
  using Answer = TurnUp;

  static Answer ask(auto& strategy, const View& view, Random& random) {
    return {strategy.turn_up(view, random)};
  }
  static void list(const View& view, MoveList<Move>& moves) {
    for (const Clue tile : view.face_down(view.seat()).all_kinds()) moves.add(TurnUp{tile});
  }
  static void write(const View&, Answer move, Sink& sink) { sink.text("tile", clue_names[move.tile]); }
};

using Decisions = DecisionList<Move, ChooseClue, ChooseToShout, ChooseSide, ChooseTile>;

}  // namespace popsim::popcorn
