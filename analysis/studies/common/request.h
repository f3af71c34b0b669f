// What the requests of several studies have in common. Each check throws InputError.
#pragma once

#include "analysis/experiment/experiment.h"
#include "analysis/studies/common/difference.h"
#include "analysis/studies/common/goal.h"
#include "sim/base/settings/toml_reader.h"

namespace popsim {

inline constexpr const char* auxiliary_games_key = "auxiliary_games";

struct StudyRequest {
  ExperimentRequest experiment;
  std::vector<Goal> requirements{};
  bool stops_when_decided = false;
  /// From the record of a run whose auxiliary tables had fewer games than its variants: the most that the
  /// slow ones play, and then the most that the fast ones do.
  Value::List auxiliary_games{};

  static StudyRequest read(OptionReader& options, const ExperimentOptions& offered = {}) {
    return {ExperimentRequest::read(options, offered),
            options.parsed("require", "GOAL",
                           "exit 3 unless the whole interval meets this: 'minutes.p90<=20', tie_rate=0..0.1",
                           Goal::parse_requirement, Recorded::to_judge)};
  }
};

inline void read_until_decided(OptionReader& options, StudyRequest& request) {
  request.stops_when_decided = options.toggle(
      "until-decided",
      "stop once each `require` and headline verdict is settled, or at `games` if that is given",
      Recorded::yes);
  // No number of games decides a figure that lies on its limit. After these, a rate is known to 0.01 points.
  if (request.stops_when_decided) request.experiment.usual_games = 1'000'000'000;
}

/// The metrics to lead with.
[[nodiscard]] inline Value::List read_shown(OptionReader& options) {
  Value::List shown;
  for (const Value& list : options.texts(
           "show", "METRIC", "lead with this metric: tie_rate, players.Mia.win_rate", Recorded::to_judge)) {
    for (const std::string& metric : split_outside_quotes(list.as<std::string>(), ','))
      shown.push_back(Value(metric).from(list.origin()));
  }
  return shown;
}

/// What it takes to set variants against a baseline.
struct ComparisonRequest : StudyRequest {
  std::optional<Value> baseline{};
  std::vector<Tolerance> tolerances{};

  static ComparisonRequest read(OptionReader& options) {
    options.outdates("vary", "baseline");  // More axes give the variants other names.
    for (const char* given : {"games", "precision", "until-decided"})
      options.outdates(given, auxiliary_games_key);
    StudyRequest study = StudyRequest::read(options);
    study.auxiliary_games = options.recall(auxiliary_games_key);
    return {std::move(study),
            options.text("baseline", "NAME",
                         "the variant that the others are set against (default: the first)", Recorded::yes),
            options.parsed("tolerance", "X|METRIC=X",
                           "a negligible difference (default 0.005: half a percentage point of a rate, 0.5% "
                           "of other figures)",
                           Tolerance::parse, Recorded::to_judge)};
  }

  /// Loads variants of one game, with the baseline of each file. Throws InputError.
  [[nodiscard]] Experiment load(const Catalog& catalog, std::string_view command) const;
};

/// Takes out the second table of a comparison's record, which is the later half of its variants if it has
/// one.
std::vector<Variant> take_second_table(std::vector<Variant>& variants);

/// Replaces each variant by itself with none of these house rules, with each alone, and with all.
void try_rules(std::vector<Variant>& variants, const std::vector<std::string>& rules);

/// For a study that starts from one set of rules.
void check_one_variant(const Experiment& experiment, std::string_view command);

/// The variants must be of one game, and list the players that they share in one order.
void check_one_game(const Experiment& experiment, std::string_view command);

/// For a question of who beats whom, such as "a tournament sets players against each other".
void check_competitive(const Variant& variant, std::string_view question);

/// The name of a metric that the user asks to see, which every variant must have.
[[nodiscard]] std::string shown_measure(const Experiment& experiment, const Value& metric);

}  // namespace popsim
