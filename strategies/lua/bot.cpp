#include "strategies/lua/bot.h"

#include <fmt/core.h>

#include <algorithm>

#include "sim/base/errors.h"
#include "sim/base/unicode.h"
#include "sim/base/words.h"
#include "strategies/lua/interpreter.h"

namespace popsim::lua {
namespace {

std::string usual_base(const Vocabulary& vocabulary) {
  const auto usual = std::ranges::find(vocabulary.bases, StrategyInfo::Role::usual, &StrategyInfo::role);
  return (usual != vocabulary.bases.end() ? *usual : vocabulary.bases.front()).name;
}

std::size_t find_base(const std::string& name, const Script& script, const Vocabulary& vocabulary) {
  std::vector<std::string> known;
  for (const StrategyInfo& base : vocabulary.bases) {
    if (same_name(base.name, name)) return known.size();
    known.push_back(base.name);
  }
  throw InputError(fmt::format("{}: the base {} is no strategy of {}; {}", script.path(), excerpt(name),
                               vocabulary.game, suggestion(name, known)));
}

/// `own` is the key of any setting of this player.
void refuse_taken_names(const Role& role, const Ledger& ledger, const Key& own) {
  for (const auto& option : role.options) {
    const auto is_named_so = [&](const Setting& setting) {
      return setting.is_of_player() && setting.key[1] == own[1] && setting.key[2] == option.first;
    };
    if (std::ranges::count_if(ledger.settings, is_named_so) == 1) continue;
    throw InputError(
        fmt::format("{}: the option {} has the name of a trait, of an option of the base or of another "
                    "option; rename it",
                    role.script->path(), option.first));
  }
}

}  // namespace

Bot read_bot(const std::string& path, SettingsReader& player, const Vocabulary& vocabulary,
             const std::function<void(std::size_t)>& read_base) {
  const Key strategy_key = player.ledger().settings.back().key;
  const auto role = std::make_shared<Role>();
  role->script = Script::load(path, player, "strategy");
  role->vocabulary = vocabulary;
  role->usual_base = usual_base(vocabulary);
  if (role->script->may_read_settings()) role->settings = visible_settings(player.ledger());

  // The top of the script declares its options by reading them, just as C++ strategies do.
  std::string base;
  try {
    const Interpreter rehearsal(role, Voice::muted, [&](const Option& option) {
      return role->options[option.name] = option.read(player);
    });
    base = rehearsal.base();
    if (!rehearsal.names_a_base())
      player.note(fmt::format("{} sets no global base, so {} makes its other decisions.", path, base));
  } catch (const RunError& error) {
    throw InputError(error.what());
  }
  read_base(find_base(base, *role->script, vocabulary));
  refuse_taken_names(*role, player.ledger(), strategy_key);

  return [role] {
    return std::make_unique<Interpreter>(role, Voice::heard,
                                         [&](const Option& option) { return role->options.at(option.name); });
  };
}

}  // namespace popsim::lua
