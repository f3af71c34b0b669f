#include "tests/strategies/lua/scripts.h"

namespace popsim::test {
namespace {

/// Every game's seats, scores and length.
std::string games_of(Strings words, const std::string& first_player) {
  const Scratch scratch;
  words.insert(words.end(),
               {"--set", "players.1.strategy=" + first_player, "--log-games", "--out", scratch / "out"});
  const Output output = popsim(words);
  INFO(output.err);
  REQUIRE(output.status == 0);
  std::string games = scratch.read("out/games.csv");
  REQUIRE(std::ranges::count(games, '\n') > 1);
  return games;
}

bool plays_like(const std::string& script, const std::string& strategy, const Strings& words) {
  const Scratch scratch;
  return games_of(words, scratch.write("mine.lua", script)) == games_of(words, strategy);
}

const std::string robs_the_first = "function choose_victim(view, moves) return moves[1] end\n";

}  // namespace

TEST_CASE("lua: the copy of greedy plays the same games as the built-in one") {
  const std::string change = GENERATE("rules.row_size=4", "rules.steal=choose", "rules.row_size=9",
                                      "rules.scoring=advanced", "players=7");
  const Strings run = {"run", "chef", "--games", "3000", "--set", change};
  const std::string greedy = games_of(run, "greedy");
  CHECK((games_of(run, in_project("bots/greedy.lua")) == greedy));
  CHECK((games_of(run, "random") != greedy));
}

TEST_CASE("lua: every game has an example, which makes a difference") {
  for (const auto& game : catalog().games()) {
    const Strings run = {"run", game->info().name, "--games", "300"};
    const std::string example = games_of(run, in_project("bots/" + game->info().name + ".lua"));
    for (const StrategyInfo& strategy : game->strategies()) {
      if (strategy.role != StrategyInfo::Role::on_request) CHECK((example != games_of(run, strategy.name)));
    }
  }
}

TEST_CASE("lua: the base makes the decisions that a script leaves, with its own options") {
  const Strings run = {"run", "popcorn", "--games", "300", "--set", "players.1.block_when=free"};
  CHECK(plays_like("base = 'blocker' function shout() return base end", "blocker", run));
  CHECK(plays_like("function choose_set() return base end", "greedy", {"run", "chef", "--games", "300"}));
  CHECK_THAT(with_script(robs_the_first).err, has_text("sets no global base, so greedy"));
}

TEST_CASE("lua: math.random draws from the game's own stream") {
  CHECK(
      plays_like("base = 'random' function choose_victim(view, moves) return moves[math.random(#moves)] end",
                 "random", {"run", "chef", "--games", "1000"}));
  CHECK(value_of("table.concat(seen)",
                 "local seen = {} for i = 1, 200 do local n = math.random(-1, 1) seen[n + 2] = n end") ==
        "-101");
  CHECK(value_of("x > 0 and x < 1", "local x = math.random()") == "true");
  CHECK_THAT(deciding("math.random(0)").err, has_text("mine.lua:2: math.random can't pick from 1 to 0"));
  CHECK_THAT(with_script("math.random()").err, has_text("mine.lua:1: math.random belongs to a game"));
}

TEST_CASE("lua: a move may be written out, and may carry more entries") {
  const Strings run = {"run", "chef", "--games", "500"};
  const Scratch scratch;
  const std::string listed =
      scratch.write("a.lua", "function choose_set(view, moves) return moves[#moves] end");
  const std::string written = scratch.write("b.lua",
                                            "function choose_set(view, moves) return { cards = { "
                                            "table.unpack(moves[#moves].cards) }, worth = 1 } end");
  CHECK((games_of(run, listed) == games_of(run, written)));
  const Output longer =
      with_script("function choose_set(view, moves) table.insert(moves[1].cards, 1) return moves[1] end");
  CHECK_THAT(longer.err, has_text("not a legal move"));
}

TEST_CASE("lua: a fault stops the run with the script's line, and a replay command that shows it") {
  const Scratch scratch;
  scratch.write("mine.lua",
                "base = 'greedy'\nfunction choose_victim(view, moves)\n  if view.shakes == 19 then return "
                "nothing.here end\n  return base\nend");
  const std::string there = "cd " + scratch / "" + "; ";
  const Output run = shell(there + "popsim run chef --players mine.lua,greedy,greedy --out out");
  CHECK(run.status == 1);
  CHECK_THAT(run.err, has_text("/mine.lua:3: attempt to index a nil value (global 'nothing')"));
  CHECK(!std::filesystem::exists(scratch / "out/players.csv"));

  const std::string lead = "To see it: ";
  const Output replay = shell(there + run.err.substr(run.err.find(lead) + lead.size()));
  CHECK(replay.status == 1);
  CHECK_THAT(replay.err, has_text("/mine.lua:3: attempt to index"));
  CHECK_THAT(replay.out, has_text("Seat 1"));
}

TEST_CASE("lua: an illegal move stops the run, and the legal ones are listed") {
  const auto [code, shown] = GENERATE(table<std::string, std::string>({
      {"do return { victim = 9 } end", "{victim = 9}"},
      {"do return { victim = view.seat } end", "{victim = "},
      {"do return end", "nil"},
      {"do return 2 end", "2"},
      {"do return moves end", "{{victim = "},
      {"local t = {} t[1] = t do return t end", "{{{{{...}}}}}"},
  }));
  const Output output = deciding(code);
  CHECK(output.status == 1);
  CHECK_THAT(output.err, has_text("mine.lua:1: choose_victim returned " + shown) &&
                             has_text("return base or one of {{victim = "));
}

TEST_CASE("lua: an entry that no move of the decision has is refused, with the nearest") {
  const Output output = deciding("local _ = moves[1].victm");
  CHECK(output.status == 1);
  CHECK_THAT(output.err,
             has_text("mine.lua:2: no move of choose_victim has the entry victm; did you mean victim?"));
  CHECK(value_of("moves[1].worth", "moves[1].worth = 7") == "7");

  // A swap's entries may be asked of any move of choose_clue: where no swap is legal, and at a later
  // decision.
  CHECK(plays_like(R"(base = "honest"
    function choose_clue(view, moves) kept = moves[1] assert(kept.clue and not kept.give) return base end
    function shout() assert(not (kept and kept.take)) return base end)",
                   "honest", {"run", "popcorn", "--games", "50", "--set", "rules.max_swaps=0"}));
}

