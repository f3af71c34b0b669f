// A score sheet gives the same games however it was kept, or is refused with the line and the way out.

#include "analysis/sheets/sheet.h"

#include <fmt/core.h>

#include "sim/base/words.h"
#include "tests/support/support.h"

namespace popsim::test {
namespace {

constexpr const char* three_players = R"(players=[{name="Ann"},{name="Bo"},{name="Zoë"}])";

ScoreSheet sheet_from(const std::string& bytes, SheetRequest request = {},
                      const Strings& settings = {three_players}) {
  const Scratch scratch;
  request.path = scratch.write("sheet.csv", bytes);
  return ScoreSheet::load(request, variant_of("chef", settings).run_settings(),
                          {[] { return false; }, [](SetOf<Player> players) { return players.several(); }});
}

/// "17 15 -" is a game that the third player missed.
Strings games_on(const ScoreSheet& sheet) {
  Strings games;
  for (const ScoredGame& game : sheet.games) {
    Strings scores;
    for (const Player player : First<Player>(3))
      scores.push_back(game.players.has(player) ? std::to_string(game.scores[player]) : "-");
    games.push_back(join(scores, " "));
  }
  std::ranges::sort(games);
  return games;
}

std::string five_games(const Strings& labels) {
  return fmt::format("{};17;15;12\n{};14;19;11\n{};22;20;16\n{};13;18;21\n{};19;12;18\n", labels.at(0),
                     labels.at(1), labels.at(2), labels.at(3), labels.at(4));
}

std::string bg_stats_with(const std::string& plays) {
  return R"({"players": [{"id": 1, "name": "?", "isAnonymous": true}, {"id": 2, "name": "Ann "}, {"id": 3, "name": "Bo"}, {"id": 4, "name": "Zoë"}],
             "games": [{"id": 7, "name": "Chef Pop de Pop"}, {"id": 8, "name": "Chess"}], "plays": [)" +
         plays + "]}";
}

std::string play_of(int title, const std::vector<std::pair<int, std::string>>& scores,
                    const std::string& more = "") {
  Strings entries;
  for (const auto& [player, score] : scores)
    entries.push_back(fmt::format(R"({{"playerRefId": {}, "score": {}}})", player, score));
  return fmt::format(R"({{{}"gameRefId": {}, "playerScores": [{}]}})", more, title, join(entries, ","));
}

}  // namespace

TEST_CASE("Score sheets: every layout gives the same games") {
  const std::string clean = "Ann,Bo,Zoë\n17,15,-2\n14,19,11\n22,20,\n";
  const Strings forms = {
      clean,
      "\xEF\xBB\xBF" + clean + "\n,,\n",
      "Our games\r\n\r\nBO;ann;ZO\xCB\r\n20;22;-\r\n15;17,0;-2\r\n19;10+5-1;11\r\n",
      clean + "53,54,9\n",
      "Date,Ann,Rainy,Bo's "
      "score,Winner,Zoë,Guest,Total\n3/7,17,TRUE,15,Ann,-2,,30\n3/7,14,,19,Bo,11,,44\n3/9,22,,20,Ann,n/"
      "a,,42\n"
      "Total,53,,54,,9,,116\nGames won,2,,1,,0,,3\nHigh score,22,,20,,11,,44\nAverage "
      "score,18,,18,,4,,39\nAverage,17.7,,18,,4.5,,38.7\nKept by Ann\n",
      "#\tAnn\tBo\tZoë\tZoë played\n1\t17\t15\t-2\t1\n2\t14\t19\t11\t1\n3\t22\t20\t0\t0\n",
      "Player,Game 1,Game 2,Game 3,Total\nAnn,17,14,22,53\nBo,15,19,20,54\nZoë,-2,11,,9\n",
      "id,game_id,player,player_score,bonus\n1,1,Ann,17,3\n2,2,Bo,19,0\n3,1,Bo,15,0\n4,1,Zoë,-2,1\n5,2,Zoë,"
      "11,1\n6,2,Ann,14,1\n7,3,Bo,20,0\n8,3,Ann,22,0\n",
      "Date,Game,Name,Points\n3/7,1,Ann,17\n,,Bo,15\n,,Zoë,-2\n,2,Ann,14\n,,Bo,19\n,,Zoë,11\n3/"
      "9,1,Ann,22\n,,Bo,20\n",
      "play ID,game name,comments,player 1 name,player 1 score,player 2 name,player 2 score,player 3 "
      "name,player 3 score\n"
      "9,Chef Pop-de-Pop,\"two\nlines\",Bo,20,Ann,22,,\n8,Chess,,Kim,1,Ann,0,,\n7,Chef "
      "Pop-de-Pop,,Ann,14,Bo,19,Zoë,11\n"
      "7,Chef Pop-de-Pop,,Ann,14,Bo,19,Zoë,11\n6,Chef Pop-de-Pop,,Ann,0,Bo,0,Zoë,0\n5,Chef "
      "Pop-de-Pop,,Ann,,Bo,,,\n"
      "4,Chef Pop-de-Pop,,Ann,17,Bo,15,Zoë,-2\n",
      bg_stats_with(
          join({play_of(7, {{2, "\"17\""}, {3, "15"}, {4, "\"-2\""}}), play_of(8, {{2, "1"}, {3, "2"}}),
                play_of(7, {{4, "11"}, {3, "19"}, {2, "\"7+7\""}}), play_of(7, {{2, "22"}, {3, "20"}}),
                play_of(7, {{2, "9"}, {3, "8"}}, R"("ignored": true,)"), play_of(7, {{2, "9"}, {3, "null"}}),
                play_of(7, {{2, "9"}, {3, "8"}, {1, "7"}}),
                play_of(7, {{2, "9"}, {3, "9"}, {4, "7"}}, R"("usesTeams": true,)")},
               ",")),
  };
  for (const std::string& form : forms) {
    CAPTURE(form);
    CHECK(games_on(sheet_from(form)) == Strings{"14 19 11", "17 15 -2", "22 20 -"});
  }
  CHECK_THAT(
      sheet_from(forms.back()).report,
      has_text(
          "Used 3 games, 1 of them without everyone, from an export of BG Stats. Skipped 5 games: 1 marked "
          "as ignored, "
          "1 not played in the experiment's teams, 1 of other titles (Chess), 1 with a guest, 1 with a score "
          "missing."));
  CHECK_THAT(sheet_from(forms[4]).report,
             has_text("Columns not used: Date, Rainy, Winner, Guest and Total."));
}

TEST_CASE("Score sheets: a row is a game only if it looks like the other games") {
  const Strings forms = {
      "Tag,Ann,Bo,Zoë\nAlter,41,39,8\n1.3.,17,15,12\n2.3.,14,19,11\n3.3.,22,20,16\n4.3.,13,18,21\nTiefstwert,"
      "13,15,11\nSiege,2,1,1\n",
      "Spiel,Ann,Bo,Zoë\n1,17,15,12\n2,14,19,11\nMärz,31,34,23\nSchnitt,16,17,12\n3,22,20,16\n4,13,18,21\nQ2 "
      "2026,35,38,37\n",
      "Game,Ann,Bo,Zoë\nGame 1,17,15,12\nGame 2,14,19,11\nGame 3,22,20,16\nGame 4,13,18,21\nAll "
      "4,66,72,60\nRecord,22,20,21\n",
      "Ann,Bo,Zoë\n66,72,60\n17,15,12\n14,19,11\n22,20,16\n13,18,21\n",
      "Ann,Bo,Zoë\n17,15,12\n14,19,11\n31,34,23\n22,20,16\n13,18,21\n35,38,37\n66,72,60\n",
      ",Ann,Bo,Zoë\n,17,15,12\n,14,19,11\n,22,20,16\n,13,18,21\nPeor,13,15,11\n",
      "Host,Ann,Bo,Zoë\nGran,17,15,12\nUs,14,19,11\nGran,22,20,16\nKim,13,18,21\nSumme,66,72,60\n",
      "Date,Ann,Bo,Zoë\n2026-03-01,19-2,10+5+,12\n,14,19,11\n9 March,=20+2,20,16\n2026-03-10,13,18,21\n",
      "Date,Jeu,Ann,Bo,Zoë\n3/1,Chef Pop-de-Pop,17,15,12\n3/1,,14,19,11\n3/2,7 "
      "Wonders,20,21,19\n3/2,,18,17,16\n3/3,chef pop de pop,22,20,16\n3/3,,13,18,21\n",
      "Our "
      "games\nWer,Alter,3/1/26,3/2/26,3/3/26,3/4/"
      "26,Summe\nAnn,41,17,14,22,13,66\nBo,39,15,19,20,18,72\nZoë,8,12,11,16,21,60\nTotal,,44,44,58,52,198\n",
      "Ann,１７,14,22,13\nBo,15,19,20,18\nZoë,12,11,16,21\n",
      "Day,Ann (points),Ann won,Bo’s score,won_bo,Score "
      "Zoë,is_done\n1,17,1,15,0,12,1\n1,14,0,19,1,11,1\n2,22,1,20,0,16,1\n2,13,0,18,0,21,1\n",
      "Game,Player,Score\n1,Ann,17\n1,Bo,15\n1,Zoë,12\n2,Ann,14\n2,Bo,19\n2,Zoë,11\n3,Ann,22\n3,Bo,20\n3,Zoë,"
      "16\n4,Ann,13\n4,Bo,18\n4,Zoë,21\nGesamt,Ann,66\n,Bo,72\n,Zoë,60\n",
  };
  for (const std::string& form : forms) {
    CAPTURE(form);
    CHECK(games_on(sheet_from(form)) == Strings{"13 18 21", "14 19 11", "17 15 12", "22 20 16"});
  }
  CHECK_THAT(sheet_from(forms[2]).report,
             has_text(R"(2 unlike the games ("All 4" on line 6 and "Record" on line 7))"));
  // A game that is labeled as one may by chance be the sum of two.
  CHECK(games_on(sheet_from("Game,Ann,Bo\n1,7,9\n2,8,6\n3,15,15\n")).size() == 3);
}

TEST_CASE("Score sheets: games may be labeled in any way that is kept up") {
  const std::vector<Strings> ways = {
      {"1/3", "", "", "8/3", ""},
      {"1/3", "", "", "", ""},
      {"1/3", "", "\n8/3", "", "\n15/3"},
      {"", "", "\n", "", "\n"},
      {"2026-03-01", "2 March", "Mar 4, 2026", "5th", "Sat 6 Mar"},
      {"3. März", "9. März", "1. April", "2. Mai", "9. Mai"},
      {"Mon", "Tuesday", "Friday", "Mon", "Sunday"},
      {"Home", "Cabin", "Flat 2", "Home", "Gran's"},
      {"", "won by 2", "", "rainy", ""},
      {"first go at Chef Pop-de-Pop", "", "pizza", "", ""},
      {"a3f9-77", "09bc-e1", "f00d-12", "7e57-ab", "c4fe-90"},
  };
  for (const Strings& labels : ways) {
    const std::string form = "Label;Ann;Bo;Zoë\n" + five_games(labels);
    CAPTURE(form);
    CHECK(games_on(sheet_from(form)) == Strings{"13 18 21", "14 19 11", "17 15 12", "19 12 18", "22 20 16"});
  }
}

TEST_CASE("Score sheets: a row that is unlike the games is skipped by name, or refused with its line") {
  const std::string header = "Label;Ann;Bo;Zoë\n";
  const std::string dated = five_games({"1/3", "2/3", "3/3", "4/3", "5/3"});
  const std::string evenings = five_games({"1/3", "", "", "8/3", ""});
  const std::string weekdays = five_games({"Mon", "Tue", "Wed", "Thu", "Fri"});
  const std::string places = five_games({"Home", "Cabin", "Inn", "Park", "Home"});
  for (const std::string& rows : {"Age;41;39;8\n" + weekdays + "Record;22;20;21\n",
                                  dated + "Best of 2025;28;27;25\nAge in 2026;41;39;8\n"}) {
    const ScoreSheet sheet = sheet_from(header + rows);
    CHECK(games_on(sheet) == games_on(sheet_from(header + dated)));
    CHECK_THAT(sheet.report, has_text("2 unlike the games"));
  }
  const std::vector<std::pair<std::string, int>> cases = {
      {";41;19;8\n" + dated, 2},
      {"Easter;15;19;13\n" + dated, 2},
      {"Age;41;19;8\n" + weekdays, 2},
      {"Age;41;39;6\n" + places, 2},
      {dated + ";18;16;15\n", 7},
      {dated + "Best of 2025;21;27;25\n", 7},
      {dated + "Record;22;20;21\nTarget;20;20;20\n", 8},
      {evenings + ";22;20;21\n", 7},
      {evenings + ";2;2;1\n", 7},
      {evenings + "\n;18;16;15\n", 8},
      {dated + "2025;21;20;18\n", 7},
      {"1/3;17;15;12\n;14;19;11\n;1;1;0\n" + evenings, 4},
      {"1/3;17;15;12\n;15;19;10\n;16;17;11\n2/3;22;20;16\n;12;18;20\n;17;19;18\n", 4},
      {dated + "Label;Zoë;Ann;Bo\n6/3;12;20;18\n", 7},
      {dated + "\nUno\n" + header + "6/3;12;20;18\n", 9},
      {places + "Record;22;20;21\n", 7},
      {five_games({"Game 1", "Game 2", "Game 3", "Game 4", "Game 5"}) + "Top 1;22;20;21\n", 7},
      {"1;17;15;12\n2;31;34;23\n3;53;54;39\n4;66;72;60\n5;85;84;78\n", 3},
  };
  for (const auto& [rows, line] : cases) {
    CAPTURE(rows);
    CHECK_THROWS_WITH(sheet_from(header + rows), has_text(fmt::format("sheet.csv:{}: ", line)));
  }
}

TEST_CASE("Score sheets: a column of titles is told from one of notes") {
  const auto with = [](const Strings& cells) { return "What;Ann;Bo;Zoë\n" + five_games(cells); };
  const std::string ours = "Chef Pop-de-Pop";
  const ScoreSheet log = sheet_from(with({"Uno", ours, "Ludo", "Uno", ours}));
  CHECK(games_on(log) == Strings{"14 19 11", "19 12 18"});
  CHECK_THAT(log.report, has_text("3 of other titles (Ludo and Uno)"));
  CHECK_THROWS_WITH(sheet_from(with({ours, "rainy", "", "pizza", ""})), has_text("sheet.csv:2: "));
  const std::string renamed = with({"Corn chef", "Uno", "Corn chef", "Corn chef", "Ludo"});
  CHECK_THROWS_WITH(sheet_from(renamed), has_text("no play is of Chef Pop-de-Pop; the sheet has Corn chef"));
  CHECK(games_on(sheet_from(renamed, {.title = "corn chef"})) == Strings{"13 18 21", "17 15 12", "22 20 16"});
}

TEST_CASE("Score sheets: players may go by numbers, and one with no name is a guest") {
  CHECK(games_on(sheet_from("row,game_id,seat,player_id,player_score\n1,1,1,1,17\n2,1,2,2,15\n",
                            {.aliases = {"1=Ann", "2=Bo"}})) == Strings{"17 15 -"});
  const std::string slots =
      "player 1 name,player 1 score,player 2 name,player 2 score,player 3 name,player 3 score\n";
  CHECK(games_on(sheet_from(slots + "Ann,17,Bo,15,,\nAnn,9,Bo,8,Anonymous player,7\n")) ==
        Strings{"17 15 -"});
}

TEST_CASE("Score sheets: two players of one name bring a warning") {
  const std::string plays =
      play_of(7, {{2, "17"}, {3, "15"}, {4, "9"}}) + "," + play_of(7, {{2, "14"}, {1, "19"}});
  const std::string json = replaced(bg_stats_with(plays), R"("?", "isAnonymous": true)", R"("bo")");
  CHECK_THAT(sheet_from(json).warnings.at(0), has_text("play 2: the file has two players named bo"));
  CHECK(sheet_from(bg_stats_with(plays)).warnings.empty());
}

TEST_CASE("Score sheets: a row of small scores is never taken for the header") {
  CHECK(games_on(sheet_from("Ann,Bo,Zoë\n,1,3\n1,2,3\n")) == Strings{"- 1 3", "1 2 3"});
}

TEST_CASE("Score sheets: what is unclear is refused, with the line and the way out") {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"", "the file is empty"},
      {"17,15\n14,19\n", "there is no header: line 1 has 17, 15"},
      {"Ann,Bo\n", "no game can be used"},
      {"Scores\nAnn,Bob,Zoe\n17,15,9\n",
       R"(sheet.csv:2: "Bob" and "Zoe" match no player of the experiment, which has Ann, Bo and Zoë)"},
      {"game,player,score\n1,Ann,17\n1,Kim,15\n", R"(sheet.csv:3: "Kim" matches no player)"},
      {"Ann,Bo,Zoë\n17,15,9\n14,0,11\n",
       "sheet.csv:3: Bo has a 0, which is a rare score in this game, and might mean absent"},
      {"Ann,Bo\n17,15\n14,1.5\n", "sheet.csv:3: Bo's score is 1.5, which is no whole number"},
      {"Ann,Bo,Zoë\n17,15,?\n14,12,11,9\n", "sheet.csv:3: the row has 4 cells"},
      {"game,player,score\n1,Ann,17\n1,Bo,15\n1,ann,17\n", "sheet.csv:4: Ann has two scores in one game"},
      {"player,score\nAnn,17\nBo,15\n", "sheet.csv:1: no column says which game a row belongs to"},
      {"Game,Ann,Bo\nChess,1,2\nChef: the dice game,17,15\n",
       "no play is of Chef Pop-de-Pop; the sheet has Chef: the dice game"},
      {"{\"plays\": [\n{", "sheet.csv:2: this is not valid JSON"},
      {"Date,Ann,Bo\n3/1,17,15\nEaster,14,20\n3/9,12,21\n",
       R"(sheet.csv:3: "Easter" has figures like a game's)"},
      {"Ann,Bo,When\n17,15,3/1/26\n12,21,3/9/26\n14,20,Goal\n", R"(sheet.csv:4: "Goal" has figures)"},
      {"No,Date,Ann,Bo\n1,3/1,17,15\n2,3/9,12,21\n3,Goal,14,20\n", R"(sheet.csv:4: "Goal" has figures)"},
      {"Game,Round,Ann,Bo\n1,1,7,9\n1,2,8,6\n", "sheet.csv:3: the game number under Game repeats"},
      {"Game,Round,Ann,Bo\n1,1,7,9\n,2,8,6\n", "sheet.csv:3: the game number under Game repeats"},
      {"Partie,Ann,Bo\n1,7,9\n2,8,6\n2,9,9\n3,7,8\n", "sheet.csv:4: the game number under Partie repeats"},
      {"Round,Ann,Bo\n1,7,9\n2,8,6\n1,9,9\n", "sheet.csv:4: the rounds start again"},
      {"Game,Player,Points,Total\n1,Ann,17,16\n1,Bo,15,15\n", "sheet.csv:1: both Points and Total could be"},
      {"Game,Player,Points,Fine,Net\n1,Ann,17,1,16\n1,Bo,15,0,15\n", "both Points and Net could be"},
      {"Player,Games,Wins,Points\nAnn,6,4,120\nBo,6,2,110\n", "no column says which game"},
      {"Ann,Bo\n17,2026-11-12\n", "Bo's score is 2026-11-12, which is no whole number"},
      {"Ann,Zo\x91\n17,15\n", "The likely cause is the encoding, since the file is not UTF-8"},
      {"<?xml version=\"1.0\"?>\n<plays>\n</plays>\n", "this is XML or HTML, which is not read"},
      {"{\"plays\": " + std::string(2'000'000, '['), "over the limit of 2 million values"},
      {"Ann,Bo" + std::string(9999, ',') + "\n" + join(Strings(200, "17,15"), "\n"),
       "over the limit of 2,000,000 cells"},
      {"{\"plays\": 7}", "no lists of plays and players"},
      {"Ann,Bo\n" + join(Strings(2001, "17,15"), "\n"), "over the limit of 2,000 games"},
  };
  for (const auto& [bytes, message] : cases) CHECK_THROWS_WITH(sheet_from(bytes), has_text(message));
}

