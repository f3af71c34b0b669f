#include "analysis/statistics/effects.h"

#include <Eigen/Cholesky>
#include <Eigen/QR>
#include <fmt/core.h>

#include <map>
#include <numeric>

#include "sim/base/words.h"

namespace popsim {
namespace {

using Eigen::Index;
using Eigen::MatrixXd;
using Eigen::VectorXd;

constexpr std::size_t max_terms = 300;

/// A factor, with what the fit needs to know of its levels.
struct FactorLevels : Factor {
  explicit FactorLevels(const Factor& factor) : Factor(factor), trials(values.size()) {
    for (const Index level : of_trial) ++trials[level];
    if (!is_numeric) return;

    const double low = values.front().number();
    const double high = values.back().number();
    x.resize(std::ssize(values));
    for (Index level = 0; level < x.size(); ++level)
      x[level] = (values[level].number() - (low + high) / 2) / (high - low);
    anchors = {0, x.size() - 1};
    const double nearest = x.cwiseAbs().minCoeff() + 1e-12;
    for (Index level = 1; level + 1 < x.size(); ++level) {
      if (std::abs(x[level]) <= nearest) anchors.push_back(level);
    }
  }

  [[nodiscard]] VectorXd only(Index level) const { return VectorXd::Unit(std::ssize(values), level); }

  /// A function of the levels as a regressor.
  [[nodiscard]] VectorXd column(const VectorXd& by_level) const {
    return by_level(of_trial).array() - by_level.mean();
  }

  /// The weights of the trials in a sum of the levels' means.
  [[nodiscard]] VectorXd contrast(const VectorXd& by_level, const VectorXd& weights) const {
    VectorXd totals = VectorXd::Zero(by_level.size());
    for (Index at = 0; at < weights.size(); ++at) totals[of_trial[at]] += weights[at];
    return VectorXd(by_level.cwiseQuotient(totals))(of_trial).cwiseProduct(weights);
  }

  /// Weights that undo a sample's leaning toward the anchors.
  [[nodiscard]] VectorXd evening_weights() const {
    auto other_trials = static_cast<double>(of_trial.size());
    for (const Index level : anchors) other_trials -= trials[level];
    VectorXd by_level =
        VectorXd::Constant(std::ssize(values),
                           static_cast<double>(values.size() - anchors.size()) / std::max(other_trials, 1.0));
    for (const Index level : anchors) by_level[level] = 1.0 / trials[level];
    return by_level(of_trial);
  }

