#pragma once

// Learned players, for any game that has a type which meets FeaturesOf.

#include "sim/house/house_rules_of.h"
#include "sim/play/game_of.h"
#include "sim/policy/house_facts.h"
#include "sim/policy/policy_file.h"

/// Each game's expert.json, which scripts/learn-experts makes, and cmake/Embed.cmake builds into the program.
namespace popsim::assets {
extern const std::string_view poker_expert;
extern const std::string_view popcorn_expert;
}  // namespace popsim::assets

namespace popsim::learn {

/// Describes a game's decisions, from the view alone. An instance serves one thread.
///
/// describe_view() adds the facts of the view, at a house rule's offer too. describe_move() follows it, for
/// each legal move. The habits of a learned player are told in the words of the game's briefings.
template <class F, class G>
concept FeaturesOf = std::constructible_from<F, const typename G::Rules&> &&
                     requires(F features, const typename G::View& view, const typename G::Move& move,
                              Observation& observation) {
                       { F::layout() } -> std::same_as<const Layout&>;
                       { F::needs_mixed_moves } -> std::convertible_to<bool>;
                       features.describe_view(view, observation);
                       features.describe_move(view, move, observation);
                     };

template <class G, FeaturesOf<G> F>
class EncoderOf final : public Encoder<G> {
 public:
  using View = typename G::View;
  using Move = typename G::Move;

  explicit EncoderOf(const typename G::Rules& rules) : features_(rules) {}

  [[nodiscard]] const Layout& layout() const override { return F::layout(); }
  [[nodiscard]] bool needs_mixed_moves() const override { return F::needs_mixed_moves; }

  void observe(const View& view, std::span<const Move> moves, const Offer* offer,
               [[maybe_unused]] std::span<const std::string> known_rules, Observation& observation) override {
    observation.clear();
    run_tuned([&] { features_.describe_view(view, observation); });
    if constexpr (house::HasHooks<G>) {
      if (!known_rules.empty()) {
        MemoryFacts memory(known_rules, view.seat(), observation);
        view.house().write_memory(view.seat(), memory);
      }
    }
    if (offer != nullptr) add_offer_facts(*offer, view.seat(), observation);
    run_tuned([&] {
      for (const Move& move : moves) {
        observation.begin_move();
        features_.describe_move(view, move, observation);
      }
    });
  }

  [[nodiscard]] std::uint64_t script_calls([[maybe_unused]] const View& view) const override {
    if constexpr (house::HasHooks<G>) {
      if (view.house().is_in_force()) return view.house().scripts->calls();
    }
    return 0;
  }

 private:
  F features_;
};

template <class G, class F>
class LearnedPlayer : public DeciderOf<G> {
 public:
  using View = typename G::View;
  using Move = typename G::Move;

  LearnedPlayer(const typename G::Rules& rules, std::shared_ptr<const Policy> policy)
      : by_policy_(std::move(policy)), encoder_(rules) {}

  Move decide(const View& view, Random& random) override { return player_.decide(view, random); }
  int answer_offer(const View& view, const Offer& offer, Random& random) final {
    return player_.answer_offer(view, offer, random);
  }

 private:
  PolicyAgent by_policy_;
  EncoderOf<G, F> encoder_;
  AgentPlayer<G> player_{by_policy_, &encoder_};
};

/// Lets players of a game be learned, and a learned.json be a strategy.
template <class G, FeaturesOf<G> F>
void add_learning(Roster<G>& roster) {
  roster.accept_learned(
      [](const std::string& path, SettingsReader& player, const Roster<G>&) -> Maker<G> {
        return [policy =
                    read_policy(path, player, G::info().name, F::layout())](const typename G::Rules& rules) {
          return std::make_unique<LearnedPlayer<G, F>>(rules, policy);
        };
      },
      [](const typename G::Rules& rules) { return std::make_unique<EncoderOf<G, F>>(rules); });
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
