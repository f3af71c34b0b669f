#pragma once

// Implements sim/play/agent.h for any game.

#include "sim/engine/refereed_engine.h"
#include "sim/engine/rollout.h"
#include "sim/play/agent.h"
#include "sim/play/contract.h"

namespace popsim {

/// Puts a game's decisions in a learner's terms, as DecisionPoint describes. An instance serves one thread.
template <class G>
class Encoder {
 public:
  using View = typename G::View;
  using Move = typename G::Move;

  virtual ~Encoder() = default;

  [[nodiscard]] virtual const learn::Layout& layout() const = 0;
  [[nodiscard]] virtual bool needs_mixed_moves() const = 0;
  /// With an offer, its answers stand in for the moves.
  virtual void observe(const View& view, std::span<const Move> moves, const Offer* offer,
                       std::span<const std::string> known_rules, learn::Observation& observation) = 0;
  [[nodiscard]] virtual std::uint64_t script_calls(const View& view) const = 0;
};

template <class G>
class EnvironmentOf;
template <class G>
class SetupOf;

/// Puts a player's decisions to an agent.
template <class G>
class AgentPlayer final : public DeciderOf<G> {
 public:
  using View = typename G::View;
  using Move = typename G::Move;

  /// Without an environment, the agent can roll nothing out, and leave only offers to the habit.
  AgentPlayer(Agent& agent, Encoder<G>* encoder, EnvironmentOf<G>* environment = nullptr)
      : agent_(agent), encoder_(encoder), environment_(environment) {}

  Move decide(const View& view, Random& random) override {
    return Point<Move>(*this, view, nullptr, random).ask();
  }

  int answer_offer(const View& view, const Offer& offer, Random& random) override {
    return Point<OfferAnswer>(*this, view, &offer, random).ask().answer;
  }

 private:
  template <class AnyMove>
  class Point final : public DecisionPoint {
    static constexpr bool is_offer = std::is_same_v<AnyMove, OfferAnswer>;

   public:
    Point(AgentPlayer& asked, const View& view, const Offer* offer, Random& random)
        : asked_(asked), view_(view), offer_(offer), random_(random), moves_(legal_moves()) {}

    AnyMove ask() {
      const std::optional<int> move = asked_.agent_.choose(*this, random_);
      return move ? moves_[*move] : usual();
    }

    [[nodiscard]] Player player() const override { return view_.player(); }
    [[nodiscard]] std::string_view rule() const override {
      return is_offer ? offer_->choice.rule : std::string_view();
    }

    std::optional<int> usual_move() override {
      const auto position = static_cast<int>(std::ranges::find(moves_, usual()) - moves_.begin());
      return position < moves_.size() ? std::optional(position) : std::nullopt;
    }

    std::optional<Situation> narrow_to_briefing() override {
      Briefing<AnyMove> words = brief();
      if (words.options.size() < 2) return std::nullopt;
      if (words.gist.empty()) words.gist = words.situation;
      Situation told{std::move(words.decision), std::move(words.situation), {}, std::move(words.gist)};
      moves_.clear();
      for (auto& option : words.options) {
        if (moves_.full()) break;
        told.options.push_back(std::move(option.label));
        moves_.add(option.move);
      }
      return told;
    }

    std::span<const int> roll_out(Random& hidden, Chance chance) override {
      const typename G::Position position = imagine<G>(view_, hidden);
      std::vector<int>& shares = asked_.shares_;
      shares.clear();
      const auto add = [&](const AnyMove& move) {
        const std::size_t same = std::ranges::find(moves_, move) - moves_.begin();
        shares.push_back(same < shares.size() ? shares[same]
                                              : asked_.environment_->roll_out(position, move, chance));
      };
      std::ranges::for_each(moves_, add);
      add(usual());
      return shares;
    }

    void observe(std::span<const std::string> known_rules, learn::Observation& observation) const override {
      if constexpr (is_offer) {
        asked_.encoder_->observe(view_, {}, offer_, known_rules, observation);
      } else {
        asked_.encoder_->observe(view_, moves_, nullptr, known_rules, observation);
      }
    }

