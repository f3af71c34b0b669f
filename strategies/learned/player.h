#pragma once

// Learned players, for any game that has a type which meets FeaturesOf.

#include "sim/house/house_rules_of.h"
#include "sim/learn/house_facts.h"
#include "sim/learn/policy_file.h"
#include "sim/play/game_of.h"

namespace popsim::learn {

/// Describes a game's decisions, from the view alone. An instance serves one thread.
///
/// describe_view() adds the facts of the view, at a house rule's offer too. describe_move() follows it, for
/// each legal move. situation() and deeds() put a decision and a move in the table's words: "You have a
/// hunch" and "keep quiet". The habits of a learned player are told in these words, so 10 to 20 situations
/// are enough.
template <class F, class G>
concept FeaturesOf = std::constructible_from<F, const typename G::Rules&> &&
                     requires(F features, const typename G::View& view, const typename G::Move& move,
                              Observation& observation) {
                       { F::layout() } -> std::same_as<const Layout&>;
                       { F::needs_mixed_moves } -> std::convertible_to<bool>;
                       features.describe_view(view, observation);
                       features.describe_move(view, move, observation);
                       { features.situation(view) } -> std::same_as<std::string_view>;
                       { features.deeds(view, move) } -> std::same_as<Deeds>;
                     };

/// Puts a player's decisions to an agent.
template <class G, FeaturesOf<G> F>
class AgentPlayer : public DeciderOf<G> {
 public:
  using View = typename G::View;
  using Move = typename G::Move;

  explicit AgentPlayer(const typename G::Rules& rules) : features_(rules) {}

  Move decide(const View& view, Random& random) override {
    const OwnTurn turn(*this, view);
    const std::optional<int> move = agent->choose(turn, random);
    return move ? turn.moves[*move] : usual->decide(view, random);
  }

  int answer_offer(const View& view, const Offer& offer, Random& random) final {
    const std::optional<int> move = agent->choose(OfferTurn(*this, view, offer), random);
    return move ? offer.answers[*move] : usual_answer(view, offer, random);
  }

  Agent* agent = nullptr;
  DecidersOf<G>* usual =
      nullptr;  ///< The players' own strategies. Without them, only offers can be left open.

 private:
  class AnyTurn : public Turn {
   public:
    AnyTurn(AgentPlayer& asked, const View& view) : asked_(asked), view_(view) {}
    [[nodiscard]] Player player() const final { return view_.player(); }
    [[nodiscard]] std::uint64_t script_calls() const final {
      if constexpr (house::HasHooks<G>) {
        if (view_.house().is_in_force()) return view_.house().scripts->calls();
      }
      return 0;
    }

   protected:
    void observe_view([[maybe_unused]] std::span<const std::string> known_rules,
                      Observation& observation) const {
      observation.clear();
      asked_.features_.describe_view(view_, observation);
      if constexpr (house::HasHooks<G>) {
        if (known_rules.empty()) return;
        MemoryFacts memory(known_rules, view_.seat(), observation);
        view_.house().write_memory(memory);
      }
    }

    AgentPlayer& asked_;
    const View& view_;
  };

  class OwnTurn final : public AnyTurn {
    using AnyTurn::asked_, AnyTurn::view_;

   public:
    OwnTurn(AgentPlayer& asked, const View& view) : AnyTurn(asked, view), moves(view.moves()) {}

    [[nodiscard]] std::string_view rule() const override { return {}; }
    void observe(std::span<const std::string> known_rules, Observation& observation) const override {
      this->observe_view(known_rules, observation);
      for (const Move& move : moves) {
        observation.begin_move();
        asked_.features_.describe_move(view_, move, observation);
      }
    }
    [[nodiscard]] std::string_view situation() const override { return asked_.features_.situation(view_); }
    [[nodiscard]] Deeds deeds(int move) const override { return asked_.features_.deeds(view_, moves[move]); }
    [[nodiscard]] std::optional<int> usual_move(Random& random) const override {
      const Move* usual_one = std::ranges::find(moves, asked_.usual->decide(view_, random));
      return usual_one == moves.end() ? std::nullopt
                                      : std::optional(static_cast<int>(usual_one - moves.begin()));
    }

    MoveList<Move> moves;
  };

  class OfferTurn final : public AnyTurn {
    using AnyTurn::asked_, AnyTurn::view_;

   public:
    OfferTurn(AgentPlayer& asked, const View& view, const Offer& offer)
        : AnyTurn(asked, view), offer_(offer) {}

