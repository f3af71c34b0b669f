#pragma once

#include <atomic>
#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "sim/base/settings/reader.h"

struct lua_State;

namespace popsim::lua {

/// A file of Lua, compiled.
class Script {
 public:
  /// The file that the setting `key` gave, which is entered in the resolved settings. It is read only if the
  /// cache lacks it, so a run sees one version even if it is edited meanwhile. Throws InputError.
  static std::shared_ptr<const Script> load(const std::string& path, SettingsReader& reader,
                                            std::string_view key);

  /// `path` names it in errors. Throws InputError.
  Script(std::string path, const std::string& bytes);

  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] const std::string& digest() const { return digest_; }

  /// False if the script's text lacks the word. A sweep holds thousands of scripts, and few need a copy.
  [[nodiscard]] bool may_read_settings() const { return may_read_settings_; }

  [[nodiscard]] bool may_print() const { return may_print_; }

  /// Where a local of this name is given a function, or 0.
  [[nodiscard]] int line_of_local_function(const std::string& name) const {
    return local_functions_.contains(name) ? local_functions_.at(name) : 0;
  }

  /// Pushes the function that runs the file from the top.
  void push(lua_State* lua) const;

  /// Writes a line to standard error, up to a limit, since a million games would flood the terminal.
  void print(std::string_view line) const;

 private:
  std::string path_;
  std::string digest_;
  std::string encoding_remark_;  ///< Empty for UTF-8.
  /// Compiled here from text. A file of bytecode, which Lua doesn't check, is refused.
  std::string bytecode_;
  bool may_read_settings_ = false;
  bool may_print_ = false;
  std::map<std::string, int> local_functions_;
  mutable std::atomic<std::int64_t> lines_printed_ = 0;
};

/// Whether a name has only letters, digits and _.
[[nodiscard]] bool is_plain_name(std::string_view name);

/// What a script says in option(name, default, { min, max, whole, choices, help }).
struct Option {
  /// With their types, for an editor.
  static constexpr std::string_view parameters =
      "name: string, default: number|string|boolean[, details: { min?: number, max?: number, whole?: "
      "boolean, "
      "choices?: string[], help?: string }] -> any";

  std::string name;
  Value fallback;
  Limits limits{-1e9, 1e9};
  bool is_whole = false;
  std::vector<std::string> choices;
  std::string help;

  /// Takes the arguments of that call. Throws RunError.
  static Option from_arguments(lua_State* lua);

  /// Declares the option as the setting `prefix` + name, and returns its value. Throws InputError.
  Value read(SettingsReader& reader, const std::string& prefix = "") const;
};

}  // namespace popsim::lua
