#pragma once

// Lets house rules into a game. The game describes itself in a type `Hooks`, with
//
//   Game, State                                     the game, and its whole state, which has `seating`,
//                                                   a house::State `house`, length() and scores()
//   Strategy                                        optional: the base of its players, to call them faster
//   List                                            a HookList
//   static View view(const State&, Seat)            what that seat sees at an offer
//   static span<const string_view> shared_fields()  those of the view's fields that all players share
//   static span<const Field<State>> fields()        more fields of `game`, which must be public too
//   static span<const Verb<State>> verbs()
//   static span<const Noun<State, Rules>> nouns()
//
// and perhaps with
//
//   static bool is_rare                             true if the game is not worth compiling for speed
//   static void stop(State&)                        skips to the game's end, for `finish` and `knock_out`
//   static void knock_out(State&, Seat)             is told that house.out has a new seat
//   static span<const Place<State>> places()        with `pieces_have_ranks`, for `move`
//   static span<const Verb<Settings>> declarations()
//   static void check(const RunSettings&, const SettingsReader&)    refuses players who can't honor a rule
//
// docs/adding-a-game.md has the steps.

#include <bit>
#include <cstring>

#include "sim/engine/refereed_engine.h"
#include "sim/house/hooks.h"
#include "sim/house/scripts.h"
#include "sim/play/steps.h"

namespace popsim::house {

template <class Hook>
concept IsAboutASeat = requires(Hook hook) { hook.seat; };

template <class Hook>
concept WritesFromItsBytes = requires(Hook hook, Sink& sink) { hook.write(sink); };

template <class Hook, class GameState>
concept WritesFromTheRules =
    requires(Hook hook, const GameState& state, Sink& sink) { hook.write(*state.rules, sink); };

template <class Hook, class GameState>
concept WritesFromTheState =
    requires(Hook hook, const GameState& state, Sink& sink) { hook.write(state, sink); };

template <class Hook>
concept IsAProposal = std::is_same_v<decltype(Hook::hook), const Proposal>;

template <class Hooks>
concept CanStop = requires(typename Hooks::State& state) { Hooks::stop(state); };

template <class Hooks>
std::span<const Place<typename Hooks::State>> places_of() {
  if constexpr (requires { Hooks::places(); }) return Hooks::places();
  return {};
}

template <class Hooks>
std::span<const Verb<typename Hooks::Game::Settings>> declarations_of() {
  if constexpr (requires { Hooks::declarations(); }) return Hooks::declarations();
  return {};
}

/// The fields of `game` that are not the view's.
template <class Hooks>
std::vector<Field<typename Hooks::State>> own_fields() {
  using GameState = typename Hooks::State;
  std::vector<Field<GameState>> fields(Hooks::fields().begin(), Hooks::fields().end());
  if (!CanStop<Hooks>) return fields;
  fields.push_back(
      {"out", "by seat: whether the player has been knocked out",
       [](const GameState& state, Sink& sink) { state.house.write_out(state.seating.size, sink); }});
  fields.push_back({"still_in", "a list of the seats that have not", [](const GameState& state, Sink& sink) {
                      write_value(sink, state.seating.everyone() - state.house.out);
                    }});
  return fields;
}

/// The fields of the view that `game` has too.
template <class Hooks>
std::vector<Field<typename Hooks::Game::View>> shared_fields() {
  using View = typename Hooks::Game::View;
  std::vector<Field<View>> shared;
  for (const Field<View>& field : View::fields()) {
    if (std::ranges::count(Hooks::shared_fields(), field.name) > 0) shared.push_back(field);
  }
  ensure(shared.size() == Hooks::shared_fields().size(), "each shared field is one of the view's");
  return shared;
}

/// Watches one game on behalf of its observers, and is what the rules consult as `house_`.
template <class Hooks>
class Referee final : private ScriptContext {
  using G = typename Hooks::Game;
  using GameState = typename Hooks::State;

 public:
  static constexpr bool is_in_force = true;

  Referee(GameState& state, Chance game_chance, DecidersOf<G>& players, const Observers<G>& observers)
      : ScriptContext(state.house, state.seating, game_chance, observers.story),
        state_(state),
        players_(players),
        observers_(observers),
        scripts_(*state.house.scripts),
        defined_(scripts_.hooks()) {}

  [[gnu::always_inline]] void operator()(const auto& event, const GameState& state) const {
    observers_(event, state);
  }

  template <class Hook>
  [[nodiscard, gnu::always_inline]] bool defines() const {
    return ((defined_ >> Hooks::List::template position_of<Hook>)&1U) != 0;
  }

