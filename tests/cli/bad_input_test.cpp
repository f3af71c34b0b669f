// Bad input is refused before any game, with the place, the cause and the way out.

#include "sim/base/words.h"
#include "tests/support/support.h"

namespace popsim::test {
namespace {

void check_refused(const Strings& words, const std::string& message) {
  const Output output = popsim(words);
  CAPTURE(join(words, " ").substr(0, 200));
  CHECK(output.status == 2);
  CHECK(output.out.empty());
  CHECK_THAT(output.err, has_text(message));
}

std::string repeated(const std::string& text, int times) { return join(Strings(times, text), ""); }

}  // namespace

TEST_CASE("Bad command lines are refused") {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"rnu chef", "did you mean run?"},
      {"run", "needs a game"},
      {"run cheff", "did you mean chef?"},
      {"run missing.toml", "missing.toml: can't read the file"},
      {"run chef --gmes 5", "did you mean --games?"},
      {"run chef --games", "--games"},
      {"run chef --games 0", "--games 0: games can't be 0"},
      {"run chef --games 1e13", "1 to 1,000,000,000,000"},
      {"run chef --seed 9223372036854775808", "seed can't be"},
      {"run chef --threads 0", "--threads 0: give a whole number from 1"},
      {"run chef --format xml", "give text, csv, json or markdown"},
      {"run chef --excel=tab", "give comma or semicolon"},
      {"run chef --log-games", "add --out DIR"},
      {"run chef --out /dev/null/x", "not a folder"},
      {"run chef --out /proc/popsim", "/proc/popsim: can't"},
      {"run chef --players 9", "give 2 to 8 players"},
      {"run chef --players 1e30", "players can't be"},
      {"run chef --players greedy,gredy", "greedy"},
      {"run chef --set rules.row_size", "write KEY=VALUE"},
      {"run chef --set row_size=5", "did you mean rules.row_size?"},
      {"run chef --set rules=5", "give a table"},
      {"run chef --set rules.row_size=2.5", "a whole number from 1 to 12"},
      {"run chef --set players.1.miss_rate=nan", "a number from 0 to 1"},
      {"run chef --set players.Mia.handicap=1", "there is no player Mia"},
      {"run chef --set players.2.handycap=1", "did you mean players.2.handicap?"},
      {"run chef --set players.all.name=Al", "two players are named Al"},
      {"run chef --players 6 --set rules.row_size=12", "leave no draw pile"},
      {"run chef --set rules.action_die={pop=0,burnt=0,steal=0,draw=0,blank=0}", "has no face"},
      {"run chef --set rules.deck.plain=[999,2]", "the limit is 1000"},
      {"run chef --set rules.deck.buter=[4]", "did you mean rules.deck.butter?"},
      {"run chef --set rules.deck.plane=[]", "did you mean rules.deck.plain?"},
      {"run chef --set rules.die_faces=['1buter']", "did you mean butter?"},
      {"run chef --vary rules.row_size=2..6:-1", "the step must be above 0"},
      {"run chef --set players.1.reaction_ms=10%", "only a rate can be a percentage"},
      {"run chef --vary rules.tie_window_ms=10%,20%", "only a rate can be a percentage"},
      {"run chef --vary players.1.miss_rate=0..20%:5", "needs a % on both ends"},
      {"run chef --require minutes<=10%", "only a rate can be a percentage"},
      {"sweep chef --vary rules.row_size=11..13", "rules.row_size can't be 13"},
      {"sweep popcorn --players 8 --vary rules.win_tiles=5,6", "needs 40 tiles"},
      {"run [REC]", "no game or file named [REC]"},
      {"run chef --vary rules.row_size=11..13", "in variant rules.row_size=13"},
      {"run chef chef", "two variants are named"},
      {"run chef --vary seed=1,2 --vary seed=3", "varied twice"},
      {"run chef --vary players.1.miss_rate=0.1..0.5", "needs a step"},
      {"run chef --vary seed=1..1000 --vary games=1..1000 --vary rules.max_shakes=1..1000",
       "the limit is 10,000"},
      {"run popcorn --set players.1.block_when=free", "is an option of blocker"},
      {"run popcorn --set players.1.affinity.commedy=1", "did you mean players.1.affinity.comedy?"},
      {"run popcorn --players 8 --set rules.win_tiles=5",
       "needs 40 tiles, but the box holds 32; seat at most 6"},
      {"run popcorn --set rules.start_tiles=5", "above rules.win_tiles"},
      {"run chef --games 100.000", "games can't be"},
      {"run chef --force=no", "takes no value"},
      {"run chef --require win_rate<=0.3", ".1.win_rate?"},
      {"run chef --set players.2.name=3", "another player can't be named 3"},
      {"tournament chef --set players.1.handicap=3", "set it for players.all"},
      {"compare chef --vary players=[{name='A'},{name='B'}],[{name='B'},{name='A'}]",
       "list them in the same order"},
      {"run chef --resume", "add --out DIR"},
      {"run chef --precision 2", "precision can't be 2"},
      {"run chef --require minutes.p95<=20", "did you mean minutes.p90?"},
      {"run chef --require tie_rate<=5", "write a quarter as 0.25"},
      {"run chef --require length=12", "give a range"},
      {"run chef --require length=14..12", "runs backwards"},
      {"run chef --require length<=nan", "is not a number"},
      {"run chef --vary players=2,5 --require seats.5.win_rate>=0", "has no metric seats.5.win_rate"},
      {"compare chef", "needs two variants"},
      {"compare chef popcorn", "variants of one game"},
      {"compare chef --vary rules.scoring=basic,advanced --baseline advnced", "there is no variant advnced"},
      {"compare chef --vary seed=1,2 --tolerance -1", "a number from 0 up"},
      {"sweep chef", "needs settings to vary"},
      {"balance chef --goal length=10 --sample 3", "a sample is of the settings that are varied"},
      {"review chef --goal tie_rate=min", "no estimate can show an exact value"},
      {"review chef --goal skil_gain>=0.1", "did you mean skill_gain?"},
      {"review chef --goal skill_gain>=10", "write a quarter as 0.25"},
      {"review chef --goal minutes<=5 --goal minutes>=6", "no value meets this"},
      {"review chef --try pop_limit", "give a .lua file"},
      {"review chef --try " + in_project("configs/rules/chef/one_big_bowl.lua"), "makes another game"},
      {"review chef --try " + in_project("configs/rules/chef/trios.lua") + " --rule trios",
       "two rules are named trios"},
      {"balance chef --try " + in_project("configs/rules/chef/trios.lua"), "only for a goal other than fair"},
      {"balance chef --vary rules.row_size=3..6", "needs something to aim for"},
      {"balance chef --vary rules.row_size=3..6 --goal lenght=10", "did you mean length?"},
      {"balance chef --vary rules.row_size=10..13 --goal length=10", "rules.row_size can't be 13"},
      {"balance chef --vary rules.max_shakes=1..1e6 --goal length=10", "add --sample"},
      {"odds chef --row 1plain,9butter", "give 1 to 8 kernels"},
      {"odds popcorn --row 1plain", "has no rows"},
      {"tournament popcorn --players shark", "two strategies or more"},
      {"tournament popcorn --players shark,Shark", "list each strategy once"},
      {"advise chef --vary seed=1,2", "starts from one set of rules"},
      {"replay chef --game 0", "--game 0: give a whole number from 1"},
      {"replay chef --variant quick", "there is no variant quick"},
  };
  for (const auto& [line, message] : cases) check_refused(split(line, ' '), message);
}

