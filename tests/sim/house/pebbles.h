#pragma once

// A game with no luck and no decisions, so that a test of house rules can tell exactly how it will go.
// In turn, each player takes a pebble from a bag of 4 red ones, worth 2, above 8 blue ones, worth 1.

#include "strategies/add_game.h"

namespace popsim::pebbles {

using Pebbles = std::array<int, 2>;  ///< Red and blue.

struct Rules {
  Pebbles bag{4, 8};
  TeamNames team_names{};
  int seats = 0;

  static Rules read(SettingsReader&, std::span<SettingsReader> players) {
    Rules rules{.seats = static_cast<int>(players.size())};
    for (SettingsReader& player : players) rules.team_names.read_next(player);
    return rules;
  }
  void check(const SettingsReader&) const {}
  [[nodiscard]] int player_count() const { return seats; }
};

enum class Phase : std::uint8_t { start, propose, take, pass, end, over };

struct State {
  const Rules* rules = nullptr;
  Seating seating;
  Teams teams = rules->team_names.seated(seating);
  Pebbles bag = rules->bag;
  BySeat<Pebbles> hand{};
  Scores score{};
  Phase phase = Phase::start;
  Seat turn{};
  Seat asked{};
  int turns = 0;
  house::State house{};

  [[nodiscard]] int length() const { return turns; }
  [[nodiscard]] const Scores& scores() const { return score; }
  [[nodiscard]] int top() const { return bag[0] > 0 ? 0 : 1; }
  void add(Seat seat, int pebble, int change) {
    hand[seat][pebble] += change;
    score[seat] += change * (2 - pebble);
  }
  void verify() const {
    Pebbles all = bag;
    for (const Seat seat : seating.seats()) all = {all[0] + hand[seat][0], all[1] + hand[seat][1]};
    for (const house::Placed& placed : house.placed) ++all[placed.piece];
    ensure(all == rules->bag, "no pebble appears or vanishes");
  }
};

struct View {
  const State& state;
  Seat own;

  [[nodiscard]] Seat seat() const { return own; }
  [[nodiscard]] Player player() const { return state.seating.player[own]; }
  [[nodiscard]] const house::State& house() const { return state.house; }
  [[nodiscard]] int score(Seat of) const { return state.score[of]; }
  [[nodiscard]] const Seating& seating() const { return state.seating; }
  [[nodiscard]] State imagine(Random&) const {
    State copy = state;
    copy.asked = own;
    return copy;
  }
  static int decision() { return 0; }
  static MoveList<char> moves() { return {}; }
  static void write(char, Sink&) {}
  static std::span<const std::string_view> decisions() { return {}; }
  static std::span<const Field<View>> fields() {
    static constexpr auto all =
        std::to_array<Field<View>>({CommonFields<View>::seat,
                                    CommonFields<View>::seats,
                                    {"scores", "by seat", field_by_seat<&View::score>}});
    return all;
  }
};

struct BeforeTake {
  Seat seat;
  static constexpr house::Proposal hook{"before_take", "seat", "a player is about to take a pebble"};
};
struct AfterTurn {
  Seat seat;
  static constexpr house::Moment hook{"after_turn", "seat", "a turn is over"};
};

struct NoLuck {
  NoLuck(const Rules&, Chance) {}
};

template <class AnyState, class Luck, class Players, class Observer>
class Play : Steps<View, AnyState, Luck, Players, Observer> {
  using Base = Steps<View, AnyState, Luck, Players, Observer>;
  using Base::reach, Base::state_, Base::house_, Base::observer_;

 public:
  Play(AnyState& state, Luck& luck, Players& players, Observer& observer)
      : Base(state, luck, players, observer) {}

  Ending to_the_end() {
    if (reach(Phase::start)) house_.at(house::AtStart{});
    observer_(Standing{}, state_);
    while (state_.phase < Phase::end) {
      if (reach(Phase::propose)) house_.at(BeforeTake{state_.turn});
      if (reach(Phase::take)) take();
      if (reach(Phase::pass)) pass();
    }
    if (reach(Phase::end)) house_.at(house::AtEnd{});
    if (reach(Phase::over)) observer_(Standing{}, state_);
    return {.finished = true, .length = state_.turns, .scores = state_.score, .teams = state_.teams};
  }

