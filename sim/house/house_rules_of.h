#pragma once

#include "sim/house/referee.h"
#include "sim/house/reference.h"

namespace popsim::house {

/// A game that takes house rules. sim/house/referee.h says what its Hooks have.
template <class G>
concept HasHooks = requires { typename G::Hooks::List; };

/// What else such a game has. play_by() puts `house` in a new state, and plays it with a Referee.
template <class G>
concept PlaysByHouseRules =
    requires(State house, const typename G::Rules& rules, const Seating& seating, Chance chance,
             DecidersOf<G>& players, const Observers<G>& observers, const typename G::View& view) {
      { G::play_by(house, rules, seating, chance, players, observers) } -> std::same_as<Ending>;
      { view.house() } -> std::convertible_to<const State&>;
    };

template <class Hooks>
Lexicon lexicon_of(const typename Hooks::Game::Rules& rules) {
  Lexicon lexicon;
  for (const auto& noun : Hooks::nouns()) lexicon.push_back(noun.words(rules));
  return lexicon;
}

/// Reads a game's house rules, in the words of its hooks.
template <PlaysByHouseRules G>
class ScriptedRules final : public HouseRulesOf<G> {
  using Hooks = typename G::Hooks;

 public:
  ScriptedRules() {
    vocabulary_.game = G::info().name;
    Hooks::List::for_each([&]<class Hook>(Hook) {
      vocabulary_.hooks.push_back({{Hook::hook.name, Hook::hook.parameters, Hook::hook.help},
                                   answer_of<AnswerTo<Hook>>(),
                                   !WritesFromTheState<Hook, typename Hooks::State>,
                                   IsAboutASeat<Hook>});
      vocabulary_.has_proposals = vocabulary_.has_proposals || IsAProposal<Hook>;
    });
    for (const auto& field : shared_fields<Hooks>())
      vocabulary_.fields.push_back({field.name, {}, field.help});
    for (const auto& field : own_fields<Hooks>()) vocabulary_.fields.push_back({field.name, {}, field.help});
    for (const auto& verb : Hooks::verbs())
      vocabulary_.verbs.push_back({{verb.name, verb.parameters, verb.help}, verb.only_reads});
    for (const auto& noun : Hooks::nouns())
      vocabulary_.nouns.push_back({{noun.name, {}, noun.help}, noun.offered != nullptr});
    for (const auto& place : places_of<Hooks>())
      vocabulary_.places.push_back(
          {{place.name, place.is_of_a_seat ? "seat" : "", place.help}, place.is_of_a_seat});
    for (const auto& verb : declarations_of<Hooks>())
      vocabulary_.declarations.push_back({verb.name, verb.parameters, verb.help});
    if constexpr (requires { Hooks::places(); }) vocabulary_.pieces_have_ranks = Hooks::pieces_have_ranks;
    vocabulary_.can_stop = CanStop<Hooks>;
    add_common_verbs(vocabulary_);
  }

  [[nodiscard]] HouseInForce<G> read(RunSettings& run, G::Settings& settings,
                                     SettingsReader& experiment) const override {
    RuleSet set = read_rules(vocabulary_, run, experiment, [&](std::size_t declaration, Call& call) {
      declarations_of<Hooks>()[declaration].use(settings, call);
    });
    if (set.rules.empty()) return {};
    HouseInForce<G> house;
    house.check = [set, &run, &experiment](const typename G::Settings& checked) {
      if constexpr (requires { Hooks::check(run, experiment); }) Hooks::check(run, experiment);
      if (set.to_try_out.empty()) return;
      experiment.cache().get<bool>(run.game->info().name + " tried out " + set.to_try_out, [&] {
        try_out(set, typename G::Rules(checked));
        return true;
      });
    };
    house.traces_agree = [set](const typename G::Rules& rules) { return traces_agree(set, rules); };
    house.untraced_share = [set](const typename G::Rules& rules) { return untraced_share(set, rules); };
    house.make_referee = [set = std::move(set)](const typename G::Rules& rules,
                                                Scripting scripting) -> RefereedPlay<G> {
      return
          [scripts = std::make_shared<Scripts>(set, lexicon_of<Hooks>(rules)), &rules, scripting](
              const Seating& seating, Chance chance, DecidersOf<G>& players, const Observers<G>& observers) {
            try {
              return G::play_by(scripts->new_game(scripting), rules, seating, chance, players, observers);
            } catch (const StartOver&) {
              for (const Player player : First<Player>(seating.size)) players.of[player]->new_game();
              observers.scorekeeper->new_game();
              return G::play_by(scripts->new_game(), rules, seating, chance, players, observers);
            }
          };
    };
    return house;
  }

