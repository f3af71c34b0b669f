#pragma once

#include <optional>

#include "sim/house/state.h"
#include "sim/play/decisions.h"
#include "sim/play/metrics.h"
#include "sim/poker/rules.h"
#include "sim/poker/rulings.h"

namespace popsim::poker {

using Pending = PendingOf<Decision>;

/// The steps of a match. Those from `deal` to `end_hand` make a hand, and those from `before_turn` to
/// `end_turn` a turn.
enum class Phase : std::uint8_t {
  start,
  deal,
  topic,
  before_turn,
  turn,
  think,
  stuck,    ///< No title has come, and there is just time to make one up.
  hazy,     ///< A title is half remembered.
  call,     ///< A title has been said, and the rival must accept it or call.
  check,    ///< The rival has called, and the fact check is yet to be made.
  settled,  ///< The answer has earned its chip or its CORN BURN.
  end_turn,
  take_pot,
  end_hand,
  end,
  over,
};

/// A title that has come to mind.
struct Idea {
  double reserve = 0;  ///< The team's, at that moment.
  Memory memory = Memory::clear;
  Kind kind = Kind::plain;
  bool rival_recognizes = false;
};

/// One team's attempt at an answer. It is all that is ever hidden: once an answer is settled, both
/// teams know what it was, and how long it took to find.
struct Turn {
  Seat team{};
  bool is_too_late_to_bluff = false;
  Kind kind = Kind::plain;
  bool was_ruled_on = false;
  bool rival_recognizes = false;
  Truth truth = Truth::exact;
  Impression impression = Impression::unknown;
  int titles_before = 0;
  double reserve_before = 1;

  /// How the title strikes the rival. `notices` is asked only if there is a slip that they could notice.
  [[nodiscard]] Impression impression_if(const auto& notices) const {
    if (truth == Truth::exact) return rival_recognizes ? Impression::familiar : Impression::unknown;
    if (truth != Truth::repeated && !rival_recognizes) return Impression::unknown;
    return notices() ? Impression::wrong : Impression::familiar;
  }
};

struct Hand {
  Seat dealer{};
  Card card{};
  Topics open_topics{};  ///< Those that the dealer may name.
  Topic topic{};
  bool is_open = false;  ///< From the deal until the pot is taken.
  bool is_adding_on = false;
  bool has_used_titles = false;
  bool has_had_sudden_death = false;
  std::optional<Seat> winner{};  ///< Set when no more answers are to come.
  Kinds allowed{Kind::plain};
  Kinds refused{};
  int pot = 0;
  int answers = 0;
  ByTeam<int> burns{};
  ByTeam<int> refills{};  ///< Left to each team. If they are shared, both counts fall together.
  int burns_to_end_add_on = 0;
  const Opening* opening = nullptr;  ///< Null until the topic is named.
  Recall recall{};

  // The settings' numbers, unless a house rule gives others.
  int max_pot = 0;
  ByTeam<int> burns_to_lose{};
  ByTeam<Clock> usual_clock{};
  ByTeam<Clock> sudden_death_clock{};
};

/// What a team has shown of its habits in this match. Add-ons, where no one can call, don't count.
struct Habits {
  int time_outs = 0;
  int bluffs = 0;
  int bluffs_called = 0;
  int calls = 0;
};

struct Metrics {
  int pot = 0;
  int hands = 0;
  int bluffs = 0;
  int calls = 0;
  int boomerangs = 0;
  int refills = 0;
  int add_on_points = 0;
  int precedents = 0;
  int sudden_deaths = 0;
  int time_outs = 0;

  using enum OwnMetric::Kind;
  static constexpr auto declared = std::to_array<MetricOf<Metrics, int>>({
      {&Metrics::pot, "pot", "chips in a pot", ratio, "chips won per hand, add-on points included", "hands"},
      {&Metrics::hands, "hands", "hands", mean, "hands played to their end per match"},
      {&Metrics::bluffs, "bluffs", "bluffs", mean, "made-up titles per match"},
      {&Metrics::calls, "calls", "calls", mean, "titles called per match"},
      {&Metrics::boomerangs, "boomerangs", "boomerangs", mean, "calls per match that burned the caller", "",
       true},
      {&Metrics::refills, "refills", "free refills", mean,
       "FREE REFILLS played per match, recognized or not"},
      {&Metrics::add_on_points, "add_on_points", "add-on points", mean, "chips added on per match"},
      {&Metrics::precedents, "precedents", "precedents", mean,
       "borderline kinds of answer allowed per match"},
      {&Metrics::sudden_deaths, "sudden_deaths", "sudden deaths", mean,
       "hands per match in which both teams filled the pot"},
      {&Metrics::time_outs, "time_outs", "time-outs", mean, "turns per match with no answer in time"},
  });
};

/// A match's metrics, and what else its length and its clock need.
struct Counts : Metrics {
  int deals = 0;
  int answers = 0;
  int rulings = 0;
  double seconds_timed_out = 0;
};

/// The whole state of a match.
struct State {
  State(const Rules& match_rules, const Seating& match_seating)
      : rules(&match_rules), seating(match_seating) {
    for (const Seat team : both_teams) chips[team] = traits(team).handicap;
    clear_the_hand();
  }