TEST_CASE("Score sheets: the user settles a name, a zero or a title") {
  CHECK(games_on(sheet_from("Mum,Bo,Kim,Snacks\n17,15,,3\n14,19,12,2\n",
                            {.aliases = {"mum=Ann", "Kim=guest", "Snacks=none"}})) == Strings{"17 15 -"});
  CHECK_THROWS_WITH(sheet_from("Ann,Bo\n1,2\n", {.aliases = {"Mum=Anne"}}),
                    has_text("one of Ann, Bo, Zoë, guest or none"));
  const std::string zero = "Ann,Bo,Zoë\n14,0,11\n";
  CHECK(games_on(sheet_from(zero, {.zeros = "absent"})) == Strings{"14 - 11"});
  CHECK(games_on(sheet_from(zero, {.zeros = "score"})) == Strings{"14 0 11"});
  // No one plays alone, so this one was there.
  const ScoreSheet of_two = sheet_from("Ann,Bo,Zoë\n14,0,\n");
  CHECK(games_on(of_two) == Strings{"14 0 -"});
  CHECK_THAT(of_two.warnings.at(0), has_text("Zoë is in none of the games"));
  CHECK(games_on(sheet_from("Game,Ann,Bo\nChess,1,2\nPops,17,15\n", {.title = "pops"})) ==
        Strings{"17 15 -"});
}

