#include "sim/poker/game.h"

#include "sim/house/referee.h"

namespace popsim {
namespace {

Value poker_traits_at(int age) {
  return Value::Map{{"skill", movie_skill_at(age)},
                    {"leniency", trait_at(age, {{4, 0.8}, {6, 0.7}, {10, 0.3}})}};
}

}  // namespace

const GameInfo& Poker::info() {
  static const GameInfo info = {
      .name = "poker",
      .title = "Popcorn Poker",
      .step = "answer",
      .limit = "rules.max_answers",
      .min_players = 2,
      .max_players = 2,
      .usual_players = 2,
      .profiles = {age_profile(6, "children of 6, who know few titles and allow most answers"),
                   age_profile(10, "children of 10, who know fewer titles"),
                   {"film_buff", "know far more titles", Value::Map{{"skill", 1.0}}},
                   {"stickler", "seldom allow a borderline answer", Value::Map{{"leniency", 0.05}}}},
      .metrics = describe_metrics<poker::Metrics>(),
      .traits_at_age = poker_traits_at,
      .player_noun = "team",
      .events = poker::event_types,
  };
  return info;
}

Ending Poker::play_by(house::State house, const Rules& rules, const Seating& seating, Chance chance,
                      Deciders<View, Move>& players, const Observers<Poker>& observers) {
  poker::State state(rules, seating);
  state.house = std::move(house);
  return house::play_on<poker::Play, poker::Luck, Hooks>(state, chance, players, observers);
}

Ending Poker::resume(const Position& position, Chance chance, Deciders<View, Move>& players) {
  return house::resume_copy<poker::Play, poker::Luck, Hooks>(position, chance, players);
}

template class SetupOf<Poker>;
template class GameOf<Poker>;

}  // namespace popsim
