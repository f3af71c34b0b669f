#pragma once

// What the requests of several studies have in common.

#include "analysis/experiment/experiment.h"
#include "analysis/studies/common/goal.h"
#include "analysis/studies/common/precision.h"
#include "sim/base/settings/toml_reader.h"

namespace popsim {

struct StudyRequest {
  ExperimentRequest experiment;
  std::vector<Goal> requirements{};
  bool stops_when_decided = false;

  static StudyRequest read(OptionReader& options, const ExperimentOptions& offered = {}) {
    return {ExperimentRequest::read(options, offered),
            options.parsed("require", "GOAL",
                           "exit 3 unless the whole interval meets this: 'minutes.p90<=20', tie_rate=0..0.1",
                           Goal::parse_requirement, Recorded::yes)};
  }
};

inline void read_until_decided(OptionReader& options, StudyRequest& request) {
  request.stops_when_decided = options.toggle(
      "until-decided",
      "stop once each `require` and headline verdict is settled, or at `games` if that is given",
      Recorded::yes);
  if (request.stops_when_decided) request.experiment.usual_games = most_games_to_decide;
}

/// The metrics to lead with.
[[nodiscard]] inline Value::List read_shown(OptionReader& options) {
  Value::List shown;
  for (const Value& list : options.texts(
           "show", "METRIC", "lead with this metric: tie_rate, players.Mia.win_rate", Recorded::yes)) {
    for (const std::string& metric : split_outside_quotes(list.as<std::string>(), ','))
      shown.push_back(Value(metric).from(list.origin()));
  }
  return shown;
}

}  // namespace popsim
