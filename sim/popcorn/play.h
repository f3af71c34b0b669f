#pragma once

// The rules of Pass the Popcorn!
// A change here must be made in kernel/ too, which plays `honest`, `blocker`, `swapper` and `shark`.

#include <algorithm>
#include <cmath>
#include <utility>

#include "sim/popcorn/amendments.h"
#include "sim/popcorn/decisions.h"

namespace popsim::popcorn {

template <class AnyState, class AnyLuck, class Players, class Observer>
class Play : Steps<View, AnyState, AnyLuck, Players, Observer, AmendmentsOf> {
  using Base = Steps<View, AnyState, AnyLuck, Players, Observer, AmendmentsOf>;
  using Base::amend, Base::ask, Base::reach, Base::refuse, Base::report, Base::rulings, Base::still_in,
      Base::state_, Base::luck_, Base::players_, Base::house_;
  using Amendments = Base::Amendments;
  using Fate = CardInPlay::Fate;

 public:
  Play(AnyState& state, AnyLuck& luck, Players& players, Observer& observer)
      : Base(state, luck, players, observer), card_(state.card), rules_(*state.rules) {}

  Ending to_the_end() {
    if (state_.cards > 0) luck_.begin_card(state_.cards);
    if (reach(Phase::start)) start();
    while (state_.phase < Phase::end) {
      if (reach(Phase::deal)) deal_tiles();
      if (reach(Phase::draw) && state_.cards == rules_.max_cards) return state_.ending();
      play_card();
    }
    if (reach(Phase::end)) house_.at(AtEnd{});
    if (reach(Phase::count_up)) amend(&Amendments::count_up);
    return state_.ending();
  }

 private:
  void play_card() {
    if (state_.phase == Phase::draw) draw_card();
    while (state_.phase < Phase::put_away) state_.phase = play_turn();
    if (reach(Phase::put_away)) put_card_away();
    if (reach(Phase::pass)) pass_the_box();
    if (reach(Phase::end_card)) end_card();
  }

  /// One chooser swaps, or picks a clue. Returns the step that comes next.
  Phase play_turn() {
    if (reach(Phase::turn) && amend(&Amendments::opens_a_contest, false)) return Phase::shout;
    if (state_.phase == Phase::turn && !has_a_clue_to_pick()) return Phase::put_away;
    if (reach(Phase::pick) && !amend(&Amendments::pick_goes_ahead, true)) return Phase::turn;
    if (reach(Phase::choose)) propose_a_swap_or_read_a_clue();
    if (reach(Phase::swap)) return swap_tiles();
    if (reach(Phase::shout) && amend(&Amendments::card_is_still_open, true)) hear(shouters());
    if (reach(Phase::penalties)) pay_penalties();
    return Phase::turn;
  }

  void start() {
    house_.at(AtStart{});
    report(Standing{});
  }

  void deal_tiles() {
    luck_.begin_deal(state_.deals);
    if (++state_.deals == 1) state_.give_box_to(house_.ask(FirstReader{}, still_in().front(), still_in()));
    for (const Seat seat : state_.seating.seats()) state_.dealt[seat] = state_.tiles_due(seat);
    amend(&Amendments::count_tiles_due);
    BySeat<int> lacking{};
    int wanted = 0;
    for (const Seat seat : state_.seating.seats()) {
      return_tiles(seat);
      wanted += lacking[seat] =
          amend(&Amendments::tiles_dealt, state_.dealt[seat] - state_.face_up[seat].size(), seat);
    }
    const Tiles* first = luck_.dealt_tiles(state_.box, wanted).data();
    state_.box = state_.box - first[wanted];
    for (const Seat seat : state_.seating.seats()) {
      const Tiles before = *std::exchange(first, first + lacking[seat]);
      state_.holders.note(seat, state_.face_up[seat] = state_.face_up[seat] + (*first - before));
    }
    amend(&Amendments::share_and_hide_tiles);
    state_.round_is_over = false;
    report(Dealt{});
    house_.at(AfterDeal{});
  }

  void return_tiles(Seat seat) {
    const bool keeps_them = state_.deals > 1 && house_.ask(KeepsTiles{seat}, !rules_.redeal);
    const Tiles held = state_.face_up[seat] + std::exchange(state_.face_down[seat], {});
    Tiles kept = keeps_them ? held : Tiles();
    while (kept.size() > state_.dealt[seat]) kept = kept - luck_.dealt_tiles(kept, 1)[1];
    state_.face_up[seat] = kept;
    state_.box = state_.box + (held - kept);
  }

  void draw_card() {
    luck_.begin_card(state_.cards + 1);
    card_ = {.chooser = state_.listener_left_of(state_.reader)};
    amend(&Amendments::begin_card);
    std::optional<Seat> picker;
    if (state_.box_in_use() == Box::bonus) picker = house_.ask(SidePicker{}, card_.chooser, still_in());
    const std::optional<Side> side = picker ? std::optional(choose_side(*picker)) : std::nullopt;
    if (!amend(&Amendments::draws_from_a_pile, false, side))
      state_.secrets.showing = state_.boxes.draw(state_.box_in_use(), luck_.card_word(), side);
    luck_.draw_minds(state_);
    ++state_.cards;
    state_.phase = Phase::turn;
    report(DrewCard{picker});
    house_.at(AfterDraw{});
  }

