#include "sim/lua/bot.h"

#include <fmt/core.h>

#include <algorithm>

#include "sim/base/unicode.h"
#include "sim/base/words.h"
#include "sim/base/work_meter.h"
#include "sim/lua/host.h"
#include "sim/lua/values.h"
#include "sim/play/decider.h"

namespace popsim::lua {
namespace {

/// Compares what it receives with the table on top of the stack.
class Matcher final : public Sink {
 public:
  explicit Matcher(lua_State* lua) : lua_(lua) {}

  /// How many entries it received, or -1 if the table lacks one.
  [[nodiscard]] int entries() const { return differs_ ? -1 : entries_; }

  void boolean(std::string_view name, bool value) override {
    compare(name, LUA_TBOOLEAN, [&] { return (lua_toboolean(lua_, -1) != 0) == value; });
  }
  void integer(std::string_view name, int value) override { number(name, value); }
  void number(std::string_view name, double value) override {
    compare(name, LUA_TNUMBER, [&] { return lua_tonumber(lua_, -1) == value; });
  }
  void text(std::string_view name, std::string_view value) override {
    compare(name, LUA_TSTRING,
            [&] { return std::string_view(lua_tostring(lua_, -1), lua_rawlen(lua_, -1)) == value; });
  }
  void open(std::string_view name) override {
    differs_ = differs_ || fetch(name) != LUA_TTABLE;
    items_.at(++depth_) = 0;
  }
  void close() override {
    differs_ = differs_ || fetch({}) != LUA_TNIL;  // A list has no more items.
    if (!differs_) lua_pop(lua_, 2);
    --depth_;
  }

 private:
  int fetch(std::string_view name) {
    if (name.empty()) return lua_rawgeti(lua_, -1, ++items_[depth_]);
    push_text(lua_, name);
    return lua_rawget(lua_, -2);
  }
  void compare(std::string_view name, int type, const auto& is_equal) {
    differs_ = differs_ || fetch(name) != type || !is_equal();
    if (!differs_) lua_pop(lua_, 1);
    ++entries_;
  }

  lua_State* lua_;
  std::array<int, 8> items_{};
  std::size_t depth_ = 0;
  int entries_ = 0;
  bool differs_ = false;  ///< From then on the stack is left as it is.
};

/// The legal move that the table on top of the stack spells. The table may have more entries.
std::optional<int> find_move(lua_State* lua, const Question& question) {
  if (!lua_istable(lua, -1)) return std::nullopt;
  const int top = lua_gettop(lua);
  // One move's entries may be part of another's, so the fullest match wins.
  std::optional<int> found;
  int most_entries = -1;
  for (int move = 0; move < question.move_count(); ++move) {
    Matcher matcher(lua);
    question.write_move(move, matcher);
    lua_settop(lua, top);
    if (matcher.entries() <= most_entries) continue;
    most_entries = matcher.entries();
    found = move;
  }
  return found;
}

struct BotRole : Role {
  BotVocabulary vocabulary;
};

/// Runs a script from the top once, and starts every game from the state that this left.
class BotInstance final : public ScriptInstance, private Host {
 public:
  BotInstance(std::shared_ptr<const BotRole> role, Voice voice, const OptionReader& read_option = {})
      : Host(*role, voice, StackSink::Tables::plain), bot_(std::move(role)), vocabulary_(bot_->vocabulary) {
    start(read_option);
  }

  /// The name that the script gave, which may be no strategy's, or else the usual one.
  [[nodiscard]] const std::string& base() const { return base_; }
  [[nodiscard]] bool names_a_base() const { return names_a_base_; }

  void new_game() override {
    if (std::exchange(has_run_this_game_, false)) sandbox().restore();
  }

  [[nodiscard]] bool makes(std::size_t decision) const override {
    return decisions_[decision].function.is_defined();
  }

  std::optional<int> answer(const Question& question, Random& source) override {
    WorkMeter::charge(2000);
    has_run_this_game_ = true;
    question_ = &question;
    random_ = &source;
    const Function& function = decisions_[question.decision()].function;
    std::optional<int> move;
    const auto push_arguments = [&](lua_State* lua, Sink&) {
      lua_createtable(lua, 0, 4);
      lua_rawgeti(lua, LUA_REGISTRYINDEX, view_metatable_);
      lua_setmetatable(lua, -2);
      view_ = lua_topointer(lua, -1);
      if (function.parameters > 1) push_moves(lua);
    };
    call(function, push_arguments, [&](lua_State* lua) {
      if (lua_type(lua, -1) == LUA_TSTRING && lua_tostring(lua, -1) == base_) return;
      move = find_move(lua, question);
      if (move) return;
      push_moves(lua);
      push_description(lua, -1);
      refuse_result(
          lua, function,
          fmt::format(", which is not a legal move; return base or one of {}", lua_tostring(lua, -1)));
    });
    return move;
  }

 private:
  struct Decision {
    Function function{};
    int move_metatable = 0;              ///< In Lua's registry.
    std::vector<std::string> entries{};  ///< That its moves are known to have.
  };

  void before_top(lua_State* lua) override {
    lua_newtable(lua);
    show_fields(lua, vocabulary_.fields, vocabulary_.fields.size(), "a view has no field");
    view_metatable_ = luaL_ref(lua, LUA_REGISTRYINDEX);
  }

  void after_top(lua_State* lua) override {
    refuse_other_functions(lua, vocabulary_.decisions, "decision", vocabulary_.game);
    for (const std::string& name : vocabulary_.decisions) {
      lua_newtable(lua);
      set_method<&BotInstance::read_missing_entry>(lua, this, "__index", decisions_.size());
      decisions_.push_back({find_function(lua, name, "view, moves"), luaL_ref(lua, LUA_REGISTRYINDEX)});
    }
    if (std::ranges::none_of(decisions_, &Function::is_defined, &Decision::function)) {
      throw RunError(fmt::format("the script makes no decision of {}; define the function {}",
                                 vocabulary_.game, listed(vocabulary_.decisions, "or")));
    }
    find_base(lua);
  }