  [[nodiscard]] const Vocabulary& vocabulary() const { return vocabulary_; }
  [[nodiscard]] std::vector<ShippedRule> shipped() const override { return shipped_rules(vocabulary_); }

  [[nodiscard]] std::vector<HouseName> reference() const override {
    const Value nothing;
    ResolvedSettings resolved;
    SettingsReader experiment(nothing, resolved);
    std::vector<SettingsReader> players;
    for (const Player player : First<Player>(G::info().usual_players))
      players.emplace_back(nothing, resolved, Key{"players", keys::Who(index(player)).text});
    const typename G::Rules rules(G::Settings::read(experiment, players));
    return reference_of(
        {&vocabulary_, rules.player_count()}, lexicon_of<Hooks>(rules),
        [&](State house, Chance chance) { return play_at_random(std::move(house), rules, chance).length; });
  }

 private:
  /// Makes any legal move, and so meets more of a rule than a strategy does.
  class AnyMover final : public DeciderOf<G> {
   public:
    G::Move decide(const G::View& view, Random& random) override { return random.pick(view.moves()); }
    int answer_offer(const G::View&, const Offer& offer, Random& random) override {
      return random.pick(offer.answers);
    }
  };

  static Ending play_at_random(State house, const typename G::Rules& rules, Chance chance) {
    AnyMover mover;
    DecidersOf<G> players;
    players.of.items.fill(&mover);
    return G::play_by(std::move(house), rules, Seating::in_order(rules.player_count()), chance, players, {});
  }

  /// Refuses, before any game that counts, a rule that is seen to ignore its `players`.
  static void try_out(const RuleSet& set, const typename G::Rules& rules) {
    constexpr int most_games = 500;
    constexpr int most_steps = 20'000;
    try {
      Scripts scripts(set, lexicon_of<Hooks>(rules), false);
      for (int game = 0, steps = 0; game < most_games && steps < most_steps; ++game)
        steps += play_at_random(scripts.new_game(), rules, Chance(0, game)).length;
    } catch (const PlayersIgnored& error) {
      error.refuse();
    } catch (const RunError&) {
      return;  // The run reports any other fault, with a game that can be replayed.
    }
  }

  /// Random moves meet much of a rule in a few games, and cost nothing whoever the players are.
  static bool traces_agree(const RuleSet& set, const typename G::Rules& rules) {
    constexpr int most_games = 32;
    constexpr int most_steps = 200;
    constexpr int least_steps_a_game = most_steps / 8;
    Scripts scripts(set, lexicon_of<Hooks>(rules), false);
    // Random moves may break a rule that the real players would not, so a fault doesn't end the check.
    const auto play = [&](int game, Scripting scripting) -> std::pair<Ending, std::string> {
      try {
        return {play_at_random(scripts.new_game(scripting), rules, Chance(0, game)), {}};
      } catch (const RunError& error) {
        return {{}, error.what()};
      }
    };
    for (int game = 0, steps = 0; game < most_games && steps < most_steps; ++game) {
      try {
        const auto traced = play(game, Scripting::traced);
        if (play(game, Scripting::interpreted) != traced) return false;
        steps += std::max(traced.first.length, least_steps_a_game);
      } catch (const StartOver&) {
        continue;  // A worker would leave this game to Lua.
      }
    }
    return true;
  }

  /// Of a second batch of games, so that a function whose paths seldom repeat counts as untraced too.
  static double untraced_share(const RuleSet& set, const typename G::Rules& rules) try {
    constexpr int most_games = 32;
    constexpr int most_steps = 500;
    Scripts scripts(set, lexicon_of<Hooks>(rules), false);
    int game = 0;
    const auto play_a_batch = [&] {
      for (int steps = 0, end = game + most_games; game < end && steps < most_steps; ++game) {
        try {
          steps += play_at_random(scripts.new_game(Scripting::traced), rules, Chance(0, game)).length;
        } catch (const StartOver&) {
          continue;
        }
      }
      const auto [interpreted, recorded] = scripts.slow_calls();
      return std::pair(static_cast<double>(interpreted + recorded), static_cast<double>(scripts.calls()));
    };
    const auto [slow_before, calls_before] = play_a_batch();
    const auto [slow, calls] = play_a_batch();
    return (slow - slow_before) / std::max(1.0, calls - calls_before);
  } catch (const RunError&) {
    return 1;
  }

  template <class Type>
  static constexpr Vocabulary::Answer answer_of() {
    using enum Vocabulary::Answer;
    if (std::is_same_v<Type, bool>) return boolean;
    if (std::is_same_v<Type, int>) return whole;
    if (std::is_same_v<Type, double>) return number;
    return std::is_same_v<Type, Seat> ? seat : none;
  }

  Vocabulary vocabulary_;
};

}  // namespace popsim::house
