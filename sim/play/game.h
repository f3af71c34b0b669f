#pragma once

// A game with its types erased: all that the runner, the analyses and the commands see of one.
// sim/play/game_of.h implements these for any game.

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sim/base/settings/reader.h"
#include "sim/chance/chance.h"
#include "sim/play/ending.h"
#include "sim/play/game_info.h"
#include "sim/play/outcomes.h"

namespace popsim {

class Environment;
class Game;

struct Entrant {
  std::string name;
  std::string strategy;
  std::string team{};  ///< Empty for one who plays alone. Teammates have the same spelling of it.

  /// The same for teammates, and for no one else.
  [[nodiscard]] std::string side() const { return team.empty() ? name : "\n" + team; }
};

/// A rule script that is in force.
struct RuleInForce {
  std::string name;
  std::string says;  ///< The rule in words, with its options filled in.
  int fired = 0;     ///< The position of house.NAME.fired among the run's metrics.
  bool has_choices = false;
  std::vector<int> players{};        ///< Whom it binds, from 0.
  std::vector<std::string> hooks{};  ///< The questions and moments that it defines.
  bool changes_the_box = false;      ///< Whether it adds pieces or alters them.
};

/// A run has this metric if a rule, on or off, is cooperative. Only a cooperative game records it.
inline constexpr std::string_view table_win_metric = "table_win_rate";
/// And this if a rule defines `wins`: the share of games that the best score won, though `wins` refused all.
inline constexpr std::string_view fallback_metric = "wins_fallback_rate";

/// A rule that is played, for people who hold the rulebook.
struct TableRule {
  std::string says;
  std::string setting{};  ///< The key of the setting that it tells in full, if any.
};

/// The settings that every game has.
struct RunSettings {
  const Game* game = nullptr;
  std::uint64_t games = 0;
  std::uint64_t seed = 0;
  double precision = 0;
  bool shuffles_seats = true;
  std::vector<Entrant> players;
  std::vector<RuleInForce> house_rules;  ///< In the order in which they are called.
  bool is_cooperative = false;           ///< Whether all win or lose together, by a house rule.
  std::vector<OwnMetric> metrics;        ///< The game's, then those of the house rules, as in Outcomes::own.
  /// The keys of the game's and the strategies' settings that are off their defaults, as in players.N.skill.
  std::vector<std::string> changed_settings;
  /// What a point of score is for, where settings can change that: "kernel".
  std::string score_unit;

  [[nodiscard]] int player_count() const { return static_cast<int>(players.size()); }
  /// One who plays alone is a team of one.
  [[nodiscard]] int team_count() const;
  [[nodiscard]] std::vector<std::string> names() const;
  [[nodiscard]] BySeat<std::string> names(const Seating& seating) const;
  /// Fills in `changed_settings`.
  void note_changes(std::span<const Setting> settings);
  /// The first of those that is not among the keys that a kernel honors, or else nothing. A key that ends in
  /// a dot stands for all the entries of a table, such as a player's affinities.
  [[nodiscard]] std::string first_unhonored(std::span<const std::string_view> honored) const;
  [[nodiscard]] Seating seating(std::uint64_t game_number) const;
  /// Luck for looking into a game, apart from the game's own: no seed has the top bit set.
  [[nodiscard]] Random luck_aside(std::uint64_t game_number) const {
    return Chance(~seed, game_number).random(Stream::decisions);
  }
};

/// Plays games on one thread.
class Worker {
 public:
  virtual ~Worker() = default;

  /// Fills in the outcomes of `outcomes.games`, which lie within one block. Throws GameFailed.
  virtual void play(Outcomes& outcomes) = 0;

  /// The same for up to `most_blocks_at_once`, which lets a kernel keep its lanes busy from one to the next.
  virtual void play_blocks(std::span<Outcomes> blocks) {
    for (Outcomes& outcomes : blocks) play(outcomes);
  }
};

/// Why a variant is not played by its game's fastest engine.
struct Fallback {
  std::string setting;         ///< The key of one that the fastest engine doesn't cover, if any.
  bool kernel_failed = false;  ///< Whether a kernel played a game differently from the scalar engine.
};

/// A variant's precomputed tables, which all threads share.
class Engine {
 public:
  using WorkerMaker = std::function<std::unique_ptr<Worker>()>;

  Engine(std::string name, WorkerMaker make_worker)
      : name_(std::move(name)), make_worker_(std::move(make_worker)) {}
  virtual ~Engine() = default;

  [[nodiscard]] const std::string& name() const { return name_; }
  /// The engine must outlive the worker.
  [[nodiscard]] std::unique_ptr<Worker> worker() const { return make_worker_(); }

  Fallback fallback;

