// balance with nothing to vary: which of the handicaps that were found to offer, and what to say of them.

#include "analysis/studies/balance/even_table.h"

#include <fmt/core.h>

#include <bit>

#include "analysis/studies/balance/balance_results.h"
#include "analysis/studies/balance/elimination.h"
#include "analysis/studies/balance/handicaps.h"
#include "analysis/studies/balance/lid.h"
#include "analysis/studies/common/caveats.h"
#include "analysis/studies/common/precision.h"
#include "analysis/studies/common/wording.h"
#include "sim/base/words.h"

namespace popsim {
namespace {

constexpr std::array offer_names = {"best", "another way", "a third way"};

double minutes_of(const Trial& trial) {
  return estimate(trial.tally, common_metric(trial, Figure::seconds)).value;
}

/// "Everyone wins from 32% to 35% of games."
std::string describe_spread(const Trial& trial) {
  std::set<double> rates;
  for (int player = 0; player < trial.run_settings().player_count(); ++player)
    rates.insert(std::round(100 * wins_of(trial, player)));
  if (rates.size() == 1) return fmt::format("Everyone wins {}% of games.", *rates.begin());
  return fmt::format("Win rates run from {}% to {}%.", *rates.begin(), *rates.rbegin());
}

/// Its one trial is the table as it stands. The search is short, so a resumed run plays it again.
class EvenTableSearch final : public ConcludingStudy {
 public:
  EvenTableSearch(Experiment start, std::vector<Goal> goals)
      : ConcludingStudy(std::move(start), [this](auto) { return answer_of_search(); }),
        goals_(std::move(goals)) {
    const Trial& before = trials.emplace_back(experiment.variants.front());
    for (const Goal& goal : goals_) static_cast<void>(goal.measure_in(before));
  }

  [[nodiscard]] bool searches() const override { return true; }

  [[nodiscard]] double games_left() const override {
    const RunSettings& run = trials.front().run_settings();
    return 5 * static_cast<double>(run.games) +
           25.0 * run.player_count() * static_cast<double>(std::min(run.games, most_games_of_handicaps));
  }

  void play(Runner& runner) override {
    play_until_precise(runner, trials);
    search(runner);
    // Each remedy gets one chance on a fresh seed, until there are enough to offer.
    std::set<unsigned> tried;
    for (const auto& [rank, remedy] : found_) {
      const bool is_worth_trying =
          tried.empty() || (judge_all(goals_, remedy.trial) != Judgment::failed &&
                            !remedy.trial.variant.varied.empty() && std::popcount(remedy.kinds) < 3);
      if (!is_worth_trying || !tried.insert(remedy.kinds).second) continue;
      offer(runner, remedy);
      if (offers_.size() == offer_names.size() || tried.size() > offer_names.size() ||
          (is_met_ && offers_.front().changes.empty()))
        break;
    }
  }

 protected:
  [[nodiscard]] std::span<const Trial> results() const override { return {&offers_.front().fresh, 1}; }

 private:
  /// Offers what is left of a remedy without its idle handicaps, if that is new and meets the goals.
  void offer(Runner& runner, const Remedy& remedy) {
    Recommendation found = ablate(trials.front().variant, remedy.changes, goals_, 1,
                                  [&](Trial& trial) { play_trials(runner, {&trial, 1}); });
    if (is_offered(found.variant) || (is_met_ && found.changes.empty())) return;
    play_until_precise(runner, {&found.fresh, 1});
    const bool is_met = judge_all(goals_, found.fresh) == Judgment::met;
    if (is_met && !is_met_) offers_.clear();
    is_met_ |= is_met;
    if (is_met || offers_.empty()) offers_.push_back(std::move(found));
  }

  [[nodiscard]] bool is_offered(const Variant& variant) const {
    return std::ranges::any_of(offers_,
                               [&](const Recommendation& each) { return each.variant.name == variant.name; });
  }

