#include "analysis/studies/compare/study.h"

#include "analysis/studies/common/training.h"
#include "sim/base/words.h"
#include "sim/run/runner.h"

namespace popsim {
namespace {

constexpr std::size_t most_compared = 6;
/// Each takes a few seconds.
constexpr std::size_t most_weighed_for_choices = 3;
/// The pilot plays each variant with each strategy, on one thread.
constexpr std::size_t most_piloted_variants = 32;
/// Unless the user says how many. Players who use a rule may be a hundred times slower than the default ones.
constexpr std::int64_t second_table_games = 20'000;

bool has_chosen_strategies(const Trial& trial) {
  return std::ranges::any_of(
      trial.variant.draft.players(trial.variant.info().usual_players),
      [](const GivenPlayer& player) { return player.settings.find(keys::trait::strategy) != nullptr; });
}

/// The planned trials' variants again, among players who use what the default players never do. Empty if the
/// user chose the strategies, if a pilot tells each variant from its baseline, or if no players would.
std::vector<Variant> second_table_for(std::span<const Trial> planned) {
  if (planned.size() > most_piloted_variants || std::ranges::any_of(planned, has_chosen_strategies))
    return {};
  Runner runner({});
  const std::optional<std::string> strategy = strategy_for_idle(planned, runner);
  if (!strategy) return {};

  const Assignment change = everyone_plays(*strategy);
  std::vector<Variant> table;
  for (const Trial& trial : planned) {
    Variant variant = trial.variant;
    variant.varied.push_back(change);
    if (variant.draft.settings().find(keys::games.front()) == nullptr)
      variant.draft.set(keys::games, second_table_games);
    table.push_back(variant.with(variant.name + " " + name_of({change}), {change}));
  }
  return table;
}

/// Whoever seats players who swap or block wants to know what a change does to that.
std::vector<std::string> unusual_moves_in(const Variant& variant) {
  Runner runner({});
  const std::optional<Trial> usual =
      try_probe(runner, block_size, [&] { return Trial(default_variant(*variant.run_settings().game)); });
  if (!usual) return {};
  std::vector<std::string> moves;
  for (const Measure& measure : metrics_of(*usual)) {
    if (measure.kind == Measure::Kind::mean && usual->tally.sum(measure.figure) == 0)
      moves.push_back(measure.name);
  }
  return moves;
}

}  // namespace

CompareStudy::CompareStudy(const Catalog& catalog, const Request& asked) : Study(asked, {}) {
  forecasts_ = true;
  std::vector<Variant> second_table = load(catalog, asked);
  if (experiment.variants.size() < 2)
    throw InputError(
        "compare needs two variants or more: more files, [[variants]] in the file, a house rule, or settings "
        "to vary",
        vary_something);
  if (asked.adapts) {
    prepare_to_adapt(catalog, asked);
  } else {
    if (second_table.empty())
      second_table = second_table_for(reported(comparison_.plan(experiment.variants)));
    added_variants_ = second_table.size();
    std::ranges::move(second_table, std::back_inserter(experiment.variants));
  }
  trials = comparison_.plan(experiment.variants);
  if (adapts()) return;

  const auto all_practice = [&](double (ChoicePractice::*figure)() const) {
    double sum = 0;
    for (const auto& [trial, players] : tables_with_choices(trials))
      sum += (ChoicePractice(*trial).*figure)();
    return sum;
  };
  const auto table_of = [&](std::size_t at) -> std::size_t {
    return trials[at].is_auxiliary ? 2 : static_cast<std::size_t>(comparison_.is_at_second_table(at));
  };
  budget_games({.group_of = table_of, .spent = all_practice(&ChoicePractice::core_seconds)});
  games_of_choices_ = all_practice(&ChoicePractice::all_games);
}

std::vector<Variant> CompareStudy::load(const Catalog& catalog, const Request& asked) {
  experiment = asked.load(catalog, "compare");
  std::vector<Variant>& variants = experiment.variants;
  std::vector<Variant> second_table = take_second_table(variants);

  const Variant& first = variants.front();
  std::vector<std::string> rules = asked.experiment.added_rules;
  if (rules.empty())
    std::ranges::transform(first.run_settings().house_rules, std::back_inserter(rules), &RuleInForce::name);
  // Groups that would each hold one variant are there to try the rules in.
  if (variants.size() == 1 || (asked.by && first.varied.size() == 1 && first.own_name().empty()))
    try_rules(variants, rules);

  if (asked.by) {
    comparison_.by = to_plain(*asked.by);
    comparison_.baselines = baselines_in_groups(comparison_, experiment, *asked.by, asked.baseline);
  } else {
    comparison_.baselines.assign(variants.size(), asked.baseline ? experiment.find(*asked.baseline) : 0);
  }
  comparison_.tolerances = Tolerances(asked.tolerances, Trial(variants[comparison_.baseline_of(0)]));
  comparison_.unusual_moves = unusual_moves_in(variants.front());
  comparison_.measures_skill = asked.measures_skill;
  for (const Value& metric : asked.shown) {
    const bool is_skill = metric == Value(skill_edge) || metric == Value(skill_premium);
    comparison_.measures_skill |= is_skill;
    add_once(comparison_.shown, is_skill ? to_plain(metric) : shown_measure(experiment, metric));
  }
  for (const Variant& variant : variants) {
    if (comparison_.measures_skill)
      check_competitive(variant, "skill is what one player wins beyond a fair share");
  }
  return second_table;
}

bool CompareStudy::has_settled_headlines() const {
  const Contrasts contrasts(comparison_, trials);
  return std::ranges::all_of(contrasts.others, [&](std::size_t at) { return contrasts[at].is_settled(); });
}

CompareResult CompareStudy::run(Runner& runner) {
  if (adapts()) return run_adapted(runner);
  play_planned(runner);
  return result_of(trials, runner);
}

std::vector<std::pair<const Trial*, SetOf<Player>>> CompareStudy::tables_with_choices(
    std::span<const Trial> played) const {
  std::vector<std::pair<const Trial*, SetOf<Player>>> tables;
  for (const Trial& trial : played) {
    if (!offers_choices(trial)) continue;
    if (trial.is_auxiliary) {
      tables.emplace_back(&trial, SetOf(Player{}));
    } else if (!adapts() && tables.size() < most_weighed_for_choices) {
      tables.emplace_back(&trial, SetOf<Player>::first(trial.run_settings().player_count()));
    }
  }
  return tables;
}

void CompareStudy::weigh_choices(CompareResult& result, std::span<const Trial> played, Runner& runner) const {
  if (!adapts()) result.variants_with_choices = std::ranges::count_if(reported(played), offers_choices);
  for (const auto& [trial, players] : tables_with_choices(played)) {
    const std::optional<ChoiceGain> found =
        find_choice_gain(*trial, players, ChoicePractice(*trial).games, runner);
    if (found && !trial->is_auxiliary) result.choice_gains.push_back(*found);
    if (found && trial->is_auxiliary && found->is_shown())
      result.contrasts.choice_gains[trial] = found->tryout.gain;
  }
}

double CompareStudy::games_left() const { return Study::games_left() + games_to_adapt_ + games_of_choices_; }

double CompareStudy::sample_further_work(const RunnerOptions& options) const {
  if (adapts()) return sample_learning(experiment.variants, games_to_adapt_, options);
  const auto tables = tables_with_choices(trials);
  if (tables.empty()) return 1;
  const auto& [trial, players] = tables.front();
  const std::uint64_t games = std::min<std::uint64_t>(ChoicePractice(*trial).games, 2000);
  Runner runner({.threads = options.threads, .stop = options.stop});
  static_cast<void>(find_choice_gain(*trial, players, games, runner));
  return 1.5 * static_cast<double>(games) / games_of_choices_;
}

CompareResult CompareStudy::result_of(std::span<const Trial> played, Runner& runner) const {
  CompareResult result{results_of(played, runner), &comparison_, Contrasts(comparison_, played)};
  weigh_choices(result, played, runner);
  const Contrasts& contrasts = result.contrasts;

  struct Rank {
    bool is_cooperative;
    Importance importance;
    std::size_t at;
  };
  std::vector<Rank> ranked;
  for (const std::size_t at : contrasts.others) {
    const Contrast contrast = contrasts[at];
    if (contrast.stalls()) continue;
    const std::vector<Difference> news = contrast.shown.empty() ? contrast.news() : contrast.told(0);
    ranked.push_back(
        {contrast.table_wins.has_value(), news.empty() ? Importance{} : news.front().importance(), at});
  }
  // Two are both told, and read best in the user's order.
  if (ranked.size() > 2) std::ranges::stable_sort(ranked, std::greater(), &Rank::importance);
  std::ranges::stable_partition(ranked, &Rank::is_cooperative);
  result.finishing = ranked.size();
  ranked.resize(std::min(ranked.size(), most_compared));
  for (const Rank& each : ranked) result.compared.push_back(contrasts[each.at]);

  if (comparison_.by.empty()) {
    result.grouping_to_try = grouping_for(played.first(comparison_.baselines.size()));
  } else {
    result.group_effects = effects_in_groups(comparison_, contrasts, played);
  }
  return result;
}

}  // namespace popsim