    [[nodiscard]] std::string_view rule() const override { return offer_.choice.rule; }
    void observe(std::span<const std::string> known_rules, Observation& observation) const override {
      this->observe_view(known_rules, observation);
      add_offer_facts(offer_, view_.seat(), observation);
    }
    [[nodiscard]] std::string_view situation() const override { return words().situation; }
    [[nodiscard]] Deeds deeds(int move) const override {
      for (const auto& option : words().options) {
        if (option.move.answer == offer_.answers[move]) return {option.label};
      }
      return {};
    }
    [[nodiscard]] std::optional<int> usual_move(Random& random) const override {
      const int answer = asked_.usual_answer(view_, offer_, random);
      for (int move = 0; move < offer_.answers.size(); ++move) {
        if (offer_.answers[move] == answer) return move;
      }
      return std::nullopt;
    }

   private:
    [[nodiscard]] const Briefing<OfferAnswer>& words() const {
      if (!words_) words_ = brief_on(offer_, view_.seat());
      return *words_;
    }

    const Offer& offer_;
    mutable std::optional<Briefing<OfferAnswer>> words_;
  };

  int usual_answer(const View& view, const Offer& offer, Random& random) {
    return usual != nullptr ? usual->answer_offer(view, offer, random) : offer.habit;
  }

  F features_;
};

template <class G, class F>
class LearnedPlayer : public AgentPlayer<G, F> {
 public:
  LearnedPlayer(const typename G::Rules& rules, std::shared_ptr<const Policy> policy)
      : AgentPlayer<G, F>(rules), by_policy_(std::move(policy)) {
    this->agent = &by_policy_;
  }

 private:
  PolicyAgent by_policy_;
};

template <class G, class F>
class ArenaOf final : public Arena {
 public:
  explicit ArenaOf(const SetupOf<G>& setup)
      : run_(setup.run_settings()),
        rules_(setup.settings()),
        lineup_(setup.makers(), rules_),
        play_(setup.watched_play(rules_)),
        stand_in_(rules_) {}

  [[nodiscard]] const Layout& layout() const override { return F::layout(); }
  [[nodiscard]] bool needs_mixed_moves() const override { return F::needs_mixed_moves; }

  GameResult play(Chance chance, Agent& agent, SetOf<Player> its_players) override {
    stand_in_.agent = &agent;
    stand_in_.usual = &lineup_.for_new_game();
    DecidersOf<G> players = *stand_in_.usual;
    for (const Player player : its_players) players.of[player] = &stand_in_;

    const Seating seating = run_.seating(chance.game());
    const Ending ending = play_(seating, chance, players, {});
    GameResult result{.length = ending.length};
    for (const Seat seat : seating.seats())
      result.win_shares[seating.player[seat]] = ending.win_shares(seat, seating.size);
    return result;
  }

 private:
  const RunSettings& run_;
  const typename G::Rules rules_;
  Lineup<G> lineup_;
  RefereedPlay<G> play_;
  AgentPlayer<G, F> stand_in_;
};

template <class G, class F>
Maker<G> maker_of(std::shared_ptr<const Policy> policy) {
  return [policy = std::move(policy)](const typename G::Rules& rules) {
    return std::make_unique<LearnedPlayer<G, F>>(rules, policy);
  };
}

/// Lets players of a game be learned, and a learned.json be a strategy.
template <class G, FeaturesOf<G> F>
void add_learning(Roster<G>& roster) {
  roster.accept_learned(
      [](const std::string& path, SettingsReader& player, const Roster<G>&) {
        return maker_of<G, F>(read_policy(path, player, G::info().name, F::layout()));
      },
      [](const SetupOf<G>& setup) { return std::make_shared<ArenaOf<G, F>>(setup); });
}

/// Adds `expert`, the game's strongest strategy, from the text of a learned.json that outlives the roster.
template <class G, FeaturesOf<G> F, class Expert = LearnedPlayer<G, F>>
void add_expert(Roster<G>& roster, std::string_view text) {
  roster.add({"expert", "was learned by self-play, at tables of many sizes and traits",
              StrategyInfo::Role::strongest},
             [text](SettingsReader&, const Roster<G>&) -> Maker<G> {
               return [text](const typename G::Rules& rules) {
                 static const auto policy = std::make_shared<const Policy>(
                     parse_policy(text, "expert", G::info().name, F::layout()));
                 return std::make_unique<Expert>(rules, policy);
               };
             });
}

}  // namespace popsim::learn
