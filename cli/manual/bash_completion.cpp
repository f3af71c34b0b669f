#include <fmt/core.h>

#include "cli/manual/manual.h"
#include "cli/manual/offers.h"
#include "sim/base/words.h"

namespace popsim::cli {
namespace {

// It needs nothing from the bash-completion package. Each helper adds to COMPREPLY for the caller's $word.
constexpr std::string_view script = R"bash(
_popsim_add() { mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen "$@"); }
_popsim_paths() { compopt -o filenames 2>/dev/null; _popsim_add "$@"; }
_popsim_nothing() { :; }
_popsim_words() { _popsim_add -W "$*" -- "$word"; }
_popsim_folders() { _popsim_paths -d -- "$word"; }
_popsim_files() { _popsim_paths -f -- "$word"; }

_popsim_settings() {
  compopt -o nospace 2>/dev/null
  _popsim_add -S = -W "$_popsim_keys" -- "$word"
}

_popsim_players() {
  local last=${word##*,}
  local earlier=${word%"$last"}
  compopt -o nospace 2>/dev/null
  _popsim_add -P "$earlier" -W "$_popsim_strategies" -- "$last"
  _popsim_add -P "$earlier" -f -X '!*.lua' -- "$last"
  _popsim_add -P "$earlier" -S / -d -- "$last"
}

_popsim() {
  local word=$2 flag=$3 command=${COMP_WORDS[1]}
  COMPREPLY=()
  # Bash takes an = for a word of its own.
  if [[ $flag == = ]]; then flag=${COMP_WORDS[COMP_CWORD - 2]}; fi
  if ((COMP_CWORD == 1)) || [[ $command == help ]]; then
    _popsim_words "$_popsim_commands" help --help --version
  elif _popsim_value_of "$command $flag"; then
    return 0
  elif [[ $3 == = || ${COMP_WORDS[COMP_CWORD]} == = ]]; then
    _popsim_files
  elif [[ $word == -* ]]; then
    _popsim_flags_of "$command"
  else
    _popsim_words "$_popsim_games"
    _popsim_paths -f -X '!*.toml' -- "$word"
    _popsim_folders
  fi
}

complete -F _popsim popsim
)bash";

}  // namespace

std::string bash_completion(std::span<const Usage> commands, const Catalog& catalog) {
  std::vector<std::string> names;
  std::string flags;
  std::string values;
  for (const Usage& command : commands) {
    names.push_back(command.name);
    flags += fmt::format("    {}) _popsim_words --help", command.name);
    for (const Option& flag : command.flags) {
      flags += ' ' + flag.name;
      if (!flag.needs_a_value()) continue;
      const Offer offer = offer_for(flag);
      values += fmt::format("    '{} {}') _popsim_{} {} ;;\n", command.name, flag.name, offer.kind,
                            join(offer.words, " "));
    }
    flags += " ;;\n";
  }
  return fmt::format(
      "# Bash completion for popsim, written by its build.\n\n"
      "_popsim_commands='{}'\n_popsim_games='{}'\n_popsim_strategies='{}'\n_popsim_keys='{}'\n\n"
      "_popsim_flags_of() {{\n  case $1 in\n{}  esac\n}}\n\n"
      "_popsim_value_of() {{\n  case $1 in\n{}    *) return 1 ;;\n  esac\n}}\n{}",
      join(names, " "), join(catalog.names(), " "), join(strategy_names(catalog), " "),
      join(setting_keys(catalog), " "), flags, values, script);
}

}  // namespace popsim::cli
