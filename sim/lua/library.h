#pragma once

struct lua_State;

namespace popsim::lua {

/// Opens the part of Lua's standard library that touches nothing outside, always ends, and gives the
/// same answers in every process. The caller adds print and math.random.
void open_library(lua_State* lua);

/// Pushes a value as one line of text, with a table's entries in order and never an address. Deep and
/// long tables are cut short.
void push_description(lua_State* lua, int at);

}  // namespace popsim::lua
