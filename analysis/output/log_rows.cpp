#include "analysis/output/log_rows.h"

#include <fmt/format.h>

#include <charconv>

namespace popsim {

const Schema games_schema = {
    "games",
    "With `log-games`: a row for each player of each game, by variant and then by game.",
    {CsvColumn::variant(), CsvColumn::whole("game", "the game's number, from 1"),
     CsvColumn::whole("player", "the player's number"), CsvColumn::whole("seat", "where the player sat"),
     CsvColumn::whole("score", "the player's final score"),
     CsvColumn::number("win_share", "1 for a win, 1/k for a tie of k, and else 0"),
     CsvColumn::whole("length", "the game's shakes, cards or answers")}};

LogRows::LogRows(CsvWriter csv, std::span<const Variant> variants) : csv_(csv), columns_(variants) {
  for (int winners = 0; winners <= max_players; ++winners)
    share_by_winners_[winners] = csv_.field(winners == 0 ? 0.0 : 1.0 / winners);
}

void LogRows::add_games(const Trial& trial, const Outcomes& outcomes, std::string& text) const {
  const int players = trial.tally.figures().players;
  const Winners winners(outcomes, players);
  const std::string variant = csv_.field(trial.variant.name);

  constexpr std::size_t longest_figures = 64;
  const std::size_t start = text.size();
  text.resize(start + outcomes.games.size() * players * (variant.size() + longest_figures));
  char* at = text.data() + start;
  const auto put_text = [&](std::string_view part) { at = std::ranges::copy(part, at).out; };
  const auto put_number = [&](std::int64_t number) {
    *at++ = csv_.separator();
    at = std::to_chars(at, text.data() + text.size(), number).ptr;
  };

  for (int row = 0; row < outcomes.size(); ++row) {
    ByPlayer<Seat> seat_of{};
    for (const Seat seat : First<Seat>(players))
      seat_of[static_cast<Player>(outcomes.player[seat][row])] = seat;
    for (const Player player : First<Player>(players)) {
      const Seat seat = seat_of[player];
      put_text(variant);
      put_number(static_cast<std::int64_t>(outcomes.games.first) + row + 1);
      put_number(index(player) + 1);
      put_number(index(seat) + 1);
      put_number(outcomes.score[seat][row]);
      *at++ = csv_.separator();
      put_text(share_by_winners_[winners.shares[seat][row] == 0 ? 0 : winners.count[row]]);
      put_number(outcomes.length[row]);
      put_text(CsvWriter::line_end);
    }
  }
  text.resize(at - text.data());
}

EventFormat LogRows::event_format(const Trial& trial) const {
  return [csv = csv_, columns = columns_, variant = csv_.field(trial.variant.name)](const LoggedEvent& event,
                                                                                    std::string& text) {
    text += variant;
    columns.for_each_cell(event, [&](const Cell& cell) {
      text += csv.separator();
      if (const auto* number = cell.as<std::int64_t>()) {
        text += std::string_view(fmt::format_int(*number).c_str());
      } else if (cell.as<std::string>() != nullptr) {
        text += csv.field(cell);
      }
    });
    text += CsvWriter::line_end;
  };
}

}  // namespace popsim