  void find_base(lua_State* lua) {
    const auto found = std::ranges::find(vocabulary_.bases, StrategyInfo::Role::usual, &StrategyInfo::role);
    const std::string& usual = (found != vocabulary_.bases.end() ? *found : vocabulary_.bases.front()).name;
    names_a_base_ = lua_getglobal(lua, "base") != LUA_TNIL;
    if (!names_a_base_) push_text(lua, usual);
    if (lua_type(lua, -1) != LUA_TSTRING)
      throw RunError(fmt::format(R"(base must name a strategy, as in base = "{}")", usual));
    base_ = sandbox().copy_text(-1);
    lua_setglobal(lua, "base");
  }

  void push_moves(lua_State* lua) {
    Decision& decision = decisions_[question_->decision()];
    if (question_->has_too_many_moves()) {
      refuse_at(
          decision.function.line,
          fmt::format("{} has {} moves or more here, which is too many for a script; leave that decision to "
                      "the base, or choose settings that give fewer",
                      decision.function.name, MoveList<int>::capacity));
    }
    if (decision.entries.empty()) note_entries(lua);
    const int count = question_->move_count();
    lua_createtable(lua, count, 0);
    for (int move = 0; move < count; ++move) {
      StackSink sink(lua);
      sink.open({});
      question_->write_move(move, sink);
      sink.close();
      lua_rawgeti(lua, LUA_REGISTRYINDEX, decision.move_metatable);
      lua_setmetatable(lua, -2);
      lua_rawseti(lua, -2, move + 1);
    }
  }

  /// Writes all moves of the pending decision into one table, and takes the names in it.
  void note_entries(lua_State* lua) {
    StackSink sink(lua);
    sink.open({});
    question_->write_kinds_of_move(sink);
    for (int move = 0; move < question_->move_count(); ++move) question_->write_move(move, sink);
    sink.close();
    add_names(lua, lua_gettop(lua), decisions_[question_->decision()].entries);
    lua_pop(lua, 1);
  }

  /// Takes a move and a key that it lacks. The tag is the move's decision.
  int read_missing_entry(lua_State* lua) {
    if (lua_type(lua, 2) != LUA_TSTRING) return 0;
    const std::string_view name = lua_tostring(lua, 2);
    const Decision& decision = decisions_[tag_of(lua)];
    if (std::ranges::count(decision.entries, name) == 0 && tag_of(lua) == question_->decision())
      note_entries(lua);
    if (std::ranges::count(decision.entries, name) > 0) return 0;
    throw RunError(fmt::format("no move of {} has the entry {}; {}", decision.function.name, excerpt(name),
                               suggestion(name, decision.entries)));
  }

  Random& luck() override {
    if (random_ == nullptr)
      throw RunError("math.random belongs to a game, and none has begun; call it in a decision");
    return *random_;
  }

  void write_field(lua_State* lua, std::size_t field, Sink& sink) override {
    if (lua_topointer(lua, 1) != view_)
      throw RunError("this view is of an earlier decision; keep the fields that you need instead");
    question_->write_field(field, sink);
  }

  std::shared_ptr<const BotRole> bot_;
  const BotVocabulary& vocabulary_;
  std::string base_;
  bool names_a_base_ = false;
  std::vector<Decision> decisions_;
  int view_metatable_ = 0;
  bool has_run_this_game_ = false;

  // Of the decision being made.
  const Question* question_ = nullptr;
  Random* random_ = nullptr;
  const void* view_ = nullptr;
};

std::size_t position_of_base(const std::string& name, const BotRole& role) {
  std::vector<std::string> known;
  for (const StrategyInfo& base : role.vocabulary.bases) {
    if (same_name(base.name, name)) return known.size();
    known.push_back(base.name);
  }
  Origin::file(role.script->path())
      .refuse(fmt::format("the base {} is no strategy of {}; {}", excerpt(name), role.vocabulary.game,
                          suggestion(name, known)));
}

void refuse_taken_names(const Role& role, const ResolvedSettings& resolved, int player) {
  for (const auto& option : role.options) {
    const auto is_named_so = [&](const Setting& setting) {
      return keys::is_trait(setting.key, option.first) && setting.player() == player;
    };
    if (std::ranges::count_if(resolved.settings, is_named_so) == 1) continue;
    Origin::file(role.script->path())
        .refuse(fmt::format(
            "the option {} has the name of a trait, of an option of the base or of another option; rename it",
            option.first));
  }
}

}  // namespace

Bot read_bot(const std::string& path, SettingsReader& player, const BotVocabulary& vocabulary,
             const std::function<void(std::size_t)>& read_base) {
  const int position = player.resolved_settings().settings.back().player();
  const auto role = std::make_shared<BotRole>();
  role->script = Script::load(path, player, "strategy");
  role->vocabulary = vocabulary;
  role->see_settings(player.resolved_settings());

  // The top of the script declares its options by reading them, just as C++ strategies do.
  const BotInstance rehearsal(role, Voice::muted, [&](const Option& option) {
    return role->options[option.name] = option.read(player);
  });
  if (!rehearsal.names_a_base())
    player.note(
        fmt::format("{} sets no global base, so {} makes its other decisions.", path, rehearsal.base()));
  read_base(position_of_base(rehearsal.base(), *role));
  refuse_taken_names(*role, player.resolved_settings(), position);
  return [role] { return std::make_unique<BotInstance>(role, Voice::heard); };
}

}  // namespace popsim::lua