  std::vector<int> trials;  ///< At each level.
  VectorXd x;               ///< The numbers, scaled to run from −½ to ½.
  /// The levels between which a number's effects are measured: its ends, then those nearest its middle.
  std::vector<Index> anchors;
};

struct Regressor {
  Term term;
  VectorXd column;
  /// The trials' weights in the effect, where that is measured since a line or a parabola could overshoot.
  VectorXd contrast{};
};

void add_number(const FactorLevels& levels, const VectorXd& weights, std::vector<Regressor>& mains,
                std::vector<Regressor>& curves) {
  const std::string& name = levels.name;
  const std::string range =
      fmt::format("{} to {}", levels.values.front().number(), levels.values.back().number());
  const VectorXd lowest = levels.only(0);
  const VectorXd top = levels.only(levels.x.size() - 1);
  mains.push_back({{Term::Kind::main, name, range, "", "", levels.x.size() - 1},
                   levels.column(levels.x),
                   levels.contrast(top - lowest, weights)});
  if (levels.values.size() <= 2) return;

  // The values nearest the middle stand for it, less what the main effect gives them for being off it.
  VectorXd middle = VectorXd::Zero(levels.x.size());
  for (const Index level : std::span(levels.anchors).subspan(2))
    middle[level] = 1.0 / static_cast<double>(levels.anchors.size() - 2);
  curves.push_back(
      {{Term::Kind::curvature, name, range},
       levels.column(4 * levels.x.array().square()),
       levels.contrast((lowest + top) / 2 - middle + middle.dot(levels.x) * (top - lowest), weights)});
}

void add_choice(const FactorLevels& levels, std::vector<Regressor>& mains) {
  for (Index level = 1; level < std::ssize(levels.values) && mains.size() <= max_terms; ++level) {
    mains.push_back(
        {{Term::Kind::main, levels.name,
          fmt::format("{} to {}", to_plain(levels.values.front()), to_plain(levels.values[level])), "", "",
          level},
         levels.column(levels.only(level))});
  }
}

std::vector<Regressor> interactions_of(const std::vector<Regressor>& mains) {
  std::vector<Regressor> products;
  for (auto first = mains.begin(); first != mains.end(); ++first) {
    for (auto second = first + 1; second != mains.end() && products.size() <= max_terms; ++second) {
      if (first->term.setting == second->term.setting) continue;
      products.push_back({{Term::Kind::interaction, first->term.setting, first->term.value,
                           second->term.setting, second->term.value},
                          first->column.cwiseProduct(second->column)});
    }
  }
  return products;
}

/// Regressors that free a number's well-sampled levels from its parabola. Without them its shape is taken
/// for noise, and some of it is put down to the other settings.
std::vector<Regressor> departures_of(const FactorLevels& levels) {
  std::vector<Regressor> departures;
  for (Index level = 0; level < levels.x.size() && std::ssize(departures) + 3 < levels.x.size() &&
                        departures.size() <= max_terms;
       ++level) {
    if (levels.trials[level] >= (std::ranges::count(levels.anchors, level) > 0 ? 3 : 5))
      departures.push_back({{Term::Kind::main, levels.name, ""}, levels.column(levels.only(level))});
  }
  return departures;
}

/// The regressors, and then a constant.
MatrixXd matrix_of(std::span<const Regressor> regressors) {
  MatrixXd matrix = MatrixXd::Ones(regressors.front().column.size(), std::ssize(regressors) + 1);
  for (Index at = 0; at < std::ssize(regressors); ++at) matrix.col(at) = regressors[at].column;
  return matrix;
}

/// Adds a group of terms, if the variants can tell them all apart, and they make no more than `most`.
bool try_to_add(std::vector<Regressor>& model, const std::vector<Regressor>& group, std::size_t most) {
  std::vector<Regressor> larger = model;
  larger.insert(larger.end(), group.begin(), group.end());
  if (group.empty()) return true;
  if (larger.size() > std::min(most, max_terms)) return false;
  Eigen::ColPivHouseholderQR<MatrixXd> factored(matrix_of(larger));
  if (factored.setThreshold(1e-9).rank() <= std::ssize(larger)) return false;
  model = std::move(larger);
  return true;
}

/// Weighted least squares.
struct LinearFit {
  LinearFit(std::span<const Regressor> regressors, const VectorXd& weights) : design(matrix_of(regressors)) {
    const MatrixXd weighted = design.transpose() * weights.asDiagonal();
    solver = MatrixXd(weighted * design).ldlt().solve(weighted);
  }

  MatrixXd design;
  MatrixXd solver;  ///< Turns the trials' values into the coefficients.
};

/// How the trials were drawn from the grid.
struct Sampling {
  explicit Sampling(const std::vector<FactorLevels>& factors, Index trials)
      : weights(VectorXd::Ones(trials)) {
    std::map<std::vector<Index>, Index> points_seen;
    for (Index at = 0; at < trials; ++at) {
      std::vector<Index> point;
      point.reserve(factors.size());
      for (const FactorLevels& levels : factors) point.push_back(levels.is_crossed ? 0 : levels.of_trial[at]);
      point_of.push_back(points_seen.try_emplace(point, std::ssize(points_seen)).first->second);
    }
    points = std::ssize(points_seen);
    double combinations = 1;
    bool has_all_levels = true;
    for (const FactorLevels& levels : factors) {
      weights = weights.cwiseProduct(levels.evening_weights()).normalized();
      combinations *= static_cast<double>(levels.values.size());
      has_all_levels &= 2 * std::ssize(levels.values) < points;
    }
    weights /= weights.sum();
    is_full_grid = combinations == static_cast<double>(trials);
    if (has_all_levels) unplayed = std::max(0.0, 1 - static_cast<double>(trials) / combinations);
  }

