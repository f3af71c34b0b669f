// The completion scripts of bash and zsh.

#include <fmt/core.h>

#include <set>

#include "analysis/experiment/variant.h"
#include "cli/command_lines.h"
#include "cli/manual/manual.h"
#include "sim/base/words.h"

namespace popsim::cli {
namespace {

/// The call that completes a flag's value, by what the help calls it. Both scripts have these functions.
std::string completer_of(const Option& flag) {
  const std::string& value = flag.value;
  if (value == "STRATEGY" || value == "N|A,B,...") return "_popsim_players";
  if (value == "DIR") return "_popsim_folders";
  if (value.starts_with("FILE")) return "_popsim_files";
  if (value.starts_with("KEY=")) return "_popsim_settings";
  const bool lists_choices = value.find('|') != std::string::npos &&
                             value.find_first_not_of("abcdefghijklmnopqrstuvwxyz|") == std::string::npos;
  return lists_choices ? "_popsim_words " + replaced(value, "|", " ") : "_popsim_nothing";
}

std::vector<std::string> strategy_names(const Catalog& catalog) {
  std::set<std::string> names;
  for (const auto& game : catalog.games()) {
    for (const StrategyInfo& strategy : game->strategies()) names.insert(strategy.name);
  }
  return {names.begin(), names.end()};
}

std::vector<std::string> setting_keys(const Catalog& catalog) {
  std::set<std::string> all = {join(keys::players, ".")};
  for (const auto& game : catalog.games()) {
    for (const Setting& setting : default_variant(*game).resolved_settings().settings)
      all.insert(join(keys::for_player(setting.key, keys::everyone), "."));
  }
  return {all.begin(), all.end()};
}

// It needs nothing from the bash-completion package. Each helper adds to COMPREPLY for the caller's $word.
constexpr std::string_view bash_script = R"bash(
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

constexpr std::string_view zsh_script = R"zsh(
_popsim_nothing() { _message value }
_popsim_words() { compadd -- "$@" }
_popsim_folders() { _files -/ }
_popsim_files() { _files }
_popsim_settings() { if compset -P '*='; then _files; else compadd -S = -a keys; fi }

_popsim_players() {
  compset -P '*,'
  _alternative 'strategies:strategy:compadd -qS , -a strategies' 'files:script:_files -g "*.lua(-.)"'
}

_popsim_operands() {
  _alternative 'games:game:compadd -a games' 'files:experiment:_files -g "*.toml(-.)"'
}

if ((CURRENT == 2)) || [[ $words[2] == help ]]; then
  _describe command summaries
  return
fi
shift words
((CURRENT--))
)zsh";

/// Keeps _arguments from reading a text's punctuation as its own.
std::string escaped(std::string_view text) {
  std::string out;
  for (const char c : text) {
    if (c == '[' || c == ']' || c == ':' || c == '\\') out += '\\';
    out += c;
  }
  return out;
}

std::string specification(const Option& flag) {
  if (!flag.needs_a_value()) return fmt::format("{}[{}]", flag.name, escaped(flag.help));
  // With a space before it, an action is called with no arguments but its own.
  return fmt::format("{}{}=[{}]:{}: {}", flag.kind == Option::Kind::repeated ? "*" : "", flag.name,
                     escaped(flag.help), escaped(flag.value), completer_of(flag));
}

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
      if (flag.needs_a_value())
        values += fmt::format("    '{} {}') {} ;;\n", command.name, flag.name, completer_of(flag));
    }
    flags += " ;;\n";
  }
  return fmt::format(
      "# Bash completion for popsim, written by its build.\n\n"
      "_popsim_commands='{}'\n_popsim_games='{}'\n_popsim_strategies='{}'\n_popsim_keys='{}'\n\n"
      "_popsim_flags_of() {{\n  case $1 in\n{}  esac\n}}\n\n"
      "_popsim_value_of() {{\n  case $1 in\n{}    *) return 1 ;;\n  esac\n}}\n{}",
      join(names, " "), join(catalog.names(), " "), join(strategy_names(catalog), " "),
      join(setting_keys(catalog), " "), flags, values, bash_script);
}

std::string zsh_completion(std::span<const Usage> commands, const Catalog& catalog) {
  std::string summaries;
  std::string cases;
  for (const Usage& command : commands) {
    summaries += fmt::format("  {}\n", shell_line({command.name + ':' + command.summary}));
    cases += fmt::format("  {})\n    _arguments '--help[list the flags]'", command.name);
    for (const Option& flag : command.flags) cases += " \\\n      " + shell_line({specification(flag)});
    cases += command.operands.empty() ? " ;;\n" : " \\\n      '*: : _popsim_operands' ;;\n";
  }
  return fmt::format(
      "#compdef popsim\n# Zsh completion for popsim, written by its build.\n\n"
      "local -a games=({})\nlocal -a strategies=({})\nlocal -a keys=({})\nlocal -a "
      "summaries=(\n{})\n{}\ncase $words[1] in\n{}esac\n",
      shell_line(catalog.names()), shell_line(strategy_names(catalog)), shell_line(setting_keys(catalog)),
      summaries, zsh_script, cases);
}

}  // namespace popsim::cli
