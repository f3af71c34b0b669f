#include "analysis/studies/common/importance.h"

#include <algorithm>
#include <cmath>

namespace popsim {
namespace {

Importance::Concern concern_of(const Measure& measure) {
  using enum Importance::Concern;
  using Topic = Measure::Topic;
  if (measure.is_players_win_rate() || measure.kind == Measure::Kind::unfairness) return who_wins;
  if (measure.is(Figure::seconds)) return length;
  const bool is_own_figure = measure.topic == Topic::game || measure.topic == Topic::count;
  return is_own_figure && measure.kind != Measure::Kind::percentile ? rest : detail;
}

}  // namespace

Importance Importance::of(const Measure& measure, double from, double to) {
  const Concern concern = concern_of(measure);
  const double larger = std::max(std::abs(from), std::abs(to));
  const double scale = measure.is_share() ? std::clamp(larger, 0.1, 0.5) : std::max(larger, 1.0);
  const double size = std::isnan(to - from) ? 0 : std::abs(to - from) / scale;
  // How a game unfolds counts for less than how it ends.
  const bool is_of_the_course = measure.topic == Measure::Topic::count || measure.is(Figure::lead_changes) ||
                                measure.is(Figure::decided_at) || measure.is(Figure::comeback) ||
                                measure.is(Figure::shutout);
  const double weight = is_of_the_course ? 0.5 : 1;
  // Of two sides' win rates, the one that rises comes first.
  const double lead = concern == Concern::who_wins && to > from ? 1.01 : 1;
  // Few wins are hardly noticed, but to lose half of them is no small matter.
  const bool is_small = size < 0.1 && (concern != Concern::who_wins || std::abs(to - from) < larger / 2);
  return {size >= 0.1 && concern != Concern::detail, concern, weight * lead * size, is_small};
}

}  // namespace popsim