  [[nodiscard]] VectorXd sums_by_point(const VectorXd& by_trial) const {
    VectorXd sums = VectorXd::Zero(points);
    for (Index at = 0; at < by_trial.size(); ++at) sums[point_of[at]] += by_trial[at];
    return sums;
  }

  VectorXd weights;             ///< The share of the grid that each trial stands for.
  std::vector<Index> point_of;  ///< Trials that differ only in a crossed factor are one draw.
  Index points = 0;
  bool is_full_grid = false;
  double unplayed = 1;  ///< The finite-population correction, where the grid's size can be told.
};

/// Where the fit should give 0 it leaves a rounding error, which differs between processors, and which would
/// pass for an effect where the interval has no width.
void clear_rounding_errors(Effects& effects, double scale) {
  const auto clear = [](double& number, double least) { number = std::abs(number) < least ? 0 : number; };
  for (Estimate& effect : effects.of_term) {
    for (double* number : {&effect.value, &effect.low, &effect.high}) clear(*number, 1e-11 * scale);
  }
  for (double& share : effects.share_of_term) clear(share, 1e-20);
}

/// All that the measures have in common.
class EffectEstimator {
 public:
  /// The first `terms` regressors are those whose effects are wanted.
  EffectEstimator(std::span<const Regressor> model, Index terms, Sampling sampling)
      : sampling_(std::move(sampling)),
        of_terms_(model.first(terms), sampling_.weights),
        whole_(model, sampling_.weights),
        effect_weights_(whole_.solver.topRows(terms)) {
    for (Index term = 0; term < terms; ++term) {
      const VectorXd& contrast = model[term].contrast;
      if (contrast.size() == 0) continue;
      effect_weights_.row(term) = contrast;
      for (Index other = 0; other < std::ssize(model); ++other) {
        if (model[other].term.setting != model[term].term.setting || !model[other].term.other_setting.empty())
          effect_weights_.row(term) -= contrast.dot(model[other].column) * whole_.solver.row(other);
      }
    }
    const VectorXd leverages = whole_.design.cwiseProduct(whole_.solver.transpose()).rowwise().sum();
    const VectorXd sizes = sampling_.sums_by_point(VectorXd::Ones(leverages.size()));
    const VectorXd of_points = sampling_.sums_by_point(leverages).cwiseQuotient(sizes.cwiseSqrt());
    left_out_ = (1 - of_points(sampling_.point_of).array()).max(1e-3).inverse();
  }

  [[nodiscard]] Effects effects_on(std::span<const Workload* const> trials,
                                   const std::vector<Measure>& measure_by_trial) const {
    VectorXd values(trials.size());
    MatrixXd influences = MatrixXd::Zero(batch_count, std::ssize(trials));
    std::size_t batches = 0;
    VectorXd reaches(trials.size());
    for (Index at = 0; at < values.size(); ++at) {
      const Estimate alone = estimate(trials[at]->tally, measure_by_trial[at]);
      values[at] = alone.value;
      reaches[at] = std::max(alone.high - alone.value, alone.value - alone.low);
      const std::vector<double> own = batch_influences(trials[at]->tally, measure_by_trial[at]);
      std::ranges::copy(own, influences.col(at).begin());
      batches = std::max(batches, own.size());
    }
    Effects effects{.measure = measure_by_trial.front(),
                    .values = {values.begin(), values.end()},
                    .of_term = {},
                    .share_of_term = {},
                    .luck = reaches.maxCoeff()};
    // Taken from the first, so that a metric which never changes has effects of exactly 0.
    values.array() -= effects.values.front();
    influences.colwise() -= VectorXd(influences.col(0));
    for (const auto& weights : effect_weights_.rowwise()) {
      const double size = weights.dot(values);
      const VectorXd of_term = influences * weights.transpose();
      // A gap or a percentile has no batches, so its variants' errors are taken to add up in the worst way.
      const double reach = weights.cwiseAbs().dot(reaches);
      effects.of_term.push_back(batches > 0
                                    ? batch_interval(size, {of_term.data(), batches}, usual_confidence)
                                    : shifted({0, -reach, reach}, size));
    }
    add_shares(effects, values);
    const VectorXd coefficients = whole_.solver * values;
    effects.coefficients.assign(coefficients.begin(), coefficients.end());
    effects.scatters.resize(trials.size());
    if (!sampling_.is_full_grid) add_error_of_sample(effects, values - whole_.design * coefficients);
    clear_rounding_errors(effects, values.cwiseAbs().maxCoeff() + effects.luck);
    return effects;
  }

