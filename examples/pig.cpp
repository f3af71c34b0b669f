#include "pig.h"

namespace pig {
namespace {

/// Rolls until enough is at stake.
class Steady final : public DeciderOf<Pig> {
 public:
  explicit Steady(int hold_at) : hold_at_(hold_at) {}

  Move decide(const View& view, Random&) override {
    return view.at_stake() >= hold_at_ ? Move::hold : Move::roll;
  }

 private:
  int hold_at_;
};

/// Reading an option declares it, so that --set, --vary and `settings` know of it.
Maker<Pig> steady(SettingsReader& player, const Roster<Pig>&) {
  const int hold_at = player.integer("hold_at", 20, {2, 1000}, {Source::user, "the sum at which it banks"});
  return [hold_at](const Rules&) { return std::make_unique<Steady>(hold_at); };
}

}  // namespace

Roster<Pig> roster() {
  Roster<Pig> roster;
  roster.add({"steady", "rolls until enough is at stake", StrategyInfo::Role::usual}, steady);
  return roster;
}

const GameInfo& Pig::info() {
  static const GameInfo info = {
      .name = "pig",
      .title = "Pig",
      .step = "roll",
      .limit = "rules.max_rolls",
      .min_players = 2,
      .max_players = max_players,
      .usual_players = 2,
      .profiles = {},
      .metrics = {{"busts", OwnMetric::Kind::mean, "turns lost to a 1, per game"}},
      .events = event_types,
  };
  return info;
}

Ending Pig::play_by(house::State house, const Rules& rules, const Seating& seating, Chance chance,
                    Deciders<View, Move>& players, const Observers<Pig>& observers) {
  Table table{.rules = &rules, .seating = seating, .house = std::move(house)};
  house::Referee<Hooks> referee(table, chance, players, observers);
  return referee.close(play_on(table, chance, players, referee));
}

Ending Pig::resume(const Table& position, Chance chance, Deciders<View, Move>& players) {
  Table table = position;
  if (!table.house.is_in_force()) {
    NoObserver no_one;
    return play_on(table, chance, players, no_one);
  }
  house::Referee<Hooks> referee(table, chance, players, {});
  return referee.close(play_on(table, chance, players, referee));
}

std::span<const std::string_view> Hooks::shared_fields() {
  static constexpr auto names = std::to_array<std::string_view>({"at_stake", "scores"});
  return names;
}

std::span<const house::Verb<Table>> Hooks::verbs() {
  static constexpr auto all = std::to_array<house::Verb<Table>>({
      {"add_points", "seat, points", "adds to the points banked",
       [](Table& table, house::Call& call) {
         const Seat seat = call.seat();
         const int points = call.whole(1, 100);
         table.banked[seat] = std::min(table.banked[seat] + points, 1'000'000);
         call.did([&] { return call.name(seat) + " banks " + std::to_string(points) + "."; });
       }},
  });
  return all;
}

Rules Rules::read(SettingsReader& experiment, std::span<SettingsReader> players) {
  return {
      experiment.integer("rules.goal", 100, {1, 1000}, {Source::rulebook, "the points that win"}),
      experiment.integer("rules.max_rolls", 10'000, {1, 100'000},
                         {Source::safety_limit, "a game that needs more rolls is unfinished"}),
      static_cast<int>(players.size()),
  };
}

MoveList<Move> View::moves() {
  MoveList<Move> moves;
  moves.add(Move::roll);
  moves.add(Move::hold);
  return moves;
}

std::span<const Field<View>> View::fields() {
  static constexpr auto all = std::to_array<Field<View>>({
      {"seat", "the seat that must decide",
       [](const View& view, Sink& sink) { sink.integer({}, index(view.seat()) + 1); }},
      {"at_stake", "the sum of this turn's rolls",
       [](const View& view, Sink& sink) { sink.integer({}, view.at_stake()); }},
      {"scores", "by seat: points banked",
       [](const View& view, Sink& sink) {
         sink.list({}, view.table_.seating.seats(),
                   [&](Seat seat) { sink.integer({}, view.table_.banked[seat]); });
       }},
  });
  return all;
}

std::span<const std::string_view> View::decisions() {
  static constexpr auto names = std::to_array<std::string_view>({"roll_or_hold"});
  return names;
}

}  // namespace pig
