#include "analysis/experiment/skips.h"

#include <fmt/core.h>

#include "analysis/experiment/paths.h"
#include "sim/base/words.h"

namespace popsim {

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
  const auto refuse = [](const Skipped& cause) {
    throw InputError(cause.name.empty()
                         ? cause.reason
                         : fmt::format("{} (in variant {})", cause.reason, excerpt(cause.name)));
  };
  if (!has_playable_) refuse(skipped_.at(0));
  // In a sample, a value may have met only partners that don't fit.
  for (const auto& [value, refusal] : first_refusals_) {
    if (is_whole_grid && !valid_.contains(value)) refuse(skipped_[refusal]);
  }
  for (Skipped& each : skipped_) each = {without_folders(each.name), without_folders(each.reason)};
  return std::move(skipped_);
}

}  // namespace popsim
