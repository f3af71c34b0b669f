// events.csv, and the same events from a replay.

#include <nlohmann/json.hpp>

#include "tests/support/support.h"

namespace popsim::test {

TEST_CASE("events.csv is the same on any threads, changes no other file, and is what a replay gives") {
  const std::string table =
      GENERATE("chef --rule reshake", "popcorn --players shark,swapper,random", "poker");
  const std::string command = "run " + table + " --games 150 --vary seed=5,6 --log-games";
  const Scratch scratch;
  REQUIRE(run(command, scratch / "without").status == 0);
  REQUIRE(run(command + " --log-events --threads 1", scratch / "one").status == 0);
  REQUIRE(run(command + " --log-events --threads 5", scratch / "five").status == 0);
  auto files = scratch.csv_files("one");
  CHECK((files == scratch.csv_files("five")));
  const std::string text = files.extract("events.csv").mapped();
  CHECK((files == scratch.csv_files("without")));
  CHECK(text.starts_with("variant,game,step,event,player,"));

  std::vector<Record> logged = parse_csv(text);
  CHECK(std::ranges::is_sorted(
      logged, {}, [](const Record& row) { return std::pair(row.at("variant"), number_in(row, "game")); }));
  std::erase_if(logged,
                [](const Record& row) { return row.at("variant") != "seed=6" || row.at("game") != "131"; });
  REQUIRE(logged.size() > 20);
  const std::string replay = "replay " + scratch / "one/run.toml --variant seed=6 --game 131 --format ";
  CHECK((parse_csv(run(replay + "csv").out) == logged));
  const nlohmann::json events = nlohmann::json::parse(run(replay + "json").out).at("events");
  REQUIRE(events.size() == logged.size());
  for (std::size_t at = 0; at < logged.size(); ++at) CHECK(events[at].at("event") == logged[at].at("event"));
}

TEST_CASE("A finished events.csv grows whatever its text holds, and holds no formula") {
  const Scratch scratch;
  const std::string file = scratch.write("names.toml", R"(game = "chef"
    players = [{ name = "=1+1" }, { name = "Mia \"Pop\"; Jr" }]
    house.reshake.on = true)");
  const std::string command = "run " + file + " --excel --vary rules.dice=1,10 --games ";
  REQUIRE(run(command + "30 --log-events", scratch / "grown").status == 0);
  REQUIRE(run(command + "70 --resume", scratch / "grown").status == 0);
  REQUIRE(run(command + "70 --log-events", scratch / "whole").status == 0);
  CHECK((scratch.csv_files("grown") == scratch.csv_files("whole")));
  const nlohmann::json package = nlohmann::json::parse(scratch.read("grown/datapackage.json"));
  CHECK(package.at("resources").back().at("path") == "events.csv");
  const std::string text = scratch.read("whole/events.csv");
  CHECK(text.starts_with("\xEF\xBB\xBF"));
  CHECK(text.find("'=1+1 answers") != std::string::npos);
  CHECK(text.find(",=") == std::string::npos);

  // A rerun without the flag keeps it, and an edited one is never built on.
  REQUIRE(run(command + "70", scratch / "whole").status == 0);
  CHECK((scratch.read("whole/events.csv") == text));
  scratch.write("whole/events.csv", text + "mine");
  CHECK(run(command + "90 --resume", scratch / "whole").status == 2);
}

TEST_CASE("An unfinished run of each format goes on with its logs") {
  const auto [sample, log, spool] =
      GENERATE(std::array<std::string, 3>{"3/unfinished", "games.csv", ".games.part"},
               std::array<std::string, 3>{"4/unfinished", "events.csv", ".events.part"});
  const Scratch scratch;
  std::filesystem::copy(in_project("tests/formats/" + sample), scratch / "out");
  const std::string saved = scratch.read("out/" + spool);
  const std::string games = std::to_string(std::stoi(parse_csv(saved).back().at("game")) + 2);
  const Output output =
      run("run chef --players search,greedy --set players.1.rollouts=20000 --resume --force --games " + games,
          scratch / "out");
  CHECK_THAT(output.err, has_text("Played 2 games"));
  const std::string text = scratch.read("out/" + log);
  CHECK(text.starts_with(saved));
  CHECK(parse_csv(text).back().at("game") == games);
}

}  // namespace popsim::test
