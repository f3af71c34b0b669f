#pragma once

#include "analysis/studies/common/difference.h"
#include "analysis/studies/common/study.h"
#include "analysis/studies/common/training.h"
#include "analysis/studies/learn/habits.h"

namespace popsim {

struct LearnRequest : StudyRequest {
  bool learns_against = false;  ///< Whether self-play is followed by games against the players' strategies.

  static LearnRequest read(OptionReader& options) {
    ExperimentOptions offered{.games = "games to learn from (default: about a minute's worth on two cores)",
                              .has_precision = false};
    const auto field =
        options.text("against", "STRATEGY", "after self-play, go on learning against this strategy");
    if (field) offered.changes = {{keys::strategy_of(keys::everyone), *field}};
    // A record has that strategy among its settings, so it says only that there was one.
    const bool was_against = options.recall("against") == Value::List{true};
    return {{ExperimentRequest::read(options, offered)}, field || was_against};
  }
};

/// A player, and how it learned. That is all that an interrupted run leaves.
struct Course {
  struct Checkpoint {
    std::uint64_t games = 0;  ///< Learned from.
    Estimate win_rate;
  };

  std::string field{};  ///< The strategies of the first variant's players.
  std::uint64_t games = 0;
  std::uint64_t self_play_games = 0;
  std::optional<int> cutoff{};  ///< Of the games that it learned from, where the field drags them out.
  double fair_share = 0;
  std::vector<Checkpoint> curve{};
  SharedPolicy policy{};  ///< Null if hardly any game ends.
};

/// The learned player alone at one table.
struct Match {
  std::string variant;
  std::string field;
  std::uint64_t games = 0;
  Estimate win_rate{};
  /// What the players whom it replaces win, on average. In a cooperative game, that is the table's win rate.
  double fair_share = 0;
  Estimate gain{};

  [[nodiscard]] bool shows_a_gain() const { return gain.low > 0 && gain.value > negligible_gain; }
};

/// The same learning without some house rules, since a game may have weaknesses of its own.
struct Control {
  std::vector<std::string> rules;
  Match match;
  Estimate opened;  ///< The gain with the rules, less that without.
};

struct LearnResult {
  Results results{};  ///< Of the field, and then of a table of learned players.
  Course course{};
  std::vector<Match> matches{};  ///< The first is the one that all the rest is about.
  std::optional<Control> control{};
  std::vector<Habit> habits{};  ///< The most valuable first.
  std::vector<CribLine> sheet{};
  Estimate win_rate_with_sheet{};
  std::vector<Difference> differences{};  ///< Of the learned players' table from the field's.
};

/// Learns one player, and measures what it gains, how, and what it does to the game. Its trials are the
/// variants as their own players play them.
class LearnStudy final : public Study {
 public:
  using Request = LearnRequest;

  LearnStudy(const Catalog& catalog, const Request& asked);
  LearnResult run(Runner& runner);
  /// What an interrupted run has learned, if anything.
  [[nodiscard]] std::optional<Course> salvage() const;

  [[nodiscard]] bool has_control() const { return !without_rules_.empty(); }
  [[nodiscard]] double games_left() const override;
  [[nodiscard]] double sample_further_work(const RunnerOptions& options) const override;

 private:
  /// The games of each measurement. Together they take about half as long as the learning.
  struct Budget {
    explicit Budget(std::span<const Variant> variants)
        : games(variants.front().run_settings().games),
          tables(static_cast<double>(variants.size())),
          slowness(std::max(
              1.0, GameCost::of(variants.front()).steps / GameCost::of_learning(variants.first(1)).steps)) {}
    [[nodiscard]] std::uint64_t part(double one_in) const {
      return std::clamp<std::uint64_t>(std::llround(static_cast<double>(games) / one_in), 16, 1'000'000);
    }

    std::uint64_t games;
    double tables;
    double slowness;  ///< Of a field that drags its games out, when no learned player is there to end them.
    std::uint64_t match = part(8);
    /// Against another field, or in another variant.
    std::uint64_t lesser_match = part(std::max(20.0, 5 * tables));
    std::uint64_t whole_table = part(20 * slowness);
    std::uint64_t curve_point = part(100);
    std::uint64_t observing = std::min<std::uint64_t>(part(50), 10'000);
    std::uint64_t weighing = part(6 * slowness);  ///< Each is played twice.
    std::uint64_t sheet = part(12 * slowness);
  };

  [[nodiscard]] Training::Plan plan() const;
  void train(Environments& table, Runner& runner);
  [[nodiscard]] std::vector<Match> play_matches(Runner& runner) const;
  [[nodiscard]] Control learn_without_rules(const Match& with_rules, Runner& runner) const;
  void find_habits(LearnResult& result, Environments& table, Runner& runner) const;

  Budget budget_;
  Course course_;
  std::vector<std::string> rules_in_question_;
  std::vector<Variant> without_rules_;  ///< Empty if there is nothing to set those rules against.
  std::optional<Training> training_;
  std::vector<Trial> field_and_learned_;
};

[[nodiscard]] Preface preface_to(const LearnStudy& study);
[[nodiscard]] Answer describe(const LearnResult& result);
/// For a run that was interrupted.
[[nodiscard]] Answer describe(const Course& course);
[[nodiscard]] Schemas learn_schemas();

}  // namespace popsim
