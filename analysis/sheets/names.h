#pragma once

#include <map>
#include <string>

#include "sim/play/game.h"

namespace popsim::sheets {

/// Whom the names on a sheet stand for.
class Names {
 public:
  struct Meaning {
    SetOf<Player> players;  ///< A player, or a whole team. Empty for a guest, and for what is no one.
    bool is_guest = false;
  };

  /// A heading such as "Ann's score" or "played_ann".
  struct Heading {
    std::string owner;    ///< Empty if it names no one.
    std::string subject;  ///< The letters of the rest.
  };

  /// Throws InputError.
  Names(const RunSettings& run, const Value::List& aliases);

  /// Null if the name is unknown.
  [[nodiscard]] const Meaning* find(const std::string& name) const;
  /// Whether it stands for a player, a team or a guest.
  [[nodiscard]] bool is_someone(const std::string& name) const;
  [[nodiscard]] Heading read_heading(const std::string& heading) const;

 private:
  std::map<std::string, Meaning> meanings_;
};

}  // namespace popsim::sheets
