// How files are named in what popsim writes, which must hold wherever it is moved and tell no one's folders.
#pragma once

#include <functional>
#include <map>
#include <span>
#include <string>
#include <string_view>

#include "sim/base/settings/value.h"

namespace popsim {

/// The digest of each file that a run reads, by its absolute path. A shipped rule has a relative one.
using Inputs = std::map<std::string, std::string>;

/// Where a results folder keeps its copies of the inputs.
inline constexpr std::string_view inputs_folder = "inputs/";

/// The path of an input's copy, from the results folder. It holds the digest, so two inputs have the same
/// one only if they are the same. A shipped rule needs no copy, and keeps its name.
[[nodiscard]] std::string kept_name(const std::string& path, const std::string& digest);

/// The settings, with the name of its copy in place of each input's path.
[[nodiscard]] Value with_kept_names(Value settings, const Inputs& inputs);

/// As little of the end of an absolute path as tells it from the others. A relative path stays as it is.
[[nodiscard]] std::string short_name(const std::string& path, std::span<const std::string> others);

/// A message or a word of a command, with only the file's name left of each absolute path in it.
[[nodiscard]] std::string without_folders(std::string text);

/// Visits each text in a tree of settings.
void for_each_text(Value& tree, const std::function<void(Value&)>& visit);

}  // namespace popsim
