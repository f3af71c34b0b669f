#pragma once

#include "sim/lua/host.h"
#include "strategies/lua/bot.h"

namespace popsim::lua {

/// A script as one player of one variant.
struct Role {
  std::shared_ptr<const Script> script;
  Vocabulary vocabulary;
  std::string usual_base;
  Value settings;
  Value::Map options;
};

/// Runs a script from the top once, and starts every game from the state that this left.
class Interpreter final : public ScriptInstance, private Host {
 public:
  /// Throws RunError for a fault of the script, and whatever `read_option` throws.
  Interpreter(std::shared_ptr<const Role> role, Voice voice, const OptionReader& read_option);

  /// The name that the script gave, which may be no strategy's, or else the usual one.
  [[nodiscard]] const std::string& base() const { return base_; }
  [[nodiscard]] bool names_a_base() const { return names_a_base_; }

  void new_game() override;
  [[nodiscard]] bool makes(std::size_t decision) const override { return functions_[decision].is_defined(); }
  std::optional<int> answer(const Question& question, Random& random) override;

 private:
  void prepare_views(lua_State* lua);
  void prepare_moves(lua_State* lua);
  void list_moves(lua_State* lua);
  void find_base(lua_State* lua);
  void find_functions(lua_State* lua);
  [[noreturn]] void refuse_answer(lua_State* lua);

  // What scripts call.
  Random& luck() override;
  int read_field(lua_State* lua);
  int read_all_fields(lua_State* lua);
  int read_missing_entry(lua_State* lua);

  /// What the moves of one decision share.
  struct MoveShape {
    int metatable = 0;  ///< In Lua's registry.
    std::vector<std::string> keys;
  };

  std::shared_ptr<const Role> role_;
  std::string base_;
  bool names_a_base_ = false;
  std::vector<Function> functions_;
  std::vector<MoveShape> shapes_;
  int view_metatable_ = 0;
  bool has_run_this_game_ = false;

  // Of the decision being made.
  const Question* question_ = nullptr;
  Random* random_ = nullptr;
  const void* view_ = nullptr;
};

}  // namespace popsim::lua
