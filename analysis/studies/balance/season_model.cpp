#include "analysis/studies/balance/season_model.h"

#include <cmath>

namespace popsim {
namespace {

/// Maximizes the likelihood by coordinates: a minorize-maximize step in the strengths (Hunter, 2004), and a
/// Newton step in the slopes.
class LuceFit {
 public:
  LuceFit(SetOf<Player> sides, std::span<const Probe> probes, std::span<const double> worth)
      : sides_(sides), probes_(probes), worth_(worth) {
    // Worth counts from each side's mean, so that a step in a slope hardly moves a strength.
    for (const Probe& probe : probes) {
      for (const Player side : sides)
        centers_[side] += worth[probe.positions[side]] / static_cast<double>(probes.size());
    }
    for (int sweep = 0; sweep < 20; ++sweep) {
      step_strengths();
      step_slope(common_slope_, sides, 1);
      for (const Player side : sides) step_slope(own_slopes_[side], SetOf<Player>(side), 0);
    }
  }

  [[nodiscard]] double weight(Player side, int rung) const {
    const double slope = std::clamp(common_slope_ + own_slopes_[side], 0.05, 5.0);
    return std::exp(std::clamp(strengths_[side] + slope * (worth_[rung] - centers_[side]), -50.0, 50.0));
  }

 private:
  /// Of a slope's normal prior. It decides the slope only of a side that hardly moved.
  static constexpr double precision = 10;

  [[nodiscard]] ByPlayer<double> chances_in(const Probe& probe) const {
    ByPlayer<double> chances{};
    double sum = 0;
    for (const Player side : sides_) sum += chances[side] = weight(side, probe.positions[side]);
    for (const Player side : sides_) chances[side] /= sum;
    return chances;
  }

  void step_strengths() {
    ByPlayer<double> found{};
    ByPlayer<double> expected{};
    for (const Probe& probe : probes_) {
      const ByPlayer<double> chances = chances_in(probe);
      for (const Player side : sides_) {
        found[side] += probe.wins[side];
        expected[side] += (probe.games - probe.ties) * chances[side];
      }
    }
    // Half a win keeps the strength of a side that never won finite.
    for (const Player side : sides_)
      strengths_[side] += std::log(std::max(found[side], 0.5) / std::max(expected[side], 0.5));
  }

  void step_slope(double& slope, SetOf<Player> of, double usual) {
    double gradient = precision * (usual - slope);
    double curvature = precision;
    for (const Probe& probe : probes_) {
      const ByPlayer<double> chances = chances_in(probe);
      const double games = probe.games - probe.ties;
      double mean = 0;
      for (const Player side : of) {
        const double x = worth_[probe.positions[side]] - centers_[side];
        gradient += x * (probe.wins[side] - games * chances[side]);
        curvature += games * chances[side] * x * x;
        mean += chances[side] * x;
      }
      curvature -= games * mean * mean;
    }
    slope += std::clamp(gradient / curvature, -0.3, 0.3);
  }

  SetOf<Player> sides_;
  std::span<const Probe> probes_;
  std::span<const double> worth_;
  ByPlayer<double> centers_{};
  ByPlayer<double> strengths_{};
  ByPlayer<double> own_slopes_{};
  double common_slope_ = 1;
};

double largest_miss(const ByPlayer<double>& shares, SetOf<Player> sides) {
  double largest = 0;
  for (const Player side : sides) largest = std::max(largest, std::abs(shares[side] - 1.0 / sides.size()));
  return largest;
}

Player pick_winner(const ByPlayer<double>& chances, SetOf<Player> sides, double luck) {
  for (const Player side : sides) {
    luck -= chances[side];
    if (luck < 0) return side;
  }
  return sides.front();
}

}  // namespace

TableModel::TableModel(SetOf<Player> sides, std::span<const Probe> probes, std::span<const double> worth)
    : sides_(sides) {
  const LuceFit fit(sides, probes, worth);
  for (const Player side : sides) {
    for (int rung = 0; rung < std::ssize(worth); ++rung) weights_[side].push_back(fit.weight(side, rung));
  }
  for (const Probe& probe : probes)
    tie_rate_ += probe.ties / probe.games / static_cast<double>(probes.size());
}

SeasonOdds play_seasons(const TableModel& model, const Ladder& ladder, int offset, int seasons,
                        std::uint64_t seed) {
  const SetOf<Player> sides = model.sides();
  const double per_game = 1.0 / (seasons * Ladder::season);
  Random random = Chance(seed, 0).random(Stream::decisions);
  SeasonOdds odds;
  for (int season = 0; season < seasons; ++season) {
    RungByPlayer positions = ladder.start;
    ByPlayer<int> wins{};
    for (int game = 0; game < Ladder::season; ++game) {
      ByPlayer<double> chances{};
      double sum = 0;
      for (const Player side : sides) sum += chances[side] = model.weight(side, offset + positions[side]);
      for (const Player side : sides) chances[side] /= sum;
      odds.lopsidedness += per_game * largest_miss(chances, sides);
      const Player winner = pick_winner(chances, sides, random.uniform());
      // A ladder keeps the count of wins steadier than the sum of the chances, so the count is the better
      // estimate.
      odds.shares[winner] += per_game;
      if (random.uniform() < model.tie_rate()) continue;
      ++wins[winner];
      ladder.move(positions, SetOf<Player>(winner), sides - SetOf<Player>(winner));
    }
    for (const Player side : sides) odds.wins[side][wins[side]] += 1.0 / seasons;
  }
  odds.gap = largest_miss(odds.shares, sides);
  return odds;
}

}  // namespace popsim
