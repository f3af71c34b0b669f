#pragma once

#include "tests/support/support.h"

namespace popsim::test {

/// Runs a command on Chef, with player 1 played by this script, saved as mine.lua.
inline Output with_script(const std::string& script, const Strings& more = {},
                          const std::string& command = "run") {
  const Scratch scratch;
  Strings words = {command,    "chef", "--games",   "40",
                   "--format", "csv",  "--players", scratch.write("mine.lua", script) + ",greedy,greedy"};
  words.insert(words.end(), more.begin(), more.end());
  return popsim(words);
}

/// Plays a script in which this code is line 2, within a decision.
inline Output deciding(const std::string& code, const Strings& more = {}) {
  return with_script("base = 'greedy' function choose_victim(view, moves)\n" + code + "\nreturn moves[1] end",
                     more);
}

/// What an expression comes to in a decision, as text. An error carries it out, which proves that it ran.
inline std::string value_of(const std::string& expression, const std::string& setup = "") {
  const std::string err = deciding(setup + " error('<<' .. tostring(" + expression + ") .. '>>')").err;
  const std::size_t start = err.find("<<");
  return start == std::string::npos ? err : err.substr(start + 2, err.find(">>") - start - 2);
}

}  // namespace popsim::test