 private:
  std::string name_;
  WorkerMaker make_worker_;
};

enum class Simd : std::uint8_t { off, allowed };

struct OddsQuestion {
  std::vector<std::string> names;  ///< Of the players.
  std::vector<Value> rows;         ///< Rows of cards to work out. A game that has no rows refuses any.
};

/// What a game can work out exactly, with no simulation.
struct Odds {
  /// Facts of one quantity make a grid, with a row for each subject and a column for each outcome.
  struct Fact {
    std::string quantity;
    std::string subject;
    std::string outcome;
    double value = 0;
    bool is_chance = true;
  };

  std::vector<std::string> conclusions;  ///< The first two open the answer.
  std::vector<Fact> facts;
  std::vector<Fact>
      summary;  ///< The one small grid that is shown. By default it is that of the first quantity.
};

/// Appends an event's text. Many threads call it at once.
using EventFormat = std::function<void(const LoggedEvent& event, std::string& text)>;

/// One game, told move by move.
struct Replay {
  Seating seating;
  std::vector<std::string> lines;
  Ending ending;
  std::string failure;  ///< Why the game broke off, if it did.
  BySeat<std::string> names{};
  std::vector<std::size_t> rule_lines{};  ///< The positions of the lines that house rules told.
  std::vector<Frame> frames{};            ///< Up to `max_frames`, in order.

  static constexpr std::size_t max_frames = 3000;
};

/// A variant's checked settings. It is small, since tables are built only when it is played.
class Setup {
 public:
  explicit Setup(RunSettings run) : run_(std::move(run)) {}
  virtual ~Setup() = default;

  [[nodiscard]] const RunSettings& run_settings() const { return run_; }
  [[nodiscard]] const GameInfo& info() const;

  /// The setup must outlive the engine.
  [[nodiscard]] virtual std::unique_ptr<Engine> engine(Simd simd) const = 0;
  /// One that plays the same games, and fills in Outcomes::events too.
  [[nodiscard]] virtual std::unique_ptr<Engine> logging_engine(EventFormat format) const = 0;
  [[nodiscard]] virtual Replay replay(std::uint64_t game, const EventHandler& handler = nullptr) const = 0;

  /// Throws InputError if the game has no exact odds, or the question doesn't fit it.
  [[nodiscard]] virtual Odds odds(const OddsQuestion& question) const = 0;

  /// The departures from the rulebook that no one setting's phrase can tell, above all the way to win.
  [[nodiscard]] virtual std::vector<TableRule> table_rules() const { return {}; }

  /// Lets an Agent take part in one thread's games. The setup must outlive it.
  [[nodiscard]] virtual std::shared_ptr<Environment> environment() const = 0;

  /// Plays games while checking, at every event, that the state is sound and, at every decision,
  /// that the view gives nothing hidden away. Throws RunError if not. Returns the decisions checked.
  [[nodiscard]] virtual int verify(GameRange games) const = 0;

 private:
  RunSettings run_;
};

struct StrategyInfo {
  /// What a strategy stands for when a command needs one and the user names none. Where the strongest was
  /// learned, another is the best that was written by hand.
  enum class Role : std::uint8_t { other, usual, simplest, strongest, on_request, best_by_hand };

  /// A move that a strategy never answers, so that a result against it says little about the game.
  struct Weakness {
    std::string metric;  ///< It counts that move.
    std::string says;    ///< "never call, so every bluff works"
    std::string remedy;  ///< The strategy of ordinary people who do answer it.
  };

  /// A move that the rulebook leaves to the player, and three players who differ only in how readily they
  /// make it. Each is a table of a player's settings, whose strategy is this one unless it names another.
  struct OptionalMove {
    std::string name;  ///< A noun and a verb: "bluff".
    Value::Map never;
    Value::Map with_care;
    Value::Map always;
  };

  std::string name;
  std::string help;
  Role role = Role::other;
  std::optional<Weakness> weakness{};
  std::vector<OptionalMove> moves{};  ///< Of the best that was written by hand: those that a review weighs.
};

class Game {
 public:
  virtual ~Game() = default;

  [[nodiscard]] virtual const GameInfo& info() const = 0;
  [[nodiscard]] virtual std::vector<StrategyInfo> strategies() const = 0;

  /// Reads the game's own settings, then each player's traits, strategy and its options. It fills in
  /// the strategies of `run.players`. Only after calling `after_reading` does it refuse settings that
  /// don't fit together, since a misspelled key is the likelier cause and must be named first.
  [[nodiscard]] virtual std::unique_ptr<Setup> read(RunSettings run, SettingsReader& experiment,
                                                    std::span<SettingsReader> players,
                                                    const std::function<void()>& after_reading) const = 0;

  /// The options of the strategy at this position of strategies(), as player 1's settings.
  [[nodiscard]] virtual std::vector<Setting> options_of(std::size_t strategy) const = 0;

  /// Both are empty for a game that takes no house rules.
  [[nodiscard]] virtual std::vector<ShippedRule> shipped_rules() const = 0;
  [[nodiscard]] virtual std::vector<HouseName> house_reference() const = 0;

  /// The strategy with that role, or else the usual one.
  [[nodiscard]] std::string strategy_for(StrategyInfo::Role role) const;
};

}  // namespace popsim
