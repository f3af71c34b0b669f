#include "sim/base/words.h"

#include <fmt/core.h>

#include "analysis/answer/answer.h"
#include "analysis/studies/common/event_tables.h"
#include "analysis/studies/common/words.h"
#include "analysis/studies/replay/study.h"

namespace popsim {
namespace {

std::string outcome_of(const Variant& variant, const Replay& replay) {
  const RunSettings& run = variant.run_settings();
  const std::string length = counted(replay.ending.length, variant.info().step);
  if (!replay.ending.finished)
    return fmt::format("After {} the game is stopped by {}: it is unfinished, and no one wins.", length,
                       variant.info().limit);
  std::vector<std::string> winners;
  for (const Seat seat : replay.ending.winners(run.player_count()))
    winners.push_back(run.players[index(replay.seating.player[seat])].name);
  if (run.is_cooperative)
    return fmt::format("After {}, the table {}.", length, winners.empty() ? "loses" : "wins");
  if (winners.empty()) return fmt::format("After {}, the game is over, and no one wins.", length);
  const bool is_tie = replay.ending.teams.one_of_each(replay.ending.winners(run.player_count())).several();
  const char* outright = winners.size() > 1 ? "win" : "wins";
  return fmt::format("After {}, {} {}.", length, listed(winners, "and"),
                     is_tie ? "tie for the win" : outright);
}

void add_scores(Answer& answer, const Variant& variant, std::uint64_t game, const Replay& replay) {
  const RunSettings& run = variant.run_settings();
  Table scores{"scores", {"variant", "game", "player", "name", "seat", "score", "win_share", "length"}};
  Table shown{"scores", {"player", "seat", "score"}};
  scores.rows.resize(run.players.size());
  shown.rows.resize(run.players.size());
  for (const Seat seat : replay.seating.seats()) {
    const int player = index(replay.seating.player[seat]);
    const int score = replay.ending.scores[seat];
    const double share =
        static_cast<double>(replay.ending.win_shares(seat, run.player_count())) / shares_per_win;
    scores.rows[player] = {variant.name,    game + 1, player + 1, run.players[player].name,
                           index(seat) + 1, score,    share,      replay.ending.length};
    shown.rows[player] = {name_and_team(run.players[player]), index(seat) + 1, score};
  }
  answer.say(Role::verdict, "");
  answer.say(Role::verdict, outcome_of(variant, replay));
  std::map<std::string, int> totals;
  for (const Seat seat : replay.seating.seats()) {
    if (const std::string& team = run.players[index(replay.seating.player[seat])].team; !team.empty())
      totals[team] += replay.ending.scores[seat];
  }
  for (const auto& [team, total] : totals) shown.rows.push_back({"Team " + team, "", total});
  answer.overview.push_back(std::move(shown));
  answer.tables.push_back(std::move(scores));
}

Table events_of(const ReplayResult& result) {
  const EventColumns columns(result.variants);
  return {"events", Table::of(columns.schema()).columns, {}, [columns, &result](const AddRow& add) {
            result.for_each_event([&](const LoggedEvent& event) {
              Row row = {result.variant->name};
              columns.for_each_cell(event, [&](const Cell& cell) { row.push_back(cell); });
              add(row);
            });
          }};
}

}  // namespace

Answer describe(const ReplayResult& result) {
  const Variant& variant = *result.variant;
  const Replay& replay = result.replay;
  Answer answer;
  answer.say(Role::verdict, fmt::format("{}: game {} of seed {}{}", variant.info().title, result.game + 1,
                                        variant.run_settings().seed,
                                        variant.name == "base" ? "" : ", variant " + variant.name));
  for (const Seat seat : replay.seating.seats()) {
    const Entrant& entrant = variant.run_settings().players[index(replay.seating.player[seat])];
    answer.say(Role::verdict,
               fmt::format("  Seat {}: {} ({}{})", index(seat) + 1, entrant.name, entrant.strategy,
                           entrant.team.empty() ? "" : ", team " + entrant.team));
  }
  for (const std::string& line : replay.lines) answer.say(Role::verdict, line);
  answer.failure = replay.failure;
  answer.replay = &replay;
  answer.tables.push_back(events_of(result));
  if (replay.failure.empty()) add_scores(answer, variant, result.game, replay);
  if (result.is_first_of_several) {
    answer.say(Role::note, fmt::format("This is the first of {} variants.", result.variants.size()));
    answer.hints.push_back(Hint{"To see another, add `variant` NAME."});
  }
  return answer;
}

}  // namespace popsim
