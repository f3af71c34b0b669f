#include <fmt/core.h>

#include "analysis/listings/listings.h"
#include "analysis/statistics/measure.h"

namespace popsim {

MetricsRequest MetricsRequest::read(OptionReader& options) {
  return {{ExperimentRequest::read(options, {.games = "", .has_precision = false, .has_axes = false})}};
}

Lookup look_up(const Catalog& catalog, const MetricsRequest& request) {
  Experiment experiment = Experiment::load(request.experiment, catalog);
  const Workload trial(experiment.variants.front().setup);
  Table table{"metrics", {"metric", "meaning"}};
  for (const auto& group :
       {metrics_of(trial), statistics_of("players.N.", {}, {}), statistics_of("seats.N.", {}, {})}) {
    for (const Measure& measure : group) table.rows.push_back({measure.name, measure.help});
  }

  Answer answer;
  answer.say(Role::verdict, fmt::format("The metrics of {}. Rates are shares of all games played.",
                                        trial.setup->info().title));
  answer.overview = {table};
  answer.tables = {table};
  answer.say(Role::note, "In players.N, N is a player's number or name.");
  return {std::move(experiment), std::move(answer)};
}

}  // namespace popsim
