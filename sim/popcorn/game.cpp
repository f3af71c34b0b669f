#include "sim/popcorn/game.h"

#include <fmt/core.h>

#include "sim/house/referee.h"

namespace popsim {
namespace {

Value popcorn_traits_at(int age) {
  Value traits = Reaction::traits_at_age(age);
  const double family_movies = trait_at(age, {{4, 3}, {6, 2.5}, {10, 1.5}, {grown_age, 0}});
  traits.merge(
      Value::Map{{"skill", movie_skill_at(age)}, {"affinity", Value::Map{{"family", family_movies}}}});
  return traits;
}

Profile popcorn_child(int age) {
  return age_profile(age, fmt::format("a child of {}, who is slower and knows mostly family movies", age));
}

/// A card is too long for the compiler to inline of its own accord.
template <class... Parts>
struct InlinedPlay : popcorn::Play<Parts...> {
  using popcorn::Play<Parts...>::Play;
  [[gnu::flatten]] Ending to_the_end() { return popcorn::Play<Parts...>::to_the_end(); }
};

}  // namespace

const GameInfo& Popcorn::info() {
  static const GameInfo info = {
      .name = "popcorn",
      .title = "Pass the Popcorn!",
      .step = "card",
      .limit = "rules.max_cards",
      .min_players = 2,
      .max_players = max_players,
      .usual_players = 4,
      .profiles = {popcorn_child(6),
                   popcorn_child(10),
                   {"film_buff", "knows far more movies, and their casts above all",
                    Value::Map{{"skill", 1.0}, {"clue_skill", Value::Map{{"cast", 0.5}}}}}},
      .metrics = describe_metrics<popcorn::Metrics>(),
      .traits_at_age = popcorn_traits_at,
      .events = popcorn::event_types,
  };
  return info;
}

Ending Popcorn::play_by(house::State house, const Rules& rules, const Seating& seating, Chance chance,
                        Deciders<View, Move>& players, const Observers<Popcorn>& observers) {
  popcorn::State state(rules, seating);
  state.house = std::move(house);
  return house::play_on<InlinedPlay, popcorn::Luck, Hooks>(state, chance, players, observers);
}

Ending Popcorn::resume(const Position& position, Chance chance, Deciders<View, Move>& players) {
  return house::resume_copy<InlinedPlay, popcorn::Luck, Hooks>(position, chance, players);
}

template class SetupOf<Popcorn>;
template class GameOf<Popcorn>;

}  // namespace popsim
