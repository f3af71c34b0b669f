#include "analysis/folder/checkpoint.h"
#include "tests/support/support.h"

namespace popsim::test {
namespace {

/// Open MPI refuses root unless told, and CI is root. Shared memory keeps the ranks off the network.
const std::string launcher =
    "OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 timeout 300 mpirun --oversubscribe --mca btl "
    "self,vader ";
const std::string program = POPSIM_BINARY "-mpi ";

Output on_three_ranks(const std::string& line) { return shell(launcher + "-n 3 " + program + line); }

int times_in(const std::string& text, const std::string& part) {
  int times = 0;
  for (std::size_t at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) ++times;
  return times;
}

}  // namespace

TEST_CASE("Three ranks write the bytes of one thread", "[mpi]") {
  const std::string line =
      GENERATE("run chef --games 20001 --log-games", "run poker --games 1",
               "compare popcorn --vary rules.max_swaps=0,1 --precision 0.02 --log-games --log-events",
               "sweep chef --vary players=2..6 --vary rules.row_size=3..6 --games 700",
               "balance chef --vary rules.row_size=2..8 --goal length=10 --games 9000");
  const Scratch scratch;
  const Output output = on_three_ranks(line + " --out " + scratch / "ranks");
  CAPTURE(line, output.err);
  REQUIRE(output.status == 0);
  CHECK(times_in(output.err, "3 ranks") == 1);
  CHECK(times_in(output.out, "Intervals are 95%") == 1);
  REQUIRE(run(line + " --threads 1", scratch / "one").status == 0);
  CHECK((scratch.csv_files("ranks") == scratch.csv_files("one")));
}

TEST_CASE("A rank that fails ends the job with a message", "[mpi]") {
  const Scratch scratch;
  const Output bad_input = on_three_ranks("run chef --set rules.row_size=0");
  CHECK(bad_input.status == 2);
  CHECK(times_in(bad_input.err, "can't be 0") == 1);
  CHECK(on_three_ranks("run chef --out /dev/null/x").status == 2);
  CHECK(on_three_ranks("run chef --games 5k --require 'length<=1'").status == 3);

  const std::string script = scratch.write("rare.lua",
                                           "base = 'greedy' function choose_victim(view, moves) if "
                                           "view.scores[1] > 24 then error('oops') end return moves[1] end");
  const std::string line = "run chef --players " + script + ",greedy,greedy,greedy";
  const Output failed = on_three_ranks(line);
  CHECK(failed.status == 1);
  const Output alone = run(line);
  CHECK_THAT(alone.err, has_text("oops"));
  CHECK_THAT(failed.err, has_text(alone.err));

  // The last rank is given another file, as a machine with its own disk might be.
  const auto with_last_rank_on = [&](const std::string& last) {
    return shell(launcher + "-n 2 " + program + "run chef : -n 1 " + program + "run " + last);
  };
  const Output missing = with_last_rank_on("missing.toml");
  CHECK(missing.status == 1);
  CHECK_THAT(missing.err, has_text("rank 2 stopped") && has_text("missing.toml"));
  CHECK_THAT(with_last_rank_on("popcorn").err, has_text("rank 2 has other settings"));
}

TEST_CASE("A killed rank ends the job, and --resume finishes it", "[mpi]") {
  const Scratch scratch;
  const std::string out = scratch / "ranks";
  const std::string line = "run popcorn --players shark,shark --log-games";
  const Output killed =
      shell_until(launcher + "-n 3 " + program + line + " --games 1e10 --out " + out,
                  "[ -e " + out + "/checkpoint.bin ]", "kill -KILL $(pgrep -n -P $(pgrep -P $job))");
  CHECK(killed.status == 137);
  CHECK_FALSE(std::filesystem::exists(out + "/players.csv"));

  const std::uint64_t saved =
      Checkpoint::decode(scratch.read("ranks/checkpoint.bin")).tallies.front().tally.games();
  const std::string whole = line + " --games " + std::to_string(saved + 5000);
  CHECK_THAT(on_three_ranks(whole + " --resume --out " + out).err, has_text("Played 5,000 games"));
  REQUIRE(run(whole, scratch / "one").status == 0);
  CHECK((scratch.csv_files("ranks") == scratch.csv_files("one")));
}

TEST_CASE("A command that can't be spread says so", "[mpi]") {
  const Output output = on_three_ranks("advise chef --games 500 --format csv");
  CHECK_THAT(output.err, has_text("can't be spread"));
  CHECK(parse_csv(output.out).size() > 1);
  CHECK(output.out == run("advise chef --games 500 --format csv").out);
}

TEST_CASE("Ranks resume a search and a log that were begun alone", "[mpi]") {
  const auto [line, first] = GENERATE(
      std::pair<std::string, std::string>{"run chef", " --log-games"},
      std::pair<std::string, std::string>{"balance chef --vary rules.row_size=2..8 --goal length=10", ""});
  const Scratch scratch;
  REQUIRE(run(line + first + " --games 3000", scratch / "ranks").status == 0);
  REQUIRE(on_three_ranks(line + " --games 9000 --resume --out " + scratch / "ranks").status == 0);
  REQUIRE(run(line + first + " --games 9000", scratch / "one").status == 0);
  CHECK((scratch.csv_files("ranks") == scratch.csv_files("one")));
}

TEST_CASE("Slurm's tasks that MPI didn't join are refused, and pinned ranks warn of too many threads",
          "[mpi]") {
  const Output alone =
      shell("OMPI_MCA_btl=self SLURM_STEP_NUM_TASKS=4 timeout 100 " + program + "run chef --games 1");
  CHECK(alone.status == 2);
  CHECK_THAT(alone.err, has_text("srun --mpi=pmix"));
  CHECK_THAT(on_three_ranks("run chef --games 1 --threads 1024").err,
             has_text("may use only") && has_text("--bind-to none"));
}

}  // namespace popsim::test
