#pragma once

// For playing a state by a variant's house rules, with stacked luck.

#include "sim/house/house_rules_of.h"
#include "tests/support/support.h"

namespace popsim::test {

/// The rules that some settings put in force, running on this thread.
template <class Hooks>
class Refereed {
  using G = typename Hooks::Game;

 public:
  Refereed(const Variant& variant, const typename G::Rules& rules) : run_(variant.run_settings()) {
    const Value settings = variant.resolved_settings().values();
    ResolvedSettings resolved = variant.resolved_settings();
    std::erase_if(resolved.settings, [](const Setting& setting) { return setting.key.front() == "house"; });
    SettingsReader reader(settings, resolved);
    run_.metrics = G::info().metrics;
    run_.house_rules.clear();
    scripts_ = std::make_unique<house::Scripts>(house::read_rules(house_rules_.vocabulary(), run_, reader),
                                                house::lexicon_of<Hooks>(rules));
  }

  /// `play` gets the observer to play `state` to the end with. Returns how the game ended.
  Ending play(typename Hooks::State& state, DecidersOf<G>& players, const auto& play) {
    story_ = {.names = {{"A", "B", "C", "D", "E", "F", "G", "H"}}};
    typename G::Narrator narrator(story_.names, story_.lines);
    state.house = scripts_->new_game();
    house::Referee<Hooks> referee(state, Chance(run_.seed, 0), players,
                                  {.story = &story_, .narrator = &narrator, .house_metrics = figures_});
    return referee.play([&] { return play(referee); });
  }

  // Of the last game.
  [[nodiscard]] const Strings& lines() const { return story_.lines; }
  [[nodiscard]] int figure(const std::string& metric) const {
    const auto found = std::ranges::find(run_.metrics, metric, &OwnMetric::name);
    REQUIRE(found != run_.metrics.end());
    return figures_[found - run_.metrics.begin()];
  }

 private:
  house::ScriptedRules<G> house_rules_;
  RunSettings run_;
  std::unique_ptr<house::Scripts> scripts_;
  Story story_;
  std::array<int, max_own_metrics> figures_{};
};

}  // namespace popsim::test
