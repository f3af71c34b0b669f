#pragma once

// What house rules add to the steps of play.h. sim/play/steps.h says how the two meet.

#include "sim/play/steps.h"
#include "sim/popcorn/events.h"
#include "sim/popcorn/hooks.h"

namespace popsim::popcorn {

template <class AnyState, class AnyLuck, class House>
struct AmendmentsOf {
  AnyState& state;
  AnyLuck& luck;
  House& house;
  Rulings& rulings = state.rulings;
  CardInPlay& card = state.card;

  /// The settings always fit the box. What a rule asks for is cut so that each later seat gets a tile.
  void count_tiles_due() {
    int spare = state.rules->tiles.size() - state.seating.size;
    for (const Seat seat : state.seating.seats()) {
      const int most = std::min(1 + spare, max_tiles_due);
      state.dealt[seat] = house.ask(TilesDue{seat}, std::min<int>(state.dealt[seat], most), 1, most);
      spare -= state.dealt[seat] - 1;
    }
  }

  /// A rule may look at the tiles in the middle of a deal.
  void note_tiles(Seat seat) { state.holders.note(seat, state.face_up[seat]); }

  void begin_card() { rulings = {}; }

  /// Settles who chooses, and among which moves.
  [[gnu::flatten]] bool has_a_clue_to_pick(bool) {
    if (house.template defines<MostClues>()) update(rulings.most_clues, MostClues{}, clue_count);
    if (house.template defines<GuessesAllowed>()) update_guesses_allowed();
    if (card.clues_read >= rulings.most_clues) return false;
    card.chooser = house.ask(Chooser{}, card.chooser, state.seating.everyone());
    if (house.template defines<MayPick>()) bar_clues();
    if (state.open_clues().empty()) return false;
    if (house.template defines<MaySwap>()) list_swaps();
    foresee_guesses(state.listeners());
    return true;
  }

  Seats legal_guessers(Seats usual, Clue clue) {
    if (house.template defines<MayGuess>()) note_who_sits_out();
    return those_who<MayGuess>(house, usual, state.listeners(), clue);
  }

  void on(const ReadClue&) { rulings.barred = {}; }

  /// A rule may end a card as soon as a clue is read.
  bool card_is_still_open(bool) { return card.fate == CardInPlay::Fate::open; }

  /// Before these seats decide.
  void foresee_guesses(Seats deciding) {
    if ((house.template defines<MayGuess>() || house.template defines<Chooser>()) && !deciding.empty())
      list_overruled_guesses(state, house);
  }

  void delay(Seats shouts) {
    if (!house.template defines<ShoutDelay>()) return;
    for (const Seat seat : shouts)
      rulings.delay_ms[seat] = static_cast<float>(house.ask(ShoutDelay{seat}, 0.0));
  }

  float delayed(float time, Seat seat) { return time + rulings.delay_ms[seat]; }

  Seats out_of_guesses(Seats guessers) {
    Seats spent;
    for (const Seat seat : guessers)
      spent.add_if(++rulings.guesses[seat] >= rulings.guesses_allowed[seat], seat);
    return spent;
  }

  /// A rule may allow a guess without a tile of the clue.
  Tiles tiles_won(Tiles usual, Seat seat) {
    const bool is_ruled_on = house.template defines<MayTurnDown>() || house.template defines<TilesWon>();
    if (!is_ruled_on && state.face_up[seat].has(card.clue)) return usual;
    Tiles open;
    for (const Clue tile : state.face_up[seat].kinds()) {
      if (house.ask(MayTurnDown{seat, tile}, true))
        open = open + Tiles::of(tile, state.face_up[seat].count(tile));
    }
    Tiles won;
    for (int left = open.empty() ? 0 : house.ask(TilesWon{seat}, 1, 0, open.size()); left > 0; --left)
      open.move_to(won, open.has(card.clue) ? card.clue : open.commonest());
    return won;
  }

  /// A rule may leave anyone without a face-up tile. After the guesser, the search goes leftward from the
  /// reader.
  std::optional<Seat> round_winner(std::optional<Seat> winner) {
    Seat seat = state.reader;
    for (int turn = 0; !winner && turn < state.seating.size; ++turn, seat = state.seating.left_of(seat)) {
      if (state.face_up[seat].empty()) winner = seat;
    }
    return winner;
  }

  void count_up() {
    Scores answers{};
    for (const Seat seat : state.seating.seats())
      answers[seat] = house.ask(FinalScore{seat}, state.score[seat]);
    for (const Seat seat : state.seating.seats()) state.add_points(seat, answers[seat] - state.score[seat]);
    house(Standing{}, state);
  }

 private:
  /// An offer may change a limit at any turn, and only a change counts as the rule's stepping in.
  void update(int& limit, const auto& question, int usual) {
    if (house.peek(question, usual, 0, clue_count) != limit)
      limit = house.ask(question, usual, 0, clue_count);
  }

  void update_guesses_allowed() {
    Seats spent;
    for (const Seat seat : state.listeners()) {
      update(rulings.guesses_allowed[seat], GuessesAllowed{seat}, 1);
      spent.add_if(rulings.guesses[seat] >= rulings.guesses_allowed[seat], seat);
    }
    card.guessed = spent;
  }

  /// For each listener and unread clue, whether a guess would be legal if that clue came next.
  [[gnu::noinline]] static void list_overruled_guesses(AnyState& state, House& house) {
    state.rulings.overruled = {};
    state.rulings.overruled[state.reader] =
        state.answerable(state.reader);  // A rule may let the reader choose.
    if (!house.template defines<MayGuess>()) return;
    for (const Seat seat : state.listeners()) {
      for (const Clue clue : all_clues - state.card.read) {
        const bool usual = state.answerable(seat).has(clue);
        state.rulings.overruled[seat].add_if(house.peek(MayGuess{seat, clue}, usual) != usual, clue);
      }
    }
  }

  /// As a clue is picked, before the rulings move on to the next.
  void note_who_sits_out() {
    rulings.sitting_out = {};
    for (const Seat seat : state.listeners()) {
      const Clues usual = state.answerable(seat) - card.read;
      rulings.sitting_out.add_if(!usual.empty() && rulings.overruled[seat] == usual, seat);
    }
  }

  void bar_clues() {
    Clues barred;
    for (const Clue clue : all_clues - card.read)
      barred.add_if(!house.ask(MayPick{card.chooser, clue}, true), clue);
    rulings.barred = barred;
  }

  /// The rules count as stepping in once, however many swaps they overrule.
  void list_swaps() {
    const bool usual = state.swaps_are_usually_open();
    Swaps legal;
    std::optional<MaySwap> overruled;
    state.for_each_swap([&](Swap swap) {
      const MaySwap question{card.chooser, swap};
      const bool is_legal = card.swaps < max_swaps_a_card && house.peek(question, usual);
      if (is_legal) legal.add(swap);
      if (is_legal != usual) overruled = question;
    });
    if (overruled) house.ask(*overruled, usual);
    rulings.swaps = legal;
  }
};

}  // namespace popsim::popcorn
