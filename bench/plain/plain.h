#pragma once

// The baselines: each default game as a competent programmer would write it in an afternoon. They
// share no code with the engine, so the tests also use them as a second opinion.

#include <algorithm>
#include <map>
#include <random>
#include <vector>

namespace plain {

struct Statistics {
  explicit Statistics(int players)
      : player_wins(players), seat_wins(players), score_sums(players), score_counts(players) {}

  void add(const std::vector<int>& player_at, const std::vector<int>& scores, int length) {
    const int best = *std::ranges::max_element(scores);
    const auto winners = static_cast<double>(std::ranges::count(scores, best));
    for (std::size_t seat = 0; seat < scores.size(); ++seat) {
      if (scores[seat] == best) {
        player_wins[player_at[seat]] += 1 / winners;
        seat_wins[seat] += 1 / winners;
      }
      score_sums[player_at[seat]] += scores[seat];
      ++score_counts[player_at[seat]][scores[seat]];
    }
    ++games;
    if (winners > 1) ++ties;
    length_sum += length;
    ++length_counts[length];
  }

  long games = 0;
  long ties = 0;
  long length_sum = 0;
  std::vector<double> player_wins;
  std::vector<double> seat_wins;
  std::vector<long> score_sums;
  std::vector<std::map<int, long>> score_counts;
  std::map<int, long> length_counts;
};

inline std::vector<int> random_seating(int players, std::mt19937_64& rng) {
  std::vector<int> player_at(players);
  for (int seat = 0; seat < players; ++seat) player_at[seat] = seat;
  std::ranges::shuffle(player_at, rng);
  return player_at;
}

inline double reaction_time(std::mt19937_64& rng) {
  return std::max(0.0, std::normal_distribution<double>(500, 60)(rng) +
                           std::exponential_distribution<double>(1.0 / 120)(rng));
}

void play_chef(std::mt19937_64& rng, Statistics& statistics);
void play_popcorn(std::mt19937_64& rng, Statistics& statistics);
void play_poker(std::mt19937_64& rng, Statistics& statistics);

}  // namespace plain
