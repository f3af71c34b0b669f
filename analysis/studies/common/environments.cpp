#include "analysis/studies/common/environments.h"

#include <mutex>

#include "sim/base/stop.h"
#include "sim/run/runner.h"

namespace popsim {

Environments::Environments(Variant played, int threads) : variant(std::move(played)), by_thread_(threads) {
  for (const Player player : everyone()) in_turn.push_back(player);
}

Episode Environments::play(int thread, Chance chance, Agent& agent, SetOf<Player> its_players) {
  throw_if_stopped();
  if (!by_thread_[thread]) by_thread_[thread] = variant.setup->environment();
  try {
    return by_thread_[thread]->play(chance, agent, its_players);
  } catch (const RunError& error) {
    fail_with_agent(error);
  }
}

void Environments::for_each_game(GameRange games, Runner& runner,
                                 const std::function<void(int, std::uint64_t, const Play&)>& visit) {
  const auto play_part = [&](int thread, std::uint64_t, GameRange part, WorkDone& work) {
    for (std::uint64_t game = part.first; game < part.end; ++game) {
      visit(thread, game, [&](Agent& agent, SetOf<Player> its_players) {
        const Episode episode = play(thread, Chance(variant.run_settings().seed, game), agent, its_players);
        ++work.games;
        work.steps += episode.length;
        return episode;
      });
    }
  };
  play_in_parts(runner, games, by_thread_.size() + games.size() / 64, play_part);
}

Environments::Tryout Environments::try_out(const std::function<std::unique_ptr<Agent>()>& make,
                                           GameRange games, Runner& runner,
                                           std::optional<double> usual_win_rate) {
  std::int64_t shares = 0;
  ByBatch gained{};
  ByBatch counts{};
  std::mutex mutex;
  for_each_game(games, runner, [&](int, std::uint64_t game, const Play& play) {
    const std::size_t batch = game % batch_count;
    // Each batch has every player in turn, so that the batches are alike.
    const SetOf<Player> lone = lone_player(batch + game / batch_count);
    const std::unique_ptr<Agent> agent = make();
    const int with = play(*agent, lone).win_shares[lone.front()];
    const int without = usual_win_rate ? 0 : play(*agent, {}).win_shares[lone.front()];
    const std::scoped_lock lock(mutex);
    shares += with;
    gained[batch] += with - without;
    ++counts[batch];
  });
  const Estimate win_rate =
      rate_interval(static_cast<double>(shares) / shares_per_win, static_cast<double>(games.size()));
  if (usual_win_rate) return {win_rate, *usual_win_rate, shifted(win_rate, -*usual_win_rate)};
  const Estimate gain = PairedGain(gained, counts).estimate();
  return {win_rate, win_rate.value - gain.value, gain};
}

void fail_with_agent(const RunError& cause) {
  throw RunError(std::string("in a game with other moves than the players' own: ") + cause.what());
}

}  // namespace popsim
