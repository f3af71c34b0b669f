#pragma once

// The rules of Popcorn Poker's Head-to-Head hands.

#include <optional>

#include "sim/poker/amendments.h"
#include "sim/poker/decisions.h"

namespace popsim::poker {

template <class AnyState, class AnyLuck, class Players, class Observer>
class Play : Steps<View, AnyState, AnyLuck, Players, Observer, AmendmentsOf> {
  using Base = Steps<View, AnyState, AnyLuck, Players, Observer, AmendmentsOf>;
  using Base::amend, Base::ask, Base::reach, Base::refuse, Base::report, Base::rulings, Base::state_,
      Base::luck_, Base::house_;
  using Amendments = Base::Amendments;

 public:
  Play(AnyState& state, AnyLuck& luck, Players& players, Observer& observer)
      : Base(state, luck, players, observer), hand_(state.hand), turn_(state.turn), rules_(*state.rules) {}

  Ending to_the_end() {
    luck_.begin_hand(state_.hands());
    amend(&Amendments::resume);
    if (reach(Phase::start)) start();
    while (state_.phase < Phase::end) play_hand();
    if (reach(Phase::end)) house_.at(AtEnd{});
    if (reach(Phase::over)) amend(&Amendments::count_up);
    return state_.ending();
  }

 private:
  void play_hand() {
    if (reach(Phase::deal)) deal();
    if (reach(Phase::topic)) name_topic();
    while (state_.phase < Phase::take_pot) play_turn();
    if (reach(Phase::take_pot)) take_pot();
    if (reach(Phase::end_hand)) end_hand();
    report(Standing{});
  }

  /// An answer is settled by a chip or a CORN BURN, and either moves on to Phase::settled.
  void play_turn() {
    if (reach(Phase::before_turn) && !state_.hand_is_decided()) house_.at(BeforeAnswer{turn_.team});
    if (reach(Phase::turn) && amend(&Amendments::has_a_turn, true)) begin_turn();
    if (reach(Phase::think)) think();
    while (state_.phase < Phase::call) [[unlikely]]
      think_further();
    if (reach(Phase::call)) accept_or_call();
    if (reach(Phase::check)) house_.goes_ahead() ? call() : accept();
    if (reach(Phase::settled)) amend(&Amendments::announce_the_verdict);
    if (reach(Phase::end_turn)) end_turn();
  }

  void start() {
    house_.at(AtStart{});
    report(Standing{});
  }

  void deal() {
    luck_.begin_hand(state_.hands());
    const Seat dealer = amend(&Amendments::dealer, state_.next_dealer());
    ++state_.counts.deals;
    state_.clear_the_hand();
    hand_.is_open = true;
    hand_.dealer = dealer;
    draw_card();
    hand_.max_pot = house_.ask(MaxPot{}, rules_.max_pot, 1, largest_max_pot);
    for (const Seat team : both_teams) {
      hand_.burns_to_lose[team] = house_.ask(BurnsToLose{team}, hand_.burns_to_lose[team], 1, max_burns);
      hand_.refills[team] = house_.ask(FreeRefills{team}, rules_.free_refills, 0, max_refills) +
                            state_.traits(team).extra_refills;
    }
    turn_ = {.team = losing_team()};
    house_.at(AfterDeal{});
  }

  void draw_card() {
    if (state_.deck[Card::word] + state_.deck[Card::thing] == 0) state_.deck = rules_.cards;
    Card& card = hand_.card = luck_.card(state_.deck);
    --state_.deck[card];
    card = amend(&Amendments::begin_hand, card);
    if (state_.unnamed[card].size() == 0) state_.unnamed[card] = Topics::first(rules_.repertoire.size(card));
    hand_.open_topics = state_.unnamed[card];
  }

  /// If they are level, the team that didn't deal.
  [[nodiscard]] Seat losing_team() const {
    const Seat dealer = hand_.dealer;
    return state_.chips[dealer] < state_.chips[rival_of(dealer)] ? dealer : rival_of(dealer);
  }

  void name_topic() {
    amend(&Amendments::settle_topics);
    const Topics open = hand_.open_topics;
    hand_.topic = open.size() > 1 ? ask(ChooseTopic{}, hand_.dealer).topic : open[0];
    if (!open.has(hand_.topic)) refuse(hand_.dealer, "the dealer names one of the topics still open");
    state_.unnamed[hand_.card].remove(hand_.topic);
    hand_.opening = &rules_.opening(hand_.card, hand_.topic);
    hand_.recall = hand_.opening->recall[state_.seating.player[Seat{0}]];
    turn_.team = house_.ask(FirstToAnswer{}, losing_team(), state_.seating.everyone());
    report(Dealt{});
    house_.at(AfterTopic{});
  }

