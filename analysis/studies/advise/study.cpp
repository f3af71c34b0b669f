#include "analysis/studies/advise/study.h"

#include <numeric>
#include <unordered_map>

#include "analysis/statistics/estimate.h"
#include "analysis/studies/common/difference.h"
#include "analysis/studies/common/request.h"
#include "sim/run/runner.h"

namespace popsim {
namespace {

/// Rare situations are played out this often each time, and common ones only now and then, so that each
/// gets about one rollout for every few games.
constexpr double most_rollouts_a_decision = 8;
constexpr double rollouts_a_game = 0.3;

/// How the options of one situation fared.
struct SituationTally {
  std::int64_t times_met = 0;
  std::vector<std::int64_t> times_taken;  ///< By option, in ordinary play.
  ByBatch rollouts{};
  std::vector<ByBatch> shares;  ///< By option, and last for the players' own moves.

  [[nodiscard]] std::size_t usual() const { return shares.size() - 1; }

  void merge(const SituationTally& other) {
    times_met += other.times_met;
    add_batches(times_taken, other.times_taken);
    shares.resize(other.shares.size());
    for (std::size_t batch = 0; batch < batch_count; ++batch) {
      rollouts[batch] += other.rollouts[batch];
      for (std::size_t option = 0; option < shares.size(); ++option)
        shares[option][batch] += other.shares[option][batch];
    }
  }

  /// What one option gains over another, or over usual(), at so many decisions.
  [[nodiscard]] PairedGain gain(std::size_t option, std::size_t over, double decisions = 1) const {
    ByBatch gained{};
    std::ranges::transform(shares[option], shares[over], gained.begin(), std::minus());
    return {gained, rollouts, decisions};
  }
};

using Survey = std::map<Situation, SituationTally>;
using Situations = std::vector<const Situation*>;
/// How often to play out each decision in a situation.
using Effort = std::function<double(const Situation&)>;

/// One thread's part of a survey. Every decision is looked up in it, and sorting by their words would be
/// slow.
struct Fieldwork {
  struct Entry {
    SituationTally tally{};
    double effort = 0;
  };
  struct ByWords {
    std::size_t operator()(const Situation& words) const { return std::hash<std::string>()(words.situation); }
  };
  std::unordered_map<Situation, Entry, ByWords> entries;
};

/// One survey chooses each option, and another measures it, since the best of several noisy options flatters
/// itself.
struct Surveys {
  Survey choosing;
  Survey measuring;
  double seats_watched = 0;  ///< The games of the second, times their players.
};

/// One option, for one situation or for all that have its gist.
struct Advice : CribLine {
  const Situation* first = nullptr;  ///< Of those that it covers.
  std::size_t option = 0;
};

/// Plays out the options of one game's decisions, and leaves the real moves to the players.
class Surveyor final : public Agent {
 public:
  Surveyor(Fieldwork& survey, const Effort& effort, std::size_t batch, Random random)
      : survey_(survey), effort_(effort), batch_(batch), random_(random) {}

  std::optional<int> choose(DecisionPoint& point, Random&) override {
    const std::optional<Situation> situation = point.narrow_to_briefing();
    if (!situation) return std::nullopt;
    const std::optional<int> usual = point.usual_move();
    auto& [tally, effort] = survey_.entries[*situation];
    if (tally.times_met == 0) {
      effort = effort_(*situation);
      tally.times_taken.resize(situation->options.size());
      tally.shares.resize(situation->options.size() + 1);
    }
    ++tally.times_met;
    if (usual) ++tally.times_taken[*usual];
    for (auto left = static_cast<int>(effort + random_.uniform()); left > 0; --left) {
      const std::span<const int> shares = point.roll_out(random_, Chance(seed_, next_game_++));
      for (std::size_t option = 0; option < shares.size(); ++option)
        tally.shares[option][batch_] += shares[option];
      ++tally.rollouts[batch_];
      rollouts += shares.size() - (usual ? 1 : 0);
    }
    return std::nullopt;
  }

  std::uint64_t rollouts = 0;

