#include "strategies/chef/all_greedy.h"

#include <optional>

#include "strategies/chef/greedy.h"
#include "strategies/chef/greedy_lanes.h"

namespace popsim::chef {
namespace {

/// A Lineup whose decisions are inlined, and whose sets are tabulated.
class AllGreedy {
 public:
  AllGreedy(const std::vector<Maker<Chef>>&, const Rules&) {}

  AllGreedy& for_new_game() { return *this; }
  Move decide(const View& view, Random& random) { return Strategy::ask(greedy_, view, random); }
  [[nodiscard]] const MatchTable& matches() const { return *matches_; }

 private:
  static const MatchTable& greedy_matches() {
    static const MatchTable table(Greedy::habit);
    return table;
  }

  Sealed<Greedy> greedy_;
  const MatchTable* matches_ = &greedy_matches();
};

class VectorWorker final : public Worker {
 public:
  VectorWorker(const Terms& terms, const Rules& rules, const KernelTables& tables)
      : terms_(terms), rules_(rules), tables_(tables) {}

  void play(Outcomes& outcomes) override {
    const std::uint64_t given_up = play_greedy_block(terms_, rules_, tables_, outcomes, scratch_);
    for (int row = 0; given_up != 0 && row < outcomes.size(); ++row) {
      if ((given_up >> row & 1U) == 0) continue;
      if (!scalar_) scalar_.emplace(terms_, rules_, std::vector<Maker<Chef>>());
      scalar_->play_rows(outcomes, row, row + 1);
    }
  }

 private:
  const Terms& terms_;
  const Rules& rules_;
  const KernelTables& tables_;
  std::vector<std::int32_t> scratch_;
  std::optional<ScalarWorker<Chef, AllGreedy>> scalar_;
};

class VectorEngine final : public Engine {
 public:
  VectorEngine(const Terms& terms, std::shared_ptr<const Rules> rules)
      : terms_(terms), rules_(std::move(rules)), tables_(*rules_, Greedy::habit) {}

  [[nodiscard]] std::string name() const override { return name_of(instruction_set_in_use()); }
  [[nodiscard]] std::unique_ptr<Worker> worker() const override {
    return std::make_unique<VectorWorker>(terms_, *rules_, tables_);
  }

 private:
  const Terms& terms_;
  std::shared_ptr<const Rules> rules_;
  KernelTables tables_;
};

}  // namespace

std::unique_ptr<Engine> all_greedy_engine(const Terms& terms, const std::shared_ptr<const Rules>& rules,
                                          const std::vector<Maker<Chef>>& makers, Simd simd) {
  if (!std::ranges::all_of(terms.players, [](const Entrant& player) { return player.strategy == "greedy"; }))
    return nullptr;
  if (simd == Simd::allowed && instruction_set_in_use() != InstructionSet::basic &&
      KernelTables::covers(*rules))
    return std::make_unique<VectorEngine>(terms, rules);
  return std::make_unique<ScalarEngine<Chef, AllGreedy>>(terms, rules, makers);
}

}  // namespace popsim::chef