  void begin_turn() {
    // A team that bluffs for hours would run its reserve down to where doubles end. This is as good as none.
    reserve() = std::max(reserve(), 1e-100);
    turn_.is_too_late_to_bluff = !rulings().may_bluff;
    turn_.was_ruled_on = false;
    turn_.titles_before = hand_.recall.titles;
    turn_.reserve_before = reserve();
    ++hand_.answers;
    ++state_.counts.answers;
  }

  /// The team thinks until a title comes, it must choose whether to bluff, or its time is up.
  void think() {
    const Idea idea = luck_.think(hand_, turn_.team);
    if (turn_.is_too_late_to_bluff || idea.reserve > state_.last_chance_to_bluff()) return wait_for(idea);
    reserve() = state_.last_chance_to_bluff();
    coming_ = idea;
    state_.phase = Phase::stuck;
  }

  /// Most turns end with their first thought, and never come here.
  void think_further() {
    if (state_.phase == Phase::think) think();
    if (state_.phase == Phase::stuck) bluff_or_think_on();
    if (state_.phase == Phase::hazy) use_hazy_title();
  }

  void wait_for(const Idea& idea) {
    if (idea.reserve <= state_.time_up()) return time_out();
    reserve() = idea.reserve;
    --hand_.recall.titles;
    turn_.kind = idea.kind;
    turn_.rival_recognizes = idea.rival_recognizes;
    if (hand_.refused.has(idea.kind)) {
      pass_over();
    } else if (idea.memory == Memory::hazy) {
      state_.phase = Phase::hazy;
      amend(&Amendments::rule_on_a_refill);
    } else {
      // A title that was used has had its ruling, so one that still needs a ruling is new.
      const bool may_be_used = hand_.has_used_titles && hand_.allowed.has(idea.kind);
      say_title(idea.memory == Memory::repeat && may_be_used ? Truth::repeated : Truth::exact);
    }
  }

  void use_hazy_title() {
    const Use use = ask(ChooseUse{}, turn_.team).use;
    if (use == Use::think_on) return pass_over();
    if (use == Use::guess) return say_title(luck_.guess_is_exact() ? Truth::exact : Truth::inexact);
    play_refill();
  }

  void pass_over() {
    state_.phase = Phase::think;
    report(PassedOver{});
  }

  void bluff_or_think_on() {
    const bool bluffs = ask(ChooseToBluff{}, turn_.team).bluffs;
    turn_.is_too_late_to_bluff = true;
    state_.phase = Phase::think;
    if (!bluffs && coming_) wait_for(*coming_);
    if (!bluffs) return;
    turn_.kind = Kind::plain;
    turn_.rival_recognizes = false;
    say_title(hand_.recall.titles > 0 && luck_.bluff_is_real() ? Truth::real_by_luck : Truth::invented);
  }

  void time_out() {
    reserve() = state_.time_up();
    ++state_.counts.time_outs;
    state_.counts.seconds_timed_out += state_.clock().seconds;
    if (!state_.is_adding_on()) ++state_.habits[turn_.team].time_outs;
    report(TimedOut{});
    burn(turn_.team, Fault::time_out);
  }

  void say_title(Truth truth) {
    turn_.truth = truth;
    turn_.impression = turn_.impression_if([&] { return luck_.slip_is_noticed(); });
    report(SaidTitle{});
    if (!fits_the_thing()) return burn(turn_.team, Fault::refused);
    if (state_.is_adding_on()) return check_add_on();
    if (!house_.ask(MayCall{rival()}, true)) return accept();
    state_.phase = Phase::call;
  }

  /// The first answer of a borderline kind gets a ruling, which stands for the rest of the hand.
  bool fits_the_thing() {
    if (hand_.allowed.has(turn_.kind)) return true;
    const bool is_allowed =
        house_.ask(AllowsBorderline{rival()}, luck_.allows_borderline(state_.seating.player[rival()]));
    const bool stands = house_.ask(RulingStands{is_allowed}, true);
    if (stands) (is_allowed ? hand_.allowed : hand_.refused).add(turn_.kind);
    turn_.was_ruled_on = true;
    ++state_.counts.rulings;
    state_.counts.precedents += static_cast<int>(is_allowed && stands);
    report(Ruled{is_allowed, stands});
    return is_allowed;
  }

  void accept_or_call() {
    if (!ask(ChooseToCall{}, rival()).calls) return accept();
    state_.phase = Phase::check;
    amend(&Amendments::announce_the_call);
  }

  void accept() {
    if (is_bluff(turn_.truth)) own_up(false);
    report(Accepted{});
    add_chip();
  }

  void call() {
    if (is_bluff(turn_.truth)) own_up(true);
    ++state_.counts.calls;
    ++state_.habits[rival()].calls;
    if (!passes_the_fact_check()) return burn(turn_.team, Fault::bad_title);
    ++state_.counts.boomerangs;
    if (house_.ask(ChipOnFailedCall{turn_.team}, rules_.chip_on_failed_call)) add_chip();
    burn(rival(), Fault::boomerang);
  }

