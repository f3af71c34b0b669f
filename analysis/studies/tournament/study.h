#pragma once

#include "analysis/studies/common/study.h"

namespace popsim {

struct TournamentRequest : StudyRequest {
  bool enters_search = false;
  std::optional<Value> gauntlet{};  ///< The name of the one contestant whose tables to play.
  Value::List recorded_names{};     ///< Of the contestants, as run.toml holds them.
  bool repeats_a_record = false;
  Value::List contestants{};  ///< If there are none, all the built-in strategies but search.

  static TournamentRequest read(OptionReader& options);
};

/// One player of a strategy, at a table of others who are all alike.
struct Meeting {
  const Trial* trial = nullptr;  ///< Null if a gauntlet leaves this table out.
  Estimate win_rate{};
  bool invades = false;      ///< Whether the lone player surely wins more than a fair share.
  bool falls_short = false;  ///< Whether surely less.
};

struct Contestant {
  std::string name;
  StrategyInfo strategy;  ///< Empty unless it is built in.
  Estimate rating;
  Estimate alpha_rank;           ///< Undefined in a gauntlet, which lacks most payoffs.
  std::vector<Meeting> among{};  ///< By the rank of the field.
  /// What the game counts at its table among the usual players, and never at theirs alone. Empty unless it
  /// is a built-in variation that is equal to them in all else, so that its win rate tells if these pay.
  std::vector<Measure> new_moves{};
};

/// Contestants go by their ranks, from 0.
struct Standings {
  static constexpr double anchor_rating = 1500;

  std::vector<Contestant> contestants;
  std::size_t anchor = 0;  ///< The usual strategy, or else the first that was listed.
  std::optional<std::size_t> gauntlet{};
  std::vector<std::size_t> cycle{};
  /// Whether the simplest and the strongest strategies play, and no one would notice any contestant's edge.
  bool is_skill_negligible = false;
};

struct TournamentResult {
  Results results;
  Standings all;
  std::optional<Standings> finishing;  ///< Of those among whom games end, if they make a tournament.
};

/// Who meets whom. At each table player 1 is of one kind, and all the others are of another.
struct Schedule {
  std::vector<std::string> names;
  std::optional<std::size_t> gauntlet;  ///< The contestant who is at every table, if one is.

  /// The lone contestant and the field of each table, in the order in which they are played.
  [[nodiscard]] std::vector<std::pair<std::size_t, std::size_t>> tables() const;
};

/// The trials that `results` holds are the schedule's tables.
[[nodiscard]] TournamentResult rate_contestants(const Schedule& schedule, const Results& results);

/// The shortest ring of three or more in which each beats the next, and is not beaten by it. Empty if there
/// is none.
[[nodiscard]] std::vector<std::size_t> find_cycle(const std::vector<std::vector<bool>>& beats);

/// Plays one of each strategy against a field of each other.
class TournamentStudy final : public Study {
 public:
  using Request = TournamentRequest;

  TournamentStudy(const Catalog& catalog, const Request& asked);
  TournamentResult run(Runner& runner);

 private:
  Schedule schedule_;
};

[[nodiscard]] Answer describe(const TournamentResult& result);
[[nodiscard]] Schemas tournament_schemas();

}  // namespace popsim
