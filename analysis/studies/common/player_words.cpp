#include "analysis/studies/common/player_words.h"

#include <fmt/core.h>

#include "sim/base/settings/players.h"
#include "sim/base/words.h"

namespace popsim {

std::string subject_of(const RunSettings& run, int player) {
  const std::string& name = run.players[player].name;
  const bool is_bare = run.game->info().player_noun == "player" || name == default_player_name(player) ||
                       name.starts_with("Team ");
  return is_bare ? name : capitalized(run.game->info().player_noun) + " " + name;
}

std::string names_of_players(const RunSettings& run, const std::vector<int>& players) {
  std::vector<std::string> names;
  names.reserve(players.size());
  for (const int player : players) names.push_back(subject_of(run, player));
  return listed(names, "and");
}

std::string name_and_team(const Entrant& player) {
  return player.team.empty() ? player.name : fmt::format("{} (team {})", player.name, player.team);
}

}  // namespace popsim
