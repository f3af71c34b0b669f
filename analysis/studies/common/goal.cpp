#include "analysis/studies/common/goal.h"

#include <fmt/core.h>

#include "sim/base/numbers.h"
#include "sim/base/unicode.h"
#include "sim/base/words.h"

namespace popsim {
namespace {

constexpr const char* forms =
    "write METRIC<=x, METRIC>=x, METRIC=a..b or METRIC=x, in quotes for the shell; balance also takes fair, "
    "METRIC=max and METRIC=min";

double parse_limit(std::string_view text, Origin& origin) {
  if (const auto share = parse_percentage(text)) {
    origin = origin.as_percentage();
    return *share;
  }
  const auto number = parse_number(text);
  if (!number) origin.refuse(fmt::format("\"{}\" is not a number; {}", excerpt(trim(text)), forms));
  return *number;
}

}  // namespace

Goal Goal::parse(const std::string& text, const Origin& origin) {
  Goal goal{.text = std::string(trim(text)), .metric = {}, .origin = origin};
  if (same_name(goal.text, "fair")) {
    goal.metric = "fair";
    goal.low = goal.high = 0;
    goal.is_target = goal.is_fair = true;
    return goal;
  }
  // The last sign, since a player's name may hold one.
  const std::size_t sign = text.find_last_of("<=>");
  if (sign == std::string::npos || sign == 0)
    goal.origin.refuse(fmt::format("there is no metric and limit; {}", forms));
  if (text[sign] != '=') goal.origin.refuse(fmt::format("a limit includes its end; write {}=", text[sign]));

  const char before = text[sign - 1];
  const bool has_two_signs = before == '<' || before == '>' || before == '=';
  const std::string limit = text.substr(sign + 1);
  goal.metric = trim(text.substr(0, has_two_signs ? sign - 1 : sign));
  if (before == '<') {
    goal.high = parse_limit(limit, goal.origin);
  } else if (before == '>') {
    goal.low = parse_limit(limit, goal.origin);
  } else if (const std::string word = fold_case(trim(limit)); word == "max" || word == "min") {
    goal.is_target = true;
    goal.direction = word == "max" ? 1 : -1;
  } else if (const std::size_t dots = limit.find(".."); dots != std::string::npos) {
    goal.low = parse_limit(limit.substr(0, dots), goal.origin);
    goal.high = parse_limit(limit.substr(dots + 2), goal.origin);
    if (goal.low > goal.high)
      goal.origin.refuse(fmt::format("the range runs backwards; write {}..{}", goal.high, goal.low));
  } else {
    goal.low = goal.high = parse_limit(limit, goal.origin);
    goal.is_target = true;
  }
  return goal;
}

Goal Goal::parse_requirement(const std::string& text, const Origin& origin) {
  Goal goal = parse(text, origin);
  if (goal.is_target && !goal.is_fair)
    origin.refuse("no estimate can show an exact value; give a range, as in METRIC=a..b, or use <= or >=");
  return goal;
}

Measure Goal::measure_in(const Trial& trial) const {
  if (is_fair && trial.run_settings().is_cooperative)
    origin.refuse("no share is fair or unfair where all win or lose together; use table_win_rate instead");
  if (is_fair) return unfairness_of(trial);
  const Measure measure = find_measure(trial, metric, origin);
  if (origin.is_percentage() && !measure.is_share())
    origin.refuse(
        fmt::format("only a rate can be a percentage, and {} is none; give a plain number", measure.name));
  for (const double limit : {low, high}) {
    if (measure.is_share() && std::isfinite(limit) && (limit < 0 || limit > 1)) {
      origin.refuse(fmt::format("{} lies between 0 and 1; write a quarter as 0.25 or 25%", measure.name));
    }
  }
  return measure;
}

Estimate Goal::estimate_in(const Trial& trial, double confidence) const {
  return estimate(trial.tally, measure_in(trial), confidence);
}

Goal Goal::as_limit(const Trial& trial) const {
  return is_fair ? Goal{.text = text, .metric = metric, .high = even_within(trial)} : *this;
}

std::string name_of(Judgment judgment) {
  if (judgment == Judgment::met) return "met";
  return judgment == Judgment::failed ? "failed" : "undecided";
}

Judgment judge(const Goal& goal, const Trial& trial, double confidence) {
  if (is_stalled(trial.tally)) return Judgment::failed;
  const Estimate found = goal.estimate_in(trial, confidence);
  const Goal limit = goal.as_limit(trial);
  if (limit.is_target) return std::isnan(found.value) ? Judgment::undecided : Judgment::met;
  return judge(limit, found);
}

Judgment judge(const Goal& limit, const Estimate& found) {
  if (found.high < limit.low || found.low > limit.high) return Judgment::failed;
  const bool is_within = (std::isinf(limit.low) || found.low >= limit.low) &&
                         (std::isinf(limit.high) || found.high <= limit.high);
  return is_within ? Judgment::met : Judgment::undecided;
}

}  // namespace popsim
