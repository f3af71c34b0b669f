#pragma once

// learned.json

#include "sim/base/settings/reader.h"
#include "sim/policy/policy.h"

namespace popsim::learn {

inline constexpr int policy_format = 1;

[[nodiscard]] std::string policy_text(const Policy& policy);

/// `place` names the text in an error. Throws InputError if it is damaged, or of another game or release.
[[nodiscard]] Policy parse_policy(std::string_view text, const std::string& place, const std::string& game,
                                  const Layout& layout);

/// Reads the file that a player's strategy names, and warns if it was learned under other rules.
[[nodiscard]] std::shared_ptr<const Policy> read_policy(const std::string& path, SettingsReader& player,
                                                        const std::string& game, const Layout& layout);

/// Makes read_policy find a policy at this path, with no file there.
void supply_policy(const std::string& path, const Policy& policy, InputCache& cache);

[[nodiscard]] Conditions conditions_in(const ResolvedSettings& resolved);

}  // namespace popsim::learn
