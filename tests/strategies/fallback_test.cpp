// A run says why it didn't get its game's fastest engine.

#include "analysis/job/job.h"
#include "sim/engine/vector_engine.h"
#include "sim/popcorn/game.h"
#include "strategies/popcorn/honest.h"
#include "tests/support/support.h"

namespace popsim::test {
namespace {

/// Plays as the general engine does, and then spoils a figure of the first batch's last game.
template <int Error>
class KernelOffBy {
 public:
  struct Scratch {};

  KernelOffBy(const popcorn::Rules& rules, const std::vector<Maker<Popcorn>>& makers)
      : rules_(rules), makers_(makers) {}

  GivenUp play(const RunSettings& run, std::span<Outcomes> blocks, Scratch&) const {
    ScalarWorker<Popcorn>(run, rules_, makers_).play_blocks(blocks);
    blocks[0].own[4][batch_games_in_use() - 1] += Error;
    return {};
  }

 private:
  const popcorn::Rules& rules_;
  const std::vector<Maker<Popcorn>>& makers_;
};

template <class Kernel>
Answer answer_with() {
  Roster<Popcorn> roster;
  roster.add({"honest", "", StrategyInfo::Role::usual}, [](SettingsReader&, const auto&) -> Maker<Popcorn> {
    return [](const popcorn::Rules&) { return std::make_unique<popcorn::Honest>(0.5); };
  });
  roster.add_shortcut([](const RunSettings& run, const auto& rules, const auto& makers, Simd simd) {
    return kernel_or_scalar<Popcorn, Kernel, Lineup<Popcorn>>(run, rules, makers, simd, InstructionSet::basic,
                                                              "");
  });
  Catalog catalog;
  catalog.add(std::make_unique<GameOf<Popcorn>>(roster));
  Job job = prepare(catalog, {"run", {"popcorn"}, {{"games", {"100"}}}});
  return execute(job, {});
}

}  // namespace

TEST_CASE("A kernel that plays one game differently is set aside, with a warning") {
  const Answer right = answer_with<KernelOffBy<0>>();
  CHECK(right.warnings.empty());
  CHECK_THAT(right.work, has_text("with the " + name_of(instruction_set_in_use()) + " engine."));

  const Answer wrong = answer_with<KernelOffBy<1>>();
  REQUIRE(wrong.warnings.size() == 1);
  CHECK_THAT(wrong.warnings[0], has_text("failed their check"));
  CHECK_THAT(wrong.work, has_text("with the scalar engine."));
}

TEST_CASE("A run names the setting that kept it from the fastest engine") {
  const auto remarks_on = [](const std::string& flag, const std::string& value) {
    return popsim({"run", "chef", "--games", "100", flag, value}).err;
  };
  CHECK_THAT(remarks_on("--set", "players.2.strategy=planner"), has_text("cover players.2.strategy as set"));
  CHECK_THAT(remarks_on("--rule", "pop_limit"), has_text("cover house.pop_limit as set"));
  CHECK_THAT(remarks_on("--set", "rules.scoring=advanced"), !has_text("cover"));
  if (instruction_set_in_use() >= InstructionSet::avx2)
    CHECK_THAT(remarks_on("--set", "rules.deck.plain=[4,4,4,4,4]"), has_text("cover rules.deck as set"));
}

}  // namespace popsim::test
