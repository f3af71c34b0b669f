#pragma once

// Where house rules step into Popcorn. sim/house/hooks.h explains the form.

#include "sim/house/hooks.h"
#include "sim/house/verbs.h"
#include "sim/popcorn/strategy.h"

namespace popsim {
struct Popcorn;
}

namespace popsim::popcorn {

using house::AtEnd, house::AtStart, house::IsOver, house::Moment, house::Proposal, house::Question;

/// A card that is still open when it is put away was not guessed.
inline constexpr ArrayBy<CardInPlay::Fate, const char*, 5> fate_names = {
    {"unguessed", "guessed", "blocked", "void", "ended"}};

struct FirstReader {
  static constexpr Question<Seat> hook{"first_reader", "", "who reads first"};
};
struct SharesWith {
  Seat seat;
  static constexpr Question<Seat> hook{
      "shares_with", "seat",
      "at each deal, usually the seat itself. Those who name one seat share their tiles and their guess"};
};
struct TilesDue {
  Seat seat;
  static constexpr Question<int> hook{"tiles_due", "seat",
                                      "the tiles with which a player starts the round, at each deal"};
};
struct KeepsTiles {
  Seat seat;
  static constexpr Question<bool> hook{
      "keeps_tiles", "seat", "whether a player keeps the last round's tiles, in place of drawing anew"};
};
struct TilesDealt {
  Seat seat;
  static constexpr Question<int> hook{
      "tiles_dealt", "seat", "how many of the tiles that a player is due and lacks are dealt at random"};
};
struct HidesTiles {
  Seat seat;
  static constexpr Question<bool> hook{
      "hides_tiles", "seat",
      "whether a player's face-up tiles are hidden this round, so that a swap takes one blind"};
};
struct AfterDeal {
  static constexpr Moment hook{"after_deal", "", "a round's tiles are dealt"};
};
struct CardReader {
  static constexpr Question<Seat> hook{"card_reader", "",
                                       "who reads the card about to be drawn; it may be one who is out"};
};
struct MayDraw {
  std::int16_t movie;
  static constexpr Question<bool> hook{
      "may_draw", "movie",
      "whether a movie with this genre, genres and decade may be drawn now. If none may, any may"};
  void write(const Rules& rules, Sink& sink) const;
};
struct SidePicker {
  static constexpr Question<Seat> hook{"side_picker", "", "who picks the side of a card from the bonus box"};
};
struct MostClues {
  static constexpr Question<int> hook{"most_clues", "", "how many clues of this card may be read"};
};
struct GuessesAllowed {
  Seat seat;
  static constexpr Question<int> hook{"guesses_allowed", "seat",
                                      "how many guesses a listener has on this card, one a clue"};
};
struct AfterDraw {
  static constexpr Moment hook{"after_draw", "", "the genre and the decade have been read"};
};
struct Chooser {
  static constexpr Question<Seat> hook{"chooser", "", "who now picks a clue or swaps"};
};
struct BeforePick {
  Seat seat;
  static constexpr Proposal hook{"before_pick", "seat",
                                 "the chooser is about to pick or swap. If that is cancelled, the card has "
                                 "one clue fewer and the next listener chooses"};
};
struct MayPick {
  Seat seat;
  Clue clue;
  static constexpr Question<bool> hook{
      "may_pick", "seat, clue",
      "whether the chooser may pick this unread clue. With none to pick, the card ends"};
  void write(Sink& sink) const { sink.text({}, clue_names[clue]); }
};
struct MaySwap {
  Seat seat;
  Swap swap;
  static constexpr Question<bool> hook{
      "may_swap", "seat, swap", "whether the chooser may make this swap, which has give, with and take"};
  void write(Sink& sink) const { write_swap(sink, swap); }
};
struct BeforeSwap {
  Seat seat;
  Swap swap;
  static constexpr Proposal hook{"before_swap", "seat, swap",
                                 "the chooser is about to swap, and must pick a clue if that is cancelled"};
  void write(Sink& sink) const { write_swap(sink, swap); }
};
struct AfterSwap {
  Seat seat;
  Swap swap;
  static constexpr Moment hook{"after_swap", "seat, swap", "the chooser has swapped"};
  void write(Sink& sink) const { write_swap(sink, swap); }
};
struct MayGuess {
  Seat seat;
  Clue clue;
  static constexpr Question<bool> hook{
      "may_guess", "seat, clue",
      "whether a listener's guess is legal if this clue is read next. game.clues_read does not count it yet"};
  void write(Sink& sink) const { sink.text({}, clue_names[clue]); }
};
struct AfterClue {
  static constexpr Moment hook{"after_clue", "", "game.clue has been read, and no one has shouted yet"};
};
struct HintHelp {
  Seat seat;
  static constexpr Question<double> hook{
      "hint_help", "seat",
      "the log-odds that a hint adds to the clues for a listener, before any shouts; usually 0"};
};
struct MayShout {
  Seat seat;
  static constexpr Question<bool> hook{
      "may_shout", "seat", "whether a listener is heard at this clue. If not, the next fastest wins it"};
};
struct ShoutDelay {
  Seat seat;
  static constexpr Question<double> hook{"shout_delay", "seat",
                                         "milliseconds added to a player's wait before a shout; usually 0"};
};
struct TableAgrees {
  static constexpr Question<bool> hook{
      "table_agrees", "", "whether the table agrees who was first in a tie. If not, the card is void"};
};
struct AfterTie {
  Seats seats;
  static constexpr Moment hook{"after_tie", "seats",
                               "these seats were right together. Unless the card is void or is ended now, "
                               "the first then has the guess"};
  void write(Sink& sink) const { write_value(sink, seats); }
};
struct TilesWon {
  Seat seat;
  static constexpr Question<int> hook{
      "tiles_won", "seat",
      "how many tiles a right legal guess turns down: those of the clue, and then of the kind held most"};
};
struct MayTurnDown {
  Seat seat;
  Clue tile;
  static constexpr Question<bool> hook{"may_turn_down", "seat, tile",
                                       "whether a right legal guess may turn this face-up tile down"};
  void write(Sink& sink) const { sink.text({}, clue_names[tile]); }
};
struct AfterGuess {
  Seat seat;
  bool is_right;
  bool is_legal;
  std::uint8_t tiles = 0;
  static constexpr Moment hook{"after_guess", "seat, guess",
                               "a guess has been heard, and any tile turned down. It has guess.right, "
                               "guess.legal and guess.tiles, their number"};
  void write(Sink& sink) const {
    sink.open({});
    sink.boolean("right", is_right);
    sink.boolean("legal", is_legal);
    sink.integer("tiles", tiles);
    sink.close();
  }
};
struct PenaltyTiles {
  Seat seat;
  static constexpr Question<int> hook{"penalty_tiles", "seat", "how many tiles a break of rule 5 costs"};
};
struct AfterPenalty {
  Seat seat;
  static constexpr Moment hook{"after_penalty", "seat", "a player who broke rule 5 has paid what they could"};
};
struct AfterCard {
  CardInPlay::Fate fate;
  static constexpr Moment hook{"after_card", "fate",
                               "the card is over: guessed, blocked, unguessed, void or ended. The box is yet "
                               "to pass, and the round to be won"};
  void write(Sink& sink) const { sink.text({}, fate_names[fate]); }
};
struct RoundIsOver {
  static constexpr Question<bool> hook{"round_is_over", "", "whether the round ends with this card"};
};
struct WinsRound {
  Seat seat;
  static constexpr Question<bool> hook{"wins_round", "seat",
                                       "whether a player wins the round that is over. At most one does"};
};
struct NextReader {
  static constexpr Question<Seat> hook{"next_reader", "", "who reads after game.reader"};
};
struct RoundPoints {
  Seat seat;
  static constexpr Question<int> hook{"round_points", "seat", "what a round adds to its winner's score"};
};
struct AfterRound {
  Seat seat;
  static constexpr Moment hook{"after_round", "seat",
                               "a player has won the round; the end is yet to be checked"};
};
struct FinalScore {
  Seat seat;
  static constexpr Question<int> hook{"final_score", "seat",
                                      "a player's score when the winner is named, after at_end"};
};

/// In the shape that sim/house/referee.h asks for.
struct Hooks {
  using Game = Popcorn;
  using State = popcorn::State;
  using Strategy = popcorn::Strategy;
  using List = house::HookList<FirstReader, SharesWith, TilesDue, KeepsTiles, TilesDealt, HidesTiles,
                               AfterDeal, CardReader, SidePicker, MayDraw, MostClues, GuessesAllowed,
                               AfterDraw, Chooser, BeforePick, MayPick, MaySwap, BeforeSwap, AfterSwap,
                               MayGuess, AfterClue, HintHelp, MayShout, ShoutDelay, TableAgrees, AfterTie,
                               TilesWon, MayTurnDown, AfterGuess, PenaltyTiles, AfterPenalty, AfterCard,
                               RoundIsOver, WinsRound, NextReader, RoundPoints, AfterRound, FinalScore>;

  static constexpr bool pieces_have_ranks = false;

  static View view(const State& state, Seat seat) { return {state, {Decision::offer, seat}}; }

  // In verbs.cpp.
  static void stop(State& state);
  static void knock_out(State& state, Seat seat);
  static std::span<const house::Place<State>> places();
  static std::span<const house::Verb<Settings>> declarations();
  static std::span<const std::string_view> shared_fields();
  static std::span<const Field<State>> fields();
  static std::span<const house::Verb<State>> verbs();
  static std::span<const house::Noun<State, Rules>> nouns();
};

}  // namespace popsim::popcorn
