#pragma once

// Pig, a folk dice game, in the shape that sim/play/contract.h asks for. A player rolls a die as often as
// they dare and then banks the sum, but a 1 loses that sum and the turn.

#include <utility>

#include "sim/house/referee.h"
#include "sim/play/game_of.h"

namespace pig {

using namespace popsim;

/// Pig precomputes nothing, so one type is both its settings and its rules.
struct Rules {
  int goal = 0;
  int max_rolls = 0;
  int seats = 0;

  static Rules read(SettingsReader& experiment, std::span<SettingsReader> players);
  void check(const SettingsReader&) const {}
  [[nodiscard]] int player_count() const { return seats; }
};

enum class Move : std::uint8_t { roll, hold };
enum class Decision : std::uint8_t { roll_or_hold };

/// The whole state of one game.
struct Table {
  const Rules* rules = nullptr;
  Seating seating;
  Seat turn{};
  Scores banked{};
  int at_stake = 0;
  int rolls = 0;
  int busts = 0;
  bool has_begun = false;
  bool is_over = false;
  Seat asked{};  ///< Who must decide, in an imagined position.
  house::State house{};

  [[nodiscard]] int length() const { return rolls; }
  [[nodiscard]] const Scores& scores() const { return banked; }
  [[nodiscard]] bool is_won() const { return std::ranges::max(banked.items) >= rules->goal; }
  void verify() const { ensure(at_stake >= 0, "the sum at stake is never negative"); }
};

/// What the player who must decide can see. Pig hides nothing.
class View {
 public:
  View(const Table& table, Seat seat) : table_(table), seat_(seat) {}

  [[nodiscard]] Seat seat() const { return seat_; }
  [[nodiscard]] Player player() const { return table_.seating.player[seat()]; }
  [[nodiscard]] static Decision decision() { return Decision::roll_or_hold; }
  [[nodiscard]] static MoveList<Move> moves();
  [[nodiscard]] int at_stake() const { return table_.at_stake; }
  [[nodiscard]] const house::State& house() const { return table_.house; }

  /// A game with hidden cards would deal them anew here.
  [[nodiscard]] Table imagine(Random&) const {
    Table table = table_;
    table.asked = seat_;
    return table;
  }

  // For Lua scripts.
  static std::span<const Field<View>> fields();
  static std::span<const std::string_view> decisions();
  static void write(Move move, Sink& sink) { sink.boolean("hold", move == Move::hold); }

 private:
  const Table& table_;
  Seat seat_;
};

// The events that the rules report, besides Standing.
struct Rolled {
  int pips;

  // For events.csv. A game works without this.
  static constexpr EventField shown{"pips", EventField::integer, "what the die shows"};
  static constexpr EventType type{"roll", "a player rolls the die", {&shown}};
  void log(const Table& table, EventLog& log) const { log.add(type, table.turn, pips); }
};
struct Held {};
inline constexpr std::array event_types = {&Rolled::type};

/// Tells a game, for `replay`.
class Narrator {
 public:
  Narrator(BySeat<std::string> names, std::vector<std::string>& lines)
      : names_(std::move(names)), lines_(lines) {}

  void operator()(Rolled event, const Table& table) { say(table, "rolls a " + std::to_string(event.pips)); }
  void operator()(Held, const Table& table) { say(table, "banks " + std::to_string(table.at_stake)); }
  void operator()(Standing, const Table&) const {}

 private:
  void say(const Table& table, const std::string& deed) {
    lines_.push_back(names_[table.turn] + " " + deed + ".");
  }

  BySeat<std::string> names_;
  std::vector<std::string>& lines_;
};

// Where house rules step in. A game works without any of this.

struct Busts {
  Seat seat;
  int pips;
  static constexpr house::Question<bool> hook{"busts", "seat, pips",
                                              "whether a roll loses the sum and the turn"};
  void write(Sink& sink) const { sink.integer({}, pips); }
};
struct AfterBust {
  Seat seat;
  static constexpr house::Moment hook{"after_bust", "seat", "a player has lost the sum"};
};

struct Pig;
struct Hooks {
  using Game = Pig;
  using State = Table;
  using List = house::HookList<Busts, AfterBust>;

  static View view(const Table& table, Seat seat) { return {table, seat}; }
  static std::span<const std::string_view> shared_fields();
  static std::span<const house::Verb<Table>> verbs();
  static std::span<const Field<Table>> fields() { return {}; }
  static std::span<const house::Noun<Table, Rules>> nouns() { return {}; }
};

struct Pig {
  using Settings = pig::Rules;
  using Rules = pig::Rules;
  using View = pig::View;
  using Move = pig::Move;
  using Position = Table;
  using Narrator = pig::Narrator;
  using Hooks = pig::Hooks;

  static const GameInfo& info();

  static Ending play(const Rules& rules, const Seating& seating, Chance chance, auto& players,
                     auto& observer) {
    Table table{.rules = &rules, .seating = seating};
    return play_on(table, chance, players, observer);
  }
  static Ending play_by(house::State house, const Rules& rules, const Seating& seating, Chance chance,
                        Deciders<View, Move>& players, const Observers<Pig>& observers);
  static Ending resume(const Table& position, Chance chance, Deciders<View, Move>& players);
  static View view(const Table& table) { return {table, table.asked}; }
  static void verify(const Table& table) { table.verify(); }

 private:
  static constexpr Stream dice{2};

  static Ending play_on(Table& table, Chance chance, auto& players, auto& observer) {
    auto&& house = house_of(observer);
    Random whims = chance.random(Stream::decisions);
    if (!std::exchange(table.has_begun, true)) house.at(house::AtStart{});
    observer(Standing{}, table);
    while (!table.is_over && table.rolls < table.rules->max_rolls) {
      house.settle_offers();
      if (table.at_stake > 0 && players.decide(View(table, table.turn), whims) == Move::hold) {
        observer(Held{}, table);
        table.banked[table.turn] += std::exchange(table.at_stake, 0);
      } else {
        // Luck goes by the number of the roll, so that all variants meet the same dice.
        const int pips = 1 + chance.random(dice, ++table.rolls).below(6);
        observer(Rolled{pips}, table);
        const bool busts = house.ask(Busts{table.turn, pips}, pips == 1);
        table.at_stake = busts ? 0 : table.at_stake + pips;
        table.busts += static_cast<int>(busts);
        if (busts) house.at(AfterBust{table.turn});
      }
      if (table.at_stake == 0) table.turn = table.seating.left_of(table.turn);
      table.is_over = house.ask(house::IsOver{}, table.is_won());
      if (table.is_over) house.at(house::AtEnd{});
      observer(Standing{}, table);
    }
    house.settle_offers();
    observer(Standing{}, table);
    return {.finished = table.is_over,
            .length = table.rolls,
            .milliseconds = std::int64_t{3000} * table.rolls,
            .scores = table.banked,
            .own = {table.busts}};
  }
};

[[nodiscard]] Roster<Pig> roster();

}  // namespace pig
