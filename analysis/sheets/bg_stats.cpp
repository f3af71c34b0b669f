// An export of the app BG Stats.

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "analysis/sheets/listing.h"

namespace popsim::sheets {
namespace {

using Json = nlohmann::json;

/// Null if there is none.
const Json& member(const Json& object, const char* name) {
  static const Json none;
  const auto found = object.find(name);
  return found == object.end() ? none : *found;
}

/// The app writes a number as text in one version, and as a number in another.
std::string text_of(const Json& object, const char* name) {
  const Json& value = member(object, name);
  if (value.is_number()) return fmt::format("{}", value.get<double>());
  return value.is_string() ? csv::tidy(value.get_ref<const std::string&>().substr(0, longest_cell)) : "";
}

bool is_set(const Json& object, const char* name) {
  const Json& value = member(object, name);
  return value.is_boolean() ? value.get<bool>() : text_of(object, name) == "1";
}

/// By id. Those of anonymous players are left out.
std::map<std::string, std::string> names_in(const Json& list) {
  std::map<std::string, std::string> names;
  for (const Json& item : list) {
    if (!is_set(item, "isAnonymous")) names[text_of(item, "id")] = text_of(item, "name");
  }
  return names;
}

Json parse_export(csv::TextFile& file) {
  const std::string text = file.read_rest();
  check_json_size(text, file.path());
  try {
    return Json::parse(text);
  } catch (const Json::parse_error& error) {
    const std::string_view before = std::string_view(text).substr(0, error.byte - 1);
    throw InputError(fmt::format("{}:{}: this is not valid JSON, or it is cut short; export it again",
                                 file.path(), std::ranges::count(before, '\n') + 1));
  } catch (const Json::exception&) {
    throw InputError(file.path() + ": a number in it is too large; export it again");
  }
}

}  // namespace

Listing read_bg_stats(csv::TextFile& file) {
  const Json all = parse_export(file);
  if (!member(all, "plays").is_array() || !member(all, "players").is_array())
    throw InputError(
        file.path() +
        ": this JSON has no lists of plays and players; give an export of BG Stats, or a CSV file");
  std::map<std::string, std::string> players = names_in(member(all, "players"));
  std::map<std::string, std::string> titles = names_in(member(all, "games"));
  Listing listing{file.path(), "an export of BG Stats"};
  for (const Json& play : member(all, "plays")) {
    const std::string date = text_of(play, "playDate").substr(0, 10);
    ListedGame& game = listing.add(
        {fmt::format(": play {}{}{}", listing.games.size() + 1, date.empty() ? "" : ", of ", date),
         titles[text_of(play, "gameRefId")]});
    game.is_in_teams = is_set(play, "usesTeams");
    for (const Json& entry : member(play, "playerScores")) {
      const std::string id = text_of(entry, "playerRefId");
      listing.add(game, {players[id], text_of(entry, "score"), game.place, game.place,
                         game.is_in_teams ? text_of(entry, "team") : "", id});
      if (players[id].empty()) game.reason_to_skip = "with a guest";
    }
    if (is_set(play, "ignored")) game.reason_to_skip = "marked as ignored";
  }
  return listing;
}

}  // namespace popsim::sheets