  /// The rules' answer. After a number come its lowest and highest, and after a Seat the Seats that it may
  /// be.
  template <class Hook>
  [[gnu::always_inline]] AnswerTo<Hook> ask(const Hook& question, AnswerTo<Hook> usual,
                                            const auto&... bounds) {
    return defines<Hook>() ? consult(question, usual, bounds_of(bounds...), true) : usual;
  }

  /// The same for a position that may never arise: no rule counts as having fired, and a replay says nothing.
  template <class Hook>
  [[gnu::always_inline]] AnswerTo<Hook> peek(const Hook& question, AnswerTo<Hook> usual,
                                             const auto&... bounds) {
    return defines<Hook>() ? consult(question, usual, bounds_of(bounds...), false) : usual;
  }

  /// Announces a moment. Verbs may change the state at once, and offers wait for settle_offers().
  template <class Hook>
  [[gnu::always_inline]] void at(const Hook& moment) {
    static_assert(std::is_void_v<AnswerTo<Hook>>, "a question is asked, and not announced");
    if constexpr (std::is_same_v<Hook, AtStart>) scripts_.set_up(*this);
    if constexpr (std::is_same_v<Hook, AtEnd>) house.has_ended = true;
    if (!defines<Hook>()) return;
    if constexpr (IsAProposal<Hook>) house.proposal = Hooks::List::template position_of<Hook>;
    announce(event_of(moment));
  }

  /// Whether no rule has cancelled the last Proposal. Ask once, when its offers are settled.
  bool goes_ahead() {
    house.proposal.reset();
    return !std::exchange(house.is_cancelled, false);
  }

  /// Asks the players about any offers. The game must be able to resume from here, as it can at each reach().
  [[gnu::always_inline]] void settle_offers() {
    if (!house.agenda.empty() && !house.holds_offers) [[unlikely]]
      scripts_.work_through_agenda(*this);
  }

  /// While one of the game's own decisions is pending, so that a resumed game comes to that one first.
  void hold_offers(bool holds) { house.holds_offers = holds; }

  /// Names the winners, and reports the rules' metrics.
  Ending close(const Ending& ending) { return scripts_.close(*this, ending, observers_.house_metrics); }

  /// Closes the game that `to_the_end` plays. If a rule finishes it in the middle of a step, that step is
  /// abandoned, and `to_the_end` is called again at the game's end.
  Ending play(const auto& to_the_end) {
    while (true) {
      try {
        return close(to_the_end());
      } catch (const GameOver&) {
        if constexpr (CanStop<Hooks>) Hooks::stop(state_);
        observers_(Standing{}, state_);
      }
    }
  }

 private:
  static Bounds bounds_of() { return {}; }
  static Bounds bounds_of(double low, double high) { return {.low = low, .high = high}; }
  static Bounds bounds_of(Seats seats) { return {.seats = seats}; }

  template <class Hook>
  [[gnu::always_inline]] static Event event_of(const Hook& hook) {
    static_assert(std::is_trivially_copyable_v<Hook> && sizeof hook <= sizeof Event::words);
    // NOLINTBEGIN(misc-const-correctness): only some hooks change them
    std::optional<Seat> seat;
    std::array<std::uint64_t, 2> words{};
    // NOLINTEND(misc-const-correctness)
    if constexpr (IsAboutASeat<Hook>) seat = hook.seat;
    if constexpr (!std::is_empty_v<Hook>) {
      // By shifts, since a load of a word that was stored byte by byte stalls.
      static_assert(std::endian::native == std::endian::little);
      std::array<std::uint8_t, sizeof hook> bytes;
      std::memcpy(bytes.data(), &hook, sizeof hook);
      for (std::size_t at = 0; at < bytes.size(); ++at)
        words[at / 8] |= std::uint64_t{bytes[at]} << (8 * (at % 8));
    }
    return {Hooks::List::template position_of<Hook>, seat, words};
  }

  template <class Hook>
  [[gnu::always_inline]] AnswerTo<Hook> consult(const Hook& question, AnswerTo<Hook> usual,
                                                const Bounds& bounds, bool counts) {
    const double answer = scripts_.ask(*this, event_of(question), static_cast<double>(usual), bounds, counts);
    if constexpr (std::is_same_v<AnswerTo<Hook>, bool>) {
      return answer != 0;
    } else {
      return static_cast<AnswerTo<Hook>>(answer);
    }
  }

  [[gnu::noinline]] void announce(const Event& moment) { scripts_.announce(*this, moment); }

