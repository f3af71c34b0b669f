// Times the engine beside the plain baselines, and prints the ratios.

#include <benchmark/benchmark.h>
#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "analysis/experiment/experiment.h"
#include "analysis/studies/common/trial.h"
#include "bench/plain/plain.h"
#include "cli/program.h"
#include "sim/lanes/instruction_sets.h"
#include "sim/run/runner.h"

namespace {

using namespace popsim;

void set_rates(benchmark::State& state, double games, double steps) {
  state.counters["games"] = {games, benchmark::Counter::kIsRate};
  state.counters["steps"] = {steps, benchmark::Counter::kIsRate};
}

void add_plain(const std::string& name, void (*play)(std::mt19937_64&, plain::Statistics&), int players) {
  benchmark::RegisterBenchmark(name.c_str(), [=](benchmark::State& state) {
    std::mt19937_64 rng(state.max_iterations);
    plain::Statistics statistics(players);
    while (state.KeepRunning()) play(rng, statistics);
    set_rates(state, static_cast<double>(statistics.games), static_cast<double>(statistics.length_sum));
  })->UseRealTime();
}

/// Times the runner as `popsim run` uses it, with all statistics collected.
auto* add_engine(const std::string& name, const std::string& game, const std::vector<std::string>& settings,
                 const RunnerOptions& options = {}, InstructionSet set = instruction_sets().front()) {
  return benchmark::RegisterBenchmark(
             name.c_str(),
             [=](benchmark::State& state) {
               static const Catalog catalog = cli::builtin_catalog();
               const InstructionSetTrial instructions(set);
               ExperimentRequest request{.sources = {game}};
               for (const std::string& setting : settings)
                 request.changes.push_back(Assignment::parse(setting, Origin::flag(setting)));
               Trial trial(Experiment::load(request, catalog).variants.front());
               Runner runner(options);
               trial.target = state.max_iterations;
               while (state.KeepRunningBatch(state.max_iterations)) runner.play(trial);
               set_rates(state, static_cast<double>(runner.work_done().games),
                         static_cast<double>(runner.work_done().steps));
             })
      ->UseRealTime();
}

/// Keeps each benchmark's fastest repetition, since whatever else a machine does can only slow one.
class Fastest final : public benchmark::BenchmarkReporter {
 public:
  // NOLINTBEGIN(readability-identifier-naming): the library's names
  bool ReportContext(const Context& context) override {
    PrintBasicContext(&GetErrorStream(), context);
    return true;
  }
  void ReportRuns(const std::vector<Run>& runs) override {
    for (const Run& run : runs) {
      if (run.run_type != Run::RT_Iteration) continue;
      auto& best = counters_.try_emplace(run.run_name.function_name, run.counters).first->second;
      if (run.counters.at("games") > best.at("games")) best = run.counters;
    }
  }
  // NOLINTEND(readability-identifier-naming)

  void print_rates() const {
    fmt::print("{:<32}{:>12}{:>14}\n", "a second", "games", "steps");
    for (const auto& [name, rates] : counters_)
      fmt::print("{:<32}{:12.0f}{:14.0f}\n", name, rates.at("games").value, rates.at("steps").value);
  }

  /// The median and the slowest of some benchmarks.
  void print_spread(const std::string& label, const std::vector<std::string>& names,
                    const std::string& baseline) const {
    std::vector<std::pair<double, std::string>> ratios;
    for (const std::string& name : names) {
      if (!counters_.contains(name) || !counters_.contains(baseline)) return;
      ratios.emplace_back(counters_.at(name).at("games") / counters_.at(baseline).at("games"), name);
    }
    std::ranges::sort(ratios);
    const double median = (ratios[(ratios.size() - 1) / 2].first + ratios[ratios.size() / 2].first) / 2;
    fmt::print("{:<26}{:6.2f} × {} (the median of {}); the slowest is {}, at {:.2f}\n", label, median,
               baseline, ratios.size(), ratios.front().second, ratios.front().first);
  }

  void print_ratio(const std::string& name, const std::string& baseline,
                   const std::string& counter = "games") const {
    if (!counters_.contains(name) || !counters_.contains(baseline)) return;
    fmt::print("{:<26}{:6.2f} × {} ({} a second)\n", name,
               counters_.at(name).at(counter) / counters_.at(baseline).at(counter), baseline, counter);
  }

