#pragma once

#include "analysis/studies/common/choices.h"
#include "analysis/studies/common/study.h"
#include "analysis/studies/compare/comparison.h"

namespace popsim {

/// Whether one change has the same effect in each group.
struct GroupEffect {
  enum class Dependence : std::uint8_t { unseen, little, in_size, in_kind };
  struct End {
    const Trial* trial = nullptr;
    Difference difference{};
  };

  const Trial* trial = nullptr;  ///< The change, in the first group.
  const Trial* baseline = nullptr;
  Dependence dependence = Dependence::unseen;
  std::array<End, 2> ends{};  ///< The groups that disagree most, if it depends in size or in kind.
};

/// A difference among learned players, and the same after all was learned again from other luck.
struct Relearned {
  const Trial* trial = nullptr;
  const Trial* baseline = nullptr;
  Difference first;
  Difference again;
  bool holds = false;
  bool is_told = false;  ///< Whether it is a clear change in the overview.
};

struct CompareResult {
  Results results;
  const Comparison* comparison = nullptr;
  Contrasts contrasts;

  std::size_t finishing = 0;         ///< How many contrasts don't stall.
  std::vector<Contrast> compared{};  ///< Of more than two, the few that differ most, in order.
  std::vector<GroupEffect> group_effects{};
  std::optional<Key> grouping_to_try{};  ///< A setting that varies along with another.

  std::vector<ChoiceGain> choice_gains{};  ///< Of the first few variants whose rules offer choices.
  std::size_t variants_with_choices = 0;

  std::vector<std::string> learned_players{};  ///< Among learned players, the text of each variant's file.
  std::vector<Relearned> relearned{};
};

inline constexpr std::size_t most_adapted_variants = 20;

[[nodiscard]] inline std::string learned_file(std::size_t variant) {
  return "learned-" + std::to_string(variant + 1) + ".json";
}

/// The position of each variant's baseline. Throws InputError.
[[nodiscard]] std::vector<std::size_t> baselines_in_groups(const Comparison& comparison,
                                                           const Experiment& experiment, const Value& by,
                                                           const std::optional<Value>& wanted);

/// For each of the first few changes.
[[nodiscard]] std::vector<GroupEffect> effects_in_groups(const Comparison& comparison,
                                                         const Contrasts& contrasts,
                                                         std::span<const Trial> trials);

/// With two settings varied, a variant may differ from the baseline in both. Groups by this one would not.
[[nodiscard]] std::optional<Key> grouping_for(std::span<const Trial> trials);

struct CompareRequest : ComparisonRequest {
  bool measures_skill = false;
  bool adapts = false;        ///< Whether players are first learned under each variant.
  std::optional<Value> by{};  ///< The varied setting within each of whose values to compare.
  Value::List shown{};

  static CompareRequest read(OptionReader& options) {
    CompareRequest request{
        ComparisonRequest::read(options),
        options.toggle("skill", "also measure what the strongest strategy gains among ordinary players",
                       Recorded::yes),
        options.toggle("adapt",
                       "first learn each variant from `games` games, and compare tables of learned players",
                       Recorded::yes),
        options.text("by", "KEY", "compare within each value of this varied setting", Recorded::yes),
        read_shown(options)};
    read_until_decided(options, request);
    return request;
  }
};

/// Variants of one game against a baseline. A lone one with house rules is set against itself without them.
class CompareStudy final : public Study {
 public:
  using Request = CompareRequest;

  CompareStudy(const Catalog& catalog, const Request& asked);

  [[nodiscard]] CompareResult run(Runner& runner);

  [[nodiscard]] bool adapts() const { return games_to_adapt_ > 0; }
  [[nodiscard]] double games_left() const override;
  [[nodiscard]] double sample_further_work(const RunnerOptions& options) const override;

 protected:
  [[nodiscard]] bool has_settled_headlines() const override;

 private:
  /// Returns the second table, if the variants are of a record that has one.
  std::vector<Variant> load(const Catalog& catalog, const Request& asked);
  [[nodiscard]] CompareResult result_of(std::span<const Trial> played, Runner& runner) const;

  /// The trials whose rules' choices a player practices, and who may be that player.
  [[nodiscard]] std::vector<std::pair<const Trial*, SetOf<Player>>> tables_with_choices(
      std::span<const Trial> played) const;
  void weigh_choices(CompareResult& result, std::span<const Trial> played, Runner& runner) const;

  // Among learned players. See adapt.cpp.
  void prepare_to_adapt(const Catalog& catalog, Request asked);
  [[nodiscard]] CompareResult run_adapted(Runner& runner);

  Comparison comparison_;
  double games_of_choices_ = 0;
  double games_to_adapt_ = 0;  ///< Besides those of `trials`. None unless players learn.
  std::array<std::vector<Trial>, 2> attempts_;
};

[[nodiscard]] Preface preface_to(const CompareStudy& study);
[[nodiscard]] Answer describe(const CompareResult& result);
/// Adds whether the verdict rests on the habits of the rules' scripts.
void add_choice_gains(Answer& answer, const CompareResult& result);
[[nodiscard]] Schemas compare_schemas();

}  // namespace popsim
