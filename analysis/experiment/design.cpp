#include "analysis/experiment/design.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include "analysis/experiment/paths.h"
#include "sim/base/words.h"
#include "sim/chance/chance.h"

namespace popsim {
namespace {

/// No game has this number, so a design shares no luck with one.
Random design_random(std::uint64_t seed, int step) {
  return Chance(seed, std::uint64_t{1} << 50U).random(Stream::decisions, step);
}

using Positions = std::vector<std::uint64_t>;

/// All of an axis, or else up to `most` positions: its ends, its middle, and others evenly between them.
Positions thinned(const Axis& axis, std::uint64_t most) {
  const std::uint64_t middle = (axis.size() - 1) / 2;
  const std::uint64_t in_half = axis.size() <= most ? middle + 1 : std::max<std::uint64_t>(most / 2, 1);
  const std::uint64_t steps = std::max<std::uint64_t>(in_half - 1, 1);
  std::set<std::uint64_t> positions;
  for (std::uint64_t step = 0; step < in_half; ++step) {
    const std::uint64_t position = middle / steps * step + middle % steps * step / steps;
    positions.insert({position, axis.size() - 1 - position});
  }
  return {positions.begin(), positions.end()};
}

/// The lowest of some numbers, the highest, and one that is nearest their middle, each `copies` times.
Positions ends_and_middle(const Axis& axis, Positions levels, std::uint64_t copies) {
  const auto number = [&](std::uint64_t position) { return axis[position].number(); };
  Positions anchors;
  for (std::uint64_t copy = 0; copy < copies; ++copy) {
    const auto [low, high] = std::ranges::minmax(levels, {}, number);
    const double middle = (number(low) + number(high)) / 2;
    anchors.insert(anchors.end(), {low, high, std::ranges::min(levels, {}, [&](std::uint64_t position) {
                                     return std::abs(number(position) - middle);
                                   })});
    std::ranges::reverse(levels);  // Two that are equally near take turns.
  }
  return anchors;
}

}  // namespace

std::vector<std::vector<double>> latin_hypercube(std::size_t dimensions, std::size_t count,
                                                 std::uint64_t seed) {
  Random random = design_random(seed, 0);
  std::vector<std::vector<double>> points(count);
  std::vector<double> slices(count);
  std::iota(slices.begin(), slices.end(), 0.0);
  for (std::size_t dimension = 0; dimension < dimensions; ++dimension) {
    random.shuffle(std::span(slices));
    for (std::size_t at = 0; at < count; ++at)
      points[at].push_back((slices[at] + random.uniform()) / static_cast<double>(count));
  }
  return points;
}

std::vector<GridPoint> sample_grid(const std::vector<Axis>& axes, std::uint64_t count, std::uint64_t seed) {
  if (grid_size(axes) <= static_cast<double>(count)) return whole_grid(axes);
  std::set<GridPoint> points;
  const auto add = [&](const auto& share_of_axis) {
    GridPoint point;
    for (const Axis& axis : axes)
      point.push_back(
          static_cast<std::uint64_t>(share_of_axis(point.size()) * static_cast<double>(axis.size())));
    points.insert(point);
  };
  for (const std::vector<double>& shares : latin_hypercube(axes.size(), count, seed))
    add([&](std::size_t axis) { return shares[axis]; });
  // On a coarse grid some points fall together.
  for (Random random = design_random(seed, 1); points.size() < count;)
    add([&](std::size_t) { return random.uniform(); });
  return {points.begin(), points.end()};
}

std::vector<GridPoint> sample_for_effects(const std::vector<Axis>& axes, std::uint64_t count,
                                          std::uint64_t seed) {
  if (grid_size(axes) <= static_cast<double>(count)) return whole_grid(axes);
  // The more often the ends are played, the fewer points are left to stand for the rest of the grid.
  const double wanted =
      std::min(std::sqrt(count),
               1 + static_cast<double>(count) / 4 /
                       std::max(1.0, static_cast<double>(std::ranges::count_if(axes, &Axis::is_numeric))));
  Random random = design_random(seed, 2);
  std::vector<GridPoint> drawn(count);
  std::vector<Positions> levels;
  double combinations = 1;
  for (const Axis& axis : axes) {
    const auto plays =
        static_cast<std::uint64_t>(std::min(wanted, grid_size(axes) / static_cast<double>(axis.size())));
    const std::uint64_t extra =
        axis.is_numeric() ? plays - std::clamp<std::uint64_t>(count / axis.size(), 1, plays) : 0;
    Positions& own = levels.emplace_back(thinned(axis, count - 3 * extra));
    combinations *= static_cast<double>(own.size());
    Positions column = ends_and_middle(axis, own, extra);
    while (column.size() < count) {
      random.shuffle(std::span(own));
      column.insert(column.end(), own.begin(), own.end());
    }
    column.resize(count);
    random.shuffle(std::span(column));
    if (!axis.is_numeric()) std::iter_swap(column.begin(), std::ranges::min_element(column));
    for (std::size_t at = 0; at < count; ++at) drawn[at].push_back(column[at]);
  }

  // On a coarse grid some points fall together.
  std::set<GridPoint> points(drawn.begin(), drawn.end());
  const bool has_room = combinations >= static_cast<double>(count);
  while (points.size() < count) {
    GridPoint point;
    for (const Positions& own : levels) {
      const auto at = static_cast<std::uint64_t>(
          random.uniform() * static_cast<double>(has_room ? own.size() : axes[point.size()].size()));
      point.push_back(has_room ? own[at] : at);
    }
    points.insert(point);
  }
  std::vector<GridPoint> sample(points.begin(), points.end());
  std::ranges::stable_partition(sample, [&](const GridPoint& point) {
    return std::ranges::equal(
        axes, point, [](const Axis& axis, std::uint64_t at) { return at == 0 || axis.is_numeric(); });
  });
  return sample;
}

std::string in_variant(const std::string& message, const std::string& name) {
  return name.empty() ? message : fmt::format("{} (in variant {})", message, excerpt(name));
}

void Skips::add_playable(const GridPoint& point) {
  has_playable_ = true;
  for (std::size_t axis = 0; axis < point.size(); ++axis) valid_.emplace(axis, point[axis]);
}

void Skips::add_refused(const GridPoint& point, const std::string& name, const InputError& error) {
  for (std::size_t axis = 0; axis < point.size(); ++axis) {
    if (dynamic_cast<const Conflict*>(&error) != nullptr) valid_.emplace(axis, point[axis]);
    first_refusals_.try_emplace({axis, point[axis]}, skipped_.size());
  }
  skipped_.push_back({name, error.what()});
}

std::vector<Skipped> Skips::finish(bool is_whole_grid) && {
  const auto refuse = [](const Skipped& cause) { throw InputError(in_variant(cause.reason, cause.name)); };
  if (!has_playable_) refuse(skipped_.at(0));
  // In a sample, a value may have met only partners that don't fit.
  for (const auto& [value, refusal] : first_refusals_) {
    if (is_whole_grid && !valid_.contains(value)) refuse(skipped_[refusal]);
  }
  for (Skipped& each : skipped_) each = {without_folders(each.name), without_folders(each.reason)};
  return std::move(skipped_);
}

}  // namespace popsim
