#pragma once

#include "analysis/answer/table.h"

namespace popsim {

/// A page for the box lid. It has no identifier on it.
struct Lid {
  std::string title;
  std::vector<std::string> handicaps;  ///< What each player does.
  std::vector<std::string> outcome;    ///< What comes of that.
  Table chances;
  std::vector<std::string> rules;        ///< All else that differs from the rulebook, and nothing more.
  std::vector<std::string> adjustments;  ///< For when a guess about a player proves wrong.
  std::string basis;
  int player = 0;  ///< Whom the outcome tells of.
};

}  // namespace popsim
