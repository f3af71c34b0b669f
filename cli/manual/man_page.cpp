#include <fmt/core.h>

#include <algorithm>

#include "analysis/experiment/record.h"
#include "cli/manual/manual.h"
#include "sim/base/words.h"

namespace popsim::cli {
namespace {

/// Text that roff will print as it is, even at the start of a line.
std::string roff(std::string_view text) {
  return "\\&" + replaced(replaced(replaced(text, "\\", "\\e"), "-", "\\-"), "'", "\\(aq");
}

std::string item(std::string_view term, std::string_view meaning, std::string_view value = "") {
  return fmt::format(".TP\n\\fB{}\\fR{}\n{}\n", roff(term),
                     value.empty() ? "" : " \\fI" + roff(value) + "\\fR", roff(meaning));
}

/// A flag that several commands take is explained once, after them all.
bool is_shared(const Option& flag, std::span<const Usage> commands) {
  const auto is_same = [&](const Option& other) {
    return flag.name == other.name && flag.help == other.help;
  };
  const auto takes_it = [&](const Usage& command) { return std::ranges::any_of(command.flags, is_same); };
  return std::ranges::count_if(commands, takes_it) > 1;
}

std::string command_section(const Usage& command, std::span<const Usage> commands) {
  std::string text =
      fmt::format(".SS popsim {} {}\n{}.\n", command.name, command.operands, roff(command.summary));
  std::vector<std::string> shared;
  for (const Option& flag : command.flags) {
    if (is_shared(flag, commands)) {
      shared.push_back("\\%" + roff(flag.name));
    } else {
      text += item(flag.name, flag.help, flag.value);
    }
  }
  if (!shared.empty()) text += fmt::format(".PP\nShared flags: {}.\n", join(shared, ", "));
  text += ".PP\n.RS 4\n.EX\n";
  for (const std::string& example : command.examples) text += roff("popsim " + example) + '\n';
  return text + ".EE\n.RE\n";
}

std::string shared_flags(std::span<const Usage> commands) {
  std::string text;
  for (const Usage& command : commands) {
    for (const Option& flag : command.flags) {
      const std::string explained = item(flag.name, flag.help, flag.value);
      if (is_shared(flag, commands) && text.find(explained) == std::string::npos) text += explained;
    }
  }
  return text;
}

constexpr std::string_view opening = R"(.nh
.ad l
.SH NAME
popsim \- simulate party games, to balance their rules and study their strategies
.SH SYNOPSIS
.B popsim
.I COMMAND
.RI [ GAME " | " FILE.toml " ...] [" flags ]
.br
.B popsim
.RI [ COMMAND ]
.B \-\-help
.br
.B popsim \-\-version
.SH DESCRIPTION
An experiment is a game's name, which stands for all its defaults, or a TOML file, with flags on top.
A player is a built-in strategy or a Lua script.
.PP
The answer goes to standard output, and files are written only under
.BR \-\-out .
The same settings, seed and build give the same results on any number of threads.
Intervals are 95%, and cover sampling error only.
)";

std::string closing() {
  std::string text = ".SH EXIT STATUS\n";
  text += item("0", "Done.");
  text += item("1", "Failed while running.");
  text += item("2", "A bad command or input, found before any game was played.");
  text += item("3", "A goal or requirement is not met.");
  text += item("130", "Interrupted.");
  text += ".SH FILES\nThese are under the prefix where popsim is installed, such as /usr.\n";
  text += item("share/popsim/configs", "Commented experiments.");
  text += item("share/popsim/bots", "Players written in Lua.");
  text += item("share/popsim/examples", "A C++ program that adds a strategy and a game.");
  return text + item("share/doc/popsim", "The full documentation.");
}

}  // namespace

std::string man_page(std::span<const Usage> commands, const Catalog& catalog) {
  std::string text = fmt::format(
      ".\\\" -*- coding: UTF-8 -*-\n.TH POPSIM 1 \"\" \"popsim {}\" \"User Commands\"\n{}.SH GAMES\n",
      version(), opening);
  for (const auto& game : catalog.games()) {
    std::vector<std::string> strategies;
    for (const StrategyInfo& strategy : game->strategies()) strategies.push_back(strategy.name);
    text += item(game->info().name,
                 fmt::format("{}, with the strategies {}.", game->info().title, listed(strategies, "and")));
  }
  text += ".SH COMMANDS\n";
  for (const Usage& command : commands) text += command_section(command, commands);
  return fmt::format("{}.SH SHARED FLAGS\n{}{}", text, shared_flags(commands), closing());
}

}  // namespace popsim::cli