 private:
  Fieldwork& survey_;
  const Effort& effort_;
  std::size_t batch_;
  Random random_;
  // Rollouts are neighboring games of one seed, since those share the cost of making their luck.
  std::uint64_t seed_ = random_.long_word();
  std::uint64_t next_game_ = 0;
};

Survey survey_decisions(Environments& table, GameRange games, const Effort& effort, Runner& runner) {
  std::vector<Fieldwork> by_thread(runner.options().threads);
  std::atomic<std::uint64_t> rollouts = 0;
  table.for_each_game(games, runner, [&](int thread, std::uint64_t game, const Environments::Play& play) {
    Surveyor surveyor(by_thread[thread], effort, game % batch_count,
                      table.variant.run_settings().luck_aside(game));
    play(surveyor, table.everyone());
    rollouts += surveyor.rollouts;
  });
  runner.count({.rollouts = rollouts}, 0);
  Survey survey;
  for (const Fieldwork& part : by_thread) {
    for (const auto& [situation, entry] : part.entries) survey[situation].merge(entry.tally);
  }
  return survey;
}

/// What always taking an option in these situations gains over ordinary play.
Estimate gain_in(const Survey& survey, const Situations& situations, std::size_t option,
                 double seats_watched) {
  PairedGain sum;
  for (const Situation* situation : situations) {
    if (const auto found = survey.find(*situation); found != survey.end()) {
      const SituationTally& tally = found->second;
      sum.add(tally.gain(option, tally.usual(), static_cast<double>(tally.times_met) / seats_watched));
    }
  }
  return sum.estimate();
}

std::size_t best_option(const Survey& survey, const Situations& situations) {
  std::vector<double> gains(situations.front()->options.size());
  for (std::size_t option = 0; option < gains.size(); ++option)
    gains[option] = gain_in(survey, situations, option, 1).value;
  return std::ranges::max_element(gains) - gains.begin();
}

/// One line for a group of like situations, but for those in which another option is clearly better.
void add_lines(std::vector<Advice>& lines, const Surveys& surveys, const Situations& group) {
  const Survey& choosing = surveys.choosing;
  const auto add = [&](const Situations& situations, std::size_t option, const std::string& when) {
    const bool is_ordinary = std::ranges::all_of(situations, [&](const Situation* situation) {
      return choosing.at(*situation).times_taken[option] == choosing.at(*situation).times_met;
    });
    const Estimate gain = gain_in(surveys.measuring, situations, option, surveys.seats_watched);
    if (!is_ordinary && !std::isnan(gain.low))
      lines.push_back({{{when}, {group.front()->options[option]}, gain}, situations.front(), option});
  };
  const std::size_t common = best_option(choosing, group);
  Situations alike;
  for (const Situation* situation : group) {
    const std::size_t own = best_option(choosing, {situation});
    if (own != common && choosing.at(*situation).gain(own, common).estimate().low > 0) {
      add({situation}, own, situation->situation);
    } else {
      alike.push_back(situation);
    }
  }
  if (alike.size() == group.size()) {
    add(group, common, group.front()->gist);
  } else {
    // The gist would also cover the exceptions, which may not earn a line of their own.
    for (const Situation* situation : alike) add({situation}, common, situation->situation);
  }
}

/// The lines that the surveys show to better ordinary play, or else the one that comes nearest. Their gains
/// add up single uses, which overstates a large gain.
std::vector<Advice> promising_lines(const Surveys& surveys) {
  std::map<std::pair<std::string, std::vector<std::string>>, Situations> groups;
  for (const auto& [situation, tally] : surveys.choosing)
    groups[{situation.gist, situation.options}].push_back(&situation);
  std::vector<Advice> lines;
  for (const auto& [key, group] : groups) add_lines(lines, surveys, group);
  keep_best(lines);
  while (lines.size() > 1 && !lines.back().pays()) lines.pop_back();
  return lines;
}

/// The position of the line that covers a situation.
std::optional<std::size_t> line_for(const Situation& situation, std::span<const Advice> sheet) {
  for (std::size_t at = 0; at < sheet.size(); ++at) {
    const Situation& first = *sheet[at].first;
    const std::string& when = sheet[at].situations.front();
    if ((when == situation.situation || when == situation.gist) && first.gist == situation.gist &&
        first.options == situation.options)
      return at;
  }
  return std::nullopt;
}

/// Follows a sheet where it has a line. Without a sheet, it takes any option at random.
class Follower final : public Agent {
 public:
  explicit Follower(std::span<const Advice> sheet) : sheet_(sheet) {}