  bool passes_the_fact_check() {
    const bool passes = house_.ask(TitleIsGood{turn_.team, turn_.truth}, is_good(turn_.truth));
    report(Checked{passes});
    return passes;
  }

  void own_up(bool was_called) {
    ++state_.counts.bluffs;
    ++state_.habits[turn_.team].bluffs;
    state_.habits[turn_.team].bluffs_called += static_cast<int>(was_called);
  }

  void check_add_on() {
    state_.counts.bluffs += static_cast<int>(is_bluff(turn_.truth));
    passes_the_fact_check() ? add_chip() : burn(turn_.team, Fault::bad_title);
  }

  void play_refill() {
    if (hand_.refills[turn_.team] == 0) refuse(turn_.team, "no FREE REFILL is left");
    if (!rulings().may_refill) refuse(turn_.team, "a house rule bars a FREE REFILL now");
    ++state_.counts.refills;
    report(Described{});
    if (!fits_the_thing()) return burn(turn_.team, Fault::refused);
    report(Recognized{turn_.rival_recognizes});
    if (house_.ask(SpendsRefill{turn_.team}, turn_.rival_recognizes)) spend_refill();
    turn_.rival_recognizes ? add_chip() : burn(turn_.team, Fault::unrecognized);
  }

  void spend_refill() {
    --hand_.refills[turn_.team];
    if (hand_.refills[rival()] > state_.traits(rival()).extra_refills &&
        house_.ask(RefillsShared{turn_.team}, rules_.refills_shared))
      --hand_.refills[rival()];
  }

  void add_chip() {
    state_.phase = Phase::settled;
    hand_.has_used_titles = true;
    if (state_.pot_is_full()) return;
    const int chips = amend(&Amendments::answer_chips, 1);
    hand_.pot += chips;
    if (state_.is_adding_on()) state_.counts.add_on_points += chips;
    state_.note_sudden_death();
    report(AddedChip{});
  }

  void burn(Seat team, Fault fault) {
    state_.phase = Phase::settled;
    const int burns = house_.ask(BurnCount{team, fault}, 1, 0, max_burns);
    hand_.burns[team] += burns;
    report(Burned{team, fault, burns});
  }

  void end_turn() {
    amend(&Amendments::leave_alone);
    state_.phase = Phase::before_turn;
    if (hand_.winner) {
      state_.phase = Phase::take_pot;
    } else if (state_.is_adding_on()) {
      if (state_.add_on_is_over()) award_the_hand(turn_.team);
    } else if (state_.is_burned_out(turn_.team)) {
      add_on_or_take_pot(rival());
    } else if (state_.is_burned_out(rival())) {
      add_on_or_take_pot(turn_.team);
    } else {
      turn_.team = house_.ask(NextToAnswer{}, rival(), state_.seating.everyone());
    }
    if (hand_.answers + rulings().passes >= rules_.max_answers && state_.phase == Phase::before_turn)
        [[unlikely]]
      state_.phase = Phase::over;
  }

  void add_on_or_take_pot(Seat team) {
    if (state_.pot_is_full() || !house_.ask(MayAddOn{team}, rules_.add_on && hand_.burns[team] == 0))
      return award_the_hand(team);
    hand_.is_adding_on = true;
    hand_.burns_to_end_add_on = hand_.burns[team] + house_.ask(AddOnBurns{team}, 1, 1, max_burns);
    turn_.team = team;
    report(BeganAddOn{});
    house_.at(BeforeAddOn{team});
  }

  void award_the_hand(Seat team) {
    hand_.winner = team;
    state_.phase = Phase::take_pot;
  }

  void take_pot() {
    // NOLINTNEXTLINE(bugprone-unchecked-optional-access): this phase follows only a hand that was won.
    const Seat team = hand_.winner.value();
    const int points = amend(&Amendments::pot_value, hand_.pot, team);
    hand_.is_open = false;
    state_.chips[team] += hand_.pot;
    state_.counts.pot += hand_.pot;
    ++state_.counts.hands;
    report(TookPot{team, points});
    house_.at(AfterHand{team});
  }

  void end_hand() {
    state_.is_finished = house_.ask(IsOver{}, state_.hands() >= rules_.hands || state_.is_out_of_time());
    state_.phase = state_.is_finished ? Phase::end : Phase::deal;
    amend(&Amendments::limit_overtime);
  }

  [[nodiscard]] Seat rival() const { return rival_of(turn_.team); }
  double& reserve() { return hand_.recall.reserve[turn_.team]; }

  Hand& hand_;
  Turn& turn_;
  const Rules& rules_;
  /// The title that would come next to a team that is stuck. No one knows of it, so a resumed game draws
  /// another.
  std::optional<Idea> coming_;
};

}  // namespace popsim::poker
