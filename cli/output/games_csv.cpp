#include "cli/output/games_csv.h"

#include <charconv>

namespace popsim::cli {

GamesCsv::GamesCsv(Folder& folder, CsvWriter csv)
    : folder_(folder), csv_(csv), spool_path_(folder.stage("games.csv")), spool_(spool_path_) {
  for (int winners = 0; winners <= max_players; ++winners)
    share_by_winners_[winners] = csv_.field(winners == 0 ? 0.0 : 1.0 / winners);
  spool_.write(csv_.header({"variant", "game", "player", "seat", "score", "win_share", "length"}));
  stretches_.push_back({0, 0, spool_.size()});
}

void GamesCsv::format(const Trial& trial, const Outcomes& outcomes, std::string& text) const {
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

void GamesCsv::write(std::size_t trial, std::string_view text) {
  if (stretches_.back().trial != trial) stretches_.push_back({trial, spool_.size(), 0});
  stretches_.back().size += text.size();
  spool_.write(text);
}

void GamesCsv::finish() {
  spool_.sync();
  if (std::ranges::is_sorted(stretches_, {}, &Stretch::trial)) return;
  std::ranges::stable_sort(stretches_, {}, &Stretch::trial);
  const std::filesystem::path sorted_path = spool_path_.string() + ".sorted";
  OutputFile sorted(sorted_path);
  for (const Stretch& stretch : stretches_) sorted.copy_from(spool_path_, stretch.offset, stretch.size);
  sorted.sync();
  std::filesystem::rename(sorted_path, spool_path_);
}

}  // namespace popsim::cli
