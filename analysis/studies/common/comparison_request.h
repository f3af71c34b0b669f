#pragma once

#include "analysis/studies/common/difference.h"
#include "analysis/studies/common/request.h"

namespace popsim {

/// What it takes to set variants against a baseline.
struct ComparisonRequest : StudyRequest {
  std::optional<Value> baseline{};
  std::vector<Tolerance> tolerances{};

  static ComparisonRequest read(OptionReader& options) {
    options.outdates("vary", "baseline");  // More axes give the variants other names.
    return {StudyRequest::read(options),
            options.text("baseline", "NAME",
                         "the variant that the others are set against (default: the first)", Recorded::yes),
            options.parsed("tolerance", "X|METRIC=X",
                           "a negligible difference (default 0.005: half a percentage point of a rate, 0.5% "
                           "of other figures)",
                           Tolerance::parse, Recorded::yes)};
  }

  /// Loads variants of one game, with the baseline of each file. Throws InputError.
  [[nodiscard]] Experiment load(const Catalog& catalog, std::string_view command) const;
};

/// Takes out the second table of a comparison's record, which is the later half of its variants if it has
/// one.
std::vector<Variant> take_second_table(std::vector<Variant>& variants);

/// Replaces each variant by itself with none of these house rules, with each alone, and with all.
void try_rules(std::vector<Variant>& variants, const std::vector<std::string>& rules);

}  // namespace popsim
