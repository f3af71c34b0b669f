#include "analysis/folder/checkpoint.h"
#include "analysis/folder/destination.h"
#include "sim/base/files.h"
#include "sim/base/numbers.h"
#include "sim/base/words.h"
#include "tests/support/support.h"

namespace popsim::test {
namespace {

namespace fs = std::filesystem;

/// Starts a run that would take hours, and signals it once it has saved. It is later resumed with fewer
/// games.
int stop_after_saving(const std::string& command, const std::string& out, const std::string& signal) {
  return shell_until(command + " --games 1e10 --out " + out, "[ -e " + out + "/checkpoint.bin ]",
                     "kill -" + signal + " $job")
      .status;
}

std::uint64_t games_saved(const std::string& out) {
  return Checkpoint::decode(read_bytes(out + "/checkpoint.bin", 1U << 30U)).tallies.front().tally.games();
}

}  // namespace

TEST_CASE("After Ctrl-C, SIGTERM or kill -9, --resume gives the bytes of an unbroken run") {
  const auto& [signal, status, command] = GENERATE(
      std::tuple<std::string, int, std::string>{"INT", 130, "run popcorn --players shark,shark,shark"},
      std::tuple<std::string, int, std::string>{"TERM", 130,
                                                "compare popcorn --vary seed=1,2 --players shark,shark"},
      std::tuple<std::string, int, std::string>{
          "KILL", 137, "sweep popcorn --vary rules.max_swaps=1,2 --players shark,shark"});
  const Scratch scratch;
  CHECK(stop_after_saving("popsim " + command + " --threads 1 --log-games --log-events", scratch / "broken",
                          signal) == status);
  CHECK_FALSE(fs::exists(scratch / "broken/games.csv"));
  const std::string whole =
      command + " --log-games --log-events --games " + std::to_string(games_saved(scratch / "broken") + 1001);

  CHECK_THAT(run(whole, scratch / "broken").err, has_text("unfinished run"));
  REQUIRE(run(whole + " --resume", scratch / "broken").status == 0);
  REQUIRE(run(whole, scratch / "unbroken").status == 0);
  CHECK(digests_in(scratch / "broken") == digests_in(scratch / "unbroken"));
}

TEST_CASE("Resuming with more games extends a finished run without replaying it") {
  const Scratch scratch;
  const std::string command = GENERATE("run chef", "compare chef --vary rules.row_size=3,4 --skill",
                                       "sweep chef --vary players=2..4 --precision 0.02");
  REQUIRE(run(command + " --log-games --games 1001", scratch / "extended").status == 0);
  CHECK_THAT(run(command + " --log-games --games 3000", scratch / "extended").err,
             has_text("add games to that run with --resume"));
  const Output extension = run(command + " --log-games --games 3000 --resume", scratch / "extended");
  if (command == "run chef") CHECK_THAT(extension.err, has_text("Played 1,999 games"));
  REQUIRE(run(command + " --log-games --games 3000", scratch / "whole").status == 0);
  CHECK(digests_in(scratch / "extended") == digests_in(scratch / "whole"));

  CHECK_THAT(run(command + " --log-games --games 3000 --resume", scratch / "extended").err,
             has_text("played already"));
  CHECK(digests_in(scratch / "extended") == digests_in(scratch / "whole"));
}

TEST_CASE("Resuming another run, or a damaged one, is refused and harms nothing") {
  const Scratch scratch;
  const std::string command = "run chef --games 500 --log-games --players greedy," +
                              scratch.write("mine.lua", read_bytes(in_project("bots/greedy.lua"), 1U << 20U));
  REQUIRE(run(command, scratch / "out").status == 0);
  const auto check_refused = [&](const std::string& line, const std::string& cause) {
    const auto before = digests_in(scratch / "out");
    const Output output = run(line + " --resume", scratch / "out");
    CHECK(output.status == 2);
    CHECK_THAT(output.err, has_text(cause));
    CHECK(digests_in(scratch / "out") == before);
  };
  check_refused(command + " --set rules.row_size=5 --force", "rules.row_size was 4 and is now 5");
  check_refused(command + " --set players.1.handicap=1", "players.1.handicap was 0 and is now 1");
  check_refused(command + " --games 499", "more than are asked for");
  check_refused(command + " --precision 0.1", "precision was 0 and is now 0.1");
  check_refused(command + " --vary seed=1,2", "it has the variant base");
  check_refused(command + " --log-events", "kept no log in events.csv");
  check_refused(command + " --excel",
                "another dialect of CSV; give --log-games, --log-events and --excel as before");

  const auto with_changed = [&](const std::string& name, const std::string& content,
                                const std::string& cause) {
    const std::string original = scratch.read(name);
    scratch.write(name, content);
    check_refused(command, cause);
    scratch.write(name, original);
  };
  std::string flipped = scratch.read("out/checkpoint.bin");
  flipped[flipped.size() / 2] ^= 1;
  with_changed("mine.lua", scratch.read("mine.lua") + "\n", "mine.lua has changed");
  with_changed("out/games.csv", "edited", "games.csv is missing or has changed");
  Strings rows = split(scratch.read("out/games.csv"), '\n');
  std::sort(rows.begin() + 1, rows.end() - 1);
  with_changed("out/games.csv", join(rows, "\n"), "games.csv is missing or has changed");
  with_changed("out/checkpoint.bin", flipped, "it is damaged");
  with_changed("out/checkpoint.bin", flipped.substr(0, 100), "it is damaged");
  with_changed("out/checkpoint.bin", "", "it is damaged");
}

TEST_CASE("A checkpoint from an engine that deals other games opens, and goes on only with --force") {
  const Scratch scratch;
  REQUIRE(run("run chef --games 500", scratch / "out").status == 0);
  Checkpoint checkpoint = Checkpoint::decode(scratch.read("out/checkpoint.bin"));
  checkpoint.record.insert(checkpoint.record.find("chef = \"") + 8, "0");
  std::string bytes;
  checkpoint.write([&](std::string_view part) { bytes += part; });
  scratch.write("out/checkpoint.bin", bytes);
  CHECK_THAT(run("run chef --games 600 --resume", scratch / "out").err,
             has_text("deals other games; add --force"));
  const Output forced = run("run chef --games 600 --resume --force", scratch / "out");
  CHECK_THAT(forced.err, has_text("Played 100 games"));
  CHECK_THAT(forced.err, has_text("mix the two engines"));
  CHECK_THAT(run("run chef --games 700 --resume", scratch / "out").err,
             has_text("deals other games; add --force"));
  CHECK_THAT(run("run " + scratch / "out/run.toml").err, has_text("the results will differ"));
}

TEST_CASE("A checkpoint from before a shipped rule was edited goes on with --force") {
  const Scratch scratch;
  const std::string command = "run chef --rule pop_limit --games ";
  REQUIRE(run(command + "500", scratch / "out").status == 0);
  Checkpoint checkpoint = Checkpoint::decode(scratch.read("out/checkpoint.bin"));
  const std::string entry = "pop_limit.lua\" = \"";
  REQUIRE(checkpoint.record.find(entry) != std::string::npos);
  checkpoint.record.replace(checkpoint.record.find(entry) + entry.size(), 16, 16, '0');
  std::string bytes;
  checkpoint.write([&](std::string_view part) { bytes += part; });
  scratch.write("out/checkpoint.bin", bytes);
  CHECK_THAT(run(command + "600 --resume", scratch / "out").err, has_text("add --force"));
  CHECK_THAT(run(command + "600 --resume --force", scratch / "out").err, has_text("Played 100 games"));
}

TEST_CASE("The stored samples of each format open, whole") {
  const std::string game = GENERATE("1/chef", "1/popcorn", "1/poker", "2/chef", "3/chef", "4/chef");
  const Scratch scratch;
  const std::string sample = in_project("tests/formats/" + game);
  fs::create_directory(scratch / "out");
  fs::copy(sample + "/checkpoint.bin", scratch / "out/checkpoint.bin");
  const Output output =
      popsim({"run", sample + "/run.toml", "--resume", "--force", "--out", scratch / "out"});
  CAPTURE(output.err);
  CHECK_THAT(output.err, has_text("played already"));

  // Later releases may add columns and metrics, but what was stored must come out as it went in.
  const std::vector<Record> now = parse_csv(scratch.read("out/summary.csv"));
  for (const Record& then : parse_csv(read_bytes(sample + "/summary.csv", 1U << 20U)))
    CHECK(row_with(now, then).size() >= then.size());
}

TEST_CASE("A finished batch grows, plays only what is new, and ends with the bytes of a fresh run") {
  using Case = std::array<std::string, 4>;
  const auto [command, before, after, played] = GENERATE(
      Case{"sweep chef --games 1000 --log-games --log-events", "--vary rules.dice=5..7",
           "--vary rules.dice=4..8", "Played 2,000 games"},
      Case{"run popcorn --games 1000 --log-games", "--vary players=3,4", "--vary players=5..3",
           "Played 1,000 games"},
      Case{"compare chef --games 1000 --baseline 5", "--vary rules.dice=5..7",
           "--vary rules.dice=4..8 --require minutes<=99", "Played 3,000 games"},
      Case{"compare chef --games 1000 --log-games --log-events", "--vary rules.dice=5..7",
           "--vary rules.dice=4..8", "can't be used, since the baseline"},
      Case{"audit chef --games 200 --sample 1", "--vary rules.row_size=3,4", "--vary rules.row_size=3..5",
           "Played "},
      Case{"run chef --log-games", "--precision 0.03", "--precision 0.02", "Played 1,024 games"},
      Case{"run chef --precision 0.02 --log-games", "--vary players=5,6", "--vary players=2,5,6", "Played "},
      Case{"balance chef --goal length=10 --vary rules.row_size=3..6", "--games 3000", "--games 9000",
           "Played 12,000 games"},
      Case{"balance chef --goal length=10 --games 9000", "--vary rules.row_size=4..6",
           "--vary rules.row_size=3..7", "Played 4,096 games"});
  CAPTURE(command, after);
  const Scratch scratch;
  REQUIRE(run(command + " " + before, scratch / "grown").status == 0);
  CHECK_THAT(run(command + " " + after, scratch / "grown").err, has_text("with --resume"));
  const Output grown = run(command + " " + after + " --resume", scratch / "grown");
  CHECK(grown.status == 0);
  CHECK_THAT(grown.err, has_text(played));
  const Output fresh = run(command + " " + after, scratch / "fresh");
  const auto games_played = [](const Output& output) {
    const std::size_t start = output.err.find("Played ") + 7;
    return parse_count(output.err.substr(start, output.err.find(' ', start) - start)).value();
  };
  CHECK((games_played(grown) < games_played(fresh)) == (played != "can't be used, since the baseline"));
  CHECK(digests_in(scratch / "grown") == digests_in(scratch / "fresh"));
}

TEST_CASE("An interrupted search resumes to the bytes of an unbroken one") {
  const Scratch scratch;
  const std::string command =
      "balance popcorn --players shark,shark --vary rules.max_swaps=0..3 --goal length=20";
  CHECK(stop_after_saving("popsim " + command + " --threads 1", scratch / "broken", "INT") == 130);
  std::uint64_t most = 0;
  for (const auto& saved : Checkpoint::decode(scratch.read("broken/checkpoint.bin")).tallies)
    most = std::max(most, saved.tally.games());
  const std::string whole = command + " --games " + std::to_string(most + 1000);
  REQUIRE(run(whole + " --resume", scratch / "broken").status == 0);
  REQUIRE(run(whole, scratch / "unbroken").status == 0);
  CHECK(digests_in(scratch / "broken") == digests_in(scratch / "unbroken"));
}

TEST_CASE("A rerun without the log leaves a run that can be extended either way") {
  const Scratch scratch;
  const std::string flag = GENERATE("", " --log-games");
  REQUIRE(run("run chef --games 100 --log-games", scratch / "out").status == 0);
  REQUIRE(run("run chef --games 100", scratch / "out").status == 0);
  REQUIRE(run("run chef --games 200 --resume" + flag, scratch / "out").status == 0);
  REQUIRE(run("run chef --games 200 --log-games", scratch / "fresh").status == 0);
  CHECK(scratch.csv_files("out") == scratch.csv_files("fresh"));
}

TEST_CASE("A folder of format 1, which has no manifest, is rerun and extended, and loses nothing") {
  const Scratch scratch;
  fs::copy(in_project("tests/formats/1/folder"), scratch / "out");
  scratch.write("out/report.html", "<!DOCTYPE html>");
  scratch.write("out/ratings.csv", "mine");
  scratch.write("out/requirements.csv", "mine too");
  fs::last_write_time(scratch / "out/run.toml", fs::file_time_type::clock::now());
  const std::string command =
      "compare chef --vary rules.dice=6,7 --baseline 7 --log-games --players 2 --games ";
  const std::string log = scratch.read("out/games.csv");
  SECTION("rerun") { CHECK(run(command + "20", scratch / "out").status == 0); }
  SECTION("extended") {
    CHECK_THAT(run(command + "30 --resume --force", scratch / "out").err, has_text("Played 20 games"));
    CHECK(scratch.read("out/games.csv").starts_with(log.substr(0, log.find("rules.dice=7"))));
  }
  SECTION("with a figure changed") {
    std::string edited = log;
    edited[edited.size() - 3] ^= 1;
    scratch.write("out/games.csv", edited);
    CHECK_THAT(run(command + "30 --resume --force", scratch / "out").err,
               has_text("games.csv is missing or has changed"));
  }
  SECTION("with a table that was edited later") {
    const std::string edited = scratch.read("out/seats.csv") + "my remark";
    fs::last_write_time(scratch.write("out/seats.csv", edited),
                        fs::last_write_time(scratch / "out/run.toml") + std::chrono::hours(1));
    CHECK(run(command + "20 --force", scratch / "out").status == 0);
    CHECK(scratch.read("out/seats.kept-1.csv") == edited);
  }
  SECTION("sorted") {
    Strings rows = split(log, '\n');
    std::sort(rows.begin() + 1, rows.end() - 1);
    scratch.write("out/games.csv", join(rows, "\n"));
    CHECK_THAT(run(command + "30 --resume --force", scratch / "out").err,
               has_text("games.csv is missing or has changed"));
  }
  CHECK(scratch.read("out/ratings.csv") == "mine");
  CHECK(scratch.read("out/requirements.csv") == "mine too");
  CHECK_FALSE(fs::exists(scratch / "out/players.kept-1.csv"));
}

TEST_CASE("A search over files is repeated from any folder, and never resumed with other files") {
  const Scratch scratch;
  for (const char* folder : {"here/", "there/"}) {
    for (const char* name : {"a.lua", "b.lua"})
      scratch.write(
          folder + std::string(name),
          "base = 'greedy' function choose_victim(view, moves) return moves[1] end -- " + std::string(name));
  }
  const std::string command =
      " && popsim balance chef --vary players.1.strategy=a.lua,b.lua --goal length=10 --games 100 --out "
      "../out";
  REQUIRE(shell("cd " + scratch / "here" + command).status == 0);
  scratch.write("there/b.lua",
                "base = 'greedy' function choose_victim(view, moves) return moves[#moves] end");
  CHECK_THAT(shell("cd " + scratch / "there" + command + " --resume").err, has_text("b.lua has changed"));
  REQUIRE(run("balance " + scratch / "out/run.toml", scratch / "again").status == 0);
  CHECK(scratch.csv_files("again") == scratch.csv_files("out"));
}

TEST_CASE("Two runs can't write to one folder at once") {
  const Scratch scratch;
  const std::string out = scratch / "out";
  const Output both = shell_until("popsim run chef --games 1e12 --threads 1 --out " + out,
                                  "[ -e " + out + "/checkpoint.bin ]",
                                  "flock -n -E 7 " + out +
                                      "/.popsim-lock true; echo $?\n"
                                      "popsim run chef --games 1 --force --out " +
                                      out + "; echo $?; kill $job");
  CHECK(both.out == "7\n2\n");  // NFS shares only a lock on a file.
  CHECK_THAT(both.err, has_text("another run is writing to it"));
}

TEST_CASE("A lock that fails stops the run, unless the file system has no locks", "[strace]") {
  using Case = std::tuple<std::string, int, std::string>;
  const auto [error, status, message] =
      GENERATE(Case{"EACCES", 2, "another run is writing to it"}, Case{"EIO", 2, "can't lock it"},
               Case{"ENOLCK", 0, "without locks"}, Case{"ENOSYS", 0, "without locks"});
  const Scratch scratch;
  const Output output =
      shell("ASAN_OPTIONS=detect_leaks=0 strace -f -o /dev/null -e inject=flock:error=" + error +
            " popsim run chef --games 1 --out " + scratch / "out");
  CHECK(output.status == status);
  CHECK_THAT(output.err, has_text(message));
  CHECK(fs::exists(scratch / "out/run.toml") == (status == 0));
}

TEST_CASE("A forced run that dies before any game is resumed, in place of the one that it replaces") {
  const Scratch scratch;
  const bool logs = GENERATE(false, true);
  REQUIRE(run("run chef --games 100 --log-games", scratch / "out").status == 0);
  const auto before = scratch.csv_files("out");
  Request request{"run", {"popcorn"}, {{"games", {"50"}}}};
  if (logs) request.options["log-games"] = {""};
  Job job = prepare(catalog(), request, {.keeps_files = true});
  static_cast<void>(Destination(job, {.path = scratch / "out", .forces = true}));
  CHECK(scratch.csv_files("out") == before);

  const std::string command = std::string("run popcorn --games 50") + (logs ? " --log-games" : "");
  REQUIRE(run(command + " --resume", scratch / "out").status == 0);
  REQUIRE(run(command, scratch / "fresh").status == 0);
  CHECK(digests_in(scratch / "out") == digests_in(scratch / "fresh"));
}

TEST_CASE("A huge checkpoint or manifest is refused without being read") {
  using Case = std::tuple<std::string, int, std::string>;
  const auto [name, megabytes, message] = GENERATE(
      Case{"checkpoint.bin", 3000, "far more than this run would save"},
      Case{"checkpoint.bin", 100, "checksum doesn't match"}, Case{"popsim.manifest", 3000, "didn't write"});
  const Scratch scratch;
  REQUIRE(run("run chef --games 10", scratch / "out").status == 0);
  fs::resize_file(scratch / ("out/" + name), static_cast<std::uintmax_t>(megabytes) << 20U);
  const Output output = run("run chef --games 10 --resume", scratch / "out");
  CHECK(output.status == 2);
  CHECK_THAT(output.err, has_text(message));
}

TEST_CASE("A folder of format 2 is resumed where its script now is, and its manifest still holds") {
  const Scratch scratch;
  fs::copy(in_project("tests/formats/2/folder"), scratch / "out");
  const Output output = run(
      "run chef --games 30 --resume --force --players greedy," + scratch / "out/first.lua", scratch / "out");
  CHECK_THAT(output.err, has_text("Played 10 games") && !has_text("kept-1"));
  CHECK(number_in(parse_csv(scratch.read("out/summary.csv")).at(0), "games") == 30);
}

}  // namespace popsim::test
