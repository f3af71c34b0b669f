#pragma once

// Makes a Game of any type that meets the contract in sim/play/contract.h.

#include "sim/engine/environment_of.h"

namespace popsim {

template <class G>
class SetupOf final : public Setup {
 public:
  SetupOf(RunSettings run, typename G::Settings settings, std::vector<Maker<G>> makers, HouseInForce<G> house,
          const Roster<G>& roster)
      : Setup(std::move(run)),
        settings_(std::move(settings)),
        makers_(std::move(makers)),
        house_(std::move(house)),
        roster_(roster) {}

  [[nodiscard]] const typename G::Settings& settings() const { return settings_; }
  [[nodiscard]] const std::vector<Maker<G>>& makers() const { return makers_; }
  [[nodiscard]] const Roster<G>& roster() const { return roster_; }

  [[nodiscard]] std::unique_ptr<Engine> engine(Simd simd) const override {
    if (house_.make_referee)
      return refereed_engine(simd == Simd::off ? Scripting::interpreted : Scripting::traced, nullptr);
    const auto rules = std::make_shared<const typename G::Rules>(settings_);
    for (const auto& shortcut : roster_.shortcuts()) {
      if (auto faster = shortcut(run_settings(), rules, makers_, simd)) return faster;
    }
    auto general = std::make_unique<ScalarEngine<G>>(run_settings(), rules, makers_);
    general->fallback.setting = roster_.strategy_without_shortcut(makers_);
    return general;
  }

  [[nodiscard]] std::unique_ptr<Engine> logging_engine(EventFormat format) const override {
    return refereed_engine(Scripting::interpreted, format);
  }

  [[nodiscard]] Replay replay(std::uint64_t game, const EventHandler& handler) const override {
    Replay replay{.seating = run_settings().seating(game), .lines = {}, .ending = {}, .failure = {}};
    EventLog log(game, replay.seating, handler);
    Story story{.names = run_settings().names(replay.seating),
                .log = handler ? &log : nullptr,
                .max_frames = Replay::max_frames};
    const typename G::Rules rules(settings_);
    Lineup<G> players(makers_, rules);
    typename G::Narrator narrator(story.names, story.lines);
    try {
      replay.ending = watched_play(rules)(replay.seating, luck_of(game), players.for_new_game(),
                                          {.story = &story, .narrator = &narrator});
    } catch (const RunError& error) {
      replay.failure = error.what();
    }
    if (story.is_full())
      story.lines.insert(story.lines.end(), {"", "The rest of the game is too long to tell."});
    replay.lines = std::move(story.lines);
    replay.names = story.names;
    replay.rule_lines = std::move(story.rule_lines);
    replay.frames = std::move(story.frames);
    return replay;
  }

  [[nodiscard]] std::vector<TableRule> table_rules() const override {
    if constexpr (requires { G::table_rules(settings_, run_settings()); }) {
      return G::table_rules(settings_, run_settings());
    } else {
      return {};
    }
  }

  [[nodiscard]] Odds odds([[maybe_unused]] const OddsQuestion& question) const override {
    if constexpr (HasOdds<G>) {
      if (house_.make_referee) {
        throw InputError("the odds can't be worked out exactly under the house rule " +
                         run_settings().house_rules.front().name +
                         "; turn it off, or let popsim run estimate them");
      }
      return G::odds(typename G::Rules(settings_), question);
    } else {
      throw InputError(info().name + " has no exact odds; popsim run estimates them");
    }
  }

  [[nodiscard]] std::shared_ptr<Environment> environment() const override {
    return std::make_shared<EnvironmentOf<G>>(*this);
  }

  [[nodiscard]] int verify(GameRange games) const override {
    const typename G::Rules rules(settings_);
    Lineup<G> players(makers_, rules);
    Lineup<G> stand_ins(makers_, rules);
    const RefereedPlay<G> play = watched_play(rules);
    Story untold{.max_lines = 0};
    int decisions = 0;
    for (std::uint64_t game = games.first; game < games.end; ++game) {
      Inspector<G> inspector(players.for_new_game(), stand_ins.for_new_game(),
                             run_settings().luck_aside(game));
      DecidersOf<G> inspected;
      inspected.of.items.fill(&inspector);
      const Ending ending = play(run_settings().seating(game), luck_of(game), inspected,
                                 {.story = &untold, .inspector = &inspector});
      inspector.check_resuming(luck_of(game), ending);
      decisions += inspector.decisions();
    }
    return decisions;
  }

  /// Plays this variant before any observers, by its house rules if it has any.
  [[nodiscard]] RefereedPlay<G> watched_play(const typename G::Rules& rules,
                                             Scripting scripting = Scripting::interpreted) const {
    if (house_.make_referee) return house_.make_referee(rules, checked(scripting, rules));
    return [&rules](const Seating& seating, Chance chance, DecidersOf<G>& players, Observers<G> observers) {
      return G::play(rules, seating, chance, players, observers);
    };
  }

