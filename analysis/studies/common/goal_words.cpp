#include <fmt/core.h>

#include "analysis/studies/common/goal.h"

namespace popsim {

std::string Goal::words(const Trial& trial) const {
  if (is_fair) return "an even table";
  const Measure measure = measure_in(trial);
  const std::string label = label_of(measure, trial.run_settings());
  if (direction != 0) return label + (direction > 0 ? " as high as can be" : " as low as can be");
  const auto number = [&](double limit) {
    return measure.is_share() ? fmt::format("{:.6g}%", 100 * limit) : fmt::format("{:.6g}", limit);
  };
  std::string amount = is_target ? number(low) : number(low) + " to " + number(high);
  if (std::isinf(low)) amount = "at most " + number(high);
  if (std::isinf(high)) amount = "at least " + number(low);
  const bool is_one_sided = std::isinf(low) || std::isinf(high);
  if (!measure.is_plural) return label + (is_one_sided ? " " : " at ") + amount;
  const bool is_one_minute = label == "minutes" && (std::isinf(high) ? low : high) == 1;
  return amount + " " + (is_one_minute ? "minute" : label);
}

}  // namespace popsim
