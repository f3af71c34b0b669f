// The two calls that a front end needs, with no command line.

#include "analysis/job/job.h"

#include "analysis/folder/checkpoint.h"
#include "analysis/folder/manifest.h"
#include "analysis/job/claim.h"
#include "analysis/output/prose.h"
#include "analysis/statistics/estimate.h"
#include "tests/support/support.h"

namespace popsim::test {
namespace {

Request request_for(StudyKind kind, const std::string& game, int games = 200) {
  return {.study = {.kind = kind, .experiment = {.sources = {game}, .changes = {{{"games"}, games}}}}};
}

Axis axis_of(const std::string& text) { return Axis::parse(text, Origin::flag("a test")); }

std::string prose_for(Job job) { return prose_of(execute(job, {}), Markup::none, {}); }

}  // namespace

TEST_CASE("Every kind of study goes through prepare and execute, and writes the files that it declares") {
  const std::map<StudyKind, std::string> expected = {
      {StudyKind::run, "A game takes"},        {StudyKind::compare, "in place of"},
      {StudyKind::sweep, "matters most"},      {StudyKind::audit, "other sets of assumptions"},
      {StudyKind::balance, "a search of 3"},   {StudyKind::tournament, "highest"},
      {StudyKind::advise, "situations"},       {StudyKind::learn, "a learned player"},
      {StudyKind::fit, "Going by 1 game"},     {StudyKind::odds, "exact"},
      {StudyKind::replay, "game 1 of seed 1"}, {StudyKind::settings, "rules.row_size"},
      {StudyKind::metrics, "minutes.p90"},     {StudyKind::rules, "pop_limit"},
      {StudyKind::init, "game = \"chef\""},    {StudyKind::words, "HEAT is in 2 titles"}};
  const Scratch scratch;
  for (const StudyInfo& info : all_studies()) {
    CAPTURE(info.name);
    Request request = request_for(info.kind, "chef");
    if (info.kind == StudyKind::compare || info.kind == StudyKind::sweep || info.kind == StudyKind::balance)
      request.study.experiment.axes = {axis_of("rules.row_size=3..5")};
    if (info.kind == StudyKind::balance) request.study.goals = {Goal::parse("length=10", {})};
    request.study.film_list = scratch.write("films.csv", "title\nHeat\nWhite Heat\nUp\n");
    request.study.words = {"HEAT"};
    request.study.sheet.path = scratch.write("sheet.csv", "Player 1,Player 2\n30,29\n");
    if (info.kind == StudyKind::fit) request.study.sample = 400;
    if (info.plays || !info.files.empty()) request.folder.path = scratch / info.name;

    const std::string prose = prose_for(prepare(catalog(), request));
    CHECK_THAT(prose, has_text(expected.at(info.kind)) && !has_text(" --"));
    if (!request.folder.path) continue;
    Strings written;
    for (const auto& [name, digest] : Manifest::of(*request.folder.path).digests) written.push_back(name);
    const auto copies =
        std::erase_if(written, [](const std::string& name) { return name.starts_with("inputs/"); });
    CHECK(copies == (info.kind == StudyKind::fit ? 1U : 0U));
    CHECK(std::ranges::is_permutation(written, files_of(info)));
  }
}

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
  Request request = request_for(StudyKind::balance, write_inputs());
  request.study.experiment.axes = {axis_of("players.1.skill=0..2")};
  request.study.goals = {Goal::parse("players.1.win_rate=0.5", {})};
  request.folder.path = scratch / "untouched";
  static_cast<void>(prose_for(prepare(catalog(), request)));

  request.folder.path = scratch / "disturbed";
  Job job = prepare(catalog(), request);
  std::filesystem::remove(scratch / "night.toml");
  scratch.write("films.csv", "title\nUp\n");
  scratch.write("mine.lua", "error('changed')");
  static_cast<void>(prose_for(std::move(job)));
  CHECK(digests_in(scratch / "disturbed").contains("inputs"));
  CHECK(digests_in(scratch / "disturbed") == digests_in(scratch / "untouched"));
}

TEST_CASE("A stop keeps what was learned, and a stopped rerun leaves the whole results", "[slow]") {
  const Scratch scratch;
  const StudyKind kind = GENERATE(StudyKind::run, StudyKind::learn);
  Request request = request_for(kind, "chef", 100'000);
  request.folder.path = scratch / "out";
  const auto stop_midway = [&] {
    std::atomic<bool> stop = false;
    Job job = prepare(catalog(), request);
    const auto watch = [&](const Progress& now) { stop = kind == StudyKind::run || now.games > 20'000; };
    return execute(job, {.stop = &stop, .on_progress = watch});
  };
  if (kind == StudyKind::learn) {
    CHECK_THROWS_WITH(stop_midway(), has_text("of 100,000 games, and was not measured. It is kept in "));
    CHECK(run("run chef --games 10 --set players.1.strategy=" + scratch / "out/learned.json").status == 0);
    request.folder.forces = true;
  }
  static_cast<void>(prose_for(prepare(catalog(), request)));
  const auto whole = digests_in(scratch / "out");
  CHECK_THROWS_WITH(stop_midway(), has_text("are left as they were"));
  CHECK(digests_in(scratch / "out") == whole);
}

TEST_CASE("A stop keeps the games of a slow variant, and breaks off one that would take hours") {
  const Scratch scratch;
  Request request = request_for(StudyKind::run, "chef", 100'000);
  request.study.experiment.axes = {axis_of("players.1.strategy=greedy,search")};
  request.folder.path = scratch / "out";
  std::atomic<bool> stop = false;
  Job job = prepare(catalog(), request);
  const auto stop_within_search = [&](const Progress& progress) { stop = progress.games > 100'000; };
  CHECK_THROWS_AS(execute(job, {.threads = 2, .stop = &stop, .on_progress = stop_within_search}),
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
