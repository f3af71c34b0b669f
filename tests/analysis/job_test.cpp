// The two calls that a front end needs, with no command line.

#include "analysis/job/job.h"

#include "analysis/folder/checkpoint.h"
#include "analysis/folder/destination.h"
#include "analysis/statistics/estimate.h"
#include "tests/support/support.h"

namespace popsim::test {
namespace {

Request request_for(const std::string& command, const std::string& game, int games = 200) {
  return {command, {game}, {{"games", {std::to_string(games)}}}};
}

Answer answer_into(const FolderRequest& folder, const Request& request, const RunOptions& options = {}) {
  Job job = prepare(catalog(), request, {.keeps_files = true});
  return Destination(job, folder).execute(options);
}

}  // namespace

TEST_CASE("Every input is read once, in prepare") {
  const Scratch scratch;
  std::string titles = "title\n";
  for (int film = 0; film < 400; ++film) titles += "The Night " + std::to_string(film) + "\n";
  const auto write_inputs = [&] {
    scratch.write("films.csv", titles);
    scratch.write("mine.lua", "base = 'honest' function choose_clue(view, moves) return moves[1] end");
    return scratch.write("night.toml",
                         "game = 'popcorn'\nfilms = 'films.csv'\nplayers = ['mine.lua', 'honest']");
  };
  Request request = request_for("balance", write_inputs());
  request.options.insert({{"vary", {"players.1.skill=0..2"}}, {"goal", {"players.1.win_rate=0.5"}}});
  answer_into({scratch / "untouched"}, request);

  Job job = prepare(catalog(), request, {.keeps_files = true});
  std::optional<Destination> disturbed(std::in_place, job, FolderRequest{scratch / "disturbed"});
  std::filesystem::remove(scratch / "night.toml");
  scratch.write("films.csv", "title\nUp\n");
  scratch.write("mine.lua", "error('changed')");
  static_cast<void>(disturbed->execute({}));
  disturbed.reset();
  CHECK(digests_in(scratch / "disturbed").contains("inputs"));
  CHECK(digests_in(scratch / "disturbed") == digests_in(scratch / "untouched"));
}

TEST_CASE("A stop keeps what was learned, and a stopped rerun leaves the whole results", "[slow]") {
  const Scratch scratch;
  const std::string command = GENERATE("run", "learn");
  const Request request = request_for(command, "chef", 100'000);
  FolderRequest folder{scratch / "out"};
  const auto stop_midway = [&] {
    std::atomic<bool> stop = false;
    const auto watch = [&](const Progress& now) { stop = command == "run" || now.games > 20'000; };
    return answer_into(folder, request, {.stop = &stop, .on_progress = watch});
  };
  if (command == "learn") {
    CHECK_THROWS_WITH(stop_midway(), has_text("of 100,000 games, and was not measured. It is kept in "));
    CHECK(run("run chef --games 10 --set players.1.strategy=" + scratch / "out/learned.json").status == 0);
    folder.forces = true;
  }
  answer_into(folder, request);
  const auto whole = digests_in(scratch / "out");
  CHECK_THROWS_WITH(stop_midway(), has_text("are left as they were"));
  CHECK(digests_in(scratch / "out") == whole);
}

TEST_CASE("A stop keeps the games of a slow variant, and breaks off one that would take hours", "[slow]") {
  const Scratch scratch;
  Request request = request_for("run", "chef", 100'000);
  request.options["vary"] = {"players.1.strategy=greedy,search"};
  std::atomic<bool> stop = false;
  const auto stop_within_search = [&](const Progress& progress) { stop = progress.games > 100'000; };
  CHECK_THROWS_AS(answer_into({scratch / "out"}, request,
                              {.threads = 2, .stop = &stop, .on_progress = stop_within_search}),
                  ProgressSaved);
  const Checkpoint saved = Checkpoint::decode(scratch.read("out/checkpoint.bin"));
  CHECK(saved.tallies.at(0).tally.games() == 100'000);
  CHECK(saved.tallies.at(1).tally.games() > 0);

  // Its second thread shows that it is playing.
  const Output endless = shell_until(
      "popsim run popcorn --players search,search --set players.all.rollouts=100000 --threads 2 --out " +
          scratch / "endless",
      "(( $(ls /proc/$job/task | wc -l) > 1 ))", "kill -INT $job");
  CHECK(endless.status == 130);
  CHECK_THAT(endless.err, has_text("the progress is saved"));
}

TEST_CASE("An impossible combination is skipped, counted and listed") {
  const std::string command = GENERATE("sweep", "balance --goal length=30");
  const Scratch scratch;
  const Output output =
      run(command + " popcorn --games 100 --vary players=5..8 --vary rules.win_tiles=5,6", scratch / "out");
  CHECK(output.status == 0);
  CHECK_THAT(output.out, has_text("don't fit together: 5 combinations"));
  const std::vector<Record> skipped = parse_csv(scratch.read("out/skipped.csv"));
  CHECK(skipped.size() == 5);
  CHECK_THAT(row_with(skipped, {{"variant", "players=8 rules.win_tiles=6"}}).at("reason"),
             has_text("needs 48 tiles"));
}

TEST_CASE("A tally keeps its series by name, each with its own count of games") {
  Outcomes outcomes;
  outcomes.games = {0, 4};
  outcomes.own[0] = {10, not_recorded, 20, not_recorded};
  outcomes.own[1] = {1, 2, 3, 4};
  outcomes.player[static_cast<Seat>(1)].fill(1);
  Tally tally(2, {"some", "all"});
  tally.add(outcomes);
  const auto mean = [](const Tally& of, int metric) {
    return estimate(of, {"", Measure::Kind::mean, of.figures().own(metric)}).value;
  };
  CHECK(mean(tally, 0) == 15);

  Tally later = tally.with_metrics({"new", "all"});
  CHECK(std::isnan(mean(later, 0)));
  outcomes.games = {4, 5};
  later.add(outcomes);
  later.pack();
  CHECK(mean(later, 0) == 10);
  CHECK(mean(later, 1) == 11.0 / 5);
}

TEST_CASE("A tally's totals leave out the games without the figure, packed or not") {
  Outcomes outcomes;
  outcomes.games = {0, 4};
  outcomes.own[0] = {10, not_recorded, -20, not_recorded};
  outcomes.player[static_cast<Seat>(1)].fill(1);
  Tally tally(2, {"some"});
  tally.add(outcomes);
  const Figure figure = tally.figures().own(0);
  const auto check_totals = [&] {
    const Tally::Totals totals = tally.totals(figure);
    CHECK(static_cast<int>(totals.games) == 2);
    CHECK(static_cast<int>(totals.sum) == -10);
    CHECK(static_cast<int>(totals.squares) == 500);
  };
  check_totals();
  tally.pack();
  check_totals();
}

}  // namespace popsim::test
