#pragma once

#include <span>
#include <string_view>

#include "sim/play/decider.h"
#include "sim/play/sink.h"
#include "sim/poker/table.h"

namespace popsim::poker {

/// What the team that must decide can see: never whether the rival's title is good, how long it
/// took to find, or whether the rival would recognize the team's own.
class View {
 public:
  View(const Table& table, Decision decision, Seat seat) : table_(table), decision_(decision), seat_(seat) {}

  [[nodiscard]] const Rules& rules() const { return *table_.rules; }
  [[nodiscard]] Decision decision() const { return decision_; }
  [[nodiscard]] Seat seat() const { return seat_; }
  [[nodiscard]] Seat rival() const { return rival_of(seat_); }
  [[nodiscard]] Player player() const { return table_.seating.player[seat_]; }
  [[nodiscard]] const Traits& traits(Seat of) const { return rules().teams[table_.seating.player[of]]; }

  [[nodiscard]] int chips(Seat of) const { return table_.chips[of]; }
  [[nodiscard]] int hands_played() const { return table_.hands; }
  [[nodiscard]] Seat dealer() const { return table_.dealer(); }
  [[nodiscard]] const Habits& habits(Seat of) const { return table_.habits[of]; }
  [[nodiscard]] Card card() const { return table_.hand.card; }
  [[nodiscard]] Topics open_topics() const { return table_.unnamed[card()]; }

  /// How many titles a team could recall for a topic of this card, with endless time, on average.
  [[nodiscard]] double titles_for(Topic topic, Seat team) const {
    return rules().opening(card(), topic).recall[table_.seating.player[Seat{0}]].titles_left(team);
  }

  // Of the hand in play, so not when naming its topic.
  [[nodiscard]] const std::string& topic_name() const { return table_.pool().name; }
  [[nodiscard]] int pot() const { return table_.hand.pot; }
  [[nodiscard]] int burns(Seat of) const { return table_.hand.burns[of]; }
  [[nodiscard]] int refills(Seat of) const { return table_.hand.refills[of]; }
  [[nodiscard]] bool is_sudden_death() const { return table_.pot_is_full(); }
  [[nodiscard]] bool is_adding_on() const { return table_.is_adding_on(); }

  /// How dry the pool is: the titles that a team could still recall, on average, and its chance of
  /// finding one in a whole turn. While the rival's title awaits a call, both are as before it came.
  [[nodiscard]] double titles_left(Seat of) const { return recall().titles_left(of); }
  [[nodiscard]] double titles_in_common() const { return recall().titles_in_common(); }
  [[nodiscard]] double chance_of_a_title(Seat of) const;

  [[nodiscard]] Seat answerer() const { return table_.turn.team; }
  [[nodiscard]] Recall recall_before_the_turn() const { return table_.recall_before_the_turn(); }

  // For the team that is answering.
  [[nodiscard]] bool may_still_bluff() const { return !table_.turn.is_too_late_to_bluff; }
  [[nodiscard]] double chance_of_a_title_in_time() const {
    return table_.hand.recall.chance_before(seat_, table_.time_up());
  }
  [[nodiscard]] bool title_in_time_is_likelier_than(double odds) const {
    return table_.hand.recall.is_likelier_before(seat_, table_.time_up(), odds);
  }
  [[nodiscard]] double chance_rival_recognizes() const { return table_.hand.recall.chance_recognized(seat_); }

  /// The chance that the half-remembered title is allowed as an example of the THING.
  [[nodiscard]] double chance_it_fits() const;

  // For the team that must accept or call.
  [[nodiscard]] Impression impression() const { return table_.turn.impression; }

  /// The chance of each thing that a fact check could find, given the impression, how dry the pool
  /// is, and how often the rival has bluffed when stuck.
  [[nodiscard]] ByTruth<double> chances_of_truths() const;
  [[nodiscard]] double chance_title_is_bad() const;

  [[nodiscard]] MoveList<Move> moves() const;

  /// This position with what is hidden of the turn drawn anew, in agreement with what this team has seen.
  [[nodiscard]] Table imagine(Random& random) const;

  static std::span<const Field<View>> fields();

  /// The names of Strategy's functions, by Decision.
  static std::span<const std::string_view> decisions();

  /// A move's named entries.
  void write(const Move& move, Sink& sink) const;

 private:
  [[nodiscard]] Recall recall() const {
    return decision_ == Decision::call ? table_.recall_before_the_turn() : table_.hand.recall;
  }
  void imagine_title(Table& table, Random& random) const;

  const Table& table_;
  Decision decision_;
  Seat seat_;
};

}  // namespace popsim::poker