TEST_CASE("Bad files are refused at the line") {
  const Scratch scratch;
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"game = 'chef'\n[rules]\nrow_sise = 3",
       "bad.toml:3: unknown setting rules.row_sise; did you mean rules.row_size?"},
      {"game = 'chef'\n[rules]\nrow_size = '3'", "bad.toml:3: rules.row_size can't be \"3\""},
      {"game = 'chef'\n[rules]\nseed = 3", "move seed to the top"},
      {"game = 'chef'\n[rules]\ntie_window_ms = inf", "bad.toml:3"},
      {"game = 'chef'\n[rule]", "bad.toml:2: unknown setting rule"},
      {"game = chef", "bad.toml:1: can't read"},
      {"game = “chef”", "use straight quotes"},
      {"", "no game is named"},
      {"game = 'chef'\n[players]\nname = 'Mia'", "start each player with [[players]]"},
      {"game = 'chef'\n[[variants]]\nseed = 2", "bad.toml:2: a variant needs a name"},
      {"extends = 'bad.toml'", "bad.toml:1: extends makes a loop"},
      {"extends = 'gone.toml'", "bad.toml:1: extends names"},
      {"game = 'chef'\nformat = 99", "format 99 is unknown"},
      {repeated("a.", 100'000) + "a = 1", "at most 32 parts"},
      {"[" + repeated("'a'.", 100'000) + "a]", "at most 32 parts"},
      {"a = " + repeated("[", 100'000), "nested too deeply"},
      {"a = " + repeated("{a = ", 100'000), "nested too deeply"},
      {"game = 'chef'\n#" + repeated("-", 1'100'000), "over the limit of 1 MB"},
  };
  for (const auto& [text, message] : cases) check_refused({"run", scratch.write("bad.toml", text)}, message);
}

TEST_CASE("Every file of a batch is checked before any is played") {
  const Scratch scratch;
  check_refused({"run", scratch.write("good.toml", "game = 'chef'\ngames = 1e12"),
                 scratch.write("bad.toml", "game = 'chef'\nsead = 1"), "--out", scratch / "out"},
                "did you mean seed?");
  CHECK_FALSE(std::filesystem::exists(scratch / "out"));
}

}  // namespace popsim::test
