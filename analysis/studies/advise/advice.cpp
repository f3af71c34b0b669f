// A crib sheet, from the decisions that come up in real games.

#include <fmt/core.h>

#include <numeric>

#include "analysis/statistics/estimate.h"
#include "analysis/studies/advise/crib_sheet.h"
#include "analysis/studies/advise/request.h"
#include "analysis/studies/common/results_words.h"
#include "analysis/studies/common/studies.h"
#include "analysis/studies/common/wording.h"
#include "sim/base/words.h"
#include "sim/run/runner.h"

namespace popsim {
namespace {

/// A gain surely below this share of a win is not worth a thought at the table.
constexpr double trifle = 0.005;

/// Rare situations are played out this often each time, and common ones only now and then, so that each
/// gets about one rollout for every few games.
constexpr double most_rollouts_a_decision = 8;
constexpr double rollouts_a_game = 0.3;

/// One situation, as a row of advice.csv.
struct SituationRow {
  const Situation* situation;
  std::size_t option;
  std::size_t over;
  Estimate gain;
  Estimate cautious_gain;  ///< Allowing for the number of situations.
  Estimate over_usual;
  double frequency;  ///< For each player, in a game.

  [[nodiscard]] const char* verdict() const {
    if (cautious_gain.low > 0) return "matters";
    return cautious_gain.low >= -trifle && cautious_gain.high <= trifle ? "no difference" : "unresolved";
  }
};

/// The best option, and what to measure it against: the natural one, or else the runner-up.
std::pair<std::size_t, std::size_t> choose(const SituationTally& tally) {
  std::vector<std::size_t> order(tally.usual());
  std::iota(order.begin(), order.end(), std::size_t{0});
  std::ranges::stable_sort(order, std::greater(),
                           [&](std::size_t option) { return tally.gain(option, 0).value; });
  return {order[0], order[0] == 0 ? order[1] : 0};
}

Table advice_table(const Survey& choosing, const Survey& measuring, double seats_watched,
                   const CribSheet& sheet) {
  std::vector<SituationRow> rows;
  for (const auto& [situation, tally] : choosing) {
    const auto measured = measuring.find(situation);
    if (measured == measuring.end()) continue;
    const auto [option, over] = choose(tally);
    const SituationTally& fresh = measured->second;
    rows.push_back({&situation, option, over, fresh.gain(option, over),
                    fresh.gain(option, over, each_of(static_cast<double>(choosing.size()))),
                    fresh.gain(option, fresh.usual()), static_cast<double>(fresh.times_met) / seats_watched});
    if (std::isnan(rows.back().gain.low)) rows.pop_back();
  }
  std::ranges::stable_sort(rows, std::greater(),
                           [](const SituationRow& row) { return row.over_usual.value * row.frequency; });

  Table table{"advice",
              {"decision", "situation", "option", "gain", "low", "high", "frequency", "instead_of", "verdict",
               "gain_over_usual", "gain_over_usual_low", "gain_over_usual_high", "line"}};
  for (const SituationRow& row : rows) {
    const Situation& situation = *row.situation;
    const auto line = sheet.line_for(situation);
    table.rows.push_back({situation.decision, situation.situation, situation.options[row.option],
                          row.gain.value, row.gain.low, row.gain.high, row.frequency,
                          situation.options[row.over], row.verdict(), row.over_usual.value,
                          row.over_usual.low, row.over_usual.high, line ? Cell(*line + 1) : Cell()});
  }
  return table;
}

/// Sentences on the options that ordinary players never take, and that were never shown to pay, such as a
/// block.
std::vector<std::string> roads_not_taken(const Survey& choosing, const Survey& measuring,
                                         const CribSheet& sheet) {
  struct Road {
    std::int64_t times_open = 0;
    bool is_taken = false;
    const Situation* best = nullptr;  ///< Where the first survey found it most promising.
    std::size_t option = 0;
    double promise = -1;
  };
  std::map<std::string, Road> roads;
  for (const auto& [situation, tally] : choosing) {
    const auto line = sheet.line_for(situation);
    for (std::size_t option = 0; option < situation.options.size(); ++option) {
      Road& road = roads[situation.options[option]];
      road.times_open += tally.times_met;
      road.is_taken |= tally.times_taken[option] > 0 || (line && sheet.lines()[*line].option == option);
      const auto measured = measuring.find(situation);
      if (measured == measuring.end()) continue;
      // One that pays somewhere, but too seldom for the sheet, is in advice.csv.
      const Estimate fresh =
          measured->second.gain(option, tally.usual(), each_of(static_cast<double>(choosing.size())));
      road.is_taken |= fresh.low > 0;
      const double promise = tally.gain(option, tally.usual()).low;
      if (promise > road.promise && !std::isnan(fresh.low))
        road = {road.times_open, road.is_taken, &situation, option, promise};
    }
  }
  std::multimap<std::int64_t, std::string, std::greater<>> by_times_open;
  for (const auto& [order, road] : roads) {
    if (road.is_taken || road.best == nullptr) continue;
    const SituationTally& fresh = measuring.at(*road.best);
    const Estimate gain = fresh.gain(road.option, fresh.usual());
    std::string lead = fmt::format("It was never shown to pay to {}. The best candidate is", order);
    if (gain.low > 0)
      lead = fmt::format("It may pay to {}, but these games are too few to be sure. The best candidate is",
                         order);
    if (gain.high < 0)
      lead =
          fmt::format("It was never shown to pay to {}. It loses even where it looked best, which is", order);
    by_times_open.emplace(road.times_open, fmt::format(R"({} "{}": {} each time.)", lead,
                                                       road.best->situation, worded_change(gain, true)));
  }
  std::vector<std::string> sentences;
  for (const auto& [times_open, sentence] : by_times_open) {
    if (sentences.size() < 2) sentences.push_back(sentence);
  }
  return sentences;
}

std::string ordinary_players(const Variant& variant) {
  std::vector<std::string> strategies;
  for (const Entrant& player : variant.run_settings().players) add_once(strategies, player.strategy);
  return listed(strategies, "and") + " players";
}

std::string worth_of(const CribSheet& sheet, const SituationTally& followed, const std::string& players) {
  if (const CribSheet::Line* candidate = sheet.best_candidate(); sheet.lines().empty()) {
    const std::string none = fmt::format("No change from how {} play was shown to pay{}.", players,
                                         candidate != nullptr && candidate->gain.high > 4 * trifle
                                             ? ", but these games are too few to rule one out"
                                             : "");
    return candidate == nullptr
               ? none
               : fmt::format(R"({} The best candidate is "{}: {}" ({} a game).)", none, candidate->when,
                             candidate->order(), worded_change(candidate->gain, true));
  }
  const auto rate = [&](const ByBatch& shares) {
    GainSum sum;
    sum.add(1, shares, followed.rollouts);
    return percent(sum.estimate().value);
  };
  return fmt::format("Among {}, one who follows this sheet wins {} of games, against {} without it ({}).",
                     players, rate(followed.shares[0]), rate(followed.shares[1]),
                     worded_change(followed.gain(0, 1), true));
}

void add_sheet(Answer& answer, const CribSheet& sheet) {
  Table table{"crib_sheet", {"line", "when", "option", "gain", "low", "high"}};
  Chart chart{.title = "What each line is worth",
              .caption = "The gain over ordinary play in a whole game, with 95% intervals.",
              .source = table.name,
              .x_label = "points of win chance",
              .is_percent = true,
              .is_in_points = true,
              .marks = {0}};
  for (const CribSheet::Line& line : sheet.lines()) {
    answer.crib_sheet.push_back(
        fmt::format("{}: {} ({}).", line.when, line.order(), worded_change(line.gain, true)));
    table.rows.push_back(
        {answer.crib_sheet.size(), line.when, line.order(), line.gain.value, line.gain.low, line.gain.high});
    chart.bars.push_back({fmt::format("{}. {}", answer.crib_sheet.size(), line.order()), line.gain});
  }
  answer.tables.push_back(std::move(table));
  answer.charts = {std::move(chart)};
}

/// Calls `play` with a few thousand games at a time, so that progress shows.
void in_steps(GameRange games, Runner& runner, const std::function<WorkDone(GameRange)>& play) {
  const std::uint64_t step = std::max<std::uint64_t>(2000, 100ULL * runner.options().threads);
  for (std::uint64_t first = games.first; first < games.end; first += step) {
    const GameRange part{first, std::min(first + step, games.end)};
    runner.count(play(part), part.size());
  }
}

/// Half of the games choose each line's option, and the other half measure it. Further games try each
/// line, and the whole sheet.
Answer advise(const Variant& variant, std::uint64_t games, Runner& runner) {
  const RunnerOptions& options = runner.options();
  Survey census;
  const std::uint64_t census_games = std::min<std::uint64_t>((games + 1) / 2, 2000);
  runner.count(
      survey_decisions(census, variant, {0, census_games}, [](const Situation&) { return 0; }, options), 0);
  const auto effort = [&](const Situation& situation) {
    const auto seen = census.find(situation);
    if (seen == census.end()) return most_rollouts_a_decision;
    return std::min(most_rollouts_a_decision, rollouts_a_game * static_cast<double>(census_games) /
                                                  static_cast<double>(seen->second.times_met));
  };
  const auto watch = [&](GameRange range) {
    Survey survey;
    in_steps(range, runner,
             [&](GameRange part) { return survey_decisions(survey, variant, part, effort, options); });
    return survey;
  };
  const std::uint64_t half = games / 2;
  const Survey choosing = watch({0, half});
  const Survey measuring = watch({half, games});
  const auto seats_watched = static_cast<double>((games - half) * variant.run_settings().players.size());
  const CribSheet sheet(choosing, measuring, seats_watched, [&](const CribSheet::Line& line) {
    SituationTally alone;
    const Advice only_this = [&](const Situation& situation) {
      return line.covers(situation) ? std::optional(line.option) : std::nullopt;
    };
    runner.count(try_advice(alone, variant, {games, games + games / 4}, only_this, options), 0);
    GainSum sum;
    alone.add_gain(sum, 1, 0, 1);
    return sum;
  });

  SituationTally followed;
  const Advice advice = [&](const Situation& situation) {
    const auto line = sheet.line_for(situation);
    return line ? std::optional(sheet.lines()[*line].option) : std::nullopt;
  };
  if (!sheet.lines().empty())
    in_steps({2 * games, 2 * games + games / 2}, runner,
             [&](GameRange part) { return try_advice(followed, variant, part, advice, options); });

  Answer answer;
  answer.tables = {advice_table(choosing, measuring, seats_watched, sheet)};
  const std::size_t situations = answer.tables.front().rows.size();
  answer.conclusions = {situations == 0 ? "No decision came up often enough to study."
                                        : worth_of(sheet, followed, ordinary_players(variant))};
  std::ranges::move(roads_not_taken(choosing, measuring, sheet), std::back_inserter(answer.conclusions));
  add_sheet(answer, sheet);
  if (!sheet.lines().empty())
    answer.notes = {
        "Each line's gain is from playing it alone. Lines overlap, so the whole sheet was played too."};
  answer.notes.push_back(
      fmt::format("advice.csv has all {}. Options were chosen on half of {}, and measured on the other half.",
                  counted(situations, "situation"), counted(games, "game")));
  answer.hints = {write_all_rows, play_more_games};
  return answer;
}

/// The games are first played as in a run, which finds stalls, and settles how many a precision needs.
class AdviceStudy final : public ConcludingStudy {
 public:
  explicit AdviceStudy(Experiment loaded)
      : ConcludingStudy(std::move(loaded), [this](std::span<const Trial> played) {
          Answer answer = advice_;
          add_results(answer, played);
          for (Chart& chart : std::span(answer.charts).subspan(advice_.charts.size()))
            chart.title += ", without the sheet";
          return answer;
        }) {
    trials.emplace_back(experiment.variants.front());
    leaves_out_stalls = true;
  }

