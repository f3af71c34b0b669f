#include <fmt/core.h>

#include "analysis/studies/common/event_columns.h"
#include "analysis/studies/common/studies.h"
#include "analysis/studies/common/wording.h"
#include "analysis/studies/replay/request.h"
#include "sim/base/errors.h"
#include "sim/base/words.h"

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
  answer.conclusions.insert(answer.conclusions.end(), {"", outcome_of(variant, replay)});
  std::map<std::string, int> totals;
  for (const Seat seat : replay.seating.seats()) {
    if (const std::string& team = run.players[index(replay.seating.player[seat])].team; !team.empty())
      totals[team] += replay.ending.scores[seat];
  }
  for (const auto& [team, total] : totals) shown.rows.push_back({"Team " + team, "", total});
  answer.overview.push_back(std::move(shown));
  answer.tables.push_back(std::move(scores));
}

/// A stalled game has millions of events, so it is played again as they are written.
Table events_of(const Variant& variant, std::uint64_t game, const EventColumns& columns) {
  return {"events", Table::of(columns.schema()).columns, {}, [=](const AddRow& add) {
            static_cast<void>(variant.setup->replay(game, [&](const LoggedEvent& event) {
              Row row = {variant.name};
              columns.for_each_cell(event, [&](const Cell& cell) { row.push_back(cell); });
              add(row);
            }));
          }};
}

Answer tell(const Variant& variant, std::uint64_t game, const EventColumns& columns) {
  const Replay replay = variant.setup->replay(game);

  Answer answer;
  answer.conclusions = {fmt::format("{}: game {} of seed {}{}", variant.info().title, game + 1,
                                    variant.run_settings().seed,
                                    variant.name == "base" ? "" : ", variant " + variant.name)};
  for (const Seat seat : replay.seating.seats()) {
    const Entrant& entrant = variant.run_settings().players[index(replay.seating.player[seat])];
    answer.conclusions.push_back(fmt::format("  Seat {}: {} ({}{})", index(seat) + 1, entrant.name,
                                             entrant.strategy,
                                             entrant.team.empty() ? "" : ", team " + entrant.team));
  }
  answer.conclusions.insert(answer.conclusions.end(), replay.lines.begin(), replay.lines.end());
  answer.failure = replay.failure;
  answer.tables.push_back(events_of(variant, game, columns));
  if (replay.failure.empty()) add_scores(answer, variant, game, replay);
  return answer;
}

}  // namespace

std::unique_ptr<ConcludingStudy> replay_study(const Catalog& catalog, const ReplayRequest& request) {
  ExperimentRequest wanted = request.experiment;
  wanted.wants_baseline = request.variant == Value("base");
  Experiment experiment = Experiment::load(wanted, catalog);
  const std::size_t variants = experiment.variants.size();
  const Variant variant = experiment.variants[request.variant ? experiment.find(*request.variant) : 0];
  const EventColumns columns(experiment.variants);
  const bool has_others = variants > 1 && !request.variant;
  return std::make_unique<ConcludingStudy>(std::move(experiment), [=, game = request.game](auto) {
    Answer answer = tell(variant, game, columns);
    if (has_others) {
      answer.notes.push_back(fmt::format("This is the first of {} variants.", variants));
      answer.hints.push_back(Hint{"To see another, add `variant` NAME."});
    }
    return answer;
  });
}

}  // namespace popsim
