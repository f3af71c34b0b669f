// What a review asks of a game, and the tables that it plays to find out.
#pragma once

#include <map>

#include "analysis/studies/common/goal.h"

namespace popsim {

/// Who plays. With no `equals` they are the players as given, with this strategy if there is one.
struct TestTable {
  std::string strategy{};
  Value::List equals{};  ///< Players who differ in nothing else, with the one in question first.

  [[nodiscard]] bool is_as_given() const { return strategy.empty() && equals.empty(); }
  /// Throws InputError if the rules need other players.
  [[nodiscard]] Variant under(const Variant& rules) const;
};

/// One figure, and the limit within which it is no flaw.
struct Check {
  enum class Topic : std::uint8_t { length, stalling, seats, players, ties, runaway, skill, moves, goal };
  enum class Kind : std::uint8_t {
    metric,
    unfairness,
    no_sole_winner,
    drag,        ///< The minutes of the first table, over those of the second.
    skill_gain,  ///< What the first player wins beyond a fair share.
    skill_wins,  ///< What the first player wins.
    move_gain,   ///< The most that the first player wins at any other table, less at the last.
    rote_gain,   ///< The same, of a move that is made at every chance.
  };

  Topic topic{};
  Kind kind{};
  Goal limit;        ///< Its `metric` names the figure.
  double scale = 1;  ///< The miss that counts for 1, by which flaws are ranked.
  std::vector<TestTable> tables{};
  std::string move{};

  [[nodiscard]] bool is_as_given() const { return tables.front().is_as_given(); }
  /// Checks with the same subject find one flaw between them.
  using Subject = std::pair<Topic, std::string>;
  [[nodiscard]] Subject subject() const {
    return {topic, topic == Topic::moves || topic == Topic::goal ? limit.metric : ""};
  }
};

/// The table of keen players: the strongest hand-written strategy in every seat.
[[nodiscard]] TestTable keen_table(const Variant& variant);

/// The positions of the first two checks, which are of the minutes at each table.
inline constexpr std::size_t given_minutes = 0;
inline constexpr std::size_t keen_minutes = 1;

/// The checks that mean something for a variant. A goal replaces the limit on its figure, or else adds a
/// check. Throws InputError if it names no figure.
[[nodiscard]] std::vector<Check> checks_for(const Variant& variant, std::span<const Goal> goals);

struct CheckResult {
  const Check* check = nullptr;
  Estimate found{};  ///< Undefined if its games stall, or can't be played.
  Judgment judgment = Judgment::undecided;
  Estimate severity{};  ///< Its miss, on the check's scale. It is infinite where `found` is undefined.
  std::uint64_t games = 0;

  [[nodiscard]] bool is_flaw() const { return judgment == Judgment::failed; }
  /// How far it is within its limit.
  [[nodiscard]] double room() const {
    return std::min(found.value - check->limit.low, check->limit.high - found.value);
  }
};

/// One set of rules, played at whichever tables the checks ask for.
class Playtest {
 public:
  /// A table whose games cost more than `usual_seconds` each plays fewer of them, in proportion.
  Playtest(Variant rules, double usual_seconds) : rules_(std::move(rules)), usual_seconds_(usual_seconds) {}

  /// Asks for games at a table, or at a check's. None gets more than the rules' own `games`.
  void plan(const TestTable& table, std::uint64_t games);
  void plan(const Check& check, std::uint64_t games);
  /// Plays what was planned, all together so that small tables share the threads. Throws TrialFailed.
  void play(Runner& runner) { play_trials(runner, trials_); }

  /// Of a table that was asked for. Null if the rules need other players.
  [[nodiscard]] const Trial* trial_at(const TestTable& table) const;
  /// Of a check that was played. `found` has a 95% interval, and the rest is at this confidence.
  [[nodiscard]] CheckResult finding(const Check& check, double confidence = usual_confidence) const;
  [[nodiscard]] const Variant& rules() const { return rules_; }

 private:
  struct Planned {
    std::size_t trial = 0;
    double share_of_games = 1;
  };

  Variant rules_;
  double usual_seconds_;
  std::vector<Trial> trials_;
  std::map<std::string, std::optional<Planned>> tables_;
};

}  // namespace popsim