TEST_CASE("lua: a script is never handed a list of moves that was cut short") {
  const std::string counts = "[20, 20, 20, 20, 20, 20, 20, 20]";
  const Strings long_rows = {"--set", "rules.deck={plain=" + counts + ", butter=[], caramel=[]}", "--set",
                             "rules.die_faces=['8 plain']"};
  const Scratch scratch;
  Strings words = long_rows;
  words.insert(words.end(), {"--rule", scratch.write("long.lua", "function row_size() return 40 end")});
  const Output output = with_script("\nfunction choose_set(view, moves) return moves[#moves] end", words);
  CHECK(output.status == 1);
  CHECK_THAT(output.err, has_text("mine.lua:2: choose_set has 128 moves or more"));
  CHECK(with_script("function choose_set(view) return base end", words).status == 0);
}

TEST_CASE("lua: a view gives its fields, and only while its decision is pending") {
  CHECK(value_of("view.seats .. #view.scores .. #moves") == "332");
  CHECK(value_of("view.flavor") == "nil");
  CHECK(value_of("next(view)") == "burnt");
  CHECK_THAT(deciding("local _ = view.score").err,
             has_text("mine.lua:2: a view has no field score; did you mean scores?"));
  CHECK_THAT(deciding("if kept then local _ = kept.shakes end kept = view").err,
             has_text("mine.lua:2: this view is of an earlier decision"));
}

TEST_CASE("lua: the settings can be read but not changed, and hold nothing that a player couldn't know") {
  const Output output = deciding(
      "error(settings.rules.row_size .. ' ' .. #settings.players .. ' ' .. settings.players[2].handicap)",
      {"--set", "rules.row_size=5", "--set", "players.2.handicap=7"});
  CHECK_THAT(output.err, has_text(": 5 3 7."));
  CHECK(value_of("next(settings.rules.burnt_penalty)") == "advanced");
  CHECK(value_of("table.concat(settings.rules.deck.plain, ' ')") == "9 8 5 2");
  CHECK(value_of("settings.players[9]") == "nil");
  for (const std::string lacking : {"seed", "games", "precision", "players[1].strategy", "rules.scorng"}) {
    CHECK_THAT(with_script("function choose_victim() return settings." + lacking + " end").err,
               has_text("no setting here is called " + lacking.substr(lacking.rfind('.') + 1)));
  }
  CHECK_THAT(deciding("settings.rules.row_size = 1").err, has_text("mine.lua:2: the settings are read-only"));
}