 private:
  std::map<std::string, benchmark::UserCounters> counters_;
};

}  // namespace

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  add_plain("chef/plain", plain::play_chef, 4);
  add_engine("chef/scalar", "chef", {}, {.simd = Simd::off});
  add_engine("chef/vector", "chef", {});
  std::vector<std::pair<std::string, std::string>> lesser;
  for (const std::string game : {"chef", "popcorn"}) {
    for (const InstructionSet set : std::span(instruction_sets()).subspan(1)) {
      const auto add = [&](const char* engine, Simd simd) {
        lesser.emplace_back(fmt::format("{}/{}-{}", game, engine, name_of(set)), game + "/plain");
        add_engine(lesser.back().first, game, {}, {.simd = simd}, set);
      };
      add("scalar", Simd::off);
      if (set >= (game == "chef" ? InstructionSet::neon : InstructionSet::avx2)) add("vector", Simd::allowed);
    }
  }
  add_engine("chef/family", POPSIM_SOURCE_DIR "/configs/chef-family.toml", {"players.Mia.handicap=9"});
  add_engine("chef/two-players", "chef", {"players=2"});
  add_engine("chef/six-players", "chef", {"players=6"});
  add_engine("chef/two-threads", "chef", {}, {.threads = 2});
  add_engine("chef/one-lua", "chef", {"players.1.strategy=" POPSIM_SOURCE_DIR "/bots/greedy.lua"});
  add_plain("popcorn/plain", plain::play_popcorn, 4);
  add_engine("popcorn/honest", "popcorn", {});
  add_engine("popcorn/scalar", "popcorn", {}, {.simd = Simd::off});
  add_engine("popcorn/blocker", "popcorn", {"players.all.strategy=blocker"});
  add_engine("popcorn/one-of-each", "popcorn", {"players=honest,swapper,blocker,shark"});
  add_engine("popcorn/shark", "popcorn", {"players.all.strategy=shark"});
  add_engine("popcorn/two-players", "popcorn", {"players=2"});
  add_engine("popcorn/six-players", "popcorn", {"players=6"});
  add_engine("popcorn/two-threads", "popcorn", {}, {.threads = 2});
  add_plain("poker/plain", plain::play_poker, 2);
  add_engine("poker/honest", "poker", {});
  // Each run records its traces anew, so a rule gets longer runs, though still far shorter than a user's.
  std::map<std::string, std::vector<std::string>> rules;
  for (const Catalog catalog = cli::builtin_catalog(); const auto& game : catalog.games()) {
    const std::string& name = game->info().name;
    for (const ShippedRule& rule : game->shipped_rules())
      add_engine(rules[name].emplace_back(name + "/rule/" + rule.name), name,
                 {"house." + rule.name + ".on=true"})
          ->MinTime(0.5);
  }

  Fastest fastest;
  benchmark::RunSpecifiedBenchmarks(&fastest);
  fastest.print_rates();
  fmt::print("\n");
  fastest.print_ratio("chef/scalar", "chef/plain");
  fastest.print_ratio("chef/vector", "chef/plain");
  fastest.print_ratio("chef/family", "chef/plain");
  fastest.print_ratio("chef/two-threads", "chef/vector");
  fastest.print_ratio("chef/one-lua", "chef/scalar");
  fastest.print_ratio("popcorn/honest", "popcorn/plain");
  fastest.print_ratio("popcorn/blocker", "popcorn/plain");
  fastest.print_ratio("popcorn/scalar", "popcorn/plain");
  fastest.print_ratio("popcorn/one-of-each", "popcorn/plain");
  fastest.print_ratio("popcorn/shark", "popcorn/plain");
  fastest.print_ratio("popcorn/two-threads", "popcorn/honest");
  fastest.print_ratio("poker/honest", "poker/plain");
  for (const auto& [name, baseline] : lesser) fastest.print_ratio(name, baseline);
  for (const auto& [game, names] : rules) fastest.print_spread(game + "/rule", names, game + "/plain");
}