    [[nodiscard]] MoveWords words_for(int move) const override {
      const Briefing<AnyMove> words = brief();
      const auto option = std::ranges::find(words.options, moves_[move], &Briefing<AnyMove>::Option::move);
      return {words.gist.empty() ? words.situation : words.gist,
              option == words.options.end() ? words.label_of_other(moves_[move]) : option->label};
    }

    [[nodiscard]] std::uint64_t script_calls() const override { return asked_.encoder_->script_calls(view_); }

   private:
    [[nodiscard]] MoveList<AnyMove> legal_moves() const {
      if constexpr (is_offer) {
        return moves_of(*offer_);
      } else {
        return view_.moves();
      }
    }

    [[nodiscard]] Briefing<AnyMove> brief() const {
      if constexpr (is_offer) {
        return brief_on(*offer_, view_.seat());
      } else if constexpr (HasBriefings<G>) {
        return G::brief(view_);
      } else {
        return {};
      }
    }

    const AnyMove& usual() {
      if (usual_) return *usual_;
      EnvironmentOf<G>* environment = asked_.environment_;
      if constexpr (is_offer) {
        if (environment == nullptr) return usual_.emplace(OfferAnswer{offer_->habit});
        return usual_.emplace(OfferAnswer{environment->usual.answer_offer(view_, *offer_, random_)});
      } else {
        return usual_.emplace(environment->usual.decide(view_, random_));
      }
    }

    AgentPlayer& asked_;
    const View& view_;
    const Offer* offer_;
    Random& random_;
    MoveList<AnyMove> moves_;
    std::optional<AnyMove> usual_;
  };

  Agent& agent_;
  Encoder<G>* encoder_;  ///< Null if the game declares no features.
  EnvironmentOf<G>* environment_;
  std::vector<int>
      shares_;  ///< Of the pending decision. It is kept here so that a Point costs little to make.
};

template <class G>
class EnvironmentOf final : public Environment {
 public:
  explicit EnvironmentOf(const SetupOf<G>& setup)
      : setup_(setup),
        rules_(setup.settings()),
        lineup_(setup.makers(), rules_),
        play_(setup.watched_play(rules_, Scripting::questions_traced)),
        encoder_(setup.roster().encoder_for(rules_)) {
    has_briefings = HasBriefings<G>;
    if (!encoder_) return;
    layout = &encoder_->layout();
    needs_mixed_moves = encoder_->needs_mixed_moves();
  }

  Episode play(Chance chance, Agent& agent, SetOf<Player> its_players) override {
    stalled_steps_ = 0;
    usual = lineup_.for_new_game();
    AgentPlayer<G> by_agent(agent, encoder_.get(), this);
    DecidersOf<G> players = usual;
    for (const Player player : its_players) players.of[player] = &by_agent;

    const Seating seating = setup_.run_settings().seating(chance.game());
    const Ending ending = play_(seating, chance, players, {});
    Episode episode{.length = ending.length};
    for (const Seat seat : seating.seats())
      episode.win_shares[seating.player[seat]] = ending.win_shares(seat, seating.size);
    return episode;
  }

  [[nodiscard]] double untraced_share() const override { return setup_.untraced_share(rules_); }

  /// The mover's win shares. Stand-ins finish the game, so that the real one goes on undisturbed.
  int roll_out(const typename G::Position& position, const auto& move, Chance chance) {
    if (!stand_ins_) stand_ins_.emplace(setup_.makers(), rules_);
    const Ending ending = play_out<G>(position, move, chance, stand_ins_->for_new_game());
    if (!ending.finished) stalled_steps_ += ending.length;
    if (stalled_steps_ > max_stalled_steps) {
      throw RunError(
          "these games run on until " + G::info().limit +
          " stops them, so no move can be shown to win more; choose settings under which they end");
    }
    return ending.win_shares(G::view(position).seat(), setup_.run_settings().player_count());
  }

  DecidersOf<G> usual;  ///< The players' own strategies.

 private:
  /// A stalled game has a decision at every step, and each rollout runs to the safety limit.
  static constexpr std::int64_t max_stalled_steps = 3'000'000;

  const SetupOf<G>& setup_;
  const typename G::Rules rules_;
  Lineup<G> lineup_;
  RefereedPlay<G> play_;
  std::unique_ptr<Encoder<G>> encoder_;
  std::optional<Lineup<G>> stand_ins_;
  std::int64_t stalled_steps_ = 0;
};

}  // namespace popsim
