#include "analysis/studies/advise/words.h"

#include <fmt/core.h>

#include "analysis/answer/quantity.h"
#include "analysis/statistics/paired_gain.h"
#include "analysis/studies/common/crib_words.h"
#include "analysis/studies/common/words.h"
#include "sim/base/words.h"

namespace popsim {
namespace {

std::string verdict_on_sheet(const AdviseResult& result) {
  if (result.situations.empty()) return "No decision came up often enough to study.";
  std::vector<std::string> strategies;
  for (const Entrant& player : result.results.trials.front().run_settings().players)
    add_once(strategies, player.strategy);
  if (result.sheet.empty()) {
    const bool is_open = result.best_candidate && may_matter(result.best_candidate->gain);
    return fmt::format("No change from how {} players play was shown to pay{}.", listed(strategies, "and"),
                       is_open ? ", but these games are too few to rule one out" : "");
  }
  const double with = result.win_rate_with_sheet;
  const double without = with - result.sheet_gain.value;
  return fmt::format(
      "Among {} players, one who follows this sheet wins {} of games, against {} without it ({}).",
      listed(strategies, "and"), share(with).rough(without), share(without).rough(with),
      share_change(result.sheet_gain).precise());
}

std::string describe_unused(const CribLine& line) {
  std::string lead = fmt::format(
      "It was never shown to pay to {}. {}", line.moves.front(),
      line.gain.high < 0 ? "It loses even where it looked best, which is" : "The best candidate is");
  if (line.pays())
    lead = fmt::format("It may pay to {}, but these games are too few to be sure. The best candidate is",
                       line.moves.front());
  return fmt::format(R"({} "{}": {} each time.)", lead, line.situations.front(),
                     share_change(line.gain).precise());
}

void add_sheet(Answer& answer, const AdviseResult& result) {
  answer.say(Role::verdict, verdict_on_sheet(result));
  if (result.best_candidate)
    answer.say(Role::detail, fmt::format(R"(The best candidate is "{}".)", describe(*result.best_candidate)));
  const std::span unused(result.unused_options);
  for (const CribLine& line : unused.first(std::min<std::size_t>(unused.size(), 2)))
    answer.say(Role::detail, describe_unused(line));

  Chart chart =
      gain_chart("What each line is worth",
                 "The gain over ordinary play in a whole game, with 95% intervals.", crib_sheet_schema);
  for (const CribLine& line : result.sheet) {
    answer.crib_sheet.push_back(describe(line) + ".");
    chart.bars.push_back({fmt::format("{}. {}", answer.crib_sheet.size(), line.moves.front()), line.gain});
  }
  // The charts and the games of ordinary play would be taken for those of the sheet.
  answer.charts = {std::move(chart)};
  answer.examples.clear();
  if (result.sheet.size() > 1)
    answer.say(Role::note,
               "Each line's gain is from playing it alone. Lines overlap, so the gains don't add up.");
  answer.say(Role::note, "advice.csv has the best option in each situation.");
  answer.hints.insert(answer.hints.end(), {write_all_rows, play_more_games});
}

}  // namespace

Answer describe(const AdviseResult& result) {
  Answer answer;
  answer.tables = advise_tables(result);
  add_results(answer, result.results.trials);
  if (result.results.stalls.empty()) {
    add_sheet(answer, result);
  } else {
    answer.say(Role::verdict, "There is no advice, since games stall.");
  }
  add_checks(answer, result.results);
  return answer;
}

}  // namespace popsim
