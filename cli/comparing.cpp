#include "cli/comparing.h"

#include "cli/request.h"

namespace popsim::cli {

Flags Comparing::flags() {
  return {{"--baseline", Flag::Kind::single, "NAME",
           "the variant that the others are set against (default: the first)"},
          {"--tolerance", Flag::Kind::repeated, "X|METRIC=X",
           "a negligible difference (default 0.005: half a point of a rate, 0.5% of other figures)"}};
}

Comparing Comparing::load(const Invocation& call) {
  Request request = request_of(call);
  request.wants_baseline = true;
  const Experiment experiment = cli::load(call, request);
  check_one_game(call, experiment);
  const auto name = call.arguments.value("--baseline");
  const std::size_t baseline = name ? experiment.find(*name, "--baseline") : 0;
  return {experiment.variants, baseline,
          Tolerances(call.arguments.values("--tolerance"), Trial(experiment.variants[baseline]))};
}

}  // namespace popsim::cli
