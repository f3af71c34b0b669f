#include "analysis/studies/advise/decision_survey.h"

#include "analysis/studies/common/environments.h"
#include "sim/run/runner.h"

namespace popsim {
namespace {

/// Plays out the options of one game's decisions, and leaves the real moves to the players.
class Surveyor final : public Agent {
 public:
  Surveyor(Survey& survey, const Effort& effort, std::size_t batch, Random random)
      : survey_(survey), effort_(effort), batch_(batch), random_(random) {}

  std::optional<int> choose(DecisionPoint& point, Random&) override {
    const std::optional<Situation> situation = point.narrow_to_briefing();
    if (!situation) return std::nullopt;
    const std::optional<int> usual = point.usual_move();
    SituationTally& tally = survey_[*situation];
    tally.times_taken.resize(situation->options.size());
    tally.shares.resize(situation->options.size() + 1);
    ++tally.times_met;
    if (usual) ++tally.times_taken[*usual];
    for (auto left = static_cast<int>(effort_(*situation) + random_.uniform()); left > 0; --left) {
      const std::span<const int> shares = point.roll_out(random_, Chance(seed_, next_game_++));
      for (std::size_t option = 0; option < shares.size(); ++option)
        tally.shares[option][batch_] += shares[option];
      ++tally.rollouts[batch_];
      rollouts += shares.size() - (usual ? 1 : 0);
    }
    return std::nullopt;
  }

  std::uint64_t rollouts = 0;

 private:
  Survey& survey_;
  const Effort& effort_;
  std::size_t batch_;
  Random random_;
  // Rollouts are neighboring games of one seed, since those share the cost of making their luck.
  std::uint64_t seed_ = random_.long_word();
  std::uint64_t next_game_ = 0;
};

/// Follows a sheet where it has a line.
class Follower final : public Agent {
 public:
  explicit Follower(std::span<const Advice> sheet) : sheet_(sheet) {}

  std::optional<int> choose(DecisionPoint& point, Random&) override {
    point.usual_move();  // The strategy draws the same luck as in the game without the sheet.
    const std::optional<Situation> situation = point.narrow_to_briefing();
    const auto line = situation ? line_for(*situation, sheet_) : std::nullopt;
    return line ? std::optional(static_cast<int>(sheet_[*line].option)) : std::nullopt;
  }

 private:
  std::span<const Advice> sheet_;
};

/// Has each game played, on several threads at once.
void for_each_game(const Variant& variant, GameRange games, Runner& runner, const auto& play) {
  const int threads = runner.options().threads;
  Environments table(variant, threads);
  const auto play_part = [&](int thread, std::uint64_t, GameRange part, WorkDone& work) {
    for (std::uint64_t game = part.first; game < part.end; ++game) {
      try {
        play(table.for_next_game(thread), thread, game, work);
      } catch (const RunError& error) {
        throw TrialFailed(GameFailed(game, error.what()), variant);
      }
    }
  };
  play_in_parts(runner, games, threads * (1 + games.size() / 250 / threads), play_part);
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
  if (variant.setup->environment()->has_briefings) return;
  throw InputError(variant.info().name +
                   " doesn't describe its decisions, so there is no advice; try popsim tournament");
}

Survey survey_decisions(const Variant& variant, GameRange games, const Effort& effort, Runner& runner) {
  const RunSettings& run = variant.run_settings();
  std::vector<Survey> by_thread(runner.options().threads);
  const auto play = [&](Environment& environment, int thread, std::uint64_t game, WorkDone& work) {
    Surveyor surveyor(by_thread[thread], effort, game % batch_count, run.luck_aside(game));
    environment.play(Chance(run.seed, game), surveyor, SetOf<Player>::first(run.player_count()));
    ++work.games;
    work.rollouts += surveyor.rollouts;
  };
  for_each_game(variant, games, runner, play);
  Survey survey;
  for (const Survey& part : by_thread) {
    for (const auto& [situation, tally] : part) survey[situation].merge(tally);
  }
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
  const RunSettings& run = variant.run_settings();
  SituationTally tally{.times_taken = {}, .shares = std::vector<ByBatch>(2)};
  std::vector by_thread(runner.options().threads, tally);
  Follower follower(sheet);
  const auto play = [&](Environment& environment, int thread, std::uint64_t game, WorkDone& work) {
    const std::size_t batch = game % batch_count;
    // Each batch has every player in turn, so that the batches are alike.
    const auto player = static_cast<Player>((batch + game / batch_count) % run.player_count());
    const Chance chance(run.seed, game);
    SituationTally& part = by_thread[thread];
    part.shares[0][batch] += environment.play(chance, follower, SetOf(player)).win_shares[player];
    part.shares[1][batch] += environment.play(chance, follower, {}).win_shares[player];
    ++part.rollouts[batch];
    work.games += 2;
  };
  for_each_game(variant, games, runner, play);
  for (const SituationTally& part : by_thread) tally.merge(part);
  return tally;
}

}  // namespace popsim
