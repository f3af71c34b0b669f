#pragma once

// The rules of Popcorn Poker's Head-to-Head hands.

#include "sim/play/observers.h"
#include "sim/poker/events.h"
#include "sim/poker/view.h"

namespace popsim::poker {

template <class AnyLuck, class Players, class Observer>
class Play {
  using Phase = Hand::Phase;

 public:
  Play(Table& table, AnyLuck& luck, Players& players, Observer& observer)
      : table_(table),
        hand_(table.hand),
        turn_(table.turn),
        rules_(*table.rules),
        luck_(luck),
        players_(players),
        observer_(observer) {}

  Ending from_the_deal() {
    report(Standing{});
    deal();
    return to_the_end();
  }

  /// Asks the pending decision again, and goes on from there.
  Ending from_the_pending_decision() {
    luck_.begin_hand(table_.hands);
    if (table_.pending == Decision::topic) {
      name_topic();
      return to_the_end();
    }
    if (table_.pending == Decision::call) accept_or_call();
    if (table_.pending == Decision::bluff && !bluffs()) answer();
    if (table_.pending == Decision::refill && !uses_hazy_title()) answer();
    end_turn();
    return to_the_end();
  }

 private:
  Ending to_the_end() {
    while (finish_hand() && table_.hands < rules_.hands) deal();
    return table_.ending();
  }

  /// False if the safety limit stops the hand.
  bool finish_hand() {
    while (hand_.phase != Phase::over && hand_.answers < rules_.max_answers) {
      begin_turn();
      answer();
      end_turn();
    }
    report(Standing{});
    return hand_.phase == Phase::over;
  }

  void deal() {
    luck_.begin_hand(table_.hands);
    if (table_.deck[Card::word] + table_.deck[Card::thing] == 0) table_.deck = rules_.cards;
    const Card card = luck_.card(table_.deck);
    --table_.deck[card];
    if (table_.unnamed[card].size() == 0) table_.unnamed[card] = Topics::first(rules_.repertoire.size(card));
    hand_ = {.card = card, .refills = {{rules_.free_refills, rules_.free_refills}}};

    const Seat dealer = table_.dealer();
    turn_ = {.team = table_.chips[dealer] < table_.chips[rival_of(dealer)] ? dealer : rival_of(dealer)};
    name_topic();
  }

  void name_topic() {
    Topics& unnamed = table_.unnamed[hand_.card];
    hand_.topic = unnamed.size() > 1 ? ask<NameTopic>(Decision::topic, table_.dealer()).topic : unnamed[0];
    if (!unnamed.has(hand_.topic)) refuse(table_.dealer(), "the dealer names one of the topics still open");
    unnamed.remove(hand_.topic);
    hand_.opening = &rules_.opening(hand_.card, hand_.topic);
    hand_.recall = hand_.opening->recall[table_.seating.player[Seat{0}]];
    report(Dealt{});
  }

  void begin_turn() {
    // A team that bluffs for hours would run its reserve down to where doubles end. This is as good as none.
    reserve() = std::max(reserve(), 1e-100);
    turn_.is_too_late_to_bluff = false;
    turn_.titles_before = hand_.recall.titles;
    turn_.reserve_before = reserve();
    ++hand_.answers;
    ++table_.counts.answers;
  }

  /// The team thinks until it gives an answer or its time is up, and the answer is settled.
  void answer() {
    while (true) {
      const Idea idea = luck_.think(hand_, turn_.team);
      if (!turn_.is_too_late_to_bluff && idea.reserve <= table_.last_chance_to_bluff()) {
        reserve() = table_.last_chance_to_bluff();
        if (bluffs()) return;
      }
      if (idea.reserve <= table_.time_up()) return time_out();
      if (uses(idea)) return;
    }
  }

  bool uses(const Idea& idea) {
    reserve() = idea.reserve;
    --hand_.recall.titles;
    turn_.kind = idea.kind;
    turn_.rival_recognizes = idea.rival_recognizes;
    if (hand_.refused.has(idea.kind)) return pass_over();
    if (idea.memory == Memory::hazy) return uses_hazy_title();
    say_title(idea.memory == Memory::repeat && hand_.pot > 0 ? Truth::repeated : Truth::exact);
    return true;
  }

  bool uses_hazy_title() {
    const Use use = ask<UseHazyTitle>(Decision::refill, turn_.team).use;
    if (use == Use::think_on) return pass_over();
    if (use == Use::guess) {
      say_title(luck_.guess_is_exact() ? Truth::exact : Truth::inexact);
    } else {
      play_refill();
    }
    return true;
  }

  bool pass_over() {
    report(PassedOver{});
    return false;
  }

  bool bluffs() {
    const bool makes_one_up = ask<Bluff>(Decision::bluff, turn_.team).bluffs;
    turn_.is_too_late_to_bluff = true;
    if (!makes_one_up) return false;
    turn_.kind = Kind::plain;
    turn_.rival_recognizes = false;
    say_title(hand_.recall.titles > 0 && luck_.bluff_is_real() ? Truth::real_by_luck : Truth::invented);
    return true;
  }