 private:
  void add_shares(Effects& effects, const VectorXd& values) const {
    const auto variance_of = [&](const VectorXd& each) {
      return sampling_.weights.dot((each.array() - sampling_.weights.dot(each)).square().matrix());
    };
    const VectorXd coefficients = of_terms_.solver * values;
    std::vector<double>& shares = effects.share_of_term;
    for (Index term = 0; term < effect_weights_.rows(); ++term)
      shares.push_back(variance_of(coefficients[term] * of_terms_.design.col(term)));
    // In the grid these parts add up to the variance. In a sample their sum is the steadier estimate of it.
    const double missed = variance_of(values - of_terms_.design * coefficients);
    const double variation = std::reduce(shares.begin(), shares.end(), missed);
    effects.fit = 1 - missed / variation;
    for (double& share : shares) share /= std::max(variation, 1e-300);
  }

  /// Another sample would have given other effects. The error is the larger of the usual one and the
  /// jackknife's (HC3), which allows for a fit that misses some variants by far more than others. The
  /// jackknife has only as many degrees of freedom as there are points that count in it (Satterthwaite).
  void add_error_of_sample(Effects& effects, const VectorXd& residuals) const {
    const auto freedom = static_cast<double>(whole_.design.rows() - whole_.design.cols());
    const auto reach_of = [&](double variance, double degrees) {
      return student_interval(0, std::sqrt(variance * sampling_.unplayed), degrees, usual_confidence).high;
    };
    effects.scatter = reach_of(residuals.squaredNorm() / freedom, freedom);
    const VectorXd misses = residuals.cwiseProduct(left_out_);
    VectorXd::Map(effects.scatters.data(), misses.size()) = misses.cwiseAbs() * reach_of(1, freedom);
    for (Index term = 0; term < effect_weights_.rows(); ++term) {
      const VectorXd weights = effect_weights_.row(term);
      const VectorXd squares = sampling_.sums_by_point(weights.cwiseProduct(misses)).cwiseAbs2();
      const double counting = std::pow(squares.sum(), 2) / std::max(squares.squaredNorm(), 1e-300);
      Estimate& effect = effects.of_term[term];
      const double reach =
          std::hypot(effect.half_width(), std::max(effects.scatter * weights.norm(),
                                                   reach_of(squares.sum(), std::min(freedom, 1 + counting))));
      effect = shifted({0, -reach, reach}, effect.value);
    }
  }

