#include "analysis/studies/balance/grid.h"

#include <set>

#include "analysis/experiment/experiment.h"
#include "analysis/experiment/labels.h"
#include "analysis/studies/common/lineup.h"
#include "sim/base/errors.h"

namespace popsim {

SearchAxis::SearchAxis(Key varied, const Value::List& values, const Variant& baseline)
    : key(std::move(varied)) {
  const ResolvedSettings resolved = baseline.resolved_settings();
  if (key == keys::players) {
    start_ = baseline.run_settings().player_count();
    limits_ = {static_cast<double>(baseline.info().min_players),
               static_cast<double>(baseline.info().max_players)};
  } else if (const Setting* setting = declaration_of(key, resolved, baseline.run_settings());
             setting != nullptr && setting->key.size() == key.size()) {
    start_ = setting->value;
    limits_ = setting->limits;
  }
  if (std::ranges::all_of(values, &Value::is_number)) {
    const auto [low, high] = std::ranges::minmax(values, {}, &Value::number);
    range_ = {low.number(), high.number()};
  }

  // Only reading tells: a choice has several spellings, and players.all may change some players and not
  // others.
  Value::List likely = values;
  std::erase_if(likely, [&](const Value& value) { return value.is_number() && value != start_; });
  likely.push_back(start_);
  const Value settings = resolved.values();
  const auto same = std::ranges::find_if(likely, [&](const Value& value) {
    const std::optional<Variant> variant = try_changes(baseline, {{key, value}});
    return variant && variant->resolved_settings().values() == settings;
  });
  if (same != likely.end()) unchanged = *same;
}

Change SearchAxis::change_to(const Assignment& varied) const {
  Change change{{varied}, {}, static_cast<double>(unchanged != varied.value)};
  if (unchanged) change.left_out = {{varied.key, *unchanged}};
  if (start_.is_number() && range_.low < range_.high) {
    change.size = static_cast<double>(!unchanged) +
                  std::abs(varied.value.number() - start_.number()) / (range_.high - range_.low);
  }
  return change;
}

bool SearchAxis::is_edge(const Value& value) const {
  if (range_.low >= range_.high) return false;
  const double number = value.number();
  return (number == range_.low && number != limits_.low) || (number == range_.high && number != limits_.high);
}

SearchGrid add_grid(SearchSpace& space, const std::vector<Axis>& axes, const std::vector<GridPoint>& points) {
  SearchGrid grid;
  space.games = space.baseline.run_settings().games;
  for (const Axis& axis : axes) {
    if (keys::is_house_switch(axis.key()))
      space.baseline = try_changes(space.baseline, {{axis.key(), false}}).value_or(space.baseline);
  }
  for (const Axis& axis : axes) {
    std::set<std::uint64_t> positions;
    for (const GridPoint& point : points) positions.insert(point[grid.axes.size()]);
    Value::List values;
    for (const std::uint64_t position : positions) values.push_back(axis[position]);
    grid.axes.emplace_back(axis.key(), values, space.baseline);
  }

  Skips skips;
  for (const GridPoint& point : points) {
    const std::vector<Assignment> changes = assignments_at(axes, point);
    try {
      space.trials.emplace_back(space.baseline.varying(changes));
      Candidate& candidate =
          space.candidates.emplace_back(Candidate{.changes = {}, .kind = space.trials.size()});
      for (const Assignment& varied : changes)
        candidate.changes.push_back(
            std::ranges::find(grid.axes, varied.key, &SearchAxis::key)->change_to(varied));
      skips.add_playable(point);
    } catch (const InputError& error) {
      skips.add_refused(point, name_of(changes), error);
    }
  }
  grid.skipped = std::move(skips).finish(static_cast<double>(points.size()) == grid_size(axes));
  return grid;
}

}  // namespace popsim
