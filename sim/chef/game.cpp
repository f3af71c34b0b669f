#include "sim/chef/game.h"

#include <fmt/core.h>

#include "sim/house/referee.h"

namespace popsim {
namespace {

Value chef_traits_at(int age) {
  Value traits = Reaction::traits_at_age(age);
  traits.merge(Value::Map{
      {"miss_rate",
       trait_at(
           age,
           {{4, 0.45}, {6, 0.25}, {8, 0.12}, {10, 0.05}, {grown_age, 0}, {60, 0}, {80, 0.06}, {100, 0.2}})}});
  return traits;
}

Profile chef_child(int age) {
  return age_profile(age, fmt::format("a child of {}, who is slower and overlooks some matches", age));
}

}  // namespace

const GameInfo& Chef::info() {
  static const GameInfo info = {
      .name = "chef",
      .title = "Chef Pop-de-Pop",
      .step = "shake",
      .limit = "rules.max_shakes",
      .min_players = 2,
      .max_players = max_players,
      .usual_players = 4,
      .profiles = {chef_child(6), chef_child(8), chef_child(10)},
      .metrics = describe_metrics<chef::Metrics<>>(),
      .traits_at_age = chef_traits_at,
      .events = chef::event_types,
  };
  return info;
}

Ending Chef::play_by(house::State house, const Rules& rules, const Seating& seating, Chance chance,
                     Deciders<View, Move>& players, const Observers<Chef>& observers) {
  const auto play_with_rows = [&]<class Row>(chef::State<Row> state) {
    state.house = std::move(house);
    return house::play_on<chef::Play, chef::Luck, chef::Hooks<Row>>(state, chance, players, observers);
  };
  return rules.rows_pack ? play_with_rows(chef::State<chef::PackedRow>(rules, seating))
                         : play_with_rows(chef::State<chef::CountedRow>(rules, seating));
}

Ending Chef::resume(const Position& position, Chance chance, Deciders<View, Move>& players) {
  return std::visit(
      [&]<class Row>(const chef::State<Row>& state) {
        return house::resume_copy<chef::Play, chef::Luck, chef::Hooks<Row>>(state, chance, players);
      },
      position);
}

Chef::View Chef::view(const Position& position) {
  return std::visit([](const auto& state) { return View(state, state.pending); }, position);
}

void Chef::verify(const Position& position) {
  std::visit([](const auto& state) { state.verify(); }, position);
}

template class SetupOf<Chef>;
template class GameOf<Chef>;

}  // namespace popsim
