// Each command's help and flags. cli/request.cpp reads them.

#include <algorithm>

#include "cli/program.h"

namespace popsim::cli {
namespace {

constexpr Flag::Kind single = Flag::Kind::single;
constexpr Flag::Kind repeated = Flag::Kind::repeated;
constexpr Flag::Kind toggle = Flag::Kind::toggle;

constexpr const char* game_or_file = "GAME_OR_FILE";

Flags setting_flags() {
  return {
      {"--seed", single, "N", "the same seed deals the same games (default 1)"},
      {"--players", single, "N|A,B,...", "a count of players, or their strategies"},
      {"--set", repeated, "KEY=VALUE", "change a setting: rules.row_size=5, players.Mia.handicap=8"},
      {"--rule", repeated, "RULE", "play with a house rule: a name that popsim rules lists, or a .lua file"},
  };
}

Flags experiment_flags() {
  return Flags{{"--games", single, "N",
                "games to play: 5000, 250k, 10M, 1e6 (default 1M; 100k in tournament, advise, and balance "
                "without --vary)"}} +
         setting_flags() +
         Flags{{"--vary", repeated, "KEY=VALUES",
                "try a,b,c or 2..6 or 0..1:0.25; several give every combination"}};
}

Flags folder_flags() {
  return {
      {"--out", single, "DIR", "where the files and report.html go; without it nothing is written"},
      {"--force", toggle, "", "replace another experiment's results, or an unfinished run, in that folder"}};
}

Flags format_flags() {
  return {{"--format", single, "text|csv|json|markdown", "what standard output carries (default text)"},
          {"--excel", Flag::Kind::optional, "",
           "CSV with a byte-order mark; --excel=semicolon also with semicolons and decimal commas"}};
}

Flags playing_flags() {
  return experiment_flags() + folder_flags() +
         Flags{
             {"--precision", single, "X",
              "stop once every win rate is known to ± X, with --games as the cap"},
             {"--require", repeated, "GOAL",
              "exit 3 unless the whole interval meets this: 'minutes.p90<=20', tie_rate=0..0.1"},
             {"--dry-run", toggle, "", "check everything, list the variants and estimate the time"},
             {"--threads", single, "N",
              "default: the cores that the process may use, or 1 for each MPI rank"},
             {"--no-simd", toggle, "",
              "play one game at a time, not in vector lanes; the results are the same"},
         } +
         format_flags();
}

Flags resumable_flags() {
  return playing_flags() +
         Flags{{"--resume", toggle, "",
                "finish the run in --out, or grow it: more games, a wider grid, a tighter precision"}};
}

Flags batch_flags() {
  return resumable_flags() +
         Flags{{"--log-games", toggle, "", "also write games.csv, with a row for each player of each game"}};
}

Flags learning_flags() {
  Flags flags =
      Flags{{"--against", single, "STRATEGY", "after self-play, go on learning against this strategy"}} +
      playing_flags();
  std::erase_if(flags,
                [](const Flag& flag) { return flag.name == "--precision" || flag.name == "--require"; });
  std::ranges::find(flags, "--games", &Flag::name)->help =
      "games to learn from (default: about a minute's worth on two cores)";
  return flags;
}

Flags comparing_flags() {
  return {{"--baseline", single, "NAME", "the variant that the others are set against (default: the first)"},
          {"--tolerance", repeated, "X|METRIC=X",
           "a negligible difference (default 0.005: half a point of a rate, 0.5% of other figures)"}};
}

Flags deciding_flags() {
  return {{"--until-decided", toggle, "",
           "stop once each --require and headline verdict is settled, with --games as the cap"}};
}

Flags showing_flags() {
  return {{"--show", repeated, "METRIC", "lead with this metric: tie_rate, players.Mia.win_rate"}};
}

Flags fitting_flags() {
  Flags flags =
      Flags{
          {"--scores", single, "FILE", "the real games: a CSV file, or a JSON export of BG Stats"},
          {"--title", single, "NAME",
           "what the sheet calls this game, if it has several and that is unclear"},
          {"--name", repeated, "NAME=WHO", "what a name on the sheet stands for: a player, guest or none"},
          {"--zero", single, "score|absent", "what a 0 on the sheet means"},
          {"--free", repeated, "KEY[=LOW..HIGH]",
           "fit this assumed setting too, or give a trait another range"},
          {"--sample", single, "N", "tables to try (default 1000 to 4000, by the players and the lineups)"}} +
      playing_flags();
  std::erase_if(flags, [](const Flag& flag) {
    return flag.name == "--vary" || flag.name == "--precision" || flag.name == "--require";
  });
  return flags;
}

std::vector<Command> playing_commands() {
  return {
      {"run",
       "Play many games, and report win rates, scores and lengths",
       game_or_file,
       deciding_flags() + batch_flags(),
       {"run chef --games 10M --out results", "run popcorn --players honest,swapper,blocker,shark",
        "run configs/chef-family.toml --set players.Mia.handicap=6",
        "run chef --vary rules.row_size=3..6 --format csv"},
       true},
      {"compare",
       "Compare variants with a baseline, on the same luck",
       game_or_file,
       comparing_flags() +
           Flags{{"--skill", toggle, "",
                  "also measure what the strongest strategy gains among ordinary players"},
                 {"--adapt", toggle, "",
                  "first learn each variant from --games games, and compare tables of learned players"},
                 {"--by", single, "KEY", "compare within each value of this varied setting"}} +
           showing_flags() + deciding_flags() + batch_flags(),
       {"compare chef --vary rules.scoring=basic,advanced --skill", "compare chef --rule pop_limit",
        "compare chef --vary players=2,4,6 --vary rules.scoring=basic,advanced --by players",
        "compare configs/chef-scoring.toml --baseline advanced --out results"},
       true},
      {"sweep",
       "Play a grid of settings, and find which of them matter",
       game_or_file,
       Flags{{"--sample", single, "N",
              "play N combinations that spread evenly over the grid, not all of them"}} +
           showing_flags() + batch_flags(),
       {"sweep chef --vary players=2..6 --vary rules.row_size=3..6",
        "sweep popcorn --vary model.difficulty=0..2:0.1 --vary model.carry=0..1:0.05 --sample 60 --games "
        "20k"},
       true},
      {"audit",
       "Check a run's or a comparison's conclusions under other assumptions",
       game_or_file,
       Flags{{"--sample", single, "N", "scenarios in which all assumptions move at once (default 20)"}} +
           comparing_flags() + batch_flags(),
       {"audit chef --vary rules.scoring=basic,advanced",
        "audit configs/chef-family.toml --require 'minutes.p90<=10' --games 200k"},
       true},
      {"balance",
       "Find the handicaps that even a table, or the settings that meet your goals",
       game_or_file,
       Flags{
           {"--goal", repeated, "GOAL",
            "fair, METRIC=x (as near as can be), METRIC=max or min, METRIC=a..b, 'METRIC<=x' or 'METRIC>=x'"},
           {"--sample", single, "N",
            "search N combinations that spread evenly over the grid, not all of them"}} +
           resumable_flags(),
       {"balance configs/chef-family.toml --out game-night",
        "balance popcorn --set players.1.profile=film_buff --goal fair --goal 'minutes.p90<=20'",
        "balance chef --vary rules.row_size=3..6 --vary rules.scoring=basic,advanced --goal 'tie_rate<=0.06' "
        "--goal minutes=5..6"},
       true},
      {"tournament",
       "Rate strategies by playing each against a field of each other",
       game_or_file,
       Flags{{"--search", toggle, "",
              "enter the search strategy too, which is slow: lower --games (default 100k a table)"},
             {"--gauntlet", single, "NAME", "play only the tables at which this contestant sits"}} +
           batch_flags(),
       {"tournament popcorn",
        "tournament popcorn --players honest,blocker,shark --set players=6 --set "
        "players.all.block_when=free"},
       true},
      {"advise",
       "Write a crib sheet: which choice to make when, and how much it matters",
       game_or_file,
       playing_flags(),
       {"advise popcorn", "advise chef --set rules.scoring=advanced --games 1M --out crib"}},
      {"learn",
       "Learn a player by self-play, and say how it exploits the rules",
       game_or_file,
       learning_flags(),
       {"learn popcorn --rule second_guess --out smart", "learn popcorn --players 2",
        "learn configs/chef-family.toml --against greedy --out best"}},
      {"fit",
       "Find the players' traits from the scores of real games",
       game_or_file,
       fitting_flags(),
       {"fit configs/chef-family.toml --scores configs/chef-family-scores.csv --out ours"}},
  };
}

std::vector<Command> other_commands() {
  return {
      {"odds",
       "Work out exact odds, with no simulation",
       game_or_file,
       Flags{{"--row", repeated, "CARDS",
              "for chef: the chance that this row matches, as in \"1 plain,2 butter\""}} +
           experiment_flags() + folder_flags() + format_flags(),
       {"odds chef --row \"1 plain,2 butter\"", "odds popcorn --set players.1.profile=film_buff"}},
      {"replay",
       "Tell one game of a run, move by move",
       game_or_file,
       Flags{{"--game", single, "N", "which game to tell, counting from 1 (default 1)"},
             {"--variant", single, "NAME", "which variant's (default: the first)"}} +
           experiment_flags() + format_flags(),
       {"replay popcorn --game 17", "replay results/run.toml --game 4 --variant rules.scoring=advanced"}},
      {"settings",
       "List a game's settings, with their defaults, ranges and sources",
       game_or_file,
       experiment_flags() + format_flags(),
       {"settings chef", "settings configs/chef-family.toml"}},
      {"metrics",
       "List a game's metrics and what they mean",
       game_or_file,
       setting_flags() + format_flags(),
       {"metrics chef"}},
      {"rules",
       "List the house rules that come with a game, or print one to start from",
       "GAME_AND_RULE",
       Flags{{"--hooks", toggle, "", "list what a rule script can define, read and do"}} + format_flags(),
       {"rules chef", "rules chef pop_limit", "rules popcorn --hooks"}},
      {"init",
       "Write a commented experiment to start from, to GAME.toml or a new file that you name",
       "GAME_AND_FILE",
       {{"--players", single, "NAMES",
         "write a short file of these people, each perhaps with an age or a profile: Ann,Bo,Zoe:7"}},
       {"init chef", "init chef family.toml --players Ann,Bo,Zoe:7", "init popcorn game-night.toml",
        "init chef -"}},
      {"words",
       "Count a film list's titles for Popcorn Poker WORDs, or suggest some to deal",
       "FILE_AND_WORDS",
       setting_flags() + Flags{{"--games", single, "N", "matches to play on each word (default 1000)"}} +
           format_flags(),
       {"words films.csv", "words films.csv THE MAN LOVE --format csv",
        "words films.csv --set players.all.profile=age10"}},
  };
}

}  // namespace

const std::vector<Command>& all_commands() {
  static const std::vector<Command> commands = [] {
    std::vector<Command> all = playing_commands();
    std::ranges::move(other_commands(), std::back_inserter(all));
    return all;
  }();
  return commands;
}

}  // namespace popsim::cli