TEST_CASE("Score sheets: a team's score may stand under its name, or under each member's") {
  const Strings teams = {three_players, "players.Ann.team=red", "players.Bo.team=red"};
  for (const char* form : {"Red,Zoë\n30,21\n28,25\n", "Ann,Bo,Zoë\n30,30,21\n28,28,25\n"}) {
    const ScoreSheet sheet = sheet_from(form, {}, teams);
    CHECK(sheet.has_team_scores);
    CHECK(games_on(sheet) == Strings{"28 28 25", "30 30 21"});
  }
  CHECK_FALSE(sheet_from("Ann,Bo,Zoë\n15,15,21\n12,16,25\n", {}, teams).has_team_scores);
  CHECK_THROWS_WITH(sheet_from("Ann,Bo,Zoë\n30,30,21\n28,28,25\n19,33,33\n31,31,20\n", {}, teams),
                    has_text("sheet.csv:4: teammates have different scores"));
}

TEST_CASE("Score sheets: a play of BG Stats counts only if its teams were the experiment's") {
  const auto in_teams = [](int ann, int bo, int zoe) {
    const auto score = [](int team) { return fmt::format(R"({}, "team": "{}")", 30 + team, team); };
    return play_of(7, {{2, score(ann)}, {3, score(bo)}, {4, score(zoe)}}, R"("usesTeams": true,)");
  };
  const std::string json = bg_stats_with(join(
      {in_teams(0, 0, 1), in_teams(0, 1, 1), in_teams(1, 1, 0), play_of(7, {{2, "17"}, {3, "15"}, {4, "9"}})},
      ","));
  const ScoreSheet sheet =
      sheet_from(json, {}, {three_players, "players.Ann.team=red", "players.Bo.team=red"});
  CHECK(games_on(sheet) == Strings{"30 30 31", "31 31 30"});
  CHECK(sheet.has_team_scores);
  CHECK(games_on(sheet_from(json)) == Strings{"17 15 9"});
}

}  // namespace popsim::test
