#pragma once

// A decision's moves as Lua's values.

#include <optional>

#include "strategies/lua/bot.h"

struct lua_State;

namespace popsim::lua {

/// Each move gets the metatable that the registry has under `metatable`.
void push_moves(lua_State* lua, const Question& question, int metatable);

/// Adds the names of the entries that the decision's moves can have.
void add_keys_of_moves(const Question& question, std::vector<std::string>& keys);

/// The legal move that the table on top of the stack spells. The table may have more entries.
[[nodiscard]] std::optional<int> find_move(lua_State* lua, const Question& question);

}  // namespace popsim::lua
