#pragma once

// The rules of Pass the Popcorn!
// A change here must be made in kernel-inl.h too, which plays tables of `honest` and `blocker`.

#include <utility>

#include "sim/play/observers.h"
#include "sim/popcorn/events.h"
#include "sim/popcorn/shouts.h"
#include "sim/popcorn/view.h"

namespace popsim::popcorn {

template <class AnyLuck, class Players, class Observer>
class Play {
  using Fate = CardInPlay::Fate;

 public:
  Play(Table& table, AnyLuck& luck, Players& players, Observer& observer)
      : table_(table),
        card_(table.card),
        rules_(*table.rules),
        luck_(luck),
        players_(players),
        observer_(observer) {}

  Ending from_the_deal() {
    report(Standing{});
    deal_tiles();
    return to_the_end();
  }

  /// Asks the pending decision again, and goes on from there.
  Ending from_the_pending_decision() {
    const Decision decision = table_.pending.decision;
    if (decision == Decision::side) return to_the_end();
    luck_.begin_card(table_.cards);
    if (decision == Decision::shout) hear(shouters());
    pay_penalties();
    finish_card();
    return to_the_end();
  }

 private:
  Ending to_the_end() {
    while (!table_.is_won && table_.cards < rules_.max_cards) {
      draw_card();
      finish_card();
    }
    return table_.ending();
  }

  void finish_card() {
    while (card_.fate == Fate::open && card_.clues_read < clue_count) {
      read_clue(choose_clue());
      hear(shouters());
      pay_penalties();
    }
    report(PutCardAway{});
    if (card_.fate == Fate::disputed) {
      ++table_.redraws;  // The same reader starts over.
    } else {
      table_.pass_box_left();
    }
    if (card_.fate == Fate::guessed && table_.face_up[card_.guesser].empty()) win_round(card_.guesser);
  }

  void deal_tiles() {
    luck_.begin_deal(table_.rounds);
    int wanted = 0;
    for (const Seat seat : table_.seating.seats()) {
      return_tiles(seat);
      wanted += table_.tiles_due(seat) - table_.face_up[seat].size();
    }
    const std::span<const Tiles> first = luck_.dealt_tiles(table_.box, wanted);
    table_.box = table_.box - first[wanted];
    int dealt = 0;
    for (const Seat seat : table_.seating.seats()) {
      Tiles& tiles = table_.face_up[seat];
      const int before = std::exchange(dealt, dealt + table_.tiles_due(seat) - tiles.size());
      tiles = tiles + (first[dealt] - first[before]);
      table_.holders.note(seat, tiles);
    }
    report(Dealt{});
  }

  void return_tiles(Seat seat) {
    const Tiles held = table_.face_up[seat] + std::exchange(table_.face_down[seat], {});
    Tiles kept = rules_.redeal ? Tiles() : held;
    while (kept.size() > table_.tiles_due(seat)) kept = kept - luck_.dealt_tiles(kept, 1)[1];
    table_.face_up[seat] = kept;
    table_.box = table_.box + (held - kept);
  }

  void draw_card() {
    luck_.begin_card(table_.cards + 1);
    card_ = {.chooser = table_.listener_left_of(table_.reader)};
    std::optional<Side> side;
    if (table_.box_in_use() == Box::bonus)
      side = expect<PickSide>(ask(Decision::side, card_.chooser), card_.chooser).side;
    if (side && index(*side) > 1) refuse(card_.chooser, "a card has two sides");
    luck_.draw(table_, side);
    ++table_.cards;
    report(DrewCard{});
  }

  /// Players swap in turn until one picks a clue.
  Clue choose_clue() {
    const Clues unread = all_clues - card_.read;
    while (unread.several() || (table_.swaps_are_open() && table_.has_swap())) {
      const Move move = ask(Decision::clue, card_.chooser);
      if (const auto* pick = std::get_if<PickClue>(&move)) {
        if (!is_among(pick->clue, unread)) refuse(card_.chooser, "a clue is read once");
        return pick->clue;
      }
      swap_tiles(expect<Swap>(move, card_.chooser));
    }
    return unread.front();
  }

  void swap_tiles(Swap swap) {
    const Seat chooser = card_.chooser;
    if (!table_.swaps_are_open()) refuse(chooser, "no swap is allowed now");
    if (swap.with == chooser || index(swap.with) >= table_.seating.size || swap.give == swap.take ||
        !is_among(swap.give, table_.face_up[chooser].kinds()) ||
        !is_among(swap.take, table_.face_up[swap.with].kinds())) {
      refuse(chooser, "a swap is of two players' face-up tiles, of different kinds");
    }
    table_.give_up(chooser, swap.give, table_.face_up[swap.with]);
    table_.give_up(swap.with, swap.take, table_.face_up[chooser]);
    table_.holders.note(chooser, table_.face_up[chooser]);
    ++card_.swaps;
    ++table_.swaps;
    report(swap);
    card_.chooser = table_.listener_left_of(chooser);
  }

