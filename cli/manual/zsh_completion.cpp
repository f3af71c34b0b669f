#include <fmt/core.h>

#include "cli/command_lines.h"
#include "cli/manual/manual.h"
#include "cli/manual/offers.h"
#include "sim/base/words.h"

namespace popsim::cli {
namespace {

constexpr std::string_view helpers = R"zsh(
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
  const Offer offer = offer_for(flag);
  // With a space before it, an action is called with no arguments but its own.
  return fmt::format("{}{}=[{}]:{}: _popsim_{} {}", flag.kind == Option::Kind::repeated ? "*" : "", flag.name,
                     escaped(flag.help), escaped(flag.value), offer.kind, join(offer.words, " "));
}

}  // namespace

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
      summaries, helpers, cases);
}

}  // namespace popsim::cli