  Sampling sampling_;
  LinearFit of_terms_;
  LinearFit whole_;
  MatrixXd effect_weights_;  ///< Turns the trials' values into the effects, and their influences too.
  VectorXd left_out_;  ///< How much larger each residual would be, had its point been left out of the fit.
};

std::vector<Effects> effects_on_all(std::span<const Workload* const> trials,
                                    const EffectEstimator& estimator) {
  // Where a figure sits in a tally depends on the players, the teams and the house rules.
  std::map<std::vector<std::string>, std::vector<Measure>> by_layout;
  std::vector<const std::vector<Measure>*> of_trial;
  for (const Workload* trial : trials) {
    std::vector<std::string> layout = trial->tally.own_metrics();
    for (const Entrant& player : trial->run_settings().players) layout.push_back(player.team);
    std::vector<Measure>& measures = by_layout[layout];
    if (measures.empty()) measures = measures_of(*trial);
    of_trial.push_back(&measures);
  }
  std::vector<Effects> effects;
  for (const Measure& measure : *of_trial.front()) {
    std::vector<Measure> by_trial;
    for (const std::vector<Measure>* measures : of_trial) {
      if (const auto own = std::ranges::find(*measures, measure.name, &Measure::name); own != measures->end())
        by_trial.push_back(*own);
    }
    if (by_trial.size() == trials.size()) effects.push_back(estimator.effects_on(trials, by_trial));
  }
  return effects;
}

}  // namespace

Factor::Factor(std::string setting, const Value::List& by_trial)
    : name(std::move(setting)), is_numeric(std::ranges::all_of(by_trial, &Value::is_number)) {
  std::vector<std::size_t> order(by_trial.size());
  std::iota(order.begin(), order.end(), 0);
  if (is_numeric) std::ranges::stable_sort(order, {}, [&](std::size_t at) { return by_trial[at].number(); });
  std::map<std::string, std::ptrdiff_t> level_of;
  of_trial.resize(by_trial.size());
  for (const std::size_t at : order) {
    const auto [entry, is_new] = level_of.try_emplace(to_toml(by_trial[at]), std::ssize(values));
    if (is_new) values.push_back(by_trial[at]);
    of_trial[at] = entry->second;
  }
}

std::vector<double> Regression::allowing_for_others(const Effects& of,
                                                    const std::vector<std::string>& settings) const {
  std::vector<double> values = of.values;
  const auto is_kept = [&](const std::string& setting) {
    return setting.empty() || std::ranges::count(settings, setting) > 0;
  };
  // In a full grid the others average out by themselves.
  for (std::size_t column = 0; !is_full_grid && column < columns.size(); ++column) {
    if (is_kept(columns[column].setting) && is_kept(columns[column].other_setting)) continue;
    for (std::size_t at = 0; at < values.size(); ++at)
      values[at] -= of.coefficients[column] * columns[column].values[at];
  }
  return values;
}

Regression regress(std::span<const Workload* const> trials, const std::vector<Factor>& factors) {
  const std::vector<FactorLevels> all_levels(factors.begin(), factors.end());
  const Sampling sampling(all_levels, std::ssize(trials));
  std::vector<Regressor> mains;
  std::vector<Regressor> curves;
  for (const FactorLevels& levels : all_levels) {
    if (levels.is_numeric) {
      add_number(levels, sampling.weights, mains, curves);
    } else {
      add_choice(levels, mains);
    }
  }
  Regression regression;
  std::vector<Regressor> model;
  regression.is_full_grid = sampling.is_full_grid;
  regression.weights.assign(sampling.weights.begin(), sampling.weights.end());
  regression.is_partial = !try_to_add(model, mains, max_terms);
  if (model.empty()) return regression;
  // A sample keeps a third of its variants to measure the fit's error.
  const std::size_t most = sampling.is_full_grid ? max_terms : 2 * trials.size() / 3 - 1;
  for (const auto& group : {curves, interactions_of(mains)})
    regression.is_partial |= !try_to_add(model, group, most);
  for (const Regressor& regressor : model) regression.terms.push_back(regressor.term);
  for (const FactorLevels& levels : all_levels) {
    if (!sampling.is_full_grid) try_to_add(model, departures_of(levels), sampling.points / 2);
  }
  for (const auto& [term, column, contrast] : model)
    regression.columns.push_back({term.setting, term.other_setting, {column.begin(), column.end()}});
  regression.effects = effects_on_all(trials, EffectEstimator(model, std::ssize(regression.terms), sampling));
  return regression;
}

}  // namespace popsim
