// A results folder never loses a file, and never mixes two runs.

#include "analysis/folder/checkpoint.h"
#include "sim/base/files.h"
#include "sim/base/words.h"
#include "tests/support/support.h"

namespace popsim::test {

TEST_CASE("Another experiment's results are replaced only with --force") {
  const Scratch scratch;
  REQUIRE(run("run chef --games 100 --log-games", scratch / "out").status == 0);
  const auto before = digests_in(scratch / "out");
  const Output refused = run("run chef --games 100 --seed 2", scratch / "out");
  CHECK(refused.status == 2);
  CHECK_THAT(refused.err, has_text("seed was 1 and is now 2"));
  CHECK(digests_in(scratch / "out") == before);

  CHECK(run("run chef --games 100 --log-games", scratch / "out").status == 0);
  CHECK(digests_in(scratch / "out") == before);
  CHECK(run("run chef --games 100 --require minutes<=99", scratch / "out").status == 0);
  CHECK(digests_in(scratch / "out").at("games.csv") == before.at("games.csv"));
  CHECK(run("run chef --games 100 --seed 2 --force", scratch / "out").status == 0);
  CHECK_FALSE(std::filesystem::exists(scratch / "out/games.csv"));
  CHECK_FALSE(std::filesystem::exists(scratch / "out/requirements.csv"));

  std::string edited = scratch.read("out/run.toml");
  scratch.write("out/run.toml", edited.replace(edited.find("row_size = 4"), 12, "row_size = 5"));
  CHECK_THAT(run("run " + scratch / "out/run.toml", scratch / "out").err,
             has_text("row_size was 4 and is now 5"));
  CHECK(run("run " + scratch / "out/run.toml" + " --force --seed 3", scratch / "out").status == 0);
  CHECK(scratch.read("out/run.kept-1.toml") == edited);
}

TEST_CASE("A file that popsim didn't write, or that was changed, is never lost") {
  const Scratch scratch;
  const Strings own = {"ratings.csv", "best.toml", "games.csv", "notes.csv"};
  for (const std::string& name : own) scratch.write("out/" + name, "my " + name);
  for (const char* line : {"run chef --games 100", "run chef --games 100", "run chef --games 200 --resume",
                           "odds chef --force"}) {
    REQUIRE(run(line, scratch / "out").status == 0);
    for (const std::string& name : own) CHECK(scratch.read("out/" + name) == "my " + name);
  }

  scratch.write("out/odds.csv", "my sums");
  CHECK_THAT(run("odds chef", scratch / "out").err,
             has_text("odds.csv that popsim didn't write, or that was changed"));
  scratch.write("out/checkpoint.bin", "my model");
  const Output forced = run("tournament chef --games 10 --force", scratch / "out");
  CHECK_THAT(forced.err,
             has_text("it is now ratings.kept-1.csv") && has_text("odds.csv is from an earlier run"));
  CHECK(scratch.read("out/ratings.kept-1.csv") == "my ratings.csv");
  CHECK(scratch.read("out/checkpoint.kept-1.bin") == "my model");
  CHECK(scratch.read("out/odds.csv") == "my sums");
}

TEST_CASE("A file of the user's with a name that popsim needs for its bookkeeping is never lost") {
  const auto [name, kept] = GENERATE(
      std::pair<std::string, std::string>{"popsim.manifest", "popsim.kept-1.manifest"},
      std::pair<std::string, std::string>{".games.part", ".games.kept-1.part"},
      std::pair<std::string, std::string>{".popsim-staged/a.txt", ".popsim-staged.kept-1/a.txt"},
      std::pair<std::string, std::string>{".popsim-committed/a.txt", ".popsim-committed.kept-1/a.txt"});
  const Scratch scratch;
  scratch.write("out/" + name, "format = 7");
  scratch.write("out/.popsim-lock", "mine");
  const auto before = digests_in(scratch / "out");
  CHECK_THAT(run("run chef --games 1 --log-games", scratch / "out").err,
             has_text("that popsim didn't write"));
  CHECK(digests_in(scratch / "out") == before);
  REQUIRE(run("run chef --games 1 --log-games --force", scratch / "out").status == 0);
  CHECK(scratch.read("out/" + kept) == "format = 7");
  CHECK(scratch.read("out/.popsim-lock") == "mine");
}

TEST_CASE("A manifest with the user's remarks still vouches for its files, and is kept") {
  const Scratch scratch;
  REQUIRE(run("run chef --games 1", scratch / "out").status == 0);
  const std::string edited = scratch.read("out/popsim.manifest") + "# from Tuesday\n";
  scratch.write("out/popsim.manifest", edited);
  REQUIRE(run("run chef --games 2 --force", scratch / "out").status == 0);
  CHECK(scratch.read("out/popsim.kept-1.manifest") == edited);
  CHECK_FALSE(std::filesystem::exists(scratch / "out/players.kept-1.csv"));
}

TEST_CASE("A run.toml alone vouches for no file, and an experiment of that name is an input like any other") {
  const Scratch scratch;
  REQUIRE(run("run chef --games 100", scratch / "out").status == 0);
  scratch.write("copy/players.csv", scratch.read("out/players.csv") + "my remark");
  CHECK_THAT(run("run " + scratch.write("copy/run.toml", scratch.read("out/run.toml")), scratch / "copy").err,
             has_text("players.csv that popsim didn't write"));
  CHECK_THAT(run("run " + scratch.write("own/run.toml", "game = 'chef'") + " --force", scratch / "own").err,
             has_text("this run reads its run.toml"));
}

TEST_CASE("A log is kept only beside its own games, and removed only by force") {
  const Scratch scratch;
  const std::string compare =
      "compare chef --set players.1.handicap=50 --set seating=fixed --vary rules.dice=5,6 --precision 0.01";
  REQUIRE(run(compare + " --log-games", scratch / "out").status == 0);
  CHECK_THAT(run(compare + " --skill --force", scratch / "out").err, has_text("Played "));
  CHECK_FALSE(std::filesystem::exists(scratch / "out/games.csv"));

  // As a rerun without the log leaves it, if that is interrupted.
  REQUIRE(run("run chef --games 100 --log-games", scratch / "rerun").status == 0);
  Checkpoint checkpoint = Checkpoint::decode(scratch.read("rerun/checkpoint.bin"));
  checkpoint.is_finished = false;
  std::string bytes;
  checkpoint.write([&](std::string_view part) { bytes += part; });
  scratch.write("rerun/checkpoint.bin", bytes);
  CHECK_THAT(run("run chef --games 101 --resume", scratch / "rerun").err,
             has_text("games.csv would no longer match"));
  CHECK(run("run chef --games 100 --resume", scratch / "rerun").status == 0);
  CHECK(std::filesystem::exists(scratch / "rerun/games.csv"));
}

TEST_CASE("An input is never removed or replaced, however it is reached") {
  const Scratch scratch;
  const std::string balance = " --games 100 --vary rules.row_size=3..5 --goal length=10 --force";
  REQUIRE(run("balance chef" + balance, scratch / "out").status == 0);
  const std::string best = scratch.read("out/best.toml");
  std::filesystem::create_symlink(scratch / "out/best.toml", scratch / "link.toml");
  scratch.write("extends.toml", "extends = 'out/best.toml'");
  const std::string input = scratch / GENERATE("out/best.toml", "link.toml", "extends.toml");

  CHECK_THAT(run("balance " + input + balance, scratch / "out").err,
             has_text("this run reads its best.toml"));
  REQUIRE(run("run " + input + " --force", scratch / "out").status == 0);
  CHECK_FALSE(std::filesystem::exists(scratch / "out/candidates.csv"));
  REQUIRE(run("run chef --games 1 --force", scratch / "out").status == 0);
  CHECK(scratch.read("out/best.toml") == best);

  const std::string films = scratch.write("out/players.csv", "title\nHeat\nUp\n");
  CHECK_THAT(run("run poker --games 1 --force --set films=" + films, scratch / "out").err,
             has_text("this run reads its players.csv"));
  CHECK(scratch.read("out/players.csv") == "title\nHeat\nUp\n");
}

TEST_CASE("A kill or a full disk at any step of publishing mixes no runs, and loses neither", "[strace]") {
  const std::string fault = GENERATE("signal=KILL", "error=ENOSPC");
  const std::string calls = GENERATE("rename,renameat,renameat2", "unlink,unlinkat");
  const Scratch scratch;
  const std::string command = "run chef --games 50 --log-games --seed ";
  REQUIRE(run(command + "1", scratch / "old").status == 0);
  REQUIRE(run(command + "2", scratch / "new").status == 0);
  const auto old_files = digests_in(scratch / "old");
  const auto new_files = digests_in(scratch / "new");

  int committed = 0;
  for (int step = 1; step <= 14; ++step) {
    const std::string out = scratch / std::to_string(step);
    std::filesystem::copy(scratch / "old", out);
    const Output broken =
        shell("ASAN_OPTIONS=detect_leaks=0 strace -f -o /dev/null -e inject=" + calls + ":" + fault +
              ":when=" + std::to_string(step) + " popsim " + command + "2 --force --out " + out);
    CAPTURE(fault, calls, step, broken.err);
    auto left = digests_in(out);
    // A forced run puts its own checkpoint there before any game.
    const auto checkpoint = left.find("checkpoint.bin");
    const bool has_begun =
        checkpoint != left.end() && !Checkpoint::read(out + "/checkpoint.bin", 1).is_finished;
    if (has_begun) checkpoint->second = old_files.at("checkpoint.bin");
    std::erase_if(left, [](const auto& entry) { return entry.first.starts_with("."); });
    CHECK((std::ranges::includes(old_files, left) || std::ranges::includes(new_files, left)));
    if (left.contains("run.toml")) CHECK(left.size() == new_files.size());
    if (broken.err.find("unharmed") != std::string::npos) CHECK(left == old_files);

    const bool is_new = left != old_files || std::filesystem::exists(out + "/.popsim-committed");
    committed += static_cast<int>(is_new && broken.status != 0);
    const bool goes_on = has_begun && !is_new;
    const Output resumed =
        run((goes_on ? command + "2" : "run " + out + "/run.toml --log-games") + " --resume", out);
    CHECK(resumed.status == 0);
    if (!goes_on) CHECK_THAT(resumed.err, has_text("played already"));
    // The report has the command that repeats it, which is now another.
    auto recovered = digests_in(out);
    auto expected = is_new || goes_on ? new_files : old_files;
    for (const char* name : {"report.html", "popsim.manifest"}) recovered.at(name) = expected.at(name);
    CHECK(recovered == expected);
  }
  CHECK(committed >= 5);
}

TEST_CASE("A full disk or Ctrl-C during play leaves earlier results whole") {
  const Scratch scratch;
  REQUIRE(run("run chef --games 100 --log-games", scratch / "out").status == 0);
  const auto before = scratch.csv_files("out");
  const std::string command = "popsim run chef --games 1e9 --log-games --force --out " + scratch / "out";
  const Output full = shell("ulimit -f 100; " + command);
  CHECK(full.status == 1);
  CHECK_THAT(full.err, has_text("can't write"));
  const Output stopped = shell_until(
      command, "[ -n \"$(find " + scratch / "out -name .games.part -size +2M)\" ]", "kill -INT $job");
  CHECK(stopped.status == 130);
  CHECK_THAT(stopped.err, has_text("the progress is saved"));
  CHECK(scratch.csv_files("out") == before);
  CHECK(shell("popsim run chef --games 1 >/dev/full").status == 1);
}

TEST_CASE("With the standard streams closed, the answer lands in no file") {
  const Scratch scratch;
  CHECK(shell("popsim run chef --games 3 --log-games --out " + scratch / "closed" + " <&- >&- 2>&-").status ==
        0);
  REQUIRE(run("run chef --games 3 --log-games", scratch / "open").status == 0);
  CHECK(digests_in(scratch / "closed") == digests_in(scratch / "open"));
}

TEST_CASE("run.toml opens, or the run is refused before it plays") {
  const Scratch scratch;
  scratch.write("caf\xE9/films.csv", "title\nHeat\nUp\n");
  scratch.write("caf\xE9/\xE9.csv", "title\nHeat\nUp\n");
  const std::string there = "cd " + scratch / "caf*" + " && popsim run poker --games 1 ";
  const Output refused =
      shell("cd " + scratch / "caf* && ln -s ?.csv link.csv; " + there + "--set films=link.csv --out out");
  CHECK(refused.status == 2);
  CHECK_THAT(refused.err, has_text("\\xe9.csv") && has_text("not UTF-8"));
  CHECK(shell(there + "--set films=films.csv --out out && popsim run out/run.toml").status == 0);

  // Eight players' settings are written once, and not for each variant.
  REQUIRE(
      run("run popcorn --players 8 --games 1 --vary players.3.skill=0..1:0.01", scratch / "wide").status ==
      0);
  CHECK(scratch.read("wide/run.toml").size() < std::size_t{101} * 200);
  REQUIRE(run("run " + scratch / "wide/run.toml", scratch / "again").status == 0);
  CHECK(scratch.csv_files("again") == scratch.csv_files("wide"));
}

TEST_CASE("run.toml repeats any command's whole analysis") {
  const std::string line =
      GENERATE("run chef --require length<=5", "odds chef --row 1plain,2butter",
               "compare chef --vary rules.dice=5..7 --baseline 6 --skill --tolerance length=10% --require "
               "tie_rate<=50%",
               "sweep popcorn --vary players=6..8 --vary rules.win_tiles=4..6 --sample 7",
               "audit chef --sample 1 --tolerance 0.1",
               "balance chef --vary rules.row_size=2..8 --sample 4 --goal length=10 --require minutes<=30",
               "tournament popcorn --players honest,shark --set players=3", "advise chef");
  CAPTURE(line);
  const Scratch scratch;
  const Output first = run(line + " --games 200", scratch / "first");
  CHECK(run(split(line, ' ').front() + " " + scratch / "first/run.toml", scratch / "again").status ==
        first.status);
  CHECK(scratch.csv_files("again") == scratch.csv_files("first"));
  CHECK(scratch.read("again/run.toml") == scratch.read("first/run.toml"));
}

}  // namespace popsim::test
