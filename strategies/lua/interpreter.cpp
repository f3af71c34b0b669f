#include "strategies/lua/interpreter.h"

#include <fmt/core.h>
#include <lua.hpp>

#include <algorithm>

#include "sim/base/errors.h"
#include "sim/base/words.h"
#include "sim/lua/describe.h"
#include "sim/lua/values.h"
#include "sim/play/decider.h"
#include "strategies/lua/moves.h"

namespace popsim::lua {

Interpreter::Interpreter(std::shared_ptr<const Role> role, Voice voice, const OptionReader& read_option)
    : Host(*role->script, voice), role_(std::move(role)) {
  sandbox().run([&](lua_State* lua) {
    provide_globals(lua, role_->settings);
    prepare_views(lua);
    prepare_moves(lua);
    run_top(lua, read_option);
    find_functions(lua);
    find_base(lua);
  });
  sandbox().save();
}

void Interpreter::new_game() {
  if (has_run_this_game_) sandbox().restore();
  has_run_this_game_ = false;
}

std::optional<int> Interpreter::answer(const Question& question, Random& random) {
  has_run_this_game_ = true;
  question_ = &question;
  random_ = &random;
  const Function& function = functions_[question.decision()];
  std::optional<int> move;
  sandbox().run([&](lua_State* lua) {
    lua_createtable(lua, 0, 4);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, view_metatable_);
    lua_setmetatable(lua, -2);
    view_ = lua_topointer(lua, -1);

    lua_rawgeti(lua, LUA_REGISTRYINDEX, function.reference);
    lua_pushvalue(lua, -2);
    const bool takes_moves = function.parameters > 1;
    if (takes_moves) list_moves(lua);
    lua_call(lua, takes_moves ? 2 : 1, 1);

    if (lua_type(lua, -1) == LUA_TSTRING && lua_tostring(lua, -1) == base_) return;
    move = find_move(lua, question);
    if (!move) refuse_answer(lua);
  });
  return move;
}

void Interpreter::refuse_answer(lua_State* lua) {
  push_description(lua, -1);
  list_moves(lua);
  push_description(lua, -1);
  const std::size_t decision = question_->decision();
  refuse_at(functions_[decision].line,
            fmt::format("{} returned {}, which is not a legal move; return base or one of {}",
                        role_->vocabulary.decisions[decision], excerpt(lua_tostring(lua, -3)),
                        lua_tostring(lua, -1)));
}

/// A view starts as an empty table, and each field is written into it when it is first read.
void Interpreter::prepare_views(lua_State* lua) {
  const std::vector<std::string>& fields = role_->vocabulary.fields;
  lua_createtable(lua, 0, 2);
  lua_createtable(lua, 0, static_cast<int>(fields.size()));
  for (int position = 0; const std::string& field : fields) {
    lua_pushinteger(lua, position++);
    lua_setfield(lua, -2, field.c_str());
  }
  push_method<&Interpreter::read_field>(lua, this, 1);
  lua_setfield(lua, -2, "__index");
  push_method<&Interpreter::read_all_fields>(lua, this);
  lua_setfield(lua, -2, "__content");
  view_metatable_ = luaL_ref(lua, LUA_REGISTRYINDEX);
}

void Interpreter::prepare_moves(lua_State* lua) {
  while (shapes_.size() < role_->vocabulary.decisions.size()) {
    lua_createtable(lua, 0, 1);
    lua_pushinteger(lua, std::ssize(shapes_));
    push_method<&Interpreter::read_missing_entry>(lua, this, 1);
    lua_setfield(lua, -2, "__index");
    shapes_.push_back({luaL_ref(lua, LUA_REGISTRYINDEX), {}});
  }
}

void Interpreter::list_moves(lua_State* lua) {
  const std::size_t decision = question_->decision();
  if (question_->has_too_many_moves()) {
    refuse_at(
        functions_[decision].line,
        fmt::format("{} has {} moves or more here, which is too many for a script; leave that decision to "
                    "the base, or choose settings that give fewer",
                    role_->vocabulary.decisions[decision], MoveList<int>::capacity));
  }
  MoveShape& shape = shapes_[decision];
  if (shape.keys.empty()) add_keys_of_moves(*question_, shape.keys);
  push_moves(lua, *question_, shape.metatable);
}

/// Takes a move and a key that it lacks. The second upvalue is the move's decision.
int Interpreter::read_missing_entry(lua_State* lua) {
  if (lua_type(lua, 2) != LUA_TSTRING) return 0;
  const std::string_view name = lua_tostring(lua, 2);
  const auto decision = static_cast<std::size_t>(lua_tointeger(lua, lua_upvalueindex(2)));
  std::vector<std::string>& keys = shapes_[decision].keys;
  if (std::ranges::count(keys, name) == 0 && decision == question_->decision())
    add_keys_of_moves(*question_, keys);
  if (std::ranges::count(keys, name) > 0) return 0;
  throw RunError(fmt::format("no move of {} has the entry {}; {}", role_->vocabulary.decisions[decision],
                             excerpt(name), suggestion(name, keys)));
}

void Interpreter::find_base(lua_State* lua) {
  names_a_base_ = lua_getglobal(lua, "base") != LUA_TNIL;
  if (!names_a_base_) push_text(lua, role_->usual_base);
  if (lua_type(lua, -1) != LUA_TSTRING)
    throw RunError(fmt::format(R"(base must name a strategy, as in base = "{}")", role_->usual_base));
  base_ = sandbox().copy_text(-1);
  lua_setglobal(lua, "base");
}

void Interpreter::find_functions(lua_State* lua) {
  const Vocabulary& vocabulary = role_->vocabulary;
  refuse_other_functions(lua, vocabulary.decisions, "decision", vocabulary.game);
  for (const std::string& name : vocabulary.decisions)
    functions_.push_back(find_function(lua, name, "view, moves"));
  if (std::ranges::none_of(functions_, &Function::is_defined)) {
    throw RunError(fmt::format("the script makes no decision of {}; define the function {}", vocabulary.game,
                               listed(vocabulary.decisions, "or")));
  }
}

Random& Interpreter::luck() {
  if (random_ == nullptr)
    throw RunError("math.random belongs to a game, and none has begun; call it in a decision");
  return *random_;
}

/// Takes a view and a key. The second upvalue gives each field's position.
int Interpreter::read_field(lua_State* lua) {
  if (lua_topointer(lua, 1) != view_)
    throw RunError("this view is of an earlier decision; keep the fields that you need instead");
  lua_pushvalue(lua, 2);
  if (lua_rawget(lua, lua_upvalueindex(2)) == LUA_TNIL) {
    push_description(lua, 2);
    const std::string_view name = lua_tostring(lua, -1);
    throw RunError(
        fmt::format("a view has no field {}; {}", excerpt(name), suggestion(name, role_->vocabulary.fields)));
  }
  StackSink sink(lua);
  question_->write_field(lua_tointeger(lua, -1), sink);
  if (sink.pushed() == 0) return 0;
  lua_pushvalue(lua, 2);
  lua_pushvalue(lua, -2);
  lua_rawset(lua, 1);
  return 1;
}

int Interpreter::read_all_fields(lua_State* lua) {
  for (const std::string& field : role_->vocabulary.fields) {
    lua_getfield(lua, 1, field.c_str());
    lua_pop(lua, 1);
  }
  return 1;
}

}  // namespace popsim::lua