  Side choose_side(Seat picker) {
    const Side side = ask(ChooseSide{}, picker).side;
    if (index(side) > 1) refuse(picker, "a card has two sides");
    return side;
  }

  bool has_a_clue_to_pick() {
    return card_.fate == Fate::open && card_.clues_read < clue_count &&
           amend(&Amendments::has_a_clue_to_pick, true);
  }

  void propose_a_swap_or_read_a_clue() {
    const Clues open = state_.open_clues();
    Clue clue = open.front();
    if (open.several() || state_.may_swap()) {
      const Move move = ask(ChooseClue{}, card_.chooser);
      if (const auto* swap = std::get_if<Swap>(&move)) return propose(*swap);
      const auto* pick = std::get_if<PickClue>(&move);
      if (pick == nullptr) refuse(card_.chooser, "the move answers another decision");
      clue = pick->clue;
    }
    if (!is_one_of(clue, open))
      refuse(card_.chooser, "a clue is read once, and must be one that may be picked");
    read_clue(clue);
  }

  void propose(Swap swap) {
    const Seat chooser = card_.chooser;
    if (!state_.swaps_are_open()) refuse(chooser, "no swap is allowed now");
    if (!state_.has_tiles_for(swap))
      refuse(chooser, "a swap is of two players' face-up tiles, of different kinds");
    if (!rulings().allows(swap)) refuse(chooser, "a house rule forbids that swap");
    state_.phase = Phase::swap;
    card_.proposed = swap;
    amend(&Amendments::announce_swap);
  }

  Phase swap_tiles() {
    if (!amend(&Amendments::swap_goes_ahead, true)) return Phase::turn;
    const Seat chooser = card_.chooser;
    const Swap swap = card_.proposed;
    state_.face_up[chooser].move_to(state_.face_up[swap.with], swap.give);
    state_.give_up(swap.with, swap.take, state_.face_up[chooser]);
    state_.note_tiles(chooser);
    ++card_.swaps;
    ++state_.counts.swaps;
    report(Swapped{swap});
    card_.chooser = state_.listener_left_of(chooser);
    house_.at(AfterSwap{chooser, swap});
    return Phase::turn;
  }

  void read_clue(Clue clue) {
    card_.legal = amend(&Amendments::legal_guessers, state_.may_guess(clue), clue);
    state_.phase = Phase::shout;
    card_.clue = clue;
    card_.read.add(clue);
    card_.read_by[card_.clues_read++] = card_.read;
    ++state_.clues;
    state_.update_knowing(card_.clues_read);
    report(ReadClue{});
    card_.chooser = state_.listener_left_of(card_.chooser);
    house_.at(AfterClue{});
  }

  /// All decide at once, so no one's view shows what another has decided.
  Seats shouters() {
    const Seats listeners = amend(&Amendments::open_the_floor, state_.listeners());
    const Seats asked = (state_.knowing() | state_.with_hunch()) & listeners & seats_to_ask();
    amend(&Amendments::foresee_guesses, asked);
    Seats seats = (state_.knowing() & card_.legal) - asked;
    for (const Seat seat : asked) seats.add_if(ask(ChooseToShout{}, seat).aloud, seat);
    return amend(&Amendments::those_heard, seats);
  }

  /// Players may spare the rules most of the asking, by naming the seats that could do anything but
  /// the obvious, which is to shout only a title that one knows and may guess.
  [[nodiscard]] Seats seats_to_ask() const {
    if constexpr (requires { &Players::seats_to_ask; })
      return players_.seats_to_ask(View(state_, {Decision::shout, state_.reader}), state_.knowing());
    return state_.listeners();
  }

  void hear(Seats shouts) {
    const Seats right = shouts & state_.with_right_title();
    if (right.empty()) {
      wait_for(shouts);
      if (!shouts.empty()) guess_wrong(shouts);
      card_.stumped[card_.nth_hunch()] = shouts | card_.legal;
    } else if (shouts.several()) {
      hear_in_order_of_time(shouts, right);
    } else {
      wait_for(right);
      guess_right(right.front());
    }
  }

  /// The clock runs on for the longest of these players' waits.
  void wait_for(Seats seats) {
    if (!rules_.anyone_waits && !house_.template defines<ShoutDelay>()) [[likely]]
      return;
    float longest = 0;
    for (const Seat seat : seats)
      longest = std::max(longest, rules_.delay_ms[state_.seating.player[seat]] + rulings().delay_ms[seat]);
    state_.waited_ms += std::lround(longest);
  }