  void play(Runner& runner) override {
    ConcludingStudy::play(runner);
    const Trial& trial = trials.front();
    // Playing out each decision of games that run to their limit would take that limit squared.
    if (is_stalled(trial.tally)) {
      advice_ = advise(trial.variant, 0, runner);
      advice_.conclusions = {"There is no advice, since games stall."};
    } else {
      advice_ = advise(trial.variant, trial.tally.games(), runner);
    }
  }

  [[nodiscard]] double games_left() const override { return 2.5 * ConcludingStudy::games_left(); }

  [[nodiscard]] double sample_further_work(const RunnerOptions& options) const override {
    const std::uint64_t games = trials.front().run_settings().games;
    const std::uint64_t few = std::min<std::uint64_t>(games, 500);
    AdviceStudy sample(Experiment{
        .variants = {trials.front().variant.with("", {{{"games"}, static_cast<std::int64_t>(few)}})}});
    Runner runner({.threads = options.threads});
    sample.play(runner);
    return static_cast<double>(few) / static_cast<double>(games);
  }

 private:
  Answer advice_;
};

}  // namespace

std::unique_ptr<ConcludingStudy> advise_study(const Catalog& catalog, const AdviseRequest& request) {
  Experiment experiment = Experiment::load(request.experiment, catalog);
  check_one_variant(experiment, "advise");
  return std::make_unique<AdviceStudy>(std::move(experiment));
}

}  // namespace popsim