  /// By the limits that are missed, evenness above all, and then in points of win rate: what is left of the
  /// unfairness, a point for each handicap to remember, a little for each player who has one, and more for a
  /// game of another length.
  [[nodiscard]] std::pair<double, double> rank_of(const Remedy& remedy) const {
    const Trial& trial = remedy.trial;
    const double unfairness = estimate(trial.tally, unfairness_of(trial)).value;
    const double doublings = std::log2((minutes_of(trial) + 1) / (minutes_of(trials.front()) + 1));
    const double misses = shortfall(trial, goals_, true).value / 4 + std::max(0.0, 0.02 - unfairness);
    const double burden = 0.01 * remedy.handicaps + 0.002 * static_cast<double>(trial.variant.varied.size()) +
                          (remedy.holds_back ? 0.005 : 0);
    double unmet = std::tanh(shortfall(trial, goals_, false).value / 8);
    for (const Goal& goal : goals_) {
      const Goal limit = goal.as_limit(trial);
      if (!limit.is_target && limit.miss(estimate(trial.tally, goal.measure_in(trial)).value) > 0)
        unmet += goal.is_fair ? 2 : 1;
    }
    return {is_stalled(trial.tally) ? std::numeric_limits<double>::infinity() : unmet,
            misses + burden + std::max(0.03 * doublings, -0.015 * doublings)};
  }

  /// Only for other goals does it try the rules of a shorter game, one at a time.
  void search(Runner& runner) {
    const Variant& start = trials.front().variant;
    std::vector<std::vector<Assignment>> choices = {{}};
    for (const Setting& setting : goals_.size() > 1 ? start.ledger().settings : std::vector<Setting>{}) {
      for (const Value& value : setting.about.role.shorter_games) {
        if (value != setting.value) choices.push_back({{setting.key, value}});
      }
    }
    const bool has_other_targets = std::ranges::count(goals_, true, &Goal::is_target) > 1;
    for (const std::vector<Assignment>& rules : choices) {
      try {
        for (Remedy& remedy : find_handicaps(runner, start, rules)) {
          remedy.handicaps += static_cast<int>(rules.size());
          const auto rank = rank_of(remedy);
          found_.emplace(rank, std::move(remedy));
        }
      } catch (const InputError&) {
        continue;  // That rule doesn't fit the other settings.
      }
      if (!has_other_targets && judge_all(goals_, found_.begin()->second.trial) == Judgment::met) break;
    }
  }

  [[nodiscard]] std::string describe_offer(const Recommendation& recommendation) const {
    const Trial& offer = recommendation.fresh;
    const Trial& before = trials.front();
    const bool stalled = is_stalled(before.tally);
    std::vector<std::string> sentences = {
        instructions_for(recommendation),
        stalled ? "Games then end, where as the table stands they stall." : describe_chances(offer, before)};
    if (offer.run_settings().team_count() > 2) sentences.push_back(describe_spread(offer));
    sentences.push_back(describe_length(offer, stalled ? nullptr : &before));
    return join(sentences, " ");
  }

  [[nodiscard]] std::string describe_failure() const {
    const Trial& nearest = offers_.front().fresh;
    std::vector<std::string> missed;
    for (const Goal& goal : goals_) {
      if (judge(goal, nearest) == Judgment::failed) missed.push_back(goal.words(nearest));
    }
    if (is_stalled(nearest.tally)) return "No handicap can even this table, since its games stall.";
    if (missed.empty()) return "Whether any handicap meets the goals is too close to call.";
    if (goals_.size() > 1)
      return fmt::format("Nothing that was tried meets all the goals: the nearest falls short of {}.",
                         listed(missed, "and"));
    return fmt::format(
        "No handicap evens this table, of all that were tried: even with the nearest, someone is {:.0f} "
        "points "
        "from a fair share.",
        100 * estimate(nearest.tally, unfairness_of(nearest)).value);
  }

  void add_overview(Answer& answer) const {
    const Trial& before = trials.front();
    Table table{"candidates", {"games won"}};
    Chart chart{.title = "Win rates, before and after",
                .caption = "Hollow marks are as the table stands. The dashed line is a fair share.",
                .source = "candidates",
                .x_label = "games won",
                .is_percent = true,
                .marks = {fair_share(before)}};
    for (const Player player : First<Player>(before.run_settings().player_count())) {
      const std::string& name = before.run_settings().players[index(player)].name;
      const Measure wins = win_rate_of(player, before.tally.figures());
      table.columns.push_back(name);
      chart.bars.push_back({name + ", before", estimate(before.tally, wins), false});
      chart.bars.push_back({name + ", after", estimate(offers_.front().fresh.tally, wins)});
    }
    std::vector<Measure> measures = {common_metric(before, Figure::seconds)};
    for (const Goal& goal : goals_) {
      if (!goal.is_fair && goal.measure_in(before).name != measures.front().name)
        measures.push_back(goal.measure_in(before));
    }
    for (const Measure& measure : measures)
      table.columns.push_back(bare(label_of(measure, before.run_settings())));
    const auto add_row = [&](const char* name, const Trial& trial) {
      Row& row = table.rows.emplace_back(Row{name});
      for (int player = 0; player < trial.run_settings().player_count(); ++player)
        row.emplace_back(percent(wins_of(trial, player)));
      for (const Measure& measure : measures)
        row.emplace_back(worded(estimate(trial.tally, measure).value, measure));
    };
    if (!is_stalled(before.tally)) add_row("as it stands", before);
    for (std::size_t at = 0; at < offers_.size() && !offers_[at].variant.varied.empty(); ++at)
      add_row(is_met_ ? offer_names.at(at) : "nearest", offers_[at].fresh);
    answer.overview = {std::move(table)};
    answer.charts = {std::move(chart)};
  }

