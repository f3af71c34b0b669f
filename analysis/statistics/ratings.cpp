#include "analysis/statistics/ratings.h"

#include <Eigen/Cholesky>

#include <algorithm>
#include <numbers>
#include <numeric>
#include <utility>

#include "sim/chance/chance.h"
#include "sim/chance/distributions.h"
#include "sim/run/series.h"

namespace popsim {
namespace {

using Eigen::Index;
using Eigen::MatrixXd;
using Eigen::VectorXd;

/// The chance that one mutant takes over a population of residents.
double fixation(const Payoffs& payoffs, std::size_t mutant, std::size_t resident, double alpha,
                int population) {
  double sum = 1;
  double log_product = 0;
  for (int mutants = 1; mutants < population; ++mutants) {
    const double own =
        (mutants - 1) * payoffs[mutant][mutant] + (population - mutants) * payoffs[mutant][resident];
    const double theirs =
        mutants * payoffs[resident][mutant] + (population - mutants - 1) * payoffs[resident][resident];
    log_product -= alpha * (own - theirs) / (population - 1);
    sum += std::exp(std::min(log_product, 600.0));
  }
  return 1 / sum;
}

/// Grassmann, Taksar and Heyman's elimination, which never subtracts, and so is right even when some
/// transitions are 1e-80 as likely as others.
VectorXd stationary(MatrixXd rates) {
  for (Index last = rates.rows() - 1; last > 0; --last) {
    rates.col(last).head(last) /= rates.row(last).head(last).sum();
    rates.topLeftCorner(last, last) += rates.col(last).head(last) * rates.row(last).head(last);
  }
  VectorXd shares = VectorXd::Unit(rates.rows(), 0);
  for (Index next = 1; next < rates.rows(); ++next) {
    shares[next] = shares.head(next).dot(rates.col(next).head(next));
    shares /= shares.sum();
  }
  return shares;
}

}  // namespace

std::vector<Estimate> elo_ratings(const std::vector<Pairing>& pairings, std::size_t strategies, int seats,
                                  std::size_t anchor) {
  const auto size = static_cast<Index>(strategies);
  // The anchor has no column, so it stays at 0.
  const auto contrast = [&](const Pairing& pairing) {
    VectorXd signs = VectorXd::Unit(size, static_cast<Index>(pairing.strategy)) -
                     VectorXd::Unit(size, static_cast<Index>(pairing.field));
    signs[static_cast<Index>(anchor)] = 0;
    return signs;
  };

  VectorXd log_strength = VectorXd::Zero(size);
  MatrixXd covariance;
  for (int step = 0; step < 500; ++step) {
    VectorXd slope = VectorXd::Zero(size);
    MatrixXd information = MatrixXd::Zero(size, size);
    information(static_cast<Index>(anchor), static_cast<Index>(anchor)) = 1;
    for (const Pairing& pairing : pairings) {
      const VectorXd signs = contrast(pairing);
      const double chance = logistic(signs.dot(log_strength) - std::log(seats - 1));
      const double games = pairing.finished_games + 1;
      slope += (pairing.wins + 1.0 / seats - games * chance) * signs;
      information += games * chance * (1 - chance) * signs * signs.transpose();
    }
    covariance = information.ldlt().solve(MatrixXd::Identity(size, size));
    const VectorXd change = covariance * slope;
    const double largest = change.cwiseAbs().maxCoeff();
    log_strength += change / std::max(1.0, largest);  // Newton's full step can overshoot.
    if (largest < 1e-10) break;
  }

  // All tables share their luck, which the batches allow for. They see no error where no game was ever
  // won, and there the binomial variance is the larger.
  MatrixXd pulls = MatrixXd::Zero(size, batch_count);
  for (const Pairing& pairing : pairings) {
    for (Index batch = 0; batch < std::ssize(pairing.influences); ++batch)
      pulls.col(batch) += pairing.influences[batch] * contrast(pairing);
  }
  // What the fit misses in each pairing is an error too (the sandwich estimator, as HC2).
  VectorXd misfit = VectorXd::Zero(size);
  for (const Pairing& pairing : pairings) {
    const VectorXd signs = contrast(pairing);
    const double chance = logistic(signs.dot(log_strength) - std::log(seats - 1));
    const double games = pairing.finished_games + 1;
    const double leverage = games * chance * (1 - chance) * signs.dot(covariance * signs);
    const double residual = pairing.wins + 1.0 / seats - games * chance;
    misfit += (residual * covariance * signs).cwiseAbs2() / std::max(1 - leverage, 0.01);
  }
  const VectorXd variance =
      (covariance * pulls).rowwise().squaredNorm().cwiseMax(covariance.diagonal()).cwiseMax(misfit);

  constexpr double elo_per_log = 400 / std::numbers::ln10;
  std::vector<Estimate> ratings;
  for (Index at = 0; at < size; ++at) {
    const double rating = elo_per_log * log_strength[at];
    const double reach =
        std::cmp_equal(at, anchor) ? 0 : elo_per_log * z_critical(usual_confidence) * std::sqrt(variance[at]);
    ratings.push_back({rating, rating - reach, rating + reach});
  }
  return ratings;
}

std::vector<double> alpha_rank(const Payoffs& payoffs, double alpha, int population) {
  MatrixXd rates(payoffs.size(), payoffs.size());
  for (Index resident = 0; resident < rates.rows(); ++resident) {
    for (Index mutant = 0; mutant < rates.cols(); ++mutant)
      rates(resident, mutant) = fixation(payoffs, mutant, resident, alpha, population);
  }
  const VectorXd shares = stationary(rates);
  return {shares.begin(), shares.end()};
}

// A multiplier bootstrap: each part of the error is drawn anew, as a normal multiple of itself.
std::vector<Estimate> alpha_rank_intervals(const Payoffs& payoffs,
                                           const std::vector<std::vector<std::vector<double>>>& errors) {
  // Every call makes the same draws, so their luck biases the coverage: with this many, by about half a
  // point.
  constexpr int draws = 1999;
  constexpr int tail = (draws + 1) / 40;
  std::vector<std::vector<double>> drawn(payoffs.size());
  for (int draw = 0; draw < draws; ++draw) {
    Random random = Chance(0, draw).random(Stream::decisions);
    std::vector<double> multipliers;
    Payoffs moved = payoffs;
    for (std::size_t row = 0; row < payoffs.size(); ++row) {
      for (std::size_t column = 0; column < payoffs.size(); ++column) {
        const std::vector<double>& parts = errors[row][column];
        while (multipliers.size() < parts.size())
          multipliers.push_back(normal_quantile(std::max(random.uniform(), 1e-9)));
        moved[row][column] += std::inner_product(parts.begin(), parts.end(), multipliers.begin(), 0.0);
      }
    }
    const std::vector<double> shares = alpha_rank(moved);
    for (std::size_t at = 0; at < shares.size(); ++at) drawn[at].push_back(shares[at]);
  }

  std::vector<Estimate> intervals;
  for (const double share : alpha_rank(payoffs)) {
    std::vector<double>& shares = drawn[intervals.size()];
    std::ranges::sort(shares);
    intervals.push_back({share, std::min(share, shares[tail - 1]), std::max(share, shares[draws - tail])});
  }
  return intervals;
}

}  // namespace popsim
