#include "cli/usage.h"

#include "cli/command_lines.h"
#include "cli/invocation.h"

namespace popsim::cli {
namespace {

const std::vector<std::string>& examples_of(const std::string& command) {
  static const std::map<std::string, std::vector<std::string>> examples = {
      {"run",
       {"run chef --games 10M --out results", "run popcorn --players honest,swapper,blocker,shark",
        "run configs/chef-family.toml --set players.Mia.handicap=6",
        "run chef --vary rules.row_size=3..6 --format csv"}},
      {"compare",
       {"compare chef --vary rules.scoring=basic,advanced --skill", "compare chef --rule pop_limit",
        "compare chef --vary players=2,4,6 --vary rules.scoring=basic,advanced --by players",
        "compare configs/chef-scoring.toml --baseline advanced --out results"}},
      {"sweep",
       {"sweep chef --vary players=2..6 --vary rules.row_size=3..6",
        "sweep popcorn --vary model.difficulty=0..2:0.1 --vary model.carry=0..1:0.05 --sample 60 --games "
        "20k"}},
      {"audit",
       {"audit chef --vary rules.scoring=basic,advanced",
        "audit configs/chef-family.toml --require 'minutes.p90<=10' --games 200k"}},
      {"balance",
       {"balance configs/chef-family.toml --out game-night",
        "balance popcorn --set players.1.profile=film_buff --bedtime 20",
        "balance chef --vary rules.row_size=3..6 --vary rules.scoring=basic,advanced --goal 'tie_rate<=0.06' "
        "--goal minutes=5..6"}},
      {"review",
       {"review popcorn",
        "review configs/chef-family.toml --try examples/rules/chef/little_chef.lua --out review",
        "review chef --goal 'tie_rate<=0.06' --goal minutes=5..10"}},
      {"tournament",
       {"tournament popcorn",
        "tournament popcorn --players honest,blocker,shark --set players=6 --set "
        "players.all.block_when=free"}},
      {"advise", {"advise popcorn", "advise chef --set rules.scoring=advanced --games 1M --out crib"}},
      {"learn",
       {"learn popcorn --rule second_guess --out smart", "learn popcorn --players 2",
        "learn configs/chef-family.toml --against greedy --out best"}},
      {"fit", {"fit configs/chef-family.toml --scores configs/chef-family-scores.csv --out ours"}},
      {"ladder",
       {"ladder game-night/best.toml --ladder game-night/ladder.toml --played Mom,Dad,Mia=Mia",
        "ladder game-night/best.toml --ladder game-night/ladder.toml --scores grid.csv --join Gran:80"}},
      {"odds", {"odds chef --row \"1 plain,2 butter\"", "odds popcorn --set players.1.profile=film_buff"}},
      {"replay",
       {"replay popcorn --game 17", "replay results/run.toml --game 4 --variant rules.scoring=advanced"}},
      {"settings", {"settings chef", "settings configs/chef-family.toml"}},
      {"metrics", {"metrics chef"}},
      {"rules", {"rules chef", "rules chef pop_limit", "rules popcorn --hooks"}},
      {"init",
       {"init chef", "init chef family.toml --players Ann,Bo,Zoe:7", "init popcorn game-night.toml",
        "init chef -"}},
      {"words",
       {"words films.csv", "words films.csv THE MAN LOVE --format csv",
        "words films.csv --set players.all.profile=age10"}},
  };
  return examples.at(command);
}

}  // namespace

Usage usage_of(const Command& command) {
  const FrontEnd front_end = front_end_for("popsim");
  OptionReader options({}, front_end);
  static_cast<void>(command.read(options));
  static_cast<void>(JobOptions::read(command, options));
  static_cast<void>(Invocation::read(command, options, 1));
  Usage usage{command.name, command.summary, options.operands_label(), options.declared(),
              examples_of(command.name)};
  for (Option& flag : usage.flags) {
    flag.name = front_end.name_option(flag.name);
    flag.help = front_end.word(flag.help);
  }
  return usage;
}

std::vector<Usage> all_usages() {
  std::vector<Usage> usages;
  std::ranges::transform(all_commands(), std::back_inserter(usages), usage_of);
  return usages;
}

}  // namespace popsim::cli