TEST_CASE("lua: settings lists a script's options, and a tournament takes them in its list") {
  const std::string script = in_project("bots/poker.lua");
  CHECK_THAT(popsim({"settings", "poker", "--players", script + ",honest"}).out, has_text("players.N.doubt"));
  CHECK_THAT(
      popsim({"tournament", "poker", "--players", script + ",honest", "--set", "players.all.doubt=0"}).err,
      has_text("a script's option goes in the list"));
  const auto rating = [&](const std::string& doubt) {
    const std::string list = "[{strategy='" + script + "', doubt=" + doubt + "}, 'skeptic']";
    return popsim({"tournament", "poker", "--games", "2000", "--players", list}).out;
  };
  CHECK_THAT(rating("0"), has_text("skeptic rates highest"));
  CHECK_THAT(rating("0.5"), has_text("poker.lua rates highest"));
}

TEST_CASE("lua: options are settings like any other") {
  const std::string script = R"(base = 'greedy'
    local all = { option('caution', 0.5, { min = 0, max = 1 }), option('depth', 2, { whole = true }),
                  option('mood', 'calm', { choices = { 'calm', 'wild' } }), option('motto', 'go'), tostring(option('bold', false)) }
    function choose_victim() error(table.concat(all, ' ')) end)";
  const auto setting = [&](const std::string& change) { return with_script(script, {"--set", change}); };
  CHECK_THAT(with_script(script).err, has_text("0.5 2 calm go false"));
  CHECK_THAT(setting("players.1.caution=0.25").err, has_text("0.25 2 calm go false"));
  CHECK_THAT(setting("players.all.depth=3").err, has_text("0.5 3 calm go false"));
  CHECK_THAT(setting("players.1.mood=WILD").err, has_text("0.5 2 wild go false"));
  CHECK_THAT(setting("players.1.bold=true").err, has_text("0.5 2 calm go true"));

  CHECK(setting("players.1.caution=2").status == 2);
  CHECK(setting("players.1.depth=2.5").status == 2);
  CHECK(setting("players.2.caution=1").status == 2);
  CHECK_THAT(setting("players.1.cuation=1").err, has_text("did you mean players.1.caution?"));
}

TEST_CASE("lua: --vary tunes an option") {
  const Scratch scratch;
  const std::string script = scratch.write("mine.lua",
                                           "local last = option('last', false) function choose_victim(view, "
                                           "moves) return moves[last and #moves or 1] end");
  REQUIRE(popsim({"run", "chef", "--games", "2000", "--set", "players.1.strategy=" + script, "--vary",
                  "players.1.last=false,true", "--out", scratch / "out"})
              .status == 0);
  const std::vector<Record> rows = parse_csv(scratch.read("out/players.csv"));
  // The victim hardly moves a score, so one figure alone can come out the same.
  const auto figures = [&](const std::string& variant) {
    const Record row = row_with(rows, {{"variant", variant}, {"player", "1"}});
    return Strings{row.at("win_rate"), row.at("score_mean"), row.at("score_sd")};
  };
  CHECK(figures("players.1.last=false") != figures("players.1.last=true"));
}

TEST_CASE("lua: a script that can't be loaded is refused before any game") {
  const auto [script, message] = GENERATE(table<std::string, std::string>({
      {"\nfunction choose_set(", "mine.lua:2: <name> or '...' expected"},
      {"\nerror('no')", "mine.lua:2: no"},
      {"\nwhile true do end", "mine.lua:2: the script is over its budget"},
      {"\x1bLuaT", "this is compiled Lua"},
      {"\xEF\xBB\xBF\x1bLuaT", "attempt to load a binary chunk"},
      {"", "makes no decision of chef"},
      {"local " + robs_the_first, "mine.lua:1: choose_victim is local"},
      {robs_the_first + "local function choose_set() end", "mine.lua:2: choose_set is local"},
      {robs_the_first + robs_the_first, "mine.lua:2: choose_victim is defined here and at line 1"},
      {robs_the_first + "base\u00A0= 'greedy'", "mine.lua:2: this line has a no-break space"},
      {"choose_set = 3", "choose_set must be a function"},
      {robs_the_first + "function chose_set() end",
       "mine.lua:2: chose_set is no decision of chef; did you mean choose_set?"},
      {robs_the_first + "base = 'gredy'", "did you mean greedy?"},
      {robs_the_first + "base = {}", "base must name a strategy"},
      {robs_the_first + "option('handicap', 1)", "the option handicap has the name of a trait"},
      {robs_the_first + "option('x', 1) option('x', 2)", "the option x has the name of"},
      {"option('a.b', 1)", "mine.lua:1: option a.b: a name has only letters"},
      {"option('x')", "it needs a default"},
      {"option('x', 0/0)", "the default is outside"},
      {"option('x', 2, { max = 1 })", "the default is outside"},
      {"option('x', 0.5, { whole = true })", "the default is not whole"},
      {"option('x', 2, { maximum = 3 })", "its details are named"},
      {"option('x', 'a', { choices = { 'b' } })", "not among the choices"},
  }));
  const Output output = with_script(script);
  CHECK(output.status == 2);
  CHECK_THAT(output.err, has_text(message));
}

