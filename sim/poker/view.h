#pragma once

#include <span>
#include <string_view>

#include "sim/play/decider.h"
#include "sim/play/sink.h"
#include "sim/poker/state.h"

namespace popsim::poker {

/// What the team that must decide can see: never whether the rival's title is good, how long it
/// took to find, or whether the rival would recognize the team's own.
class View {
 public:
  View(const State& state, Pending pending)
      : state_(state), decision_(pending.decision), seat_(pending.seat) {}

  [[nodiscard]] const Rules& rules() const { return *state_.rules; }
  [[nodiscard]] const Seating& seating() const { return state_.seating; }
  [[nodiscard]] Decision decision() const { return decision_; }
  [[nodiscard]] Seat seat() const { return seat_; }
  [[nodiscard]] Seat rival() const { return rival_of(seat_); }
  [[nodiscard]] Player player() const { return state_.seating.player[seat_]; }
  [[nodiscard]] const Traits& traits(Seat of) const { return state_.traits(of); }
  [[nodiscard]] const house::State& house() const { return state_.house; }

  /// With any handicap.
  [[nodiscard]] int chips(Seat of) const { return state_.chips[of]; }
  [[nodiscard]] int hands_played() const { return state_.hands(); }
  /// After this one, unless a time limit cuts them short. It is 0 once the time is up.
  [[nodiscard]] int hands_left() const {
    return state_.is_out_of_time() ? 0 : std::max(0, rules().hands - state_.counts.deals);
  }
  [[nodiscard]] double minutes() const { return static_cast<double>(state_.milliseconds()) / 60'000; }
  [[nodiscard]] Seat dealer() const { return state_.dealer(); }
  [[nodiscard]] const Habits& habits(Seat of) const { return state_.habits[of]; }
  [[nodiscard]] Card card() const { return state_.hand.card; }
  [[nodiscard]] Topics open_topics() const { return state_.hand.open_topics; }

  /// How many titles a team could recall for a topic of this card, with endless time, on average.
  [[nodiscard]] double titles_for(Topic topic, Seat team) const {
    return rules().opening(card(), topic).recall[state_.seating.player[Seat{0}]].titles_left(team);
  }

  // The numbers of the hand in play. They are those of rules(), unless a house rule has changed them.
  [[nodiscard]] int max_pot() const { return state_.hand.max_pot; }
  [[nodiscard]] int burns_to_lose(Seat of) const { return state_.hand.burns_to_lose[of]; }
  [[nodiscard]] const Clock& usual_clock(Seat of) const { return state_.hand.usual_clock[of]; }
  [[nodiscard]] const Clock& sudden_death_clock(Seat of) const { return state_.hand.sudden_death_clock[of]; }

  [[nodiscard]] bool has_topic() const { return state_.hand.opening != nullptr; }

  // Of the hand in play, so not when naming its topic.
  [[nodiscard]] const std::string& topic_name() const { return state_.pool().name; }
  [[nodiscard]] int pot() const { return state_.hand.pot; }
  [[nodiscard]] int burns(Seat of) const { return state_.hand.burns[of]; }
  /// It is 0 for a team that a house rule bars from playing one for the title in mind.
  [[nodiscard]] int refills(Seat of) const {
    return decision_ == Decision::refill && of == seat_ && !state_.rulings.may_refill
               ? 0
               : state_.hand.refills[of];
  }
  [[nodiscard]] bool is_sudden_death() const { return state_.pot_is_full(); }
  [[nodiscard]] bool is_adding_on() const { return state_.is_adding_on(); }

  /// How dry the pool is: the titles that a team could still recall, on average, and its chance of
  /// finding one in a whole turn. While the rival's title awaits a call, both are as before it came.
  [[nodiscard]] double titles_left(Seat of) const { return recall().titles_left(of); }
  [[nodiscard]] double titles_in_common() const { return recall().titles_in_common(); }
  [[nodiscard]] double chance_of_a_title(Seat of) const;

  [[nodiscard]] Seat answerer() const { return state_.turn.team; }
  [[nodiscard]] Recall recall_before_the_turn() const { return state_.recall_before_the_turn(); }

  // For the team that is answering.
  [[nodiscard]] bool may_still_bluff() const { return !state_.turn.is_too_late_to_bluff; }
  [[nodiscard]] double chance_of_a_title_in_time() const {
    return state_.hand.recall.chance_before(seat_, state_.time_up());
  }
  [[nodiscard]] bool title_in_time_is_likelier_than(double odds) const {
    return state_.hand.recall.is_likelier_before(seat_, state_.time_up(), odds);
  }
  [[nodiscard]] double chance_rival_recognizes() const { return state_.hand.recall.chance_recognized(seat_); }

  /// The chance that the half-remembered title is allowed as an example of the THING.
  [[nodiscard]] double chance_it_fits() const;

  /// At a house rule's offer, between the rival's call and the fact check.
  [[nodiscard]] bool is_called() const { return state_.phase == Phase::check && seat_ == answerer(); }
  [[nodiscard]] Claim claim() const { return is_called() ? state_.rulings.claim : Claim{}; }

  // For the team that must accept or call, or has just called.
  [[nodiscard]] bool is_weighing_a_title() const {
    return decision_ == Decision::call || (state_.phase == Phase::check && !is_called());
  }
  [[nodiscard]] Impression impression() const { return state_.turn.impression; }

  /// The chance of each thing that a fact check could find, given the impression, how dry the pool
  /// is, and how often the rival has bluffed when stuck.
  [[nodiscard]] ByTruth<double> chances_of_truths() const;
  [[nodiscard]] double chance_title_is_bad() const;

  [[nodiscard]] MoveList<Move> moves() const;

  /// This position with what is hidden of the turn drawn anew, in agreement with what this team has seen.
  [[nodiscard]] State imagine(Random& random) const;

  static std::span<const Field<View>> fields();

  /// The names of Strategy's functions, by Decision.
  static std::span<const std::string_view> decisions();

  /// A move's named entries.
  void write(const Move& move, Sink& sink) const;

 private:
  [[nodiscard]] Recall recall() const {
    // A house rule's question may come in the middle of a turn, and sees no more than the listeners do.
    const bool listens =
        decision_ == Decision::call || (decision_ == Decision::offer && state_.answer_is_pending());
    return listens ? state_.recall_before_the_turn() : state_.hand.recall;
  }
  void imagine_title(State& state, Random& random) const;
  void imagine_own_title(State& state, Random& random) const;

  const State& state_;
  Decision decision_;
  Seat seat_;
};

}  // namespace popsim::poker
