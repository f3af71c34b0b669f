#include "analysis/studies/advise/decision_survey.h"

#include <mutex>
#include <numeric>

#include "analysis/statistics/estimate.h"
#include "sim/base/stop.h"
#include "sim/run/runner.h"
#include "sim/run/threads.h"

namespace popsim {
namespace {

double sum_over(const ByBatch& batches) {
  return static_cast<double>(std::accumulate(batches.begin(), batches.end(), std::int64_t{0}));
}

/// One thread's share of a survey.
class Surveyor final : public DecisionStudy {
 public:
  Surveyor(const NextTask& next, GameRange games, const std::function<double(const Situation&)>& effort)
      : next_(next), games_(games), effort_(effort) {}

  std::optional<std::uint64_t> next_game() override {
    throw_if_stopped();
    const auto task = next_();
    if (!task) return std::nullopt;
    batch_ = (games_.first + *task) % batch_count;
    return games_.first + *task;
  }

  double meet(const Situation& situation, std::optional<std::size_t> usual) override {
    current_ = &survey[situation];
    current_->times_taken.resize(situation.options.size());
    current_->shares.resize(situation.options.size() + 1);
    ++current_->times_met;
    if (usual) ++current_->times_taken[*usual];
    rollouts_each_ = situation.options.size() + (usual ? 0 : 1);
    return effort_(situation);
  }

  void record(std::span<const int> shares) override {
    ++current_->rollouts[batch_];
    rollouts += rollouts_each_;
    for (std::size_t option = 0; option < shares.size(); ++option)
      current_->shares[option][batch_] += shares[option];
  }

  Survey survey;
  std::uint64_t rollouts = 0;

 private:
  const NextTask& next_;
  GameRange games_;
  const std::function<double(const Situation&)>& effort_;
  std::size_t batch_ = 0;
  std::size_t rollouts_each_ = 0;
  SituationTally* current_ = nullptr;
};

/// One thread's share of a trial of advice.
class Follower final : public DecisionStudy {
 public:
  Follower(const NextTask& next, GameRange games, const Advice& advice, int players)
      : next_(next), games_(games), advice_(advice), players_(players) {}

  std::optional<std::uint64_t> next_game() override {
    throw_if_stopped();
    is_following_ = !is_following_;
    if (!is_following_) return game_;
    const auto task = next_();
    if (!task) return std::nullopt;
    game_ = games_.first + *task;
    ++tally.rollouts[game_ % batch_count];
    return game_;
  }

  double meet(const Situation&, std::optional<std::size_t>) override { return 0; }
  void record(std::span<const int>) override {}

  std::optional<std::size_t> overrule(const Situation& situation, Player player) override {
    return is_following_ && player == follower() ? advice_(situation) : std::nullopt;
  }

  void game_over(const Seating& seating, const Ending& ending) override {
    for (const Seat seat : seating.seats()) {
      if (seating.player[seat] == follower())
        tally.shares[is_following_ ? 0 : 1][game_ % batch_count] += ending.win_shares(seat, players_);
    }
  }

  SituationTally tally{.times_taken = {}, .shares = std::vector<ByBatch>(2)};

 private:
  /// Each batch has every player in turn, so that the batches are alike.
  [[nodiscard]] Player follower() const {
    return static_cast<Player>((game_ % batch_count + game_ / batch_count) % players_);
  }

  const NextTask& next_;
  GameRange games_;
  const Advice& advice_;
  int players_;
  std::uint64_t game_ = 0;
  bool is_following_ = false;
};

/// Runs a study on each thread, and hands each in alone.
void study_on_threads(const Variant& variant, GameRange games, const RunnerOptions& options,
                      const auto& make_study, const auto& hand_in) {
  std::mutex mutex;
  share_tasks(options.threads, games.size(), [&](const NextTask& next) {
    const StopScope scope(options.stop);
    auto study = make_study(next);
    try {
      variant.setup->study_decisions(study);
    } catch (const GameFailed& failure) {
      throw TrialFailed(failure, variant);
    }
    const std::scoped_lock lock(mutex);
    hand_in(study);
  });
}

}  // namespace

void GainSum::add(double weight, const ByBatch& shares, const ByBatch& counts) {
  const double count = sum_over(counts);
  if (count == 0) return;
  const double mean = sum_over(shares) / count;
  value_ += weight * mean / shares_per_win;
  unseen_ = std::max(unseen_, weight / count);
  for (std::size_t batch = 0; batch < batch_count; ++batch) {
    if (counts[batch] == 0) continue;
    const double residual = static_cast<double>(shares[batch]) - mean * static_cast<double>(counts[batch]);
    influences_[batch] += weight * residual / count / shares_per_win;
  }
}

Estimate GainSum::estimate(double confidence) const {
  std::vector<double> influences;
  influences.reserve(influences_.size());
  for (const auto& [batch, influence] : influences_) influences.push_back(influence);
  return at_least_as_wide_as_unseen(batch_interval(value_, influences, confidence), 1 / unseen_, confidence);
}

void SituationTally::merge(const SituationTally& other) {
  times_met += other.times_met;
  add_batches(times_taken, other.times_taken);
  shares.resize(other.shares.size());
  for (std::size_t batch = 0; batch < batch_count; ++batch) {
    rollouts[batch] += other.rollouts[batch];
    for (std::size_t option = 0; option < shares.size(); ++option)
      shares[option][batch] += other.shares[option][batch];
  }
}

void SituationTally::add_gain(GainSum& sum, double weight, std::size_t option, std::size_t over) const {
  ByBatch gained{};
  std::ranges::transform(shares[option], shares[over], gained.begin(), std::minus());
  sum.add(weight, gained, rollouts);
}

Estimate SituationTally::gain(std::size_t option, std::size_t over, double confidence) const {
  GainSum sum;
  add_gain(sum, 1, option, over);
  return sum.estimate(confidence);
}

WorkDone survey_decisions(Survey& survey, const Variant& variant, GameRange games,
                          const std::function<double(const Situation&)>& effort,
                          const RunnerOptions& options) {
  WorkDone work{.games = games.size()};
  study_on_threads(
      variant, games, options, [&](const NextTask& next) { return Surveyor(next, games, effort); },
      [&](const Surveyor& surveyor) {
        for (const auto& [situation, tally] : surveyor.survey) survey[situation].merge(tally);
        work.rollouts += surveyor.rollouts;
      });
  return work;
}

WorkDone try_advice(SituationTally& tally, const Variant& variant, GameRange games, const Advice& advice,
                    const RunnerOptions& options) {
  const int players = variant.run_settings().player_count();
  study_on_threads(
      variant, games, options, [&](const NextTask& next) { return Follower(next, games, advice, players); },
      [&](const Follower& follower) { tally.merge(follower.tally); });
  return {.games = 2 * games.size()};
}

}  // namespace popsim
