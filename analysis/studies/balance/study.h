#pragma once

#include "analysis/studies/balance/grid.h"
#include "analysis/studies/balance/handicaps.h"

namespace popsim {

struct BalanceRequest : StudyRequest {
  std::vector<Goal> goals{};
  std::optional<std::int64_t> sample{};
  Value::List tried{};
  Value::List handicaps{};  ///< The kinds to offer, if the user chose.
  std::optional<Goal> bedtime{};

  static BalanceRequest read(OptionReader& options);
};

/// A row of candidates.csv.
struct RankedCandidate {
  const Trial* trial = nullptr;
  Candidate::Status status{};
  double change = 0;
};

/// How the choice does at one goal, on its fresh seed.
struct GoalCheck {
  const Goal* goal = nullptr;
  Judgment judgment{};
  bool is_out_of_reach = false;  ///< Of a target: whether the choice surely does not come near it.
  Estimate found{};
  Goal limit{};
  bool is_of_ladder = false;  ///< Whether it is for a ladder's seasons, and not for the choice.
};

struct BalanceResult {
  const SearchSpace* space = nullptr;
  std::span<const SearchAxis> axes;       ///< Without any, the search was of handicaps or of rules.
  const Recommendation* offer = nullptr;  ///< The best that meets the goals, or else the nearest.
  Judgment judgment = Judgment::met;      ///< On all the goals. The answer and the lid both tell it.
  std::vector<GoalCheck> goals{};
  std::vector<RankedCandidate> ranking{};

  const Trial* before = nullptr;  ///< The baseline, if the choice differs from it and can be set against it.
  bool baseline_stalls = false;
  std::vector<std::string> dropped_rules{};  ///< In force in the table as given, and not in the choice.
  /// Whether the search's winner was not confirmed on the fresh seed, or none of its changes was shown to
  /// help.
  bool has_unproven_gain = false;
  int least_fair_player = 0;            ///< Who was furthest from a fair share before.
  const EvenedTable* evened = nullptr;  ///< Of a search of handicaps. The choice is then its fixed handicaps.
  Results results{};
  bool is_of_rules = false;  ///< Whether the search was of all that a table can change.

  [[nodiscard]] bool is_of_handicaps() const { return axes.empty() && !is_of_rules; }
  [[nodiscard]] bool is_met() const { return judgment == Judgment::met; }
  [[nodiscard]] bool has_lid() const { return results.stalls.empty() && (is_met() || is_of_handicaps()); }
  [[nodiscard]] bool comes_near() const { return std::ranges::none_of(goals, &GoalCheck::is_out_of_reach); }
  [[nodiscard]] const Recommendation& choice() const { return *offer; }

  /// The baseline, if it can be set against the choice player by player.
  [[nodiscard]] const Trial* same_players_before() const {
    const bool is_same =
        before != nullptr && before->run_settings().names() == choice().fresh.run_settings().names() &&
        before->run_settings().is_cooperative == choice().fresh.run_settings().is_cooperative;
    return is_same ? before : nullptr;
  }
};

/// Searches the settings that are varied, or without any, the handicaps that the game declares. If no goal is
/// an even table, it searches the house rules in their place.
class BalanceStudy final : public SearchStudy {
 public:
  using Request = BalanceRequest;

  BalanceStudy(const Catalog& catalog, const Request& asked);

  [[nodiscard]] double games_left() const override;
  [[nodiscard]] BalanceResult run(Runner& runner);

 private:
  [[nodiscard]] bool is_of_handicaps() const { return axes_.empty() && !is_of_rules_; }
  [[nodiscard]] BalanceResult even_the_table(Runner& runner);
  /// Null if the goals can't be measured in it.
  [[nodiscard]] const Trial* played_baseline(Runner& runner);

  std::vector<Goal> goals_;
  Value::List tried_;
  bool is_of_rules_;
  SearchSpace space_;
  std::vector<SearchAxis> axes_;
  SearchResult found_;
  std::vector<std::string> handicaps_;
  std::optional<EvenedTable> evened_;
  std::optional<Trial> baseline_;  ///< Played only if it is none of the candidates.
};

[[nodiscard]] Answer describe(const BalanceResult& result);
[[nodiscard]] Schemas balance_schemas();

}  // namespace popsim
