#pragma once

// TOML text to values. Each function throws InputError with the place of the fault.

#include <string>
#include <string_view>

#include "sim/base/files.h"
#include "sim/base/settings/value.h"

namespace popsim {

/// How every run.toml begins.
inline constexpr std::string_view record_heading = "# The record of a popsim run.";

inline constexpr std::uint64_t max_experiment_bytes = 1U << 20U;
/// The record of a run lists every variant, so it may outgrow a file that a person wrote.
inline constexpr std::uint64_t max_record_bytes = 64U << 20U;

[[nodiscard]] Value parse_toml(std::string_view text, const Origin& origin);

/// An experiment file, in any encoding that decode_text knows, and with its remark on that.
[[nodiscard]] Value read_toml(const std::string& path, std::string* remark = nullptr,
                              const InputFiles& files = {});

/// A value as typed in a flag: TOML, or else bare text.
[[nodiscard]] Value parse_value(std::string_view text, const Origin& origin);

/// A dotted key as typed in a flag. A part that holds a dot goes in quotes.
[[nodiscard]] Key parse_key(std::string_view text, const Origin& origin);

/// Splits at each separator that is outside quotes and brackets.
[[nodiscard]] std::vector<std::string> split_outside_quotes(std::string_view text, char separator);

}  // namespace popsim
