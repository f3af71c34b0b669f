#pragma once

// The rules tell an observer what happens by calling it with an event and the state after it.
// Observers are template arguments, so an event that one ignores costs nothing.
//
// An event that belongs in events.csv says so itself, and GameInfo::events lists its type:
//
//     static constexpr EventType type{"steal", "a thief takes a card", {&other_player, &kernels}};
//     void log(const State& state, EventLog& log) const { log.add(type, state.thief, victim, card.kernels); }

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "sim/base/seats.h"
#include "sim/play/frame.h"

namespace popsim {

/// The one event that all games have: the scores may have changed. The rules send it once before
/// the first step and once after the last. The state must have `length()` and `scores()`, and may
/// have `teams`.
struct Standing {};

struct NoObserver {
  void operator()(const auto&, const auto&) const {}
};

using EventValue = std::variant<int, bool, std::string_view>;

/// A column of events.csv that only some events fill.
struct EventField {
  enum Type : std::uint8_t { integer, boolean, text };  ///< In the order of EventValue.

  std::string_view name;
  Type type;
  std::string_view help;
};

struct EventType {
  std::string_view name;
  std::string_view help;
  std::array<const EventField*, 3> fields{};  ///< Any that are null come last.
};

/// The fields and the events that all games share.
namespace common_events {
inline constexpr EventField other_player{"other_player", EventField::integer, "a second player's number"};
inline constexpr EventField points{"points", EventField::integer, "points gained, or lost if below 0"};
inline constexpr EventField new_score{"score", EventField::integer, "the player's own score after the event"};
inline constexpr EventField rule{"rule", EventField::text, "a house rule's name"};
inline constexpr EventField through{"through", EventField::text, "the rule's question, verb or choice"};
inline constexpr EventField detail{"detail", EventField::text, "what happened, in the words of a replay"};

inline constexpr EventType score{
    "score", "a player's score has changed, or starts with a handicap", {&points, &new_score}};
inline constexpr EventType house_rule{"house_rule", "a house rule steps in", {&rule, &through, &detail}};
inline constexpr EventType choice{
    "choice", "a player answers a house rule's offer", {&rule, &through, &detail}};
inline constexpr std::array all = {&score, &house_rule, &choice};
}  // namespace common_events

/// One row of events.csv. Its text lasts only for the call that it is passed to.
struct LoggedEvent {
  const EventType& type;
  std::uint64_t game;
  int step;
  std::optional<Player> player;
  std::span<const EventValue> values;  ///< By the type's fields.
};
using EventHandler = std::function<void(const LoggedEvent&)>;

/// The observer that hands one game's events on as data.
class EventLog {
 public:
  EventLog(std::uint64_t game, const Seating& seating, const EventHandler& handler)
      : game_(game), seating_(seating), handler_(handler) {}

  template <class Event>
  void operator()(const Event& event, const auto& state) {
    at_step(state.length());
    if constexpr (std::is_same_v<Event, Standing>) {
      for (const Seat seat : seating_.seats()) {
        const int score = state.scores()[seat];
        if (score != scores_[seat]) add(common_events::score, seat, score - scores_[seat], score);
        scores_[seat] = score;
      }
    } else if constexpr (requires { Event::type.fields; }) {
      event.log(state, *this);
    }
  }

  void at_step(int step) { step_ = step; }

  /// Takes a value for each of the type's fields. A Seat becomes its player's number.
  template <class... Values>
  void add(const EventType& type, std::optional<Seat> seat, const Values&... values) const {
    const std::array<EventValue, sizeof...(Values)> row{value_of(values)...};
    handler_({type, game_, step_, seat ? std::optional(seating_.player[*seat]) : std::nullopt, row});
  }

 private:
  static EventValue value_of(const auto& value) { return value; }
  [[nodiscard]] EventValue value_of(Seat seat) const { return index(seating_.player[seat]) + 1; }

  std::uint64_t game_;
  const Seating& seating_;
  const EventHandler& handler_;
  int step_ = 0;
  BySeat<int> scores_{};
};

/// A game as it is being told in lines, or logged, or both.
struct Story {
  BySeat<std::string> names{};
  std::vector<std::string> lines{};
  std::size_t max_lines = 100'000;  ///< A stalled game may take millions of steps, which no one would read.
  EventLog* log = nullptr;
  std::vector<std::size_t> rule_lines{};  ///< The positions of the lines that house rules told.
  std::vector<Frame> frames{};
  std::size_t max_frames = 0;

  [[nodiscard]] bool is_full() const { return lines.size() >= max_lines; }

  /// Keeps one frame for each event that had something to tell. A narrator may have `zones(state)`.
  void take_frame(const auto& narrator, const auto& state) {
    if (!frames.empty() && frames.back().lines_told == lines.size()) frames.pop_back();
    if (frames.size() >= max_frames || lines.empty()) return;
    frames.push_back({lines.size(), state.scores()});
    if constexpr (requires { narrator.zones(state); }) frames.back().zones = narrator.zones(state);
  }
};

}  // namespace popsim
