#pragma once

// How sim/house lets a variant be played by its house rules.

#include "sim/engine/observers.h"
#include "sim/engine/scalar_engine.h"

namespace popsim {

/// Plays a whole game by a variant's house rules. It serves one thread.
template <class G>
using RefereedPlay = std::function<Ending(const Seating&, Chance, DecidersOf<G>&, const Observers<G>&)>;

/// Starts the scripts for one thread. The rules outlive them.
template <class G>
using RefereeMaker = std::function<RefereedPlay<G>(const typename G::Rules&)>;

/// The house rules of one variant.
template <class G>
struct HouseInForce {
  RefereeMaker<G> make_referee;  ///< Null if no rule is on.
  /// Null, or a check that plays a few games by the settings once they are known to be sound. Throws
  /// InputError.
  std::function<void(const typename G::Settings&)> try_out;
};

/// The rule scripts that a game can take.
template <class G>
class HouseRulesOf {
 public:
  virtual ~HouseRulesOf() = default;

  /// Reads the settings under `house`, and adds to the run's metrics and house rules.
  [[nodiscard]] virtual HouseInForce<G> read(RunSettings& run, SettingsReader& experiment) const = 0;
  [[nodiscard]] virtual std::vector<ShippedRule> shipped() const = 0;
  [[nodiscard]] virtual std::vector<HouseName> reference() const = 0;
};

/// The only engine that plays house rules, or logs events. `format` is null if it logs none.
template <class G>
class RefereedEngine final : public Engine {
 public:
  RefereedEngine(const RunSettings& run, std::shared_ptr<const typename G::Rules> rules,
                 const std::vector<Maker<G>>& makers, RefereeMaker<G> make_referee, EventFormat format)
      : run_(run),
        rules_(std::move(rules)),
        makers_(makers),
        make_referee_(std::move(make_referee)),
        format_(std::move(format)) {
    if (!run.house_rules.empty()) fallback.setting = "house." + run.house_rules.front().name;
  }

  [[nodiscard]] std::string name() const override { return "scalar"; }
  [[nodiscard]] std::unique_ptr<Worker> worker() const override { return std::make_unique<Refereed>(*this); }

 private:
  class Refereed final : public Worker {
   public:
    explicit Refereed(const RefereedEngine& engine)
        : run_(engine.run_),
          format_(engine.format_),
          players_(engine.makers_, *engine.rules_),
          play_(engine.make_referee_(*engine.rules_)),
          scorekeeper_(run_.player_count()) {}

    void play(Outcomes& outcomes) override {
      std::array<int, max_own_metrics> figures{};
      const Observers<G> observers{.scorekeeper = &scorekeeper_, .house_metrics = figures};
      outcomes.events.clear();
      for (int row = 0; row < outcomes.size(); ++row) {
        record_game(outcomes, row, run_, scorekeeper_, [&](const Seating& seating, Chance chance) {
          if (!format_) return play_(seating, chance, players_.for_new_game(), observers);
          const EventHandler append = [&](const LoggedEvent& event) { format_(event, outcomes.events); };
          EventLog log(outcomes.games.first + row, seating, append);
          Story story{.names = run_.names(seating), .max_lines = 0, .log = &log};
          return play_(seating, chance, players_.for_new_game(),
                       {.scorekeeper = &scorekeeper_, .story = &story, .house_metrics = figures});
        });
        for (std::size_t at = G::info().metrics.size(); at < run_.metrics.size(); ++at)
          outcomes.own[at][row] = figures[at];
      }
    }

   private:
    const RunSettings& run_;
    const EventFormat& format_;
    Lineup<G> players_;
    RefereedPlay<G> play_;
    Scorekeeper scorekeeper_;
  };

  const RunSettings& run_;
  std::shared_ptr<const typename G::Rules> rules_;
  const std::vector<Maker<G>>& makers_;
  RefereeMaker<G> make_referee_;
  EventFormat format_;
};

}  // namespace popsim
