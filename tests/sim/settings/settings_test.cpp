#include "analysis/experiment/experiment.h"
#include "sim/base/numbers.h"
#include "sim/base/unicode.h"
#include "sim/base/words.h"
#include "tests/support/support.h"

namespace popsim::test {
namespace {

std::string setting(const Variant& variant, const std::string& key) {
  for (const Setting& each : variant.resolved_settings().settings) {
    if (join(each.key, ".") == key) return to_plain(each.value);
  }
  return "absent";
}

Experiment load(const Strings& sources, const Strings& sets, const Strings& varies) {
  ExperimentRequest request{.sources = sources};
  for (const std::string& text : sets)
    request.changes.push_back(Assignment::parse(text, Origin::flag("--set " + text)));
  for (const std::string& text : varies) request.axes.push_back(Axis::parse(text, Origin::flag("--vary")));
  return Experiment::load(request, catalog());
}

Strings values_of(const std::string& text) {
  const Axis axis = Axis::parse("key=" + text, Origin::flag("--vary"));
  Strings values;
  for (std::uint64_t at = 0; at < axis.size(); ++at) values.push_back(to_toml(axis[at]));
  return values;
}

}  // namespace

TEST_CASE("Counts are read exactly, or not at all") {
  for (const char* million :
       {"1000000", "1_000_000", "1,000,000", "1e6", "1M", "1m", "1000k", "0.001B", "1.0e+06", " 1 M "}) {
    CHECK(parse_count(million) == 1'000'000);
  }
  CHECK(parse_count("2.5k") == 2500);
  CHECK(parse_count("9223372036854775807") == std::numeric_limits<std::int64_t>::max());
  for (const char* bad : {"", "k", "-1", "1.5", "1,5", "1,500k", "1.000", "1e-1", "1e99", "nan",
                          "9223372036854775808", "0x10", "10MM"}) {
    CAPTURE(bad);
    CHECK_FALSE(parse_count(bad));
  }
}

TEST_CASE("An axis takes lists, ranges and steps") {
  CHECK(values_of("2..4") == Strings{"2", "3", "4"});
  CHECK(values_of("-0.3..0.3:0.1") == Strings{"-0.3", "-0.2", "-0.1", "0", "0.1", "0.2", "0.3"});
  CHECK(values_of("4..2") == Strings{"4", "3", "2"});
  CHECK(values_of("1..0:0.5,9..5:-4") == Strings{"1", "0.5", "0", "9", "5"});
  CHECK(values_of("1..3,2..4,1.0") == Strings{"1", "2", "3", "4"});
  CHECK(values_of("1, 5..6") == Strings{"1", "5", "6"});
  CHECK(values_of("basic,true,../a.lua,O'Brien") ==
        Strings{"\"basic\"", "true", "\"../a.lua\"", "\"O'Brien\""});
  CHECK(values_of("[1,2],\"a,b\"") == Strings{"[1, 2]", "\"a,b\""});
}

TEST_CASE("Later wins: defaults, profile, extends, the file, --set, the variant, --vary") {
  const Scratch scratch;
  scratch.write("base/base.toml",
                "game = 'chef'\nplayers = [{profile = 'age6', reaction_sd_ms = 1}, {}]\n"
                "[rules]\nrow_size = 1\ndice = 1\nburnt_cards = 1\nfinal_rounds = 1\nmax_shakes = "
                "1\naction_die.pop = 3\n");
  const std::string file = scratch.write(
      "top.toml",
      "extends = 'base/base.toml'\n[rules]\ndice = 2\nburnt_cards = 2\nfinal_rounds = 2\nmax_shakes = 2\n"
      "[[variants]]\nname = 'v'\nrules = {final_rounds = 4, max_shakes = 4}\n");
  const Variant variant =
      load({file}, {"rules.burnt_cards=3", "rules.final_rounds=3"}, {"rules.max_shakes=5"}).variants.at(0);
  CHECK(variant.name == "v rules.max_shakes=5");
  const Record expected = {{"rules.row_size", "1"},           {"rules.dice", "2"},
                           {"rules.burnt_cards", "3"},        {"rules.final_rounds", "4"},
                           {"rules.max_shakes", "5"},         {"rules.action_die.pop", "3"},
                           {"rules.action_die.blank", "2"},   {"players.1.miss_rate", "0.25"},
                           {"players.1.reaction_sd_ms", "1"}, {"players.2.miss_rate", "0"}};
  for (const auto& [key, value] : expected) CHECK(setting(variant, key) == value);
}

TEST_CASE("Players are set by number, by name or all at once, even when their count is varied") {
  const Experiment experiment =
      load({"chef"}, {"players.all.handicap=1", "players.2.name=J. R.", "players.\"j. r.\".handicap=2"},
           {"players=2,5"});
  CHECK(setting(experiment.variants.at(0), "players.2.handicap") == "2");
  CHECK(setting(experiment.variants.at(1), "players.5.handicap") == "1");
  CHECK(experiment.warnings.empty());
}

TEST_CASE("What a file says of all players outlives a new list of them") {
  const Scratch scratch;
  CHECK(setting(variant_of(scratch.write("all.toml", "game = 'chef'\nplayers.all.miss_rate = 0.5"),
                           {"players=5"}),
                "players.5.miss_rate") == "0.5");
}

TEST_CASE("A change that a later one overrides is reported, unless that one agrees with it") {
  const auto warnings_of = [](const std::string& later) {
    return run("replay chef --rule pop_limit --set house.pop_limit.on=" + later).err;
  };
  CHECK_THAT(warnings_of("false"), has_text("--rule pop_limit has no effect"));
  CHECK_THAT(warnings_of("true"), !has_text("has no effect"));
}

TEST_CASE("An option for all goes to those whose strategy has it, and one that no one has is reported") {
  const Variant mixed = variant_of("popcorn", {"players=honest,BLOCKER", "players.all.block_when=Free"});
  CHECK(setting(mixed, "players.1.block_when") == "absent");
  CHECK(setting(mixed, "players.2.block_when") == "free");
  CHECK_THAT(load({"popcorn"}, {"players.all.block_when=free"}, {}).warnings.at(0),
             has_text("has no effect"));
  CHECK(setting(variant_of("popcorn", {"players.1.boldness=1", "players.1.strategy=random"}),
                "players.1.boldness") == "absent");
}

TEST_CASE("A new key adds a flavor, and the order of keys and faces never matters") {
  const auto game = [](const Strings& settings) {
    return variant_of("chef", settings).setup->replay(0).lines;
  };
  const Strings one = game(
      {"rules.deck={Cheese=[4], zest=[3,3]}", "rules.die_faces=['1 zest', 'blank', '2 cheese', '1 plain']"});
  CHECK(one == game({"rules.deck={zest=[3,3], cheese=[4]}",
                     "rules.die_faces=['1 Plain', '2 cheese', '1 zest', 'BLANK']"}));
  CHECK_THAT(join(one, "\n"), has_text("zest"));
}

TEST_CASE("A file reads the same however it was saved") {
  const Scratch scratch;
  const auto name_in = [&](const std::string& bytes) {
    return variant_of(scratch.write("e.toml", bytes)).run_settings().players.at(0).name;
  };
  const std::string latin = "game = \"Chef\"\r\nplayers = [{name = \"Zo\xEB\"}, {}]\r\n";
  std::string utf16 = "\xFF\xFE";
  for (const char c : latin) utf16 += {c, '\0'};
  CHECK(name_in(latin) == "Zoë");
  CHECK_THROWS_WITH(name_in("\xEF\xBB\xBF" + latin), has_text("e.toml:2: the file is in two encodings"));
  CHECK(name_in(utf16) == "Zoë");
  CHECK(name_in(utf16.substr(2)) == "Zoë");
  CHECK(name_in("\xEF\xBB\xBFgame = \"chef\"\rplayers = [{name = \"Zoë\"}, {}]") == "Zoë");
}

TEST_CASE("A no-break space in an experiment is named, in quotes or out") {
  const Scratch scratch;
  for (const std::string line : {"games =\u00A0100", "games = 1\u202F000",
                                 "players = [{strategy = 'greedy\u00A0'}, {}]", "rules.'dice\u00A0' = 6"})
    CHECK_THROWS_WITH(variant_of(scratch.write("e.toml", "game = 'chef'\n" + line)),
                      has_text("e.toml:2:") && has_text("<no-break space>"));
}

TEST_CASE("English with one accent reads right as UTF-8 and as Windows-1252, and the encoding is named") {
  const std::string prose = "The King and the Ring\nThe Thing in the End\nOf Mice and Men\n";
  std::string remark;
  CHECK(decode_text(prose + "Amélie", &remark) == prose + "Amélie");
  CHECK(remark.empty());
  CHECK(decode_text(prose + "Am\xE9lie", &remark) == prose + "Amélie");
  CHECK_THAT(remark, has_text("read as windows-1252"));
  CHECK(decode_text("title,year\nLa Cit\xE8,1999\nHeat,1995\n") == "title,year\nLa Citè,1999\nHeat,1995\n");
  CHECK(decode_text(join(Strings(500, prose), "") + "Ocean\x92s").ends_with("Ocean’s"));
  CHECK(decode_text(
            "\xCF\xF0\xE8\xE2\xE5\xF2, \xFD\xF2\xEE \xEF\xF0\xEE\xF1\xF2\xEE \xF2\xE5\xEA\xF1\xF2 \xED\xE0 "
            "\xF0\xF3\xF1\xF1\xEA\xEE\xEC",
            &remark) == "Привет, это просто текст на русском");
  CHECK_THAT(remark, has_text("windows-1251"));

  const Scratch scratch;
  CHECK_THAT(popsim({"settings", scratch.write("e.toml", "game = 'chef' # Zo\xEB")}).err,
             has_text("e.toml: It was read as windows-1252"));
  CHECK_THAT(popsim({"words", scratch.write("f.csv", "title\nAm\xE9lie\nHeat\n"), "HEAT"}).err,
             has_text("read as windows-1252"));
}

}  // namespace popsim::test