  void clear_the_hand() {
    hand = {.max_pot = rules->max_pot,
            .sudden_death_clock = {{rules->sudden_death_clock, rules->sudden_death_clock}}};
    for (const Seat team : both_teams) {
      hand.refills[team] = rules->free_refills + traits(team).extra_refills;
      hand.burns_to_lose[team] = traits(team).burns_to_lose;
      hand.usual_clock[team] = rules->usual_clock[seating.player[team]];
    }
  }

  [[nodiscard]] const Traits& traits(Seat team) const { return rules->teams[seating.player[team]]; }
  /// Those that are over.
  [[nodiscard]] int hands() const { return counts.hands; }
  [[nodiscard]] Seat dealer() const { return hand.dealer; }
  /// The teams take turns, unless only one of them names the topics.
  [[nodiscard]] Seat next_dealer() const {
    const auto in_turn = static_cast<Seat>(hands() % 2);
    return traits(rival_of(in_turn)).names_topics && !traits(in_turn).names_topics ? rival_of(in_turn)
                                                                                   : in_turn;
  }
  [[nodiscard]] const Pool& pool() const { return rules->repertoire.pool(hand.card, hand.topic); }
  [[nodiscard]] bool pot_is_full() const { return hand.pot >= hand.max_pot; }
  [[nodiscard]] bool is_adding_on() const { return hand.is_adding_on; }
  [[nodiscard]] const Clock& clock(Seat team) const {
    return pot_is_full() ? hand.sudden_death_clock[team] : hand.usual_clock[team];
  }
  [[nodiscard]] const Clock& clock() const { return clock(turn.team); }

  /// Only then is anything hidden.
  [[nodiscard]] bool answer_is_pending() const { return phase >= Phase::think && phase <= Phase::check; }

  [[nodiscard]] bool is_burned_out(Seat team) const { return hand.burns[team] >= hand.burns_to_lose[team]; }
  [[nodiscard]] bool add_on_is_over() const {
    return hand.burns[turn.team] >= hand.burns_to_end_add_on || pot_is_full();
  }
  /// A house rule's verbs can bring this about between two answers.
  [[nodiscard]] bool hand_is_decided() const {
    return hand.winner ||
           (is_adding_on() ? add_on_is_over() : is_burned_out(Seat{0}) || is_burned_out(Seat{1}));
  }

  void note_sudden_death() {
    if (!pot_is_full() || is_adding_on() || hand.has_had_sudden_death) return;
    hand.has_had_sudden_death = true;
    ++counts.sudden_deaths;
  }

  // Under house rules. Each goes as far as it can, either way, and returns how far that was.
  int take_from_box(int count);
  int grant(Seat team, int points);

  /// The answering team's reserve when it must choose whether to bluff, and when its time is up.
  [[nodiscard]] double last_chance_to_bluff() const {
    return turn.reserve_before * clock().at_last_chance_to_bluff;
  }
  [[nodiscard]] double time_up() const { return turn.reserve_before * clock().at_the_end; }

  [[nodiscard]] Recall recall_before_the_turn() const {
    Recall before = hand.recall;
    before.titles = turn.titles_before;
    before.reserve[turn.team] = turn.reserve_before;
    return before;
  }

  /// What the match has taken so far at a real table.
  [[nodiscard]] std::int64_t milliseconds() const;
  [[nodiscard]] bool is_out_of_time() const {
    return rules->time_limit.is_set() && rules->time_limit.is_reached_at(milliseconds());
  }

  [[nodiscard]] int length() const { return counts.answers; }
  [[nodiscard]] Scores scores() const { return {{chips[Seat{0}], chips[Seat{1}]}}; }
  [[nodiscard]] Ending ending() const;

  /// Throws RunError if the state is unsound.
  void verify() const;

  const Rules* rules;
  Seating seating;
  Phase phase = Phase::start;
  bool is_finished = false;
  ByTeam<int> chips{};  ///< With any handicap.
  ByCard<int> deck{};
  ByCard<Topics> unnamed{};
  Hand hand;
  Turn turn;
  ByTeam<Habits> habits{};
  Counts counts;
  Pending pending;  ///< Of an imagined position.

  house::State house;
  Rulings rulings;
};

}  // namespace popsim::poker
