#include <regex>

#include "sim/base/settings/toml_reader.h"
#include "tests/support/support.h"

namespace popsim::test {

TEST_CASE("init: the file plays the defaults, and lists every setting ready to be changed") {
  for (const auto& game : catalog().games()) {
    const std::string& name = game->info().name;
    const Scratch scratch;
    REQUIRE(popsim({"init", name, scratch / "a.toml"}).status == 0);
    const Value defaults = variant_of(name).resolved_settings().values();
    CHECK(variant_of(scratch / "a.toml").resolved_settings().values() == defaults);

    const std::string uncommented =
        std::regex_replace(scratch.read("a.toml"), std::regex("\n#([a-z])"), "\n$1");
    const ResolvedSettings resolved = variant_of(scratch.write("b.toml", uncommented)).resolved_settings();
    CHECK(resolved.values() == defaults);
    for (const Setting& setting : resolved.settings) {
      INFO(name << ": " << setting.key.back());
      if (setting.kind != Setting::Kind::structure && (!setting.is_of_player() || setting.key[1] == "1"))
        CHECK(setting.value.origin().is_known());
    }
  }
}

TEST_CASE("init: it names the file after the game, and gives a command that works") {
  const Scratch scratch;
  const Output output =
      shell("cd " + scratch / "" + " && popsim init Chef && popsim run chef.toml --games 100");
  CHECK(output.status == 0);
  CHECK_THAT(output.out, has_text("popsim run chef.toml"));
  CHECK_THAT(popsim({"init", "chef", "-"}).out, has_text("\ngame = \"chef\"\n"));
}

TEST_CASE("init: a list of people makes a file of their names, ages and profiles") {
  const Scratch scratch;
  const Output output =
      popsim({"init", "popcorn", scratch / "a.toml", "--players", "O'Neil \"Jr\", Bo:film_buff ,Zoë: 7"});
  CHECK_THAT(output.out, has_text("popsim balance "));
  CHECK_THAT(scratch.read("a.toml"), has_text("{ name = \"Zoë\", age = 7 },"));
  CHECK(variant_of(scratch / "a.toml").resolved_settings().values() ==
        variant_of("popcorn", {"players=3", "players.1.name=\"O'Neil \\\"Jr\\\"\"", "players.2.name=Bo",
                               "players.2.profile=film_buff", "players.3.name=Zoë", "players.3.age=7"})
            .resolved_settings()
            .values());

  for (const auto& [players, cause] : {std::pair{"Ann,Zoe:3", "age can't be 3"},
                                       {"Ann,Zoe:7.5", "age can't be 7.5"},
                                       {"Ann,ann", "two players are named"},
                                       {"Ann", "give 2 to 8 players"},
                                       {"4", "is no name"},
                                       {"Ann,,Bo", "is no name"},
                                       {"Ann,Bo:age_6", "age6"},
                                       {"Ann,Bo:7:8", "two ages"},
                                       {"Ann,Bo:7:age6", "two ages"},
                                       {"Ann,Bo:a:b", "two profiles"},
                                       {"Ann,Bo:", "nothing after it"},
                                       {"Ann,Bo+", "is no name"},
                                       {"Ann+Bo", "no one has an opponent"},
                                       {"Ann,Bo,age6", "is a profile"},
                                       {"greedy,random", "is a strategy"},
                                       {"Ann,Zoe 7", "may end in an age"},
                                       {"Ann,Zoe-7", "may end in an age"},
                                       {"Ann,Zoe7", "may end in an age"},
                                       {"Mum/Dad,Zoe", "may be more than a name"},
                                       {"Ann,Zoe(7)", "more than a name"},
                                       {"Ann,Bo and Cy", "more than a name"}}) {
    const Output refused = popsim({"init", "chef", scratch / "b.toml", "--players", players});
    CHECK(refused.status == 2);
    CHECK_THAT(refused.err, has_text(cause) && has_text("--players"));
    CHECK(!std::filesystem::exists(scratch / "b.toml"));
  }
}

TEST_CASE("init: + makes a team, and an age and a profile go together") {
  const auto players_of = [](const std::string& game, const std::string& list) {
    return parse_toml(popsim({"init", game, "-", "--players", list}).out, {}).as<Value::Map>().at("players");
  };
  const auto players = [](const std::string& list) { return parse_value(list, {}); };
  CHECK(players_of("popcorn", "Mum+Ella:4,Max:12:film_buff") ==
        players("[{name = 'Mum', team = 'Mum and Ella'}, {name = 'Ella', age = 4, team = 'Mum and Ella'}, "
                "{name = 'Max', age = 12, profile = 'film_buff'}]"));

  // In Poker, each entry is a team.
  CHECK(players_of("poker", "Al:10+Bo:10,Gran") ==
        players("[{name = 'Al and Bo', age = 10, team_size = 2}, {name = 'Gran', team_size = 1}]"));
  CHECK(players_of("poker", "Mum and Dad,Kids:10") ==
        players("[{name = 'Mum and Dad'}, {name = 'Kids', age = 10}]"));
  CHECK_THAT(run("init poker - --players Mum+Ella:4,Max").err,
             has_text("Mum and Ella differ in age or profile"));
}

TEST_CASE("init: it never overwrites, even through a link") {
  const Scratch scratch;
  const Output output = popsim({"init", "chef", scratch.write("a.toml", "mine")});
  CHECK(output.status == 2);
  CHECK_THAT(output.err, has_text("a.toml already exists"));
  CHECK(scratch.read("a.toml") == "mine");

  std::filesystem::create_symlink(scratch / "elsewhere", scratch / "link.toml");
  CHECK(popsim({"init", "chef", scratch / "link.toml"}).status == 2);
  CHECK(!std::filesystem::exists(scratch / "elsewhere"));
}

TEST_CASE("init: it leaves no part of a file when the disk is full") {
  const Scratch scratch;
  CHECK(shell("ulimit -f 1; popsim init chef " + scratch / "a.toml").status == 1);
  CHECK(!std::filesystem::exists(scratch / "a.toml"));
}

TEST_CASE("init: bad operands are refused") {
  const Scratch scratch;
  CHECK_THAT(popsim({"init"}).err, has_text("init takes a game"));
  CHECK_THAT(popsim({"init", "chf"}).err, has_text("did you mean chef?"));
  CHECK_THAT(popsim({"init", "chef", scratch / "no/a.toml"}).err, has_text("can't create"));
}

}  // namespace popsim::test
