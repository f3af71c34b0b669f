#pragma once

#include <set>
#include <string>
#include <vector>

#include "sim/base/settings/setting.h"
#include "sim/base/settings/value.h"

namespace popsim {

/// One player's settings, as the user gave them.
struct GivenPlayer {
  Value settings;
  /// Keys that may be meant for another strategy: they came through `players.all`, or were given
  /// before the strategy was changed.
  std::set<std::string> optional;
};

/// A variant's settings while they are being layered, and before any is checked.
class Draft {
 public:
  /// Lays an experiment file over the draft.
  void add_file(const Value& layer) { add(layer, false); }

  /// Lays a flag or a variant over the draft. What it says of single players outlives a later list
  /// of players, so setting players.all.skill and varying the number of players means what it seems to.
  void add_change(const Value& layer) { add(layer, true); }
  void set(const Key& key, const Value& value) { add_change(Value::nested(key, value)); }

  /// Drops what was said of players by name or by number, and keeps what was said of all.
  void forget_individuals();

  /// All but the changes to single players.
  [[nodiscard]] const Value& settings() const { return settings_; }

  /// The players, with those changes made. `usual` is their number if none is given.
  [[nodiscard]] std::vector<GivenPlayer> players(int usual) const;

 private:
  struct PlayerChange {
    std::string who;  ///< A number, a name or "all".
    Value traits;
    bool outlives_list = false;
    bool predates_list = false;
  };

  void add(const Value& layer, bool is_change);

  Value settings_;
  std::vector<PlayerChange> player_changes_;
};

}  // namespace popsim