  [[nodiscard]] double untraced_share(const typename G::Rules& rules) const {
    return house_.make_referee ? house_.untraced_share(rules) : 0;
  }

 private:
  /// Traces must first prove themselves on this variant, as a kernel must.
  [[nodiscard]] Scripting checked(Scripting wanted, const typename G::Rules& rules) const {
    if (wanted == Scripting::interpreted) return wanted;
    const std::scoped_lock lock(check_mutex_);
    if (!may_trace_) may_trace_ = house_.traces_agree(rules);
    return *may_trace_ ? wanted : Scripting::interpreted;
  }

  [[nodiscard]] std::unique_ptr<Engine> refereed_engine(Scripting scripting,
                                                        const EventFormat& format) const {
    const auto rules = std::make_shared<const typename G::Rules>(settings_);
    const auto pool =
        std::make_shared<PlayPool<G>>([this, rules, scripting] { return watched_play(*rules, scripting); });
    auto engine = std::make_unique<Engine>("scalar", [this, rules, pool, format] {
      return std::make_unique<RefereedWorker<G>>(run_settings(), Lineup<G>(makers_, *rules), *pool, format);
    });
    if (house_.make_referee)
      engine->fallback = {"house." + run_settings().house_rules.front().name,
                          checked(scripting, *rules) != scripting};
    return engine;
  }

  [[nodiscard]] Chance luck_of(std::uint64_t game) const { return {run_settings().seed, game}; }

  typename G::Settings settings_;
  std::vector<Maker<G>> makers_;
  HouseInForce<G> house_;
  mutable std::mutex check_mutex_;
  mutable std::optional<bool> may_trace_;
  const Roster<G>& roster_;
};

template <class G>
class GameOf final : public Game {
  static_assert(Playable<G>);

 public:
  explicit GameOf(Roster<G> roster,
                  std::unique_ptr<const HouseRulesOf<G>> house_rules = std::make_unique<HouseRulesOf<G>>())
      : roster_(std::move(roster)), house_rules_(std::move(house_rules)) {}

  [[nodiscard]] Roster<G>& roster() { return roster_; }

  [[nodiscard]] const GameInfo& info() const override { return G::info(); }
  [[nodiscard]] std::vector<StrategyInfo> strategies() const override { return roster_.infos(); }

  [[nodiscard]] std::unique_ptr<Setup> read(RunSettings run, SettingsReader& experiment,
                                            std::span<SettingsReader> players,
                                            const std::function<void()>& after_reading) const override {
    const std::size_t common_settings = experiment.resolved_settings().settings.size();
    typename G::Settings settings = G::Settings::read(experiment, players);
    const std::size_t game_settings = experiment.resolved_settings().settings.size();
    run.metrics = G::info().metrics;
    if constexpr (requires { settings.score_unit(); }) run.score_unit = settings.score_unit();
    HouseInForce<G> house = house_rules_->read(run, settings, experiment);
    const std::size_t house_settings = experiment.resolved_settings().settings.size();
    const std::string usual = strategy_for(StrategyInfo::Role::usual);
    std::vector<Maker<G>> makers(players.size());
    for (std::size_t at = 0; at < players.size(); ++at) {
      std::tie(run.players[at].strategy, makers[at]) = roster_.read(players[at], usual);
      if constexpr (requires { TeamNames{settings.team_names}; })
        run.players[at].team = settings.team_names.of(static_cast<Player>(at));
    }
    const std::span all(experiment.resolved_settings().settings);
    run.note_changes(all.first(game_settings).subspan(common_settings));
    run.note_changes(all.subspan(house_settings));
    after_reading();
    settings.check(experiment);
    if (house.check) std::exchange(house.check, nullptr)(settings);
    return std::make_unique<SetupOf<G>>(std::move(run), std::move(settings), std::move(makers),
                                        std::move(house), roster_);
  }

  [[nodiscard]] std::vector<Setting> options_of(std::size_t strategy) const override {
    const Value nothing;
    ResolvedSettings resolved;
    SettingsReader player(nothing, resolved, {"players", "1"});
    roster_.read_options(strategy, player);
    return resolved.settings;
  }

  [[nodiscard]] std::vector<ShippedRule> shipped_rules() const override { return house_rules_->shipped(); }
  [[nodiscard]] std::vector<HouseName> house_reference() const override { return house_rules_->reference(); }

 private:
  Roster<G> roster_;
  std::unique_ptr<const HouseRulesOf<G>> house_rules_;
};

}  // namespace popsim
