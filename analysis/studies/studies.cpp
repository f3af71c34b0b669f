#include "analysis/studies/studies.h"

#include <fmt/core.h>

#include "analysis/experiment/record.h"
#include "analysis/experiment/source.h"
#include "analysis/studies/precision.h"
#include "sim/base/settings/toml_writer.h"
#include "sim/base/words.h"

namespace popsim {
namespace {

/// Variants' players are paired by number, so one person under two numbers would be compared with someone
/// else.
void check_same_order(const Variant& first, const Variant& other, StudyKind kind) {
  const std::vector<std::string> names = first.run_settings().names();
  const std::vector<std::string> theirs = other.run_settings().names();
  for (std::size_t at = 0; at < names.size(); ++at) {
    const std::size_t there = std::ranges::find(theirs, names[at]) - theirs.begin();
    if (there == at || there == theirs.size()) continue;
    throw InputError(
        fmt::format("{} pairs players by number, but {} is player {} in {} and player {} in {}; list them in "
                    "the same order, or use run",
                    info_of(kind).name, names[at], at + 1, first.name, there + 1, other.name));
  }
}

}  // namespace

std::span<const StudyInfo> all_studies() {
  static const std::vector<StudyInfo> all = {
      {StudyKind::run, "run", run_study, {}, true},
      {StudyKind::compare, "compare", compare_study, {"differences.csv"}, true},
      {StudyKind::sweep, "sweep", sweep_study, {"effects.csv", "curves.csv", "heatmap.csv"}, true},
      {StudyKind::audit, "audit", audit_study, {"audit.csv", "conclusions.csv", "scenarios.csv"}, true},
      {StudyKind::balance,
       "balance",
       balance_study,
       {"candidates.csv", "goals.csv", "best.toml", "lid.html"},
       true},
      {StudyKind::tournament, "tournament", tournament_study, {"tournament.csv", "ratings.csv"}, true},
      {StudyKind::advise, "advise", advise_study, {"advice.csv", "crib_sheet.csv"}, false, true},
      {StudyKind::learn,
       "learn",
       learn_study,
       {"learned.json", "learning.csv", "habits.csv", "curve.csv", "differences.csv"},
       false,
       true},
      {StudyKind::fit,
       "fit",
       fit_study,
       {"forecast.csv", "traits.csv", "sheet_check.csv", "score_shares.csv", "more_games.csv", "fitted.toml",
        "cloud.toml"},
       false,
       true},
      {StudyKind::odds, "odds", odds_study, {"odds.csv"}},
      {StudyKind::replay, "replay", replay_study},
      {StudyKind::settings, "settings", settings_study},
      {StudyKind::metrics, "metrics", metrics_study},
      {StudyKind::rules, "rules", rules_study},
      {StudyKind::init, "init", init_study},
      {StudyKind::words, "words", words_study},
  };
  return all;
}

const StudyInfo& info_of(StudyKind kind) { return *std::ranges::find(all_studies(), kind, &StudyInfo::kind); }

std::unique_ptr<Study> make_study(const Catalog& catalog, StudyRequest request) {
  if (const auto stamp = repeated_stamp(catalog, request); stamp && stamp->find("study") != nullptr)
    recall_options(request, *stamp->find("study"));
  if (request.stops_when_decided) request.experiment.usual_games = most_games_to_decide;
  std::unique_ptr<Study> study = info_of(request.kind).make(catalog, request);
  for (const Trial& trial : reported(study->trials)) {
    for (const Goal& goal : request.requirements) static_cast<void>(goal.measure_in(trial));
  }
  study->request = std::move(request);
  return study;
}

std::unique_ptr<Study> study_of_variants(Experiment experiment, Study::Conclude conclude) {
  auto study = std::make_unique<Study>(std::move(experiment), std::move(conclude));
  study->trials = {study->experiment.variants.begin(), study->experiment.variants.end()};
  return study;
}

std::unique_ptr<Study> study_with(Experiment experiment, Answer answer) {
  return std::make_unique<Study>(std::move(experiment),
                                 [answer = std::move(answer)](auto) { return answer; });
}

std::optional<Value> repeated_stamp(const Catalog& catalog, const StudyRequest& request) {
  const ExperimentRequest& experiment = request.experiment;
  const StudyInfo& info = info_of(request.kind);
  const bool is_ever_recorded = info.plays || !info.files.empty();
  if (experiment.sources.size() != 1 || !is_ever_recorded) return std::nullopt;
  Value stamp = ExperimentSource::load(experiment.sources.front(), catalog, *experiment.cache).stamp;
  return command_in(stamp) == info.name ? std::optional(std::move(stamp)) : std::nullopt;
}

const Game& named_game(const Catalog& catalog, const StudyRequest& request) {
  const std::string& name = request.experiment.sources.at(0);
  const Game* game = catalog.find(name);
  if (game == nullptr)
    throw InputError(fmt::format("unknown game {}; {}", excerpt(name), suggestion(name, catalog.names())));
  return *game;
}

void check_one_variant(const Experiment& experiment, StudyKind kind) {
  if (experiment.variants.size() == 1) return;
  throw HintedError(fmt::format("{} starts from one set of rules, and this experiment has {} variants",
                                info_of(kind).name, experiment.variants.size()),
                    Hint::give_one_variant);
}

void check_one_game(const Experiment& experiment, StudyKind kind) {
  const Variant& first = experiment.variants.front();
  for (const Variant& variant : experiment.variants) {
    check_same_order(first, variant, kind);
    if (variant.run_settings().game == first.run_settings().game) continue;
    throw InputError(
        fmt::format("{} takes variants of one game, but {} is of {} and {} of {}; use run for a mixed batch",
                    info_of(kind).name, first.name, first.info().name, variant.name, variant.info().name));
  }
}

std::string shown_measure(const Experiment& experiment, const Value& metric) {
  std::string name = to_plain(metric);
  for (const Variant& variant : experiment.variants)
    name = find_measure(Trial(variant), name, metric.origin()).name;
  return name;
}

std::int64_t sample_size(const StudyRequest& request, std::int64_t usual, std::int64_t low,
                         std::int64_t high) {
  const std::int64_t size = request.sample.value_or(usual);
  if (size >= low && size <= high) return size;
  throw InputError(
      fmt::format("the sample can't be {}; give a whole number from {} to {}", size, low, with_commas(high)));
}

}  // namespace popsim