  void hear_in_order_of_time(Seats shouts, Seats right) {
    BySeat<float> time{};
    for (const Seat seat : shouts)
      time[seat] = amend(&Amendments::delayed, luck_.shout_time(state_, seat), seat);

    const Seat first = first_heard(right, time);
    wait_for(Seats(first));
    Seats too_soon;
    Seats together;
    for (const Seat seat : shouts) {
      too_soon.add_if(time[seat] < time[first], seat);
      together.add_if(time[seat] - time[first] <= static_cast<float>(rules_.tie_window_ms), seat);
    }
    guess_wrong(too_soon);

    if ((together & right).several() && card_.fate == Fate::open) {
      if (!house_.ask(TableAgrees{}, luck_.table_agrees())) card_.fate = Fate::disputed;
      report(Tied{first, first_heard(right - Seats(first), time), card_.fate != Fate::disputed});
      house_.at(AfterTie{together & right});
    }
    if (card_.fate == Fate::open && still_in().has(first)) guess_right(first);
  }

  void guess_wrong(Seats seats) {
    use_a_guess(seats);
    break_rule_5(seats - card_.legal);
    for (const Seat seat : seats) {
      report(Guessed{seat, false, card_.legal.has(seat)});
      house_.at(AfterGuess{seat, false, card_.legal.has(seat)});
    }
  }

  void guess_right(Seat seat) {
    use_a_guess(Seats(seat));
    card_.guesser = seat;
    const bool is_legal = card_.legal.has(seat);
    card_.fate = is_legal ? Fate::guessed : Fate::blocked;
    Tiles won;
    if (is_legal) {
      won = amend(&Amendments::tiles_won, Tiles::of(card_.clue), seat);
      state_.turn_down(seat, won);
    } else {
      ++state_.counts.blocks;
      break_rule_5(Seats(seat));
    }
    report(Guessed{seat, true, is_legal, won});
    house_.at(AfterGuess{seat, true, is_legal, static_cast<std::uint8_t>(won.size())});
  }

  void use_a_guess(Seats seats) { card_.guessed = card_.guessed | amend(&Amendments::out_of_guesses, seats); }

  void break_rule_5(Seats seats) {
    card_.owing = card_.owing | seats;
    state_.counts.rule_breaks += seats.size();
  }

  void pay_penalties() {
    while (!card_.owing.empty()) {
      const Seat seat = card_.owing.front();
      std::optional<int>& owed = state_.tiles_owed;
      if (!owed)
        owed =
            house_.ask(PenaltyTiles{seat}, rules_.break_penalty == Penalty::none ? 0 : 1, 0, max_tiles_due);
      for (; *owed > 0; --*owed) pay_a_tile(seat);
      owed.reset();
      card_.owing.remove(seat);
      house_.at(AfterPenalty{seat});
    }
  }

  void pay_a_tile(Seat seat) {
    const Clues down = state_.face_down[seat].all_kinds();
    if (!down.empty()) {
      const Clue tile = down.several() ? ask(ChooseTile{}, seat).tile : down.front();
      if (!is_one_of(tile, down)) refuse(seat, "the tile turned up is a face-down one");
      state_.receive(seat, tile, state_.face_down[seat]);
      report(Paid{seat, tile, false});
    } else if (rules_.break_penalty == Penalty::extra_tile && !state_.box.empty()) {
      const Clue tile = luck_.extra_tile(state_, seat);
      state_.receive(seat, tile, state_.box);
      report(Paid{seat, tile, true});
    }
  }

  void put_card_away() {
    report(PutCardAway{});
    house_.at(AfterCard{card_.fate});
  }

  /// After a void card the same reader starts over.
  void pass_the_box() {
    const std::optional<Seat> winner = amend(&Amendments::round_winner, round_winner());
    const bool is_void = card_.fate == Fate::disputed;
    ++(is_void ? state_.counts.redraws : state_.readers);
    const Seat usual = is_void ? state_.reader : state_.listener_left_of(state_.reader);
    const Seat next = house_.ask(NextReader{}, usual, still_in());
    state_.phase = Phase::end_card;
    state_.give_box_to(next);
    if (winner) win_round(*winner);
  }

  [[nodiscard]] std::optional<Seat> round_winner() const {
    if (card_.fate == Fate::guessed && state_.face_up[card_.guesser].empty()) return card_.guesser;
    return std::nullopt;
  }

  void win_round(Seat seat) {
    state_.round_is_over = true;
    ++state_.rounds_won[seat];
    ++state_.counts.rounds;
    state_.add_points(seat, house_.ask(RoundPoints{seat}, 1));
    report(WonRound{seat});
    house_.at(AfterRound{seat});
  }

  void end_card() {
    if (!std::exchange(state_.has_scored, false) && !rules_.time_limit.is_set() &&
        !house_.template defines<IsOver>()) [[likely]] {
      state_.phase = Phase::draw;
      return;
    }
    const EndCause usual = state_.usual_end();
    if (house_.ask(IsOver{}, usual != EndCause::none)) {
      state_.end_cause = usual == EndCause::none ? EndCause::house_rule : usual;
      state_.phase = Phase::end;
      report(Finished{});
    } else {
      state_.phase = state_.round_is_over ? Phase::deal : Phase::draw;
    }
    report(Standing{});
  }

  CardInPlay& card_;
  const Rules& rules_;
};

}  // namespace popsim::popcorn
