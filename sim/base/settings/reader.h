#pragma once

#include <cstdint>
#include <initializer_list>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "sim/base/settings/setting.h"

namespace popsim {

/// Declares settings by reading them. One call gives a setting's key, default, limits, source and
/// help, and returns the user's value, checked. Listings, run.toml and audits all come from the
/// resolved settings that the calls fill, and a key that no call asked for is unknown.
///
/// Keys are dotted. A bad value throws InputError.
class SettingsReader {
 public:
  /// `given` and `resolved` must outlive the reader. `prefix` is the key of `given` itself.
  SettingsReader(const Value& given, ResolvedSettings& resolved, Key prefix = {})
      : given_(&given), resolved_(&resolved), prefix_(std::move(prefix)) {}

  bool boolean(std::string_view key, bool fallback, About about);
  int integer(std::string_view key, int fallback, Limits limits, About about);
  double number(std::string_view key, double fallback, Limits limits, About about);
  std::string text(std::string_view key, std::string fallback, About about);

  /// A large whole number, which may be written as 10M.
  std::int64_t count(std::string_view key, std::int64_t fallback, std::int64_t low, std::int64_t high,
                     About about);

  /// The position of the chosen name. Letter case is ignored.
  std::size_t one_of(std::string_view key, std::size_t fallback, std::vector<std::string> names, About about);

  /// `names` lists the enumerators in order.
  template <class Enum>
  Enum choice(std::string_view key, Enum fallback, std::vector<std::string> names, About about) {
    return static_cast<Enum>(
        one_of(key, static_cast<std::size_t>(fallback), std::move(names), std::move(about)));
  }

  /// A file's absolute path, or "" if none is given. Whoever reads it calls note_input.
  std::string file(std::string_view key, About about);

  /// A list or a table, which the caller checks. A table is merged with its default.
  Value structure(std::string_view key, Value fallback, std::string shape, About about);

  /// What the user wrote under a key, or null. This declares nothing.
  [[nodiscard]] const Value* peek(std::string_view key) const;

  /// Values that come before the defaults, and after the user's.
  void use_profile(Value traits) { profile_ = std::move(traits); }

  /// All that has been declared so far, by this reader and the others of the variant.
  [[nodiscard]] const ResolvedSettings& resolved_settings() const { return *resolved_; }

  void warn(std::string message) { resolved_->warnings.push_back(std::move(message)); }
  void note(std::string message) { resolved_->notes.push_back(std::move(message)); }
  /// Whoever reads a file keeps what they made of it here.
  [[nodiscard]] InputCache& cache() const { return *resolved_->cache; }
  void note_input(const std::string& path, std::string digest) {
    resolved_->inputs[path] = std::move(digest);
  }

  /// Throws Conflict for settings that don't fit together, at the place of the first key that the user gave.
  [[noreturn]] void refuse(std::initializer_list<std::string_view> keys, std::string_view message) const;

  using Entries = std::vector<std::pair<Key, const Value*>>;
  /// The keys that the user gave and no declaration asked for, each with its value.
  [[nodiscard]] Entries unread() const { return unread_in(*given_, {}); }
  [[noreturn]] void refuse_unknown(const Key& key, const Value& value) const;

  /// Counts a key as read that is declared elsewhere.
  void skip(std::string_view key);

 private:
  /// Enters a setting in the resolved settings, with the value that wins, as yet unchecked.
  Setting& declare(std::string_view key, Setting::Kind kind, Value fallback, About about);
  [[nodiscard]] const Value* find(const Value& tree, const Key& key) const;
  [[nodiscard]] Entries unread_in(const Value& node, const Key& key) const;

  const Value* given_;
  Value profile_;
  ResolvedSettings* resolved_;
  Key prefix_;
  std::set<Key> declared_;
};

/// A part of a structure that must be a whole number within limits. `what` names it in the error.
[[nodiscard]] int whole_number(const Value& value, Limits limits, std::string_view what);

}  // namespace popsim