TEST_CASE("lua: a missing script is refused at the place that names it") {
  const Scratch scratch;
  const Output output =
      popsim({"run", scratch.write("a.toml", "game = 'chef'\nplayers = ['gone.lua', 'greedy']")});
  CHECK(output.status == 2);
  CHECK_THAT(output.err, has_text("a.toml:2: ") && has_text("gone.lua: can't read the file"));
}

TEST_CASE("lua: a script reads the same however an editor saved it") {
  const std::string clean =
      "-- a note\nbase = 'greedy'\nfunction choose_victim()\n  error([[caf\xC3\xA9]])\nend\n";
  std::string windows = "\xEF\xBB\xBF";
  std::string old_mac;
  std::string utf16 = "\xFF\xFE";
  const std::string latin = "-- a note\nbase = 'greedy'\nfunction choose_victim()\n  error([[caf\xE9]])\nend";
  for (const char c : clean) windows += c == '\n' ? "\r\n" : std::string(1, c);
  for (const char c : clean) old_mac += c == '\n' ? '\r' : c;
  for (const char c : latin) utf16 += {c, '\0'};
  for (const std::string& script : {clean, windows, old_mac, utf16, latin, "#!/usr/bin/lua " + clean})
    CHECK_THAT(with_script(script).err, has_text("mine.lua:4: caf\xC3\xA9."));
}

TEST_CASE("lua: run.toml repeats a run from anywhere, and notices a changed script") {
  const Scratch scratch;
  const std::string script = "base = 'greedy' option('x', 1) " + robs_the_first;
  scratch.write("my bots/mine.lua", script);
  const std::string file = scratch.write("plans/a.toml",
                                         "game = 'chef'\ngames = 500\nplayers = [{ strategy = '../my "
                                         "bots/mine.lua', x = 3 }, 'greedy', 'greedy']");
  REQUIRE(popsim({"run", file, "--out", scratch / "first"}).status == 0);
  CHECK(row_with(parse_csv(scratch.read("first/players.csv")), {{"player", "1"}}).at("strategy") ==
        "mine.lua");
  CHECK_THAT(scratch.read("first/run.toml"), has_text("x = 3"));

  const Output again = popsim({"run", scratch / "first/run.toml", "--out", scratch / "again"});
  REQUIRE(again.status == 0);
  CHECK_THAT(again.err, !has_text("has changed"));
  CHECK(scratch.csv_files("again") == scratch.csv_files("first"));
  scratch.write("my bots/mine.lua", script + "-- edited");
  CHECK_THAT(popsim({"run", file, "--out", scratch / "first"}).err, has_text("mine.lua has changed"));
}

TEST_CASE("lua: a run keeps the version of a script that it began with") {
  const Scratch scratch;
  const Variant variant =
      variant_of("chef", {"players.1.strategy=" + scratch.write("mine.lua", robs_the_first)});
  const ResolvedSettings before = variant.resolved_settings();
  scratch.write("mine.lua", "half an edit");
  CHECK(before.inputs.size() == 1);
  CHECK(variant.resolved_settings().inputs == before.inputs);
}

TEST_CASE("lua: print shows values on standard error, up to a limit") {
  const Scratch scratch;
  const std::string script = scratch.write("mine.lua",
                                           "base = 'greedy' function choose_victim() print('a\\27b', 1.5, { "
                                           "7, z = { true }, f = print, y = 'x' }) return base end");
  const Output output = shell("popsim run chef --games 20k --format csv --set players.1.strategy=" + script);
  CHECK(output.status == 0);
  CHECK(output.err.starts_with("a b 1.5 {7, f = function, y = \"x\", z = {true}}\n"));
  CHECK_THAT(output.err, has_text("the rest of what it prints is not shown"));
  CHECK(std::ranges::count(output.err, '\n') < 1010);
  CHECK_THAT(output.out, has_text("win_rate") && !has_text("function"));
}

}  // namespace popsim::test
