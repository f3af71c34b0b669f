// A comparison in which the players have first learned each variant.

#include <fmt/core.h>

#include "analysis/studies/common/contrast.h"
#include "analysis/studies/common/cost.h"
#include "analysis/studies/common/studies.h"
#include "analysis/studies/common/training.h"
#include "analysis/studies/common/wording.h"
#include "analysis/studies/compare/compare.h"
#include "analysis/studies/compare/request.h"
#include "sim/base/words.h"
#include "sim/learn/policy_file.h"
#include "sim/run/runner.h"

namespace popsim {
namespace {

constexpr std::size_t most_adapted_variants = 20;

/// An interval allows for the luck of the games, but not for the luck of learning. So everything is learned
/// and played a second time, and a change holds only if it is then the same way, and within a factor of two.
bool holds(const Difference& first, const Difference* again) {
  if (again == nullptr) return false;
  const double ratio = again->change.value / first.change.value;
  return again->verdict == first.verdict && ratio > 0.5 && ratio < 2;
}

class AdaptStudy final : public ConcludingStudy {
 public:
  AdaptStudy(Experiment loaded, Comparison comparison)
      : ConcludingStudy(std::move(loaded), [this](auto played) { return conclude_on(played); }),
        comparison_(std::move(comparison)) {
    trials = comparison_.plan(experiment.variants);
    is_resumable = false;
    seats_its_own_players_ = true;
    warning_without_files = {
        "what is learned will not be saved. To keep the learned players, add `out` DIR."};
    own_files = {"relearned.csv"};
    for (std::size_t at = 1; at <= experiment.variants.size(); ++at)
      own_files.push_back(fmt::format("learned-{}.json", at));
    experiment.notes.push_back(
        fmt::format("Learning each variant twice, from {}.",
                    counted(experiment.variants.front().run_settings().games, "game")));
  }

  void play(Runner& runner) override {
    for (int attempt = 0; std::vector<Trial>& played : attempts_) {
      std::vector<Variant> variants;
      for (const Variant& variant : experiment.variants) {
        const std::uint64_t games = variant.run_settings().games;
        Training training({&variant, 1}, {.games = games, .attempt = attempt}, runner.options().threads);
        training.advance_to(games, runner);
        variants.push_back(played_by(training.policy(), variant, variant.name));
        if (attempt == 0)
          files_[fmt::format("learned-{}.json", variants.size())] = learn::policy_text(training.policy());
      }
      played =
          attempt++ == 0 ? comparison_.plan(variants) : std::vector<Trial>(variants.begin(), variants.end());
      play_learned_trials(runner, played);
    }
  }

  [[nodiscard]] double games_left() const override {
    return ConcludingStudy::games_left() + 3 * games_of_all_variants();
  }

  [[nodiscard]] double sample_further_work(const RunnerOptions& options) const override {
    return sample_learning(experiment.variants, 3 * games_of_all_variants(), options);
  }

 protected:
  [[nodiscard]] std::span<const Trial> results() const override { return attempts_.front(); }

 private:
  [[nodiscard]] double games_of_all_variants() const {
    double games = 0;
    for (const Variant& variant : experiment.variants)
      games += static_cast<double>(variant.run_settings().games);
    return games;
  }

  [[nodiscard]] Answer conclude_on(std::span<const Trial> played) const {
    Answer answer = comparison_.conclude(played);
    // They would be games of players that no file holds yet.
    answer.examples.clear();
    // Those would give the players other strategies.
    answer.follow_ups.clear();
    for (const auto& [name, text] : files_) answer.files.push_back(OutputFile::of(name, text));
    add_second_attempt(answer);
    answer.notes.insert(answer.notes.begin(),
                        fmt::format("Every seat is taken by a player who learned that variant from {} "
                                    "against itself. Intervals don't cover the luck of learning.",
                                    counted(experiment.variants.front().run_settings().games, "game")));
    return answer;
  }

  [[nodiscard]] Contrast contrast_in(std::span<const Trial> played, std::size_t at, double confidence) const {
    const Trial& baseline = played[comparison_.baseline_of(at)];
    Contrast contrast(played[at], baseline);
    contrast.shown = comparison_.shown;
    for (const Measure& measure : shared_measures(played[at], baseline))
      contrast.differences.push_back(
          difference_in(played[at], baseline, measure, comparison_.tolerances, confidence));
    return contrast;
  }

  void add_second_attempt(Answer& answer) const {
    const auto& [first, again] = attempts_;
    std::vector<std::size_t> others;
    std::size_t comparisons = 0;
    for (std::size_t at = 0; at < again.size(); ++at) {
      if (at == comparison_.baseline_of(at)) continue;
      others.push_back(at);
      comparisons += shared_measures(first[at], first[comparison_.baseline_of(at)]).size();
    }

    Table table{"relearned",
                {"variant", "baseline", "metric", "difference", "difference_again", "low_again", "high_again",
                 "holds"}};
    std::vector<std::string> doubtful;
    bool has_changes = false;
    for (const std::size_t at : others) {
      const Contrast one = contrast_in(first, at, each_of(static_cast<double>(comparisons)));
      const Contrast other = contrast_in(again, at, usual_confidence);
      for (const Difference& each : one.differences) {
        if (const Difference* second = other.find(each.measure.name)) {
          table.rows.push_back({one.trial->variant.name, one.baseline->variant.name, each.measure.name,
                                each.change.value, second->change.value, second->change.low,
                                second->change.high,
                                each.is_clear() ? Cell::yes_or_no(holds(each, second)) : Cell()});
        }
      }
      for (const Difference& each : one.changes()) {
        has_changes = true;
        if (!holds(each, other.find(each.measure.name)))
          doubtful.push_back(label_of(each.measure, one.shared) +
                             (others.size() > 1 ? " with " + one.trial->variant.label() : ""));
      }
    }
    answer.tables.push_back(std::move(table));
    if (!has_changes) return;
    answer.conclusions.push_back(
        doubtful.empty()
            ? "Each of these changes held when the players were learned again, from other luck."
            : fmt::format(
                  "When the players were learned again, from other luck, the change did not hold in {}.",
                  some_of(doubtful, 6)));
  }

  Comparison comparison_;
  std::array<std::vector<Trial>, 2> attempts_;
  std::map<std::string, std::string> files_;
};

}  // namespace

std::unique_ptr<ConcludingStudy> adapt_study(const Catalog& catalog, const CompareRequest& request,
                                             const Experiment& as_given) {
  check_can_be_learned(as_given.variants.front());
  if (request.stops_when_decided)
    throw InputError(
        "a comparison of learned players can't stop once it is decided, since most of its games are for "
        "learning; give a number of games");
  if (as_given.variants.size() > most_adapted_variants)
    throw InputError(fmt::format(
        "players can be learned for at most {} variants at a time, and there are {}; vary fewer values",
        most_adapted_variants, with_commas(as_given.variants.size())));
  // Two variants, each learned twice and then played, take about as long as learn does.
  CompareRequest wanted = request;
  wanted.experiment.usual_games = usual_games_to_learn_from(as_given.variants, 0.25);
  Experiment experiment;
  Comparison comparison = Comparison::load(catalog, wanted, experiment);
  return std::make_unique<AdaptStudy>(std::move(experiment), std::move(comparison));
}

}  // namespace popsim
