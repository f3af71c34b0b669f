#include "analysis/studies/advise/decision_survey.h"

#include <mutex>

#include "sim/base/stop.h"
#include "sim/run/parallel.h"

namespace popsim {
namespace {

/// One part of a survey.
class Surveyor final : public DecisionStudy {
 public:
  Surveyor(GameRange games, const Effort& effort) : left_(games), effort_(effort) {}

  std::optional<std::uint64_t> next_game() override {
    throw_if_stopped();
    if (left_.size() == 0) return std::nullopt;
    batch_ = left_.first % batch_count;
    return left_.first++;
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
  GameRange left_;
  const Effort& effort_;
  std::size_t batch_ = 0;
  std::size_t rollouts_each_ = 0;
  SituationTally* current_ = nullptr;
};

/// One part of the trial of a sheet.
class Follower final : public DecisionStudy {
 public:
  Follower(GameRange games, std::span<const Advice> sheet, int players)
      : left_(games), sheet_(sheet), players_(players) {}

  std::optional<std::uint64_t> next_game() override {
    throw_if_stopped();
    is_following_ = !is_following_;
    if (!is_following_) return game_;
    if (left_.size() == 0) return std::nullopt;
    game_ = left_.first++;
    ++tally.rollouts[game_ % batch_count];
    return game_;
  }

  double meet(const Situation&, std::optional<std::size_t>) override { return 0; }
  void record(std::span<const int>) override {}

  std::optional<std::size_t> overrule(const Situation& situation, Player player) override {
    const auto line = is_following_ && player == follower() ? line_for(situation, sheet_) : std::nullopt;
    return line ? std::optional(sheet_[*line].option) : std::nullopt;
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

  GameRange left_;
  std::span<const Advice> sheet_;
  int players_;
  std::uint64_t game_ = 0;
  bool is_following_ = false;
};

/// Runs a study on each part of the games, and hands in one at a time.
void study_in_parts(const Variant& variant, GameRange games, Runner& runner, const auto& make_study,
                    const auto& hand_in) {
  std::mutex mutex;
  const std::uint64_t parts = runner.options().threads * (1 + games.size() / 250 / runner.options().threads);
  play_in_parts(runner, games, parts, [&](int, std::uint64_t, GameRange part, WorkDone& work) {
    auto study = make_study(part);
    try {
      variant.setup->study_decisions(study);
    } catch (const GameFailed& failure) {
      throw TrialFailed(failure, variant);
    }
    work.games = part.size();
    const std::scoped_lock lock(mutex);
    hand_in(study, work);
  });
}

}  // namespace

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

PairedGain SituationTally::gain(std::size_t option, std::size_t over, double decisions) const {
  ByBatch gained{};
  std::ranges::transform(shares[option], shares[over], gained.begin(), std::minus());
  PairedGain gain;
  gain.add(decisions, gained, rollouts);
  return gain;
}

void check_can_be_advised(const Variant& variant) {
  Follower of_no_games({0, 0}, {}, 1);
  variant.setup->study_decisions(of_no_games);
}

Survey survey_decisions(const Variant& variant, GameRange games, const Effort& effort, Runner& runner) {
  Survey survey;
  study_in_parts(
      variant, games, runner, [&](GameRange part) { return Surveyor(part, effort); },
      [&](const Surveyor& surveyor, WorkDone& work) {
        for (const auto& [situation, tally] : surveyor.survey) survey[situation].merge(tally);
        work.rollouts = surveyor.rollouts;
      });
  return survey;
}

std::optional<std::size_t> line_for(const Situation& situation, std::span<const Advice> sheet) {
  for (std::size_t at = 0; at < sheet.size(); ++at) {
    const Situation& first = *sheet[at].surveyed.front();
    const std::string& when = sheet[at].situations.front();
    if ((when == situation.situation || when == situation.gist) && first.gist == situation.gist &&
        first.options == situation.options)
      return at;
  }
  return std::nullopt;
}

SituationTally try_sheet(const Variant& variant, GameRange games, std::span<const Advice> sheet,
                         Runner& runner) {
  SituationTally tally;
  study_in_parts(
      variant, games, runner,
      [&](GameRange part) { return Follower(part, sheet, variant.run_settings().player_count()); },
      [&](const Follower& follower, WorkDone& work) {
        tally.merge(follower.tally);
        work.games *= 2;
      });
  return tally;
}

}  // namespace popsim