  void time_out() {
    reserve() = table_.time_up();
    ++table_.counts.time_outs;
    table_.counts.seconds_timed_out += table_.clock().seconds;
    if (!table_.is_adding_on()) ++table_.habits[turn_.team].time_outs;
    report(TimedOut{});
    burn(turn_.team);
  }

  void say_title(Truth truth) {
    turn_.truth = truth;
    turn_.impression = impression_of_title();
    report(SaidTitle{});
    if (!fits_the_thing()) return burn(turn_.team);
    table_.is_adding_on() ? check_add_on() : accept_or_call();
  }

  Impression impression_of_title() {
    const Impression by_fame = turn_.rival_recognizes ? Impression::familiar : Impression::unknown;
    if (turn_.truth == Truth::exact) return by_fame;
    if (turn_.truth == Truth::repeated || turn_.rival_recognizes)
      return luck_.slip_is_noticed() ? Impression::wrong : Impression::familiar;
    return Impression::unknown;
  }

  /// The first answer of a borderline kind gets a ruling, which stands for the rest of the hand.
  bool fits_the_thing() {
    if (hand_.allowed.has(turn_.kind)) return true;
    const bool is_allowed = luck_.allows_borderline(table_.seating.player[rival()]);
    (is_allowed ? hand_.allowed : hand_.refused).add(turn_.kind);
    ++table_.counts.rulings;
    table_.counts.precedents += static_cast<int>(is_allowed);
    report(Ruled{is_allowed});
    return is_allowed;
  }

  void accept_or_call() {
    const bool calls = ask<Call>(Decision::call, rival()).calls;
    if (is_bluff(turn_.truth)) own_up(calls);
    if (!calls) {
      report(Accepted{});
      return add_chip();
    }
    ++table_.counts.calls;
    ++table_.habits[rival()].calls;
    report(Checked{});
    if (!is_good(turn_.truth)) return burn(turn_.team);
    ++table_.counts.boomerangs;
    if (rules_.chip_on_failed_call) add_chip();
    burn(rival());
  }

  void own_up(bool was_called) {
    ++table_.counts.bluffs;
    ++table_.habits[turn_.team].bluffs;
    table_.habits[turn_.team].bluffs_called += static_cast<int>(was_called);
  }

  void check_add_on() {
    table_.counts.bluffs += static_cast<int>(is_bluff(turn_.truth));
    report(Checked{});
    is_good(turn_.truth) ? add_chip() : burn(turn_.team);
  }

  void play_refill() {
    if (hand_.refills[turn_.team] == 0) refuse(turn_.team, "no FREE REFILL is left");
    ++table_.counts.refills;
    report(Described{});
    if (!fits_the_thing()) return burn(turn_.team);
    report(Recognized{turn_.rival_recognizes});
    if (!turn_.rival_recognizes) return burn(turn_.team);
    --hand_.refills[turn_.team];
    if (rules_.refills_shared) --hand_.refills[rival()];
    add_chip();
  }

  void add_chip() {
    if (table_.pot_is_full()) return;
    ++hand_.pot;
    table_.counts.add_on_points += static_cast<int>(table_.is_adding_on());
    table_.counts.sudden_deaths += static_cast<int>(table_.pot_is_full() && !table_.is_adding_on());
    report(AddedChip{});
  }

  void burn(Seat team) {
    ++hand_.burns[team];
    report(Burned{team});
  }

  void end_turn() {
    if (table_.is_adding_on()) {
      if (hand_.burns[turn_.team] > 0 || table_.pot_is_full()) take_pot(turn_.team);
    } else if (hand_.burns[turn_.team] == rules_.burns_to_lose) {
      win_hand(rival());
    } else if (hand_.burns[rival()] == rules_.burns_to_lose) {
      win_hand(turn_.team);
    } else {
      turn_.team = rival();
    }
  }

  void win_hand(Seat team) {
    if (!rules_.add_on || hand_.burns[team] > 0 || table_.pot_is_full()) return take_pot(team);
    hand_.phase = Phase::add_on;
    turn_.team = team;
    report(BeganAddOn{});
  }

  void take_pot(Seat team) {
    table_.chips[team] += hand_.pot;
    hand_.phase = Phase::over;
    ++table_.hands;
    report(TookPot{team});
  }

  template <class Answer>
  [[gnu::always_inline]] Answer ask(Decision decision, Seat seat) {
    const Move move = players_.decide(View(table_, decision, seat), luck_.decisions());
    if (!std::holds_alternative<Answer>(move)) refuse(seat, "the move answers another decision");
    return std::get<Answer>(move);
  }

  [[nodiscard]] Seat rival() const { return rival_of(turn_.team); }
  double& reserve() { return hand_.recall.reserve[turn_.team]; }
  [[noreturn]] void refuse(Seat seat, const char* rule) const {
    refuse_move(table_.seating.player[seat], rule);
  }
  void report(const auto& event) { observer_(event, table_); }

  Table& table_;
  Hand& hand_;
  Turn& turn_;
  const Rules& rules_;
  AnyLuck& luck_;
  Players& players_;
  Observer& observer_;
};

}  // namespace popsim::poker
