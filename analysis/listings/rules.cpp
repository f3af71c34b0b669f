// What a game offers for house rules: the scripts that come with it, and the hooks for writing more.

#include <fmt/core.h>

#include "analysis/listings/listings.h"
#include "sim/base/unicode.h"
#include "sim/base/words.h"

namespace popsim {
namespace {

/// The house rules that are settings, and so need no script.
Table house_settings(const Game& game) {
  Table table{"settings", {"setting", "default", "meaning"}};
  for (const Setting& setting : default_variant(game).resolved_settings().settings) {
    if (setting.about.source != Source::house_rule || (setting.is_of_player() && setting.player() > 0))
      continue;
    table.rows.push_back({join(keys::for_player(setting.key, keys::any_player), "."),
                          to_plain(setting.fallback), setting.about.help});
  }
  return table;
}

Answer list_rules(const Game& game) {
  Table rules{"rules", {"rule", "options", "says"}};
  for (const ShippedRule& rule : game.shipped_rules()) {
    std::vector<std::string> options;
    options.reserve(rule.options.size());
    for (const Setting& option : rule.options)
      options.push_back(option.key.back() + "=" + to_plain(option.fallback));
    rules.rows.push_back({rule.name, join(options, " "), rule.says});
  }
  Answer answer;
  answer.say(Role::verdict, fmt::format("{} comes with {}. The settings below them are house rules too.",
                                        game.info().title, counted(rules.rows.size(), "rule script")));
  if (!rules.rows.empty()) {
    answer.say(Role::note, fmt::format("To write your own, start from the source of one: popsim rules {} {}",
                                       game.info().name, game.shipped_rules().front().name));
    answer.hints = {Hint{
        "Play with one by adding `rule` NAME, and change an option with `set` house.NAME.OPTION=VALUE."}};
  }
  answer.tables = answer.overview = {std::move(rules), house_settings(game)};
  return answer;
}

/// The server gives a global function none of the types that a library declares for it, so the file is a
/// plugin too, which shows the server each hook's type.
constexpr std::string_view lua_plugin = R"lua(
-- The language server calls this, and leaves the script's file as it is.
function OnSetText(_, text)
  local additions = {}
  for at, name in text:gmatch("%f[^\n%z]()function%s+([%w_]+)%s*%(") do
    additions[#additions + 1] = { start = at, finish = at - 1, text = "---@type hook." .. name .. "\n" }
  end
  return not text:find("^%-%-%-@meta") and additions or nil
end
)lua";

/// In LuaCATS annotations.
std::string lua_definitions(const Game& game, const std::vector<HouseName>& names) {
  using enum HouseName::Kind;
  std::string members;
  std::string others;
  for (const HouseName& each : names) {
    const std::string name = each.signature.substr(0, each.signature.find('('));
    if (each.kind == noun) {
      others += fmt::format("\n---{}\n---@alias {} {}\n", each.help, name, each.type);
    } else if (each.kind == question || each.kind == moment) {
      others += fmt::format("\n---@alias hook.{1} {2}\n\n---{0}\n---@type hook.{1}\n{1} = nil\n", each.help,
                            name, each.type);
    } else if (each.kind == declaration) {
      others += fmt::format("\n---{}\n---@type {}\n{} = nil\n", each.help, each.type, name);
    } else if (!each.type.empty()) {
      members +=
          fmt::format("---{}\n---@field {} {}\n", each.help, name.substr(name.find('.') + 1), each.type);
    }
  }
  return fmt::format(R"(---@meta

-- What a rule script for {} can define, do and read, for the Lua language server.
-- Save it as {} in the folder of your rules, beside a .luarc.json that holds
--
--   {{ "runtime.version": "Lua 5.4", "runtime.plugin": "{}" }}

---@class Game
{}{}{})",
                     game.info().title, lua_definitions_file, lua_definitions_file, members, others,
                     lua_plugin);
}

Answer list_hooks(const Game& game) {
  Answer answer;
  Table all{"hooks", {"kind", "name", "meaning", "type"}};
  const std::vector<HouseName> names = game.house_reference();
  for (const HouseName::Kind kind : First<HouseName::Kind>(hook_kinds.items.size())) {
    Table table{"hooks", {hook_kinds[kind], "meaning"}};
    for (const HouseName& name : names) {
      if (name.kind != kind) continue;
      table.rows.push_back({name.signature, name.help});
      all.rows.push_back({hook_kinds[kind], name.signature, name.help, name.type});
    }
    if (!table.rows.empty() && kind != HouseName::Kind::noun) answer.overview.push_back(std::move(table));
  }
  answer.say(Role::verdict, names.empty() ? game.info().title + " takes no rule scripts."
                                          : fmt::format("What a rule script for {} can define, do and read.",
                                                        game.info().title));
  answer.tables = {std::move(all)};
  answer.files = {OutputFile::of(std::string(lua_definitions_file), lua_definitions(game, names))};
  return answer;
}

Answer source_of(const Game& game, const std::string& name) {
  std::vector<std::string> known;
  for (const ShippedRule& rule : game.shipped_rules()) {
    known.push_back(rule.name);
    if (!same_name(rule.name, name)) continue;
    Answer answer;
    answer.document = rule.source;
    return answer;
  }
  throw InputError(
      fmt::format("{} has no rule {}; {}", game.info().name, excerpt(name), suggestion(name, known)));
}

}  // namespace

const Game& named_game(const Catalog& catalog, const std::vector<std::string>& operands,
                       std::string_view command, std::string_view second) {
  const std::vector<std::string> games = catalog.names();
  if (operands.empty() || operands.size() > 2)
    throw InputError(fmt::format("{0} takes a game ({1}) and perhaps {2}, as in popsim {0} {3}", command,
                                 listed(games, "or"), second, games.front()));
  const Game* game = catalog.find(operands.front());
  if (game == nullptr)
    throw InputError(
        fmt::format("unknown game {}; {}", excerpt(operands.front()), suggestion(operands.front(), games)));
  return *game;
}

RulesRequest RulesRequest::read(OptionReader& options) {
  return {{},
          options.operands("GAME_AND_RULE"),
          options.toggle("hooks", "list what a rule script can define, read and do")};
}

Lookup look_up(const Catalog& catalog, const RulesRequest& request) {
  const Game& game = named_game(catalog, request.game_and_rule, "rules", "one of its rules");
  if (request.game_and_rule.size() > 1) return {{}, source_of(game, request.game_and_rule.back())};
  return {{}, request.lists_hooks ? list_hooks(game) : list_rules(game)};
}

}  // namespace popsim