  [[nodiscard]] int step() const override { return state_.length(); }
  [[nodiscard]] Scores scores() const override { return state_.scores(); }
  [[nodiscard]] Teams teams() const override {
    if constexpr (requires { Teams{state_.teams}; }) return state_.teams;
    return {};
  }

  void write_details(const Event& event, Sink& sink) const override {
    Hooks::List::for_each([&]<class Hook>(Hook hook) {
      if constexpr (WritesFromItsBytes<Hook> || WritesFromTheRules<Hook, GameState> ||
                    WritesFromTheState<Hook, GameState>) {
        if (event.hook != Hooks::List::template position_of<Hook>) return;
        std::memcpy(static_cast<void*>(&hook), event.words.data(), sizeof hook);
        if constexpr (WritesFromItsBytes<Hook>) {
          hook.write(sink);
        } else if constexpr (WritesFromTheRules<Hook, GameState>) {
          hook.write(*state_.rules, sink);
        } else {
          hook.write(state_, sink);
        }
      }
    });
  }

  void write_field(std::size_t field, Sink& sink) const override {
    static const std::pair fields(shared_fields<Hooks>(), own_fields<Hooks>());
    const auto& [shared, own] = fields;
    if (field < shared.size()) return shared[field].write(Hooks::view(state_, Seat{}), sink);
    own[field - shared.size()].write(state_, sink);
  }

  void use_verb(std::size_t verb, Call& call) override {
    const Verb<GameState>& used = Hooks::verbs()[verb];
    refuse_at(used.wrong_times, call);
    used.use(state_, call);
  }

  void refuse_at(std::span<const WrongTime<GameState>> times, const Call& call) const {
    for (const WrongTime<GameState>& time : times) {
      if (time.is_now(state_)) call.refuse(time.cause);
    }
  }

  void knock_out([[maybe_unused]] Seat seat) override {
    if constexpr (requires { Hooks::knock_out(state_, seat); }) Hooks::knock_out(state_, seat);
  }

  [[nodiscard]] int count(Spot spot, int piece) const override {
    return places_of<Hooks>()[spot.place].count(state_, spot.seat, piece);
  }
  void add(Spot spot, int piece, int change) override {
    places_of<Hooks>()[spot.place].add(state_, spot.seat, piece, change);
  }
  [[nodiscard]] std::optional<int> top(int place) const override {
    const auto next = places_of<Hooks>()[place].top;
    return next == nullptr ? std::nullopt : next(state_);
  }
  void check_time(int place, const Call& call) const override {
    refuse_at(places_of<Hooks>()[place].wrong_times, call);
  }

  [[nodiscard]] Answers offered(std::size_t noun, Seat seat) const override {
    return Hooks::nouns()[noun].offered(state_, seat);
  }

  int ask_player(Seat seat, const Offer& offer, Random& random) override {
    observers_(Offered{}, state_);
    return players_.answer_offer(masked(Hooks::view(state_, seat)), offer, random);
  }

  GameState& state_;
  DecidersOf<G>& players_;
  const Observers<G> observers_;
  Scripts& scripts_;
  const std::uint64_t defined_;
};

/// Plays a state that has house rules to the end of its game.
template <template <class...> class Play, class Luck, class Hooks>
Ending play_on(typename Hooks::State& state, Chance chance, DecidersOf<typename Hooks::Game>& players,
               const Observers<typename Hooks::Game>& observers) {
  Referee<Hooks> referee(state, chance, players, observers);
  const auto play_with = [&](auto& deciders) {
    return referee.play([&] {
      Ending ending;
      const auto play = [&] { ending = popsim::play_on<Play, Luck>(state, chance, deciders, referee); };
      if constexpr (requires { requires Hooks::is_rare; }) {
        play();
      } else {
        run_tuned(play);
      }
      return ending;
    });
  };
  if constexpr (requires { typename Hooks::Strategy; }) {
    DirectDeciders<typename Hooks::Strategy, DecidersOf<typename Hooks::Game>> direct(players);
    return play_with(direct);
  } else {
    return play_with(players);
  }
}

/// Plays a copy of a position to the end, unwatched, by its house rules if it has any.
template <template <class...> class Play, class Luck, class Hooks>
Ending resume_copy(const typename Hooks::State& position, Chance chance,
                   DecidersOf<typename Hooks::Game>& players) {
  if (!position.house.is_in_force()) return popsim::resume_copy<Play, Luck>(position, chance, players);
  typename Hooks::State state = position;
  return house::play_on<Play, Luck, Hooks>(state, chance, players, {});
}

}  // namespace popsim::house
