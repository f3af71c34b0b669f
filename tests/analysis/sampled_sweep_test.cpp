// A sample of a grid, against the grid itself.

#include <cmath>
#include <numeric>

#include "analysis/experiment/design.h"
#include "analysis/experiment/experiment.h"
#include "analysis/statistics/effects.h"
#include "sim/run/runner.h"
#include "tests/support/support.h"

namespace popsim::test {
namespace {

/// A grid of Chef that is played once, so that its samples cost no games.
class PlayedGrid {
 public:
  explicit PlayedGrid(const Strings& varied) {
    ExperimentRequest request{.sources = {"chef"}, .changes = {{{"games"}, 4096}}};
    for (const std::string& text : varied) request.axes.push_back(Axis::parse(text, {}));
    axes = request.axes;
    for (const Variant& variant : Experiment::load(request, catalog()).variants)
      trials_.emplace_back(variant);
    Runner runner({.threads = 2});
    play_trials(runner, trials_);
  }

  [[nodiscard]] Regression regression_at(const std::vector<GridPoint>& points) const {
    std::vector<const Workload*> played;
    std::vector<Value::List> values(axes.size());
    for (const GridPoint& point : points) {
      std::uint64_t position = 0;
      for (std::size_t at = 0; at < axes.size(); ++at) {
        position = position * axes[at].size() + point[at];
        values[at].push_back(axes[at][point[at]]);
      }
      played.push_back(&trials_.at(position));
    }
    std::vector<Factor> factors;
    factors.reserve(axes.size());
    for (const Axis& axis : axes) factors.emplace_back(axis.name(), values[factors.size()]);
    return regress(played, factors);
  }

  std::vector<Axis> axes;

 private:
  std::vector<Trial> trials_;
};

const Effects& effects_on(const Regression& regression, const std::string& metric) {
  return *std::ranges::find(regression.effects, metric,
                            [](const Effects& each) { return each.measure.name; });
}

std::string name_of_term(const Term& term) {
  return std::to_string(static_cast<int>(term.kind)) + " " + term.setting + " " + term.value + " " +
         term.other_setting + " " + term.other_value;
}

/// The curve of a metric over the first axis, at that axis's first value.
double start_of_curve(const Regression& regression, const std::vector<GridPoint>& points, const Axis& axis,
                      const std::string& metric) {
  const std::vector<double> values =
      regression.allowing_for_others(effects_on(regression, metric), {axis.name()});
  double sum = 0;
  double weight = 0;
  for (std::size_t at = 0; at < points.size(); ++at) {
    if (points[at].front() != 0) continue;
    sum += regression.weights[at] * values[at];
    weight += regression.weights[at];
  }
  return sum / weight;
}

}  // namespace

TEST_CASE("sweep: a sample's interval covers the grid's effect, for each kind of term", "[slow]") {
  struct Case {
    Strings varied;
    std::uint64_t sample;
  };
  const Strings steep = {"players=2..6", "rules.row_size=1..8", "players.all.miss_rate=0..0.45:0.05"};
  // A target of 0 is none, so that curve has a spike at its end. A head start makes a step in a win rate.
  const Strings spiked = {"rules.target_score=0..60", "players=2..5", "rules.scoring=advanced,basic"};
  const Strings stepped = {"players.1.handicap=-40..40", "rules.row_size=2..6",
                           "rules.scoring=basic,advanced"};
  const auto [varied, sample] =
      GENERATE_REF(Case{steep, 200}, Case{steep, 40}, Case{spiked, 100}, Case{spiked, 30}, Case{stepped, 60});
  const PlayedGrid grid(varied);
  const std::vector<GridPoint> everywhere = sample_grid(grid.axes, max_variants, 1);
  const Regression truth = grid.regression_at(everywhere);
  REQUIRE(truth.is_full_grid);

  constexpr int seeds = 400;
  const Strings metrics = {"minutes", "tie_rate", "margin", "ended_by_burnt", "players.1.win_rate"};
  std::map<std::string, int> covered;
  std::vector<double> curve_errors;
  double widths = 0;
  for (int seed = 1; seed <= seeds; ++seed) {
    const std::vector<GridPoint> points = sample_for_effects(grid.axes, sample, seed);
    const Regression found = grid.regression_at(points);
    REQUIRE(std::ranges::equal(found.terms, truth.terms, {}, name_of_term, name_of_term));
    for (const std::string& metric : metrics) {
      for (std::size_t term = 0; term < truth.terms.size(); ++term) {
        const Estimate& effect = effects_on(found, metric).of_term[term];
        const double real = effects_on(truth, metric).of_term[term].value;
        covered[metric + ": " + name_of_term(truth.terms[term])] +=
            static_cast<int>(std::abs(effect.value - real) <= effect.half_width() + 1e-9);
      }
    }
    widths += effects_on(found, "minutes").of_term[1].half_width();
    curve_errors.push_back(start_of_curve(found, points, grid.axes[0], "minutes") -
                           start_of_curve(truth, everywhere, grid.axes[0], "minutes"));
  }
  CAPTURE(varied, sample);
  for (const auto& [term, count] : covered) {
    CAPTURE(term);
    CHECK(count >= seeds * (0.95 - tolerated_errors * std::sqrt(0.95 * 0.05 / seeds)));
  }
  const double bias = std::reduce(curve_errors.begin(), curve_errors.end()) / seeds;
  const double spread = std::sqrt(
      std::inner_product(curve_errors.begin(), curve_errors.end(), curve_errors.begin(), 0.0) / seeds);
  // A curve has no interval. Any bias is small beside its error from sample to sample.
  CHECK(std::abs(bias) <= spread * (0.25 + tolerated_errors / std::sqrt(seeds)));
  // The intervals are not simply endless.
  const auto [shortest, longest] = std::ranges::minmax(effects_on(truth, "minutes").values);
  CHECK(2 * widths / seeds < longest - shortest);
}

TEST_CASE("sweep: a sample has as many different points as were asked for, with each number's ends") {
  const Strings varied = GENERATE(Strings{"a=1..1000000"}, Strings{"a=0..1:0.001", "b=x,y"},
                                  Strings{"a=9..1", "b=x,y,z", "c=p,q", "d=1..400"});
  std::vector<Axis> axes;
  for (const std::string& text : varied) axes.push_back(Axis::parse(text, {}));
  for (const std::uint64_t count : {2, 3, 4, 5, 7, 12, 101}) {
    CAPTURE(varied, count);
    const std::vector<GridPoint> points = sample_for_effects(axes, count, count);
    CHECK(std::set(points.begin(), points.end()).size() == count);
    for (std::size_t at = 0; at < axes.size(); ++at) {
      const auto [first, last] =
          std::ranges::minmax(points, {}, [&](const GridPoint& point) { return point[at]; });
      CHECK(first[at] == 0);
      CHECK(last[at] == axes[at].size() - 1);
      if (!axes[at].is_numeric()) CHECK(points.front()[at] == 0);
    }
  }
}

}  // namespace popsim::test