  std::optional<int> choose(DecisionPoint& point, Random& random) override {
    point.usual_move();  // The strategy draws the same luck as in the game without the sheet.
    const std::optional<Situation> situation = point.narrow_to_briefing();
    if (!situation) return std::nullopt;
    if (sheet_.empty()) return random.below(static_cast<int>(situation->options.size()));
    const auto line = line_for(*situation, sheet_);
    return line ? std::optional(static_cast<int>(sheet_[*line].option)) : std::nullopt;
  }

 private:
  std::span<const Advice> sheet_;
};

BestOption::Verdict verdict_on_option(const Estimate& gain) {
  using enum BestOption::Verdict;
  if (gain.low > 0) return matters;
  return gain.low >= -negligible_gain && gain.high <= negligible_gain ? no_difference : unresolved;
}

std::vector<BestOption> best_options(const Surveys& surveys, std::span<const Advice> sheet) {
  const double confidence = bonferroni(static_cast<double>(surveys.choosing.size()));
  std::vector<BestOption> all;
  for (const auto& [situation, tally] : surveys.choosing) {
    const auto measured = surveys.measuring.find(situation);
    if (measured == surveys.measuring.end()) continue;
    std::vector<std::size_t> order(tally.usual());
    std::iota(order.begin(), order.end(), std::size_t{0});
    std::ranges::stable_sort(order, std::greater(), [&chosen = tally](std::size_t option) {
      return chosen.gain(option, 0).estimate().value;
    });
    const std::size_t over = order[0] == 0 ? order[1] : 0;
    const SituationTally& fresh = measured->second;
    const PairedGain gain = fresh.gain(order[0], over);
    if (std::isnan(gain.estimate().low)) continue;
    all.push_back({situation, order[0], over, gain.estimate(), verdict_on_option(gain.estimate(confidence)),
                   fresh.gain(order[0], fresh.usual()).estimate(),
                   static_cast<double>(fresh.times_met) / surveys.seats_watched, line_for(situation, sheet)});
  }
  std::ranges::stable_sort(all, std::greater(),
                           [](const BestOption& best) { return best.over_usual.value * best.frequency; });
  return all;
}

std::vector<UnusedOption> unused_options(const Surveys& surveys, std::span<const Advice> sheet) {
  const double confidence = bonferroni(static_cast<double>(surveys.choosing.size()));
  std::map<std::string, std::int64_t> times_open;
  std::set<std::string> used;
  std::multimap<double, UnusedOption, std::greater<>> by_promise;
  for (const Advice& line : sheet) used.insert(line.moves.front());
  for (const auto& [situation, tally] : surveys.measuring) {
    for (std::size_t option = 0; option < tally.usual(); ++option) {
      const std::string& label = situation.options[option];
      const PairedGain gain = tally.gain(option, tally.usual());
      times_open[label] += tally.times_met;
      // One that pays somewhere, but too seldom for the sheet, is among the best options.
      if (tally.times_taken[option] > 0 || gain.estimate(confidence).low > 0) used.insert(label);
      const auto chosen = surveys.choosing.find(situation);
      if (chosen == surveys.choosing.end()) continue;
      const double promise = chosen->second.gain(option, tally.usual()).estimate().low;
      if (!std::isnan(promise + gain.estimate().low))
        by_promise.emplace(promise, UnusedOption{label, situation.situation, gain.estimate()});
    }
  }
  std::vector<UnusedOption> unused;
  for (const auto& [promise, each] : by_promise) {
    if (used.insert(each.option).second) unused.push_back(each);
  }
  std::ranges::stable_sort(unused, std::greater(),
                           [&](const UnusedOption& each) { return times_open[each.option]; });
  return unused;
}

/// A rule's choice may pay only when it is made by what the rule remembers, which no option can tell.
bool is_skill_negligible(const AdviseResult& result, const Trial& trial) {
  const Estimate& gain = result.tryout.gain;
  const Measure wins = lone_win_rate(trial);
  const auto is_small = [&, usual = result.tryout.usual_win_rate](double change) {
    return !std::isnan(change) && !Importance::of(wins, usual, usual + change).is_noticed;
  };
  return result.sheet.empty() && !result.is_open && is_small(gain.low) && is_small(gain.high) &&
         std::ranges::none_of(trial.run_settings().house_rules, &RuleInForce::has_choices);
}

/// Half of the games choose each line's option, and the other half measure it. Further games try each
/// line, and the whole sheet.
AdviseResult advise(const Trial& trial, Runner& runner) {
  const std::uint64_t games = trial.tally.games();
  Environments table(trial.variant, runner.options().threads);
  // These games are counted last, since the progress can't foresee how many lines will be tried.
  Runner aside({.threads = runner.options().threads, .stop = runner.options().stop});
  const std::uint64_t census_games = std::min<std::uint64_t>((games + 1) / 2, 2000);
  const Survey census = survey_decisions(table, {0, census_games}, [](const Situation&) { return 0; }, aside);
  const Effort effort = [&](const Situation& situation) {
    const auto seen = census.find(situation);
    if (seen == census.end()) return most_rollouts_a_decision;
    return std::min(most_rollouts_a_decision, rollouts_a_game * static_cast<double>(census_games) /
                                                  static_cast<double>(seen->second.times_met));
  };
  const std::uint64_t half = games / 2;
  const Surveys surveys{survey_decisions(table, {0, half}, effort, runner),
                        survey_decisions(table, {half, games}, effort, runner),
                        static_cast<double>((games - half) * trial.run_settings().players.size())};
  const auto try_sheet = [&](std::span<const Advice> sheet, GameRange fresh, Runner& counting) {
    return table.try_out([&] { return std::make_unique<Follower>(sheet); }, fresh, counting);
  };

  // A line that gains nothing passes both the survey and these fresh games once in 1,600 times.
  std::vector<Advice> sheet = promising_lines(surveys);
  for (Advice& line : sheet) line.gain = try_sheet({&line, 1}, {games, games + games / 4}, aside).gain;
  runner.count(aside.work_done(), 0);
  keep_best(sheet);
  AdviseResult result{.is_open = !sheet.empty() && may_matter(sheet.front().gain)};
  std::erase_if(sheet, std::not_fn(&CribLine::pays));
  result.tryout = try_sheet(sheet, {2 * games, 2 * games + half}, runner);
  result.sheet = {sheet.begin(), sheet.end()};
  result.situations = best_options(surveys, sheet);
  result.unused_options = unused_options(surveys, sheet);
  result.is_skill_negligible = is_skill_negligible(result, trial);
  return result;
}

/// Of one game: its rollouts, its share of the tryouts, and the words for its decisions. The weights were
/// fitted to runs of the three games.
TableCost cost_of_studying(TableCost cost) {
  constexpr double wording_a_decision = 0.5e-6;
  const double games = 5 + std::min(13.0, 2 * cost.decisions);
  cost.seconds = cost.seconds_watched * games + wording_a_decision * cost.decisions;
  cost.is_fast = false;
  return cost;
}

}  // namespace

AdviseStudy::AdviseStudy(const Catalog& catalog, const Request& asked)
    : Study(asked, Experiment::load(asked.experiment, catalog)) {
  check_one_variant(experiment, "advise");
  const Variant& variant = trials.emplace_back(experiment.variants.front()).variant;
  if (!variant.setup->environment()->has_briefings)
    throw InputError(variant.info().name +
                     " doesn't describe its decisions, so there is no advice; try popsim tournament");
  const TableCost played = TableCost::of(variant);
  const TableCost studied = cost_of_studying(played);
  effort = std::max(1.0, studied.seconds / played.seconds / 3);
  budget_games({.fewest = 5000, .cost_of = [&](const Variant&) { return studied; }});
}

AdviseResult AdviseStudy::run(Runner& runner) {
  play_planned(runner);
  const Trial& trial = trials.front();
  // Playing out each decision of games that run to their limit would take that limit squared.
  AdviseResult result = is_stalled(trial.tally) ? AdviseResult{} : advise(trial, runner);
  result.results = results_of(trials, runner);
  return result;
}

double AdviseStudy::sample_further_work(const RunnerOptions& options) const {
  const std::uint64_t games = trials.front().run_settings().games;
  Trial sample(trials.front().variant);
  sample.target = std::min<std::uint64_t>(games, 500);
  Runner runner({.threads = options.threads, .stop = options.stop});
  play_trials(runner, {&sample, 1});
  if (!is_stalled(sample.tally)) advise(sample, runner);
  return static_cast<double>(sample.target) / static_cast<double>(games);
}

}  // namespace popsim
