#pragma once

#include "sim/engine/rollout.h"
#include "sim/play/briefing.h"
#include "sim/play/decision_study.h"
#include "sim/play/roster.h"

namespace popsim {

/// Stands between the rules and the players, and plays out the options of the decisions that a study
/// asks for. The real game goes on as if no one were looking, unless the study overrules a move.
template <class G>
class DecisionSampler final : public DeciderOf<G> {
 public:
  using Move = typename G::Move;

  DecisionSampler(DecidersOf<G>& players, Lineup<G>& stand_ins, int seats, DecisionStudy& study,
                  Random random)
      : players_(players), stand_ins_(stand_ins), seats_(seats), study_(study), random_(random) {}

  Move decide(const typename G::View& view, Random& random) override {
    return study(view, G::brief(view), players_.decide(view, random));
  }

  int answer_offer(const typename G::View& view, const Offer& offer, Random& random) override {
    return study(view, brief_on(offer, view.seat()), OfferAnswer{players_.answer_offer(view, offer, random)})
        .answer;
  }

 private:
  /// A stalled game has a decision at every step, and each rollout runs to the safety limit.
  static constexpr std::int64_t max_stalled_steps = 3'000'000;

  template <class AnyMove>
  AnyMove study(const typename G::View& view, Briefing<AnyMove> briefing, const AnyMove& own_move) {
    if (briefing.options.size() < 2) return own_move;
    if (briefing.gist.empty()) briefing.gist = briefing.situation;
    Situation situation{
        std::move(briefing.decision), std::move(briefing.situation), {}, std::move(briefing.gist)};
    std::vector<AnyMove> moves;
    for (auto& option : briefing.options) {
      situation.options.push_back(std::move(option.label));
      moves.push_back(option.move);
    }
    const std::size_t usual = std::ranges::find(moves, own_move) - moves.begin();
    const double effort = study_.meet(situation, usual < moves.size() ? std::optional(usual) : std::nullopt);
    moves.push_back(own_move);
    play_out_moves(view, moves, effort);
    return moves[study_.overrule(situation, view.player()).value_or(moves.size() - 1)];
  }

  template <class AnyMove>
  void play_out_moves(const typename G::View& view, const std::vector<AnyMove>& moves, double effort) {
    for (auto left = static_cast<int>(effort + random_.uniform()); left > 0; --left) {
      const typename G::Position position = view.imagine(random_);
      const Chance chance(seed_, rollouts_++);
      shares_.clear();
      for (const AnyMove& move : moves) {
        if (const auto same = std::ranges::find(moves, move); &*same != &move) {
          shares_.push_back(shares_[same - moves.begin()]);
          continue;
        }
        const Ending ending = play_out<G>(position, move, chance, stand_ins_.for_new_game());
        shares_.push_back(ending.win_shares(view.seat(), seats_));
        if (!ending.finished) stalled_steps_ += ending.length;
      }
      if (stalled_steps_ > max_stalled_steps) {
        throw RunError(
            "these games run on until " + G::info().limit +
            " stops them, so no move can be shown to win more; choose settings under which they end");
      }
      study_.record(shares_);
    }
  }

  DecidersOf<G>& players_;
  Lineup<G>& stand_ins_;
  int seats_;
  DecisionStudy& study_;
  Random random_;
  // Rollouts are neighboring games of one seed, since those share the cost of making their luck.
  std::uint64_t seed_ = random_.long_word();
  std::uint64_t rollouts_ = 0;
  std::vector<int> shares_;
  std::int64_t stalled_steps_ = 0;
};

}  // namespace popsim
