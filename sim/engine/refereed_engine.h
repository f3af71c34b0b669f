#pragma once

// Games that are watched, or played by house rules.

#include <mutex>

#include "sim/engine/inspector.h"
#include "sim/engine/scalar_engine.h"
#include "sim/engine/scripting.h"

namespace popsim {

/// Whoever watches a game, as one type of observer, so that the rules are compiled once for them all.
template <class G>
struct Observers {
  Scorekeeper* scorekeeper = nullptr;
  Story* story = nullptr;
  typename G::Narrator* narrator = nullptr;  ///< Of the story, unless that takes no lines.
  Inspector<G>* inspector = nullptr;         ///< Only with a story, so that most games test one pointer.
  std::span<int> house_metrics{};  ///< Takes the rules' figures, at their places among the run's metrics.

  [[gnu::always_inline]] void operator()(const auto& event, const auto& state) const {
    if (story != nullptr) [[unlikely]]
      look_closely(event, state);
    Seats out;
    if constexpr (requires { Seats{state.house.out}; }) out = state.house.out;
    if (scorekeeper != nullptr) (*scorekeeper)(event, state, out);
  }

 private:
  template <class Event>
  [[gnu::cold, gnu::noinline]] void look_closely(const Event& event, const auto& state) const {
    if (inspector != nullptr) (*inspector)(event, state);
    if constexpr (!std::is_same_v<Event, Offered>) {
      if (story->log != nullptr) (*story->log)(event, state);
      if (story->is_full()) return;
      (*narrator)(event, state);
      story->take_frame(*narrator, state);
    }
  }
};

/// The name that the released interface gives it.
template <class G>
using Audience = Observers<G>;

/// Plays a whole game by a variant's house rules. It serves one thread.
template <class G>
using RefereedPlay = std::function<Ending(const Seating&, Chance, DecidersOf<G>&, const Observers<G>&)>;

/// Starts the scripts for one thread. The rules outlive them.
template <class G>
using RefereeMaker = std::function<RefereedPlay<G>(const typename G::Rules&, Scripting)>;

/// The house rules of one variant.
template <class G>
struct HouseInForce {
  RefereeMaker<G> make_referee;  ///< Null if no rule is on.
  /// Null, or a check for when all the settings are read and known to be sound. Throws InputError.
  std::function<void(const typename G::Settings&)> check;
  /// Plays a few games both traced and interpreted.
  std::function<bool(const typename G::Rules&)> traces_agree;
  std::function<double(const typename G::Rules&)> untraced_share;  ///< See Environment.
};

/// The rule scripts that a game can take: none, unless sim/house overrides this.
template <class G>
class HouseRulesOf {
 public:
  virtual ~HouseRulesOf() = default;

  /// Reads the settings under `house`, and adds to the run's metrics and house rules. A rule may change the
  /// game's settings, to add a card or a face.
  [[nodiscard]] virtual HouseInForce<G> read(RunSettings&, G::Settings&, SettingsReader& experiment) const {
    if (const Value* given = experiment.peek("house"))
      given->origin().refuse(G::info().name + " has no hooks for house rules; remove the rule");
    return {};
  }
  [[nodiscard]] virtual std::vector<ShippedRule> shipped() const { return {}; }
  [[nodiscard]] virtual std::vector<HouseName> reference() const { return {}; }
};

/// Hands scripts on from one worker to the next, since a worker lasts a moment and their traces are worth
/// keeping.
template <class G>
class PlayPool {
 public:
  explicit PlayPool(std::function<RefereedPlay<G>()> make) : make_(std::move(make)) {}

  RefereedPlay<G> take() {
    std::unique_lock lock(mutex_);
    if (idle_.empty()) {
      idle_.reserve(++made_);  // So that put_back can't throw.
      lock.unlock();
      return make_();
    }
    RefereedPlay<G> play = std::move(idle_.back());
    idle_.pop_back();
    return play;
  }

  void put_back(RefereedPlay<G> play) {
    const std::scoped_lock lock(mutex_);
    idle_.push_back(std::move(play));
  }

 private:
  std::function<RefereedPlay<G>()> make_;
  std::mutex mutex_;
  std::vector<RefereedPlay<G>> idle_;
  std::size_t made_ = 0;
};

/// The only worker that plays house rules, or logs events. `format` is null if it logs none.
template <class G>
class RefereedWorker final : public Worker {
 public:
  RefereedWorker(const RunSettings& run, Lineup<G> players, PlayPool<G>& pool, const EventFormat& format)
      : run_(run),
        format_(format),
        players_(std::move(players)),
        scorekeeper_(run.player_count()),
        pool_(pool),
        play_(pool.take()) {}
  RefereedWorker(const RefereedWorker&) = delete;
  RefereedWorker& operator=(const RefereedWorker&) = delete;
  ~RefereedWorker() override { pool_.put_back(std::move(play_)); }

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
  Scorekeeper scorekeeper_;
  PlayPool<G>& pool_;
  RefereedPlay<G> play_;
};

}  // namespace popsim