  void read_clue(Clue clue) {
    card_.clue = clue;
    card_.read.add(clue);
    card_.read_by[card_.clues_read++] = card_.read;
    card_.legal = table_.may_guess(clue);
    ++table_.clues;
    table_.update_knowing(card_.clues_read);
    report(ReadClue{});
    card_.chooser = table_.listener_left_of(card_.chooser);
  }

  /// All decide at once, so no one's view shows what another has decided.
  Seats shouters() {
    const Seats asked = (table_.knowing() | table_.with_hunch()) & table_.listeners() & in_two_minds();
    Seats seats = (table_.knowing() & card_.legal) - asked;
    for (const Seat seat : asked) seats.add_if(expect<Shout>(ask(Decision::shout, seat), seat).aloud, seat);
    return seats;
  }

  /// Players may spare the rules most of the asking, by naming the seats that could do anything but
  /// the obvious, which is to shout only a title that one knows and may guess.
  [[nodiscard]] Seats in_two_minds() const {
    if constexpr (requires { &Players::in_two_minds; })
      return players_.in_two_minds(View(table_, {Decision::shout, table_.reader}), table_.knowing());
    return table_.listeners();
  }

  void hear(Seats shouts) {
    const Seats right = shouts & table_.with_right_title();
    if (right.empty()) {
      if (!shouts.empty()) guess_wrong(shouts);
      card_.stumped[card_.clues_read - 1] = shouts | card_.legal;
    } else if (shouts.several()) {
      hear_in_order_of_time(shouts, right);
    } else {
      guess_right(right.front());
    }
  }

  void hear_in_order_of_time(Seats shouts, Seats right) {
    BySeat<double> time{};
    const Seats knew_already = table_.secrets.know_after[card_.clues_read - 1];
    for (const Seat seat : shouts) time[seat] = luck_.shout_time(table_, seat, !knew_already.has(seat));

    const FirstHeard first(right, time, rules_.tie_window_ms);
    Seats too_soon;
    for (const Seat seat : shouts - right) too_soon.add_if(time[seat] < time[first.seat], seat);
    guess_wrong(too_soon);

    if (first.tied_with) {
      if (!luck_.table_agrees()) card_.fate = Fate::disputed;
      report(Tied{first.seat, *first.tied_with, card_.fate != Fate::disputed});
    }
    if (card_.fate != Fate::disputed) guess_right(first.seat);
  }

  void guess_wrong(Seats seats) {
    card_.guessed = card_.guessed | seats;
    break_rule_5(seats - card_.legal);
    for (const Seat seat : seats) report(Guessed{seat, false, card_.legal.has(seat)});
  }

  void guess_right(Seat seat) {
    card_.guessed.add(seat);
    card_.guesser = seat;
    if (card_.legal.has(seat)) {
      card_.fate = Fate::guessed;
      table_.give_up(seat, card_.clue, table_.face_down[seat]);
    } else {
      card_.fate = Fate::blocked;
      ++table_.blocks;
      break_rule_5(Seats(seat));
    }
    report(Guessed{seat, true, card_.legal.has(seat)});
  }

  void break_rule_5(Seats seats) {
    card_.owing = card_.owing | seats;
    table_.rule_breaks += seats.size();
  }

  void pay_penalties() {
    for (const Seat seat : card_.owing) {
      if (rules_.break_penalty != Penalty::none) pay_penalty(seat);
      card_.owing.remove(seat);
    }
  }

  void pay_penalty(Seat seat) {
    const Clues down = table_.face_down[seat].kinds();
    if (!down.empty()) {
      const Clue tile =
          down.several() ? expect<TurnUp>(ask(Decision::turn_up, seat), seat).tile : down.front();
      if (!is_among(tile, down)) refuse(seat, "the tile turned up is a face-down one");
      table_.receive(seat, tile, table_.face_down[seat]);
      report(Paid{seat, tile, false});
    } else if (rules_.break_penalty == Penalty::extra_tile && !table_.box.empty()) {
      const Clue tile = luck_.extra_tile(table_, seat);
      table_.receive(seat, tile, table_.box);
      report(Paid{seat, tile, true});
    }
  }

  void win_round(Seat seat) {
    table_.is_won = table_.tiles_due(seat) == rules_.win_tiles;
    ++table_.rounds_won[seat];
    ++table_.rounds;
    report(WonRound{seat});
    report(Standing{});
    if (!table_.is_won) deal_tiles();
  }

  [[gnu::always_inline]] Move ask(Decision decision, Seat seat) {
    return players_.decide(View(table_, {decision, seat}), luck_.decisions());
  }

  template <class Answer>
  [[nodiscard]] Answer expect(const Move& move, Seat seat) const {
    if (!std::holds_alternative<Answer>(move)) refuse(seat, "the move answers another decision");
    return std::get<Answer>(move);
  }

  static bool is_among(Clue clue, Clues clues) { return index(clue) < clue_count && clues.has(clue); }
  [[noreturn]] void refuse(Seat seat, const char* rule) const {
    refuse_move(table_.seating.player[seat], rule);
  }
  void report(const auto& event) { observer_(event, table_); }

  Table& table_;
  CardInPlay& card_;
  const Rules& rules_;
  AnyLuck& luck_;
  Players& players_;
  Observer& observer_;
};

}  // namespace popsim::popcorn
