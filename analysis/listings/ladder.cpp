// Where everyone stands on a ladder, after the games so far.

#include <fmt/core.h>

#include "analysis/experiment/stored_settings.h"
#include "analysis/listings/listings.h"
#include "analysis/studies/common/real_games.h"
#include "analysis/studies/common/request.h"
#include "analysis/studies/common/rule_words.h"
#include "sim/base/words.h"

namespace popsim {
namespace {

const Schema next_schema = {"next",
                            "A row for each player, for the next game on a ladder.",
                            {CsvColumn::text("name", "the player's name"),
                             CsvColumn::whole("rung", "where the player is now, from 0"),
                             CsvColumn::text("handicap", "what the player does there"),
                             CsvColumn::whole("games", "the player's games so far"),
                             CsvColumn::whole("wins", "how many of those the player won outright")}};

const Schema record_schema = {
    "record",
    "A row for each game so far.",
    {CsvColumn::whole("game", "its number, from 1"),
     CsvColumn::text("played", "who played and who won, by their numbers, as the option played takes it")}};

const Schema played_sheet_schema = {
    "sheet",
    "A row for each game so far, as fit reads it.",
    {CsvColumn::whole("game", "its number, from 1"), CsvColumn::text("winner", "the winner's name, or tie")},
    {.meaning = "a player's rung, or one of that rung's settings; empty if the player was absent"}};

SetOf<Player> players_in_list(std::string_view list, const RunSettings& run, const Origin& origin) {
  SetOf<Player> players;
  for (const std::string& name : split(list, ','))
    players.add(static_cast<Player>(find_player(trim(name), run.names(), origin)));
  return players;
}

RealGame read_played(const Value& played, const RunSettings& run) {
  const std::vector<std::string> parts = split(to_plain(played), '=');
  if (parts.size() != 2)
    played.origin().refuse("give who played, then =, then the winner or tie, as in Ann,Bo,Zoe=Zoe");
  RealGame game{{.players = players_in_list(parts[0], run, played.origin()), .has_scores = false},
                played.origin().place()};
  if (one_of_each_team(game.players, run).size() < 2)
    played.origin().refuse("a game needs two sides; list everyone who played");
  const auto is_tie = [](const std::string& name) { return same_name(trim(name), "tie"); };
  if (is_tie(parts[1]) && std::ranges::none_of(run.names(), is_tie)) return game;
  const SetOf<Player> winners = players_in_list(parts[1], run, played.origin());
  if (!(winners - game.players).empty())
    played.origin().refuse("the winner is not among those who played; list everyone who did");
  if (one_of_each_team(winners, run).size() == 1) game.winners = with_teammates(winners, run) & game.players;
  return game;
}

void add_newcomers(Variant& variant, const Value::List& joiners) {
  if (joiners.empty()) return;
  Value::List players;
  for (const GivenPlayer& player : variant.draft.players(variant.info().usual_players))
    players.push_back(player.settings);
  for (const Value& each : joiners)
    players.push_back(
        Value(person_in(to_plain(each), *variant.run_settings().game, each.origin())).from(each.origin()));
  variant = variant.with(variant.name, {{keys::players, Value(players)}});
}

std::string numbers_of(SetOf<Player> players) {
  std::vector<std::string> numbers;
  for (const Player player : players) numbers.push_back(std::to_string(index(player) + 1));
  return join(numbers, ",");
}

void add_games_so_far(Answer& answer, const Ladder& ladder, const ScoreSheet& sheet, const RunSettings& run) {
  Table record = Table::of(record_schema);
  Table grid = Table::of(played_sheet_schema);
  for (const Entrant& player : run.players) {
    grid.columns.push_back(player.name + " rung");
    for (const auto& [kind, value] : ladder.rungs.front()) grid.columns.push_back(player.name + " " + kind);
  }
  for (int number = 1; const RealGame& game : sheet.games) {
    record.add(number,
               numbers_of(game.players) + "=" + (game.winners.empty() ? "tie" : numbers_of(game.winners)));
    Row& row = grid.rows.emplace_back(
        Row{number++, game.winners.empty() ? "tie" : run.players[index(game.winners.front())].name});
    for (const Player player : everyone_in(run)) {
      const std::optional<int> rung = game.rungs[player];
      row.push_back(rung ? Cell(*rung) : Cell());
      for (const auto& [kind, value] : ladder.rungs.front())
        row.push_back(rung ? Cell::of(game.handicaps[player].at(kind)) : Cell());
    }
  }
  answer.tables.insert(answer.tables.end(), {std::move(record), std::move(grid)});
}

Answer tell_next_game(const Ladder& ladder, const Variant& variant, const ScoreSheet& sheet,
                      const RungByPlayer& positions) {
  const RunSettings& run = variant.run_settings();
  const LadderWords words(ladder, variant);
  Answer answer;
  answer.say(Role::verdict, fmt::format("In game {}: {}", with_commas(sheet.games.size() + 1),
                                        join(words.places(positions), " ")));
  if (!words.rules().empty()) answer.say(Role::verdict, join(words.rules(), " "));
  answer.say(Role::detail, join(words.moves(), " "));
  Table next = Table::of(next_schema);
  Table shown{"next", {"player", "games", "wins"}};
  for (const Player player : everyone_in(run)) {
    const std::string& name = run.players[index(player)].name;
    const auto games =
        std::ranges::count_if(sheet.games, [&](const RealGame& game) { return game.players.has(player); });
    const auto wins =
        std::ranges::count_if(sheet.games, [&](const RealGame& game) { return game.winners.has(player); });
    next.add(name, positions[player], words.place_of({index(player)}, positions[player]), games, wins);
    shown.add(name, games, wins);
  }
  if (!sheet.games.empty()) answer.overview = {std::move(shown)};
  answer.tables = {std::move(next), words.table()};
  add_games_so_far(answer, ladder, sheet, run);
  return answer;
}

}  // namespace

Schemas ladder_schemas() { return {&next_schema, &rungs_schema, &record_schema, &played_sheet_schema}; }

LadderRequest LadderRequest::read(OptionReader& options) {
  return {
      {ExperimentRequest::read(options, {.games = "", .has_precision = false, .has_axes = false})},
      read_ladder_option(options),
      read_sheet_options(options),
      options.texts("played", "PLAYERS=WINNER",
                    "one more game, after any on the sheet: Ann,Bo,Zoe=Zoe or Ann,Zoe=tie",
                    Recorded::added_to),
      options.texts("join", "NAME[:AGE]", "one more player, who starts where the most similar player did")};
}

Lookup look_up(const Catalog& catalog, const LadderRequest& request) {
  if (!request.ladder)
    throw InputError("ladder needs the ladder that balance wrote", Hint{"add `ladder` ladder.toml"});
  Lookup found{Experiment::load(request.experiment, catalog), {}};
  Experiment& experiment = found.experiment;
  check_one_variant(experiment, "ladder");
  Variant& variant = experiment.variants.front();
  check_competitive(variant, "a ladder moves the winner of each game");
  add_newcomers(variant, request.joiners);
  const RunSettings& run = variant.run_settings();
  const Ladder ladder = Ladder::load(*request.ladder, variant, experiment.warnings);
  found.derived_options["ladder"] = Value::List{request.ladder->origin().locate(to_plain(*request.ladder))};

  ScoreSheet sheet;
  if (request.sheet.path) {
    const auto has_two_sides = [&](SetOf<Player> players) {
      return one_of_each_team(players, run).several();
    };
    sheet = ScoreSheet::load(
        request.sheet, run, {[] { return true; }, has_two_sides, handicap_names(variant.resolved_settings())},
        variant.cache->files);
    variant.inputs[sheet.path] = sheet.digest;
    found.derived_options["scores"] = Value::List{sheet.path};
  }
  Ladder from_here = ladder;
  from_here.start = follow_ladder(ladder, sheet, run);
  if (request.sheet.path) experiment.notes.push_back(sheet.report);
  std::ranges::copy(sheet.warnings, std::back_inserter(experiment.warnings));

  ScoreSheet later;
  for (const Value& played : request.played) later.games.push_back(read_played(played, run));
  const RungByPlayer positions = follow_ladder(from_here, later, run);
  std::ranges::copy(later.games, std::back_inserter(sheet.games));
  found.answer = tell_next_game(ladder, variant, sheet, positions);
  return found;
}

}  // namespace popsim
