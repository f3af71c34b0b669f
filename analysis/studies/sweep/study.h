#pragma once

#include "analysis/statistics/effects.h"
#include "analysis/studies/common/study.h"

namespace popsim {

struct SweepRequest : StudyRequest {
  std::optional<std::int64_t> sample{};  ///< It is not recorded, since a sweep's record lists its variants.
  Value::List shown{};

  static SweepRequest read(OptionReader& options) {
    return {StudyRequest::read(options),
            options.count("sample", 2, max_variants,
                          "play N combinations that spread evenly over the grid, not all of them"),
            read_shown(options)};
  }
};

/// A factor's values in order, with neighboring numbers pooled if there are more than `most`.
struct SweepLevels {
  SweepLevels(const Factor& of, std::size_t most)
      : factor(&of), pooled(of.is_numeric ? (of.values.size() + most - 1) / most : 1) {}

  [[nodiscard]] std::size_t size() const { return (factor->values.size() + pooled - 1) / pooled; }
  [[nodiscard]] const Value& first(std::size_t level) const { return factor->values[level * pooled]; }
  [[nodiscard]] const Value& last(std::size_t level) const {
    return factor->values[std::min((level + 1) * pooled, factor->values.size()) - 1];
  }

  const Factor* factor;
  std::size_t pooled;  ///< The values in a level.
};

/// A measure, averaged by the levels of one factor or of two.
struct SweepMeans {
  const Effects* effects = nullptr;
  std::vector<SweepLevels> axes;
  std::vector<double> means{};     ///< Row by row. Each trial counts by its share of the grid.
  std::vector<double> scatters{};  ///< How far another sample might have moved each mean.
  std::vector<int> variants{};
};

/// A level inside a number's range at which a measure is surely highest, or surely lowest.
struct SweepPeak {
  SweepMeans curve;
  std::size_t level = 0;
};

/// The term that does most to one measure.
struct LargestEffect {
  const Effects* effects = nullptr;
  const Term* term = nullptr;
  Estimate change;
  Importance importance;
  SweepMeans curve{};    ///< By the setting of the term.
  std::size_t from = 0;  ///< The two levels that show the effect: a number's ends, or else the extremes.
  std::size_t to = 0;
  std::optional<SweepPeak> peak{};  ///< Of a curvature, which no two levels show.
};

struct SweepResult {
  Results results;
  std::vector<const Trial*> trials{};  ///< The trials that the effects are of.
  const Regression* regression = nullptr;
  std::span<const Factor> factors{};
  bool has_findings = true;               ///< Not if stalls leave fewer than two variants.
  std::vector<LargestEffect> largest{};   ///< The few that are clear and are news, the most important first.
  bool was_asked = false;                 ///< Whether the user chose their measures.
  std::vector<const Effects*> unmoved{};  ///< The chosen measures on which no effect is clear.
  std::optional<SweepPeak> other_peak{};  ///< The first that a measure has by another setting.
  std::vector<SweepMeans> curves{};
  std::vector<SweepMeans> heat_maps{};
};

/// Finds which of the varied settings matter, and to what.
class SweepStudy final : public Study {
 public:
  using Request = SweepRequest;

  SweepStudy(const Catalog& catalog, const Request& asked);
  SweepResult run(Runner& runner);

 private:
  std::vector<std::string> shown_;
  std::vector<Factor> factors_;
  Regression regression_;
};

[[nodiscard]] Answer describe(const SweepResult& result);
[[nodiscard]] Schemas sweep_schemas();

}  // namespace popsim
