// The types that an editor is given.

#include <regex>
#include <set>

#include "tests/support/support.h"

namespace popsim::test {
namespace {

std::string type_of(const std::string& game, const std::string& name) {
  for (const HouseName& each : catalog().find(game)->house_reference()) {
    if (each.signature.substr(0, each.signature.find('(')) == name) return each.type;
  }
  return "no such name";
}

}  // namespace

TEST_CASE("reference: a field has the type of what the game writes") {
  CHECK(type_of("poker", "game.minutes") == "number");
  CHECK(type_of("poker", "game.out") == "boolean[]");
  CHECK(type_of("poker", "game.card") == "card");
  CHECK(type_of("poker", "game.topic") == "string");
  CHECK(type_of("poker", "game.traits") == "{ skill: number, team_size: integer, leniency: number }[]");
  CHECK(type_of("chef", "game.row_cards") == "card[][]");
  CHECK(type_of("poker", "card") == R"("word"|"thing")");
}

TEST_CASE("reference: a hook has the types of its arguments and its answer") {
  CHECK(type_of("poker", "burn_count") ==
        "fun(game: Game, seat: seat, fault: fault, usual: integer): integer");
  CHECK(type_of("poker", "dealer") == "fun(game: Game, usual: seat): seat");
  CHECK(type_of("poker", "after_answer") ==
        "fun(game: Game, seat: seat, answer: { kind: reply, accepted: boolean, called: boolean, bluff: "
        "boolean, "
        "truth: truth|false, fault: fault|false }): any");
  CHECK(type_of("chef", "after_race") == "fun(game: Game, winners: integer[]): any");
}

TEST_CASE("reference: a verb has the types that it declares, and its refusals leave them out") {
  CHECK(type_of("poker", "game.burn") == "fun(seat: seat, n?: integer): boolean");
  CHECK(type_of("poker", "game.finish") == "fun(winners: seat[]): boolean");
  CHECK(type_of("poker", "game.get") == "fun(name: string, seat?: seat): integer");
  CHECK(type_of("chef", "game.flavor") == "fun(card: card): flavor");
  CHECK(type_of("chef", "game.move") == "fun(from: string, ...: seat|string|piece): piece|false");
  CHECK(type_of("poker", "secret") == "fun(name: string, low: integer, high: integer)");
  const Scratch scratch;
  const std::string rule = scratch.write("mine.lua", "function at_start(game) game.get(1) end");
  CHECK_THAT(popsim({"run", "poker", "--rule", rule}).err, has_text("game.get(name[, seat]): "));
}

TEST_CASE("reference: every type that a game names is defined") {
  const std::regex quoted_or_label(R"("[^"]*"|\w+\??:)");
  const std::regex word(R"([A-Za-z_]\w*)");
  for (const auto& game : catalog().games()) {
    const std::vector<HouseName> names = game->house_reference();
    std::set<std::string> known = {"Game",    "any",    "boolean", "false", "fun",
                                   "integer", "number", "string",  "table"};
    for (const HouseName& name : names) {
      if (name.kind == HouseName::Kind::noun) known.insert(name.signature);
    }
    for (const HouseName& name : names) {
      CAPTURE(game->info().name, name.signature, name.type);
      const std::string bare = std::regex_replace(name.type, quoted_or_label, "");
      for (std::sregex_iterator found(bare.begin(), bare.end(), word); found != std::sregex_iterator();
           ++found)
        CHECK(known.contains(found->str()));
    }
  }
}

TEST_CASE("reference: the definitions are Lua, and hold each type that the listing gives") {
  const Output definitions = run("rules poker --hooks --format lua");
  const std::string json = run("rules poker --hooks --format json").out;
  REQUIRE(definitions.status == 0);
  CHECK_THAT(definitions.out, has_text("\n---@field scores integer[]\n") &&
                                  has_text("\n---@alias hook.dealer fun(") &&
                                  has_text("\n---@type boolean\ncooperative = nil\n"));
  CHECK_THAT(json, has_text("fun(seat: seat, n?: integer): boolean"));
  for (const Record& row : parse_csv(run("rules poker --hooks --format csv").out))
    CHECK_THAT(definitions.out, has_text(row.at("type")));
  // It runs to its end, where a rule would have defined a hook.
  const Scratch scratch;
  CHECK_THAT(popsim({"run", "poker", "--rule", scratch.write("popsim.lua", definitions.out)}).err,
             has_text("OnSetText is no question or moment"));
  CHECK(run("rules poker --format lua").status == 2);
  CHECK(run("run poker --format lua").status == 2);
}

}  // namespace popsim::test
