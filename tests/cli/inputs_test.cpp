// What popsim writes plays the same wherever it is moved, and what the user changes in it takes effect.

#include "analysis/experiment/paths.h"
#include "analysis/experiment/stored_settings.h"
#include "analysis/folder/file.h"
#include "sim/base/files.h"
#include "sim/base/settings/toml_reader.h"
#include "sim/base/words.h"
#include "tests/support/support.h"

namespace popsim::test {
namespace {

constexpr const char* robs_first = "base = 'greedy' function choose_victim(view, moves) return moves[1] end";
constexpr const char* robs_last =
    "base = 'greedy' function choose_victim(view, moves) return moves[#moves] end";

void write_project(const Scratch& scratch, const std::string& folder) {
  scratch.write(folder + "/bots/first.lua", robs_first);
  scratch.write(folder + "/bots/last.lua", robs_last);
  scratch.write(folder + "/limit.lua", run("rules chef pop_limit").out);
  for (const char* name : {"/night.toml", "/other/night.toml"}) {
    const std::string up = name == std::string("/night.toml") ? "" : "../";
    scratch.write(folder + name,
                  "game = 'chef'\ngames = 300\nplayers = ['" + up + "bots/first.lua', 'greedy', 'greedy']");
  }
  std::string titles = "title\n";
  for (int film = 0; film < 400; ++film) titles += "The Night " + std::to_string(film) + "\n";
  scratch.write(folder + "/films.csv", titles);
  scratch.write(folder + "/sheet.csv", "Player 1,Player 2\n30,29\n");
  scratch.write(folder + "/ours/learned.json",
                read_bytes(in_project("tests/formats/learned/1/learned.json"), 1U << 24U));
}

std::string players_csv(const std::string& file) {
  const Output output = run("run " + file + " --games 300 --format csv");
  CAPTURE(output.err);
  REQUIRE(output.status == 0);
  return output.out;
}

std::string with_text_replaced(std::string text, const std::string& old_text, const std::string& new_text) {
  REQUIRE_THAT(text, has_text(old_text));
  return text.replace(text.find(old_text), old_text.size(), new_text);
}

}  // namespace

TEST_CASE("A results folder names no other folder, and repeats its run with nothing else at hand") {
  // Each @ is the project's absolute path.
  const std::string line = GENERATE(
      "run @/night.toml @/other/night.toml --rule @/limit.lua",
      "run poker --games 20 --set films=@/films.csv",
      "compare chef --games 300 --vary players.1.strategy=@/bots/first.lua,@/bots/last.lua --baseline "
      "@/bots/last.lua",
      "compare @/night.toml --rule @/limit.lua",
      "sweep @/night.toml --vary rules.row_size=4,12 --vary rules.deck.plain=[1],[40] --vary players=3,8",
      "balance @/night.toml --goal length=10 --vary players.2.strategy=@/bots/first.lua,@/bots/last.lua",
      "balance @/night.toml --rule @/limit.lua --set players.2.age=8",
      "tournament chef --games 100 --players @/bots/first.lua,greedy",
      "run chef --games 100 --set players.1.strategy=@/ours/learned.json",
      "fit chef --players 2 --sample 400 --games 200 --scores @/sheet.csv");
  const Scratch scratch;
  write_project(scratch, "private");
  const Output first = run(join(split(line, '@'), scratch / "private"), scratch / "private/out");
  CAPTURE(line, first.err);
  REQUIRE((first.status == 0 || first.status == 3));
  std::filesystem::rename(scratch / "private/out", scratch / "moved");
  std::filesystem::remove_all(scratch / "private");
  const std::string scratch_name = std::filesystem::path(scratch / "").parent_path().filename();
  for (const std::string& name : files_in(scratch / "moved")) {
    CAPTURE(name);
    CHECK(scratch.read("moved/" + name).find(scratch_name) == std::string::npos);
  }

  const Output again = run(split(line, ' ').front() + " " + scratch / "moved/run.toml", scratch / "again");
  CAPTURE(again.err);
  REQUIRE(again.status == first.status);
  CHECK(scratch.csv_files("again") == scratch.csv_files("moved"));
  CHECK(scratch.read("again/run.toml") == scratch.read("moved/run.toml"));
}

TEST_CASE("A copy of a project plays its own files, and resumes only with the same ones") {
  const std::string command = GENERATE(
      "run night.toml", "balance night.toml --goal length=10 --vary players.2.strategy=bots/last.lua,greedy");
  const Scratch scratch;
  write_project(scratch, "old");
  const auto in = [&](const std::string& folder, const std::string& line) {
    return shell("cd " + scratch / folder + " && popsim " + line);
  };
  REQUIRE(in("old", command + " --out out").status == 0);
  std::filesystem::copy(scratch / "old", scratch / "new", std::filesystem::copy_options::recursive);
  const std::string before = players_csv(scratch / "old/out/run.toml");

  scratch.write("old/bots/first.lua", robs_last);
  CHECK(players_csv(scratch / "old/night.toml") != before);
  CHECK(players_csv(scratch / "new/out/run.toml") == before);
  CHECK_THAT(in("old", command + " --games 500 --resume --out out").err, has_text("first.lua has changed"));

  std::filesystem::remove_all(scratch / "old");
  REQUIRE(in("new", command + " --games 500 --resume --out out").status == 0);
  REQUIRE(in("new", command + " --games 500 --out fresh").status == 0);
  CHECK(digests_in(scratch / "new/out") == digests_in(scratch / "new/fresh"));
  CHECK_THAT(in("new", split(command, ' ').front() + " out/run.toml --resume --out out").err,
             has_text("played already"));
}

TEST_CASE("The copies of the inputs go with their results, unless they were edited or are still needed") {
  const Scratch scratch;
  write_project(scratch, "project");
  scratch.write("out/inputs/notes.txt", "mine");
  const std::string balance =
      "balance " + scratch / "project/night.toml --vary rules.row_size=3..5 --goal length=10";
  REQUIRE(run(balance, scratch / "out").status == 0);
  const std::string copy = "out/" + kept_name(scratch / "first.lua", Digest().add(robs_first).hex());
  REQUIRE(scratch.read(copy) == robs_first);

  SECTION("as written") {
    REQUIRE(run("run chef --games 1 --force", scratch / "out").status == 0);
    CHECK(scratch.read(copy) == robs_first);
  }
  SECTION("edited") {
    scratch.write(copy, robs_last);
    CHECK_THAT(run("run " + scratch / "out/run.toml").err, has_text("first.lua has changed"));
    CHECK_THAT(run(balance, scratch / "out").err,
               has_text("first.lua that popsim didn't write, or that was changed"));
    REQUIRE(run(balance + " --force", scratch / "out").status == 0);
    CHECK(scratch.read(copy) == robs_first);
    CHECK(scratch.read(with_text_replaced(copy, "first.lua", "first.kept-1.lua")) == robs_last);
  }
  SECTION("needed by the user's copy of best.toml") {
    const std::string before = players_csv(scratch / "out/best.toml");
    const std::string kept = scratch.write("out/keep.toml", scratch.read("out/best.toml"));
    REQUIRE(run("run chef --games 1 --force", scratch / "out").status == 0);
    CHECK(players_csv(kept) == before);
  }
  SECTION("needed by an edited best.toml") {
    const std::string before = players_csv(scratch / "out/best.toml");
    scratch.write("out/best.toml", scratch.read("out/best.toml") + "# ours\n");
    REQUIRE(run("run chef --games 1 --force", scratch / "out").status == 0);
    CHECK(players_csv(scratch / "out/best.toml") == before);
  }
  CHECK(scratch.read("out/inputs/notes.txt") == "mine");
}

TEST_CASE("A file to edit keeps an age only while the age still fills in a trait") {
  const auto has_age = [](const Strings& settings) {
    return given_settings(variant_of("chef", settings))
               .find("players")
               ->as<Value::List>()
               .front()
               .find("age") != nullptr;
  };
  Strings settings = {"players.1.age=7", "players.1.reaction_ms=600", "players.1.reaction_sd_ms=70",
                      "players.1.reaction_tail_ms=140"};
  CHECK(has_age(settings));
  settings.emplace_back("players.1.miss_rate=0.1");
  CHECK_FALSE(has_age(settings));
}

TEST_CASE("A forced run that fails leaves the earlier results as they were") {
  const Scratch scratch;
  const std::string broken = scratch.write("broken.lua", "says = 'x' function at_end(game) error('no') end");
  REQUIRE(run("run chef --games 500", scratch / "out").status == 0);
  const auto before = digests_in(scratch / "out");
  CHECK(run("run chef --games 500 --force --rule " + broken, scratch / "out").status == 1);
  CHECK(digests_in(scratch / "out") == before);
}

TEST_CASE("Games that popsim chose are no cap on a later precision") {
  const Scratch scratch;
  const auto planned = [](const std::string& source) {
    return parse_csv(run("run " + source + " --precision 0.0002 --dry-run --format csv").out)
        .at(0)
        .at("games");
  };
  REQUIRE(run("run chef --precision 0.05", scratch / "rough").status == 0);
  CHECK(planned(scratch / "rough/run.toml") == planned("chef"));
  REQUIRE(run("balance chef", scratch / "even").status == 0);
  CHECK(planned(scratch / "even/best.toml") == planned("chef"));
}

TEST_CASE("A baseline may be named by the whole path of a varied file") {
  const Scratch scratch;
  for (const char* folder : {"one", "two"}) std::filesystem::create_directory(scratch / folder);
  const std::string one = scratch.write("one/x.lua", robs_first);
  const std::string two = scratch.write("two/x.lua", robs_last);
  REQUIRE(run("compare chef --games 64 --vary players.1.strategy=" + one + "," + two + " --baseline " + two,
              scratch / "out")
              .status == 0);
  CHECK(parse_csv(scratch.read("out/differences.csv")).at(0).at("baseline") ==
        "players.1.strategy=two/x.lua");
  REQUIRE(run("compare " + scratch / "out/run.toml", scratch / "again").status == 0);
  CHECK(scratch.read("again/differences.csv") == scratch.read("out/differences.csv"));
}

TEST_CASE("A later fit changes no earlier best.toml") {
  const Scratch scratch;
  const auto fit = [&](const std::string& scores) {
    return run("fit chef --players 2 --sample 400 --games 200 --force --scores " +
                   scratch.write("sheet.csv", "Player 1,Player 2\n" + scores),
               scratch / "ours")
        .status;
  };
  REQUIRE(fit("30,29\n") == 0);
  REQUIRE(
      run("balance " + scratch / "ours/fitted.toml --games 300 --vary rules.row_size=3,4 --goal length=10",
          scratch / "lid")
          .status == 0);
  REQUIRE(run("run " + scratch / "lid/best.toml", scratch / "before").status == 0);
  const std::string cloud = scratch.read("ours/cloud.toml");
  REQUIRE(fit("38,20\n") == 0);
  REQUIRE(scratch.read("ours/cloud.toml") != cloud);
  REQUIRE(run("run " + scratch / "lid/best.toml", scratch / "after").status == 0);
  CHECK(scratch.csv_files("before").contains("forecast.csv"));
  CHECK(scratch.csv_files("after") == scratch.csv_files("before"));
}

TEST_CASE("An age or a profile that is changed in best.toml or run.toml takes effect") {
  const std::string game = GENERATE("chef", "popcorn", "poker");
  const std::string file = GENERATE("out/best.toml", "out/run.toml");
  const Scratch scratch;
  const std::string table = "game = '" + game + "'\ngames = 200\nplayers = [{age = 7}, {profile = 'age6'}]";
  REQUIRE(run("balance " + scratch.write("a.toml", table) + " --vary players.1.handicap=0,1 --goal length=10",
              scratch / "out")
              .status == 0);
  const auto edited = [](const std::string& text) {
    return with_text_replaced(with_text_replaced(text, "age = 7", "age = 12"), "age6", "age10");
  };
  const Variant stored =
      variant_of(scratch.write(file, edited(scratch.read(file))), {"players.1.handicap=0"});
  CHECK(stored.resolved_settings().values() ==
        variant_of(scratch.write("b.toml", edited(table))).resolved_settings().values());
  CHECK(stored.resolved_settings().warnings.empty());
}

TEST_CASE("The given settings are those and no others, and read back as the same variant") {
  const Variant variant =
      variant_of("popcorn", {"players=2", "games=2k", "rules.tiles.quote=6", "players.all.delay_ms=5",
                             "players.2.age=7", "players.2.affinity.comedy=.5"});
  CHECK(given_settings(variant) ==
        parse_toml("game = 'popcorn'\ngames = 2000\nrules.tiles.quote = 6\n"
                   "players = [{delay_ms = 5}, {delay_ms = 5, age = 7, affinity.comedy = 0.5}]",
                   {}));
  const Scratch scratch;
  for (const Value& settings : {given_settings(variant), recorded_settings(variant)}) {
    CHECK(variant_of(scratch.write("a.toml", to_toml_document(settings))).resolved_settings().values() ==
          variant.resolved_settings().values());
  }
}

TEST_CASE("A file that spells out every trait plays them, and says so if its age was edited") {
  const Scratch scratch;
  const std::string text =
      to_toml_document(variant_of("chef", {"players.1.age=7"}).resolved_settings().values());
  const Variant stored = variant_of(scratch.write("a.toml", text));
  CHECK(stored.resolved_settings().warnings.empty());
  CHECK(is_typical(stored, 0));

  const Variant edited = variant_of(scratch.write("b.toml", with_text_replaced(text, "age = 7", "age = 12")));
  CHECK_THAT(join(edited.resolved_settings().warnings, "\n"),
             has_text("b.toml:") && has_text("age = 12 is not played"));
  CHECK_FALSE(is_typical(edited, 0));
  CHECK(players_csv(scratch / "b.toml") == players_csv(scratch / "a.toml"));
}

TEST_CASE("A path that was typed whole is cut short in files, and still works in a command on the terminal") {
  CHECK(short_name("/home/al/one/a.lua", Strings{"/home/al/two/a.lua", "b.lua"}) == "one/a.lua");
  CHECK(short_name("../a.lua", {}) == "../a.lua");
  CHECK(without_folders("/home/al/our games/a.toml:3: x=/b/c.lua,d/e.lua and 1 / 2") ==
        "a.toml:3: x=c.lua,d/e.lua and 1 / 2");

  const Scratch scratch;
  const std::string out =
      run("run chef --games 100 --vary players.1.strategy=" + scratch.write("mine.lua", robs_first)).out;
  REQUIRE_THAT(out, has_text("popsim replay"));
  CHECK(shell(split(out.substr(out.find("popsim replay")), '\n').front()).status == 0);

  REQUIRE(run("init chef " + scratch / "new.toml").status == 0);
  CHECK_THAT(scratch.read("new.toml"), has_text("popsim run new.toml"));
}

}  // namespace popsim::test
