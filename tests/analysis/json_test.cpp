// Every command as JSON, with inputs and outputs that are on no disk.

#include <nlohmann/json.hpp>

#include "analysis/job/job.h"
#include "sim/base/words.h"
#include "tests/support/support.h"

namespace popsim::test {
namespace {

using nlohmann::json;

json asked(const json& request) { return json::parse(answer_as_json(catalog(), request.dump())); }

const json table_inputs = {
    {"nowhere/table.toml", "extends = 'box.toml'\nplayers = ['mine.lua', 'greedy']\n"},
    {"nowhere/box.toml", "game = 'chef'\n"},
    {"nowhere/mine.lua", "base = 'greedy' function choose_set(view, moves) return moves[1] end"},
    {"films.csv", "title\nHeat\nWhite Heat\nUp\n"},
    {"ladder.toml", "format = 1\nstep = 1\nstart = {1 = 0, 2 = 1}\nrungs = [{}, {handicap = 2}]\n"},
    {"sheet.csv", "Player 1,Player 2\n30,29\n"}};

json request_of(const std::string& command) {
  const json rows = {{"games", 200}, {"vary", "rules.row_size=3..5"}};
  const std::map<std::string, json> options = {
      {"run", {{"games", 200}, {"log-games", true}, {"threads", 2}}},
      {"compare", rows},
      {"sweep", rows},
      {"balance", {{"games", 200}, {"vary", "rules.row_size=3..5"}, {"goal", {"length=10"}}}},
      {"fit", {{"games", 200}, {"scores", "sheet.csv"}, {"sample", 400}}},
      {"ladder", {{"ladder", "ladder.toml"}, {"played", {"1,2=2"}}}},
      {"metrics", json::object()},
      {"rules", json::object()},
      {"init", json::object()}};
  Strings operands = {"nowhere/table.toml"};
  if (command == "rules" || command == "init" || command == "tournament" || command == "fit")
    operands = {"chef"};
  if (command == "words") operands = {"films.csv", "HEAT"};
  return {{"format", 1},
          {"command", command},
          {"operands", operands},
          {"options", options.contains(command) ? options.at(command) : json{{"games", 200}}},
          {"inputs", table_inputs}};
}

/// The same request as a command line, whose inputs are written to a folder.
Output on_disk(const json& request, const Scratch& scratch) {
  std::filesystem::create_directory(scratch / "nowhere");
  for (const auto& [name, text] : request["inputs"].items()) scratch.write(name, text);
  std::string line = "cd " + scratch / "" + " && popsim " + request["command"].get<std::string>() + " " +
                     join(request["operands"], " ") + " --out out";
  for (const auto& [name, value] : request["options"].items())
    line += " --" + name + (value == true ? "" : " " + (value.is_array() ? value[0] : value).dump());
  return shell(line);
}

}  // namespace

TEST_CASE("Every command crosses JSON whole, with no file system") {
  for (const Command& command : all_commands()) {
    CAPTURE(command.name);
    const json request = request_of(command.name);
    const json answer = asked(request);
    CAPTURE(answer.value("error", json()));
    REQUIRE_FALSE(answer.contains("error"));
    CHECK(answer["status"] == 0);
    CHECK_FALSE(answer["statements"].empty());
    CHECK_THAT(answer["statements"].dump(), !has_text(" --"));
    CHECK(answer["files"].empty() == (command.kind < Command::Kind::recorded));
    if (command.kind < Command::Kind::recorded) continue;

    const Scratch scratch;
    REQUIRE(on_disk(request, scratch).status == 0);
    std::map<std::string, std::string> described;
    const json package = json::parse(answer["files"]["datapackage.json"].get<std::string>());
    for (const json& resource : package["resources"]) {
      Strings header;
      for (const json& field : resource["schema"]["fields"]) {
        header.push_back(field["name"]);
        CHECK_FALSE(field["description"].get<std::string>().empty());
      }
      described[resource["path"]] = answer["files"][resource["path"].get<std::string>()];
      CHECK(described[resource["path"]].starts_with(join(header, ",") + "\r\n"));
    }
    for (const auto& [name, bytes] : answer["files"].items()) {
      CAPTURE(name);
      if (name != "report.html") CHECK(bytes == scratch.read("out/" + name));
    }
  }
}

TEST_CASE("A request as JSON reads only the inputs that come with it") {
  const json answer = asked({{"command", "run"}, {"operands", {in_project("configs/chef-family.toml")}}});
  CHECK(answer["status"] == 2);
  CHECK_THAT(answer["error"]["message"], has_text("the request has no such file"));
}

TEST_CASE("A refusal carries its place as data") {
  const json in_file = asked({{"command", "run"},
                              {"operands", {"a.toml"}},
                              {"inputs", {{"a.toml", "game = 'chef'\n[rules]\nrow_sise = 3\n"}}}})["error"];
  CHECK(in_file["file"] == "a.toml");
  CHECK(in_file["line"] == 3);
  const json in_option = asked(
      {{"command", "run"}, {"operands", {"chef"}}, {"options", {{"set", "rules.row_size=99"}}}})["error"];
  CHECK(in_option["option"] == "set");
  const json unknown =
      asked({{"command", "run"}, {"operands", {"chef"}}, {"options", {{"gmes", 5}}}})["error"];
  CHECK_THAT(unknown["message"], has_text("did you mean games?"));
  CHECK(asked(json::array())["status"] == 2);
}

TEST_CASE("An answer's examples are requests that can be asked as they are") {
  const json answer =
      asked({{"command", "run"}, {"operands", {"chef"}}, {"options", {{"games", 500}, {"seed", 3}}}});
  REQUIRE(answer["examples"].size() == 3);
  int longest = 0;
  for (const json& row : answer["histograms"]) {
    if (row["quantity"] == "length") longest = std::max(longest, row["value"].get<int>());
  }
  CHECK(asked(answer["examples"][1]["request"])["scores"][0]["length"] == longest);
}

TEST_CASE("variants.csv has a column for each setting in which the variants differ") {
  const Scratch scratch;
  REQUIRE(run("compare chef --games 64 --rule pop_limit --vary players=2,3 --by players", scratch / "out")
              .status == 0);
  CHECK(split(scratch.read("out/variants.csv"), '\r').front() == "variant,game,house.pop_limit.on,players");
  const std::vector<Record> rows = parse_csv(scratch.read("out/variants.csv"));
  CHECK(rows.size() == 4);
  CHECK(row_with(rows, {{"players", "3"}, {"house.pop_limit.on", "true"}}).at("game") == "chef");
}

}  // namespace popsim::test