  [[nodiscard]] std::vector<Ranked> all_ranked() const {
    std::vector<Ranked> ranking;
    for (std::size_t at = 0; at < offers_.size(); ++at) {
      const char* status = at == 0 ? "best" : "runner-up";
      ranking.push_back({&offers_[at].fresh, is_met_ ? status : "nearest",
                         static_cast<double>(offers_[at].changes.size())});
    }
    for (const auto& [rank, remedy] : found_) {
      if (is_offered(remedy.trial.variant)) continue;
      ranking.push_back({remedy.trial.variant.varied.empty() ? trials.data() : &remedy.trial, "dropped",
                         static_cast<double>(remedy.changes.size())});
    }
    return ranking;
  }

  [[nodiscard]] Answer answer_of_search() const {
    const Trial& before = trials.front();
    const Trial& chosen = offers_.front().fresh;
    const bool is_unchanged = chosen.variant.varied.empty();
    Answer answer;
    answer.goals_are_met = is_met_;
    answer.lid = lid_for(chosen, is_unchanged || is_stalled(before.tally) ? nullptr : &before);
    if (!is_met_) {
      answer.conclusions = {describe_failure()};
      answer.lid->outcome.insert(
          answer.lid->outcome.begin(),
          "This is as near as these handicaps come to what you asked for, and it falls short.");
      if (judge_all(goals_, chosen) != Judgment::failed) answer.hints.push_back(play_more_games);
      if (goals_.size() == 1 && minutes_of(chosen) > 15)
        answer.hints.push_back(
            Hint{"A shorter game leaves more to luck, and may be easier to even: add `goal` fair `goal` "
                 "'minutes<=15'."});
    }
    if (is_unchanged) {
      answer.conclusions.push_back(fmt::format("{} {} {}",
                                               is_met_
                                                   ? "The table is even as it stands, and needs no change."
                                                   : "Nothing does better than the table as it stands.",
                                               describe_spread(chosen), describe_length(chosen, nullptr)));
    }
    for (std::size_t at = 0; at < offers_.size() && !is_unchanged; ++at) {
      const std::string lead = at > 0 ? capitalized(offer_names.at(at)) + ": " : "";
      answer.conclusions.push_back((is_met_ ? lead : "The nearest: ") + describe_offer(offers_[at]));
    }
    for (const Goal& goal : goals_) {
      if (is_out_of_reach(goal, chosen))
        answer.conclusions.push_back(fmt::format("That does not come near {}.", goal.words(chosen)));
    }
    answer.files.push_back(
        OutputFile::of(is_met_ ? "best.toml" : "nearest.toml", best_toml(goals_, offers_.front().variant)));
    add_overview(answer);
    answer.notes = {fmt::format(
        "A table is even when everyone is within {:.2g} points of a fair share, which is {}. "
        "Each row is from {}.",
        100 * even_within(before), percent(fair_share(before)), counted(chosen.tally.games(), "fresh game"))};

    add_caveats(answer, trials);
    add_balance_tables(answer, all_ranked(), goals_, chosen);
    return answer;
  }

  std::vector<Goal> goals_;
  std::multimap<std::pair<double, double>, Remedy> found_;
  std::vector<Recommendation> offers_;  ///< Those that meet the goals, or else the nearest.
  bool is_met_ = false;
};

}  // namespace

std::unique_ptr<ConcludingStudy> even_table_study(Experiment start, std::vector<Goal> goals) {
  return std::make_unique<EvenTableSearch>(std::move(start), std::move(goals));
}

}  // namespace popsim
