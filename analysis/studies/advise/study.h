#pragma once

#include "analysis/studies/common/crib_line.h"
#include "analysis/studies/common/environments.h"
#include "analysis/studies/common/study.h"

namespace popsim {

struct AdviseRequest : StudyRequest {
  static AdviseRequest read(OptionReader& options) {
    return {StudyRequest::read(options, {.games = "games to study (default 100k, or fewer if they are slow)",
                                         .usual_games = 100'000})};
  }
};

/// The best option in one situation. Its gains are at one decision.
struct BestOption {
  /// Of its gain, allowing for the number of situations.
  enum class Verdict : std::uint8_t { matters, no_difference, unresolved };

  Situation situation;
  std::size_t option = 0;
  std::size_t over = 0;  ///< The natural option, or else the runner-up.
  Estimate gain;
  Verdict verdict = Verdict::unresolved;
  Estimate over_usual;
  double frequency = 0;  ///< For each player, in a game.
  std::optional<std::size_t> line;
};

/// An option that ordinary players never take and that was never shown to pay, where it looked best.
struct UnusedOption {
  std::string option;
  std::string situation;
  Estimate
      gain;  ///< At one decision, over ordinary play, in other games than those that chose the situation.
};

struct AdviseResult {
  Results results{};  ///< Of ordinary play. If it stalls, nothing more is studied.
  std::vector<BestOption> situations{};
  /// The lines that pay when played alone, with their gains in whole games.
  std::vector<CribLine> sheet{};
  bool is_open = false;  ///< If none pays: whether the games were too few to rule out the best candidate.
  /// A lone player who follows the sheet. If there is none, one who takes any option at random.
  Environments::Tryout tryout{};
  /// Whether no option pays, and no one would notice the loss from choosing at random.
  bool is_skill_negligible = false;
  std::vector<UnusedOption> unused_options{};  ///< The commonest first. One with no estimate is left out.
};

/// A crib sheet, from the decisions that come up in real games. The games are first played as in a run, which
/// finds stalls, and settles how many a precision needs.
class AdviseStudy final : public Study {
 public:
  using Request = AdviseRequest;

  AdviseStudy(const Catalog& catalog, const Request& asked);
  AdviseResult run(Runner& runner);

  /// The games are played, then surveyed, and half as many are played twice to try the sheet.
  [[nodiscard]] double games_left() const override { return 3 * Study::games_left(); }
  [[nodiscard]] double sample_further_work(const RunnerOptions& options) const override;
};

[[nodiscard]] Answer describe(const AdviseResult& result);
[[nodiscard]] Schemas advise_schemas();

}  // namespace popsim