 private:
  void take() {
    ++state_.turns;
    if (const int pebble = state_.top(); house_.goes_ahead() && state_.bag[pebble] > 0) {
      --state_.bag[pebble];
      state_.add(state_.turn, pebble, 1);
    }
    house_.at(AfterTurn{state_.turn});
  }

  void pass() {
    state_.turn = state_.house.next_in(state_.seating, state_.turn);
    state_.phase = state_.bag == Pebbles{} ? Phase::end : Phase::propose;
    observer_(Standing{}, state_);
  }
};

struct Game;

struct Hooks {
  using Game = pebbles::Game;
  using State = pebbles::State;
  using List = house::HookList<BeforeTake, AfterTurn>;

  static View view(const State& state, Seat seat) { return {state, seat}; }
  static void stop(State& state) { state.phase = Phase::end; }
  static std::span<const Field<State>> fields() {
    static constexpr auto all = std::to_array<Field<State>>(
        {{"fickle", "breaks the promise of by_seat, and so misleads a trace",
          [](const State& state, Sink& sink) {
            if (state.turns < 4) sink.by_seat(state.seating.size, [&](Seat) { sink.integer({}, 0); });
          }}});
    return all;
  }
  static std::span<const house::Verb<State>> verbs() { return {}; }
  static std::span<const std::string_view> shared_fields() {
    static constexpr auto names = std::to_array<std::string_view>({"seats", "scores"});
    return names;
  }
  static std::span<const house::Noun<State, Rules>> nouns() {
    static constexpr auto all = std::to_array<house::Noun<State, Rules>>(
        {{"pebble", "", [](const Rules&) { return std::vector<std::string>{"red", "blue"}; }}});
    return all;
  }

  static constexpr bool pieces_have_ranks = true;
  static std::span<const house::Place<State>> places() {
    static constexpr auto all = std::to_array<house::Place<State>>({
        {"bag", "", false, [](const State& state, Seat, int pebble) { return state.bag[pebble]; },
         [](State& state, Seat, int pebble, int change) { state.bag[pebble] += change; },
         [](const State& state) {
           const bool is_empty = std::ranges::all_of(state.bag, [](int count) { return count == 0; });
           return is_empty ? std::nullopt : std::optional(state.top());
         }},
        {"hand", "", true, [](const State& state, Seat seat, int pebble) { return state.hand[seat][pebble]; },
         [](State& state, Seat seat, int pebble, int change) { state.add(seat, pebble, change); }},
    });
    return all;
  }
  static std::span<const house::Verb<Rules>> declarations() {
    static constexpr auto all =
        std::to_array<house::Verb<Rules>>({{"more_blue", "count", "", [](Rules& rules, house::Call& call) {
                                              rules.bag[1] += call.whole(1, 9);
                                            }}});
    return all;
  }
};

struct Game {
  using Settings = pebbles::Rules;
  using Rules = pebbles::Rules;
  using View = pebbles::View;
  using Move = char;
  using Position = State;
  using Hooks = pebbles::Hooks;
  struct Narrator : NoObserver {
    Narrator(BySeat<std::string>&, std::vector<std::string>&) {}
  };

  static const GameInfo& info() {
    static const GameInfo info = {"pebbles", "Pebbles", "turn", "", 2, max_players, 3, {}, {}};
    return info;
  }
  static Ending play(const Rules& rules, const Seating& seating, Chance chance, auto& players,
                     auto& observer) {
    State state{.rules = &rules, .seating = seating};
    return play_on<Play, NoLuck>(state, chance, players, observer);
  }
  static Ending play_by(house::State house, const Rules& rules, const Seating& seating, Chance chance,
                        Deciders<View, Move>& players, const Observers<Game>& observers) {
    State state{.rules = &rules, .seating = seating, .house = std::move(house)};
    return house::play_on<Play, NoLuck, Hooks>(state, chance, players, observers);
  }
  static Ending resume(const State& position, Chance chance, Deciders<View, Move>& players) {
    return house::resume_copy<Play, NoLuck, Hooks>(position, chance, players);
  }
  static View view(const State& state) { return {state, state.asked}; }
  static void verify(const State& state) { state.verify(); }
};

/// Keeps to the habit at every offer.
struct Plain final : DeciderOf<Game> {
  char decide(const View&, Random&) override { return 0; }
};

}  // namespace popsim::pebbles
