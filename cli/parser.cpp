// Words of a command line to a request, and the help.

#include <CLI/CLI.hpp>
#include <fmt/core.h>

#include "analysis/experiment/record.h"
#include "cli/usage.h"
#include "sim/base/errors.h"
#include "sim/base/words.h"

namespace popsim::cli {
namespace {

std::string examples_text(const std::vector<std::string>& examples) {
  std::string text = "Examples:";
  for (const std::string& example : examples) text += "\n  popsim " + example;
  return text;
}

std::string overview() {
  std::string text =
      "popsim simulates party games, to balance their rules and study their strategies.\n\n"
      "Usage: popsim COMMAND [GAME or FILE.toml ...] [flags]\n\nCommands:\n";
  std::vector<std::string> examples;
  for (const Command& command : all_commands()) {
    text += fmt::format("  {:<12}{}\n", command.name, command.summary);
    examples.push_back(usage_of(command).examples.front());
  }
  return fmt::format(
      "{}\n{}\n\npopsim COMMAND --help lists a command's flags, and popsim --version gives the version.\n"
      "Exit status: 0 done, 1 failed, 2 bad input, 3 a goal or requirement is not met, 130 interrupted.\n",
      text, examples_text(examples));
}

void declare(CLI::App& app, const Usage& usage) {
  app.footer(examples_text(usage.examples));
  app.get_formatter()->column_width(28);
  app.allow_extras();
  for (const Option& flag : usage.flags) {
    CLI::Option* option =
        flag.needs_a_value() ? app.add_option(flag.name, flag.help) : app.add_flag(flag.name, flag.help);
    if (flag.needs_a_value()) option->option_text(flag.value);
    option->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
  }
}

/// The words that no flag took. They are not declared to CLI11, which would take [REC] for a list of REC.
std::vector<std::string> operands_of(const CLI::App& app, const Usage& usage) {
  std::vector<std::string> operands;
  bool may_be_flag = true;
  for (const std::string& word : app.remaining()) {
    if (word == "--" && std::exchange(may_be_flag, false)) continue;
    if (may_be_flag && word.size() > 1 && word[0] == '-' && (word[1] < '0' || word[1] > '9')) {
      std::vector<std::string> known;
      std::ranges::transform(usage.flags, std::back_inserter(known), &Option::name);
      const std::string name = word.substr(0, word.find('='));
      throw InputError(fmt::format("{0} has no flag {1}; {2} (popsim {0} --help lists them)", usage.name,
                                   excerpt(name), suggestion(name, known)));
    }
    operands.push_back(word);
  }
  return operands;
}

/// As a request holds them. CLI11 gives a flag with no value as "true", and takes the next flag for a value.
std::vector<std::string> values_of(const Option& flag, const std::vector<std::string>& typed) {
  if (typed.empty() || (!flag.needs_a_value() && typed.back() == "false")) return {};
  if (flag.needs_a_value()) return typed.back().starts_with("--") ? std::vector<std::string>{""} : typed;
  return {typed.back() == "true" ? "" : typed.back()};
}

}  // namespace

std::optional<Request> parse(std::vector<std::string> words, const Console& console) {
  if (words.empty()) {
    console.err << overview() << '\n';
    throw InputError("no command was given; try popsim run chef");
  }
  if (words.front() == "--version" || words.front() == "-V") {
    console.out << "popsim " << version() << '\n';
    return std::nullopt;
  }
  if (words.front() == "--help" || words.front() == "-h" || words.front() == "help") {
    if (words.size() > 1) return parse({words[1], "--help"}, console);
    console.out << overview();
    return std::nullopt;
  }

  const Usage usage = usage_of(find_command(words.front()));
  CLI::App app(usage.summary, "popsim " + usage.name);
  declare(app, usage);
  try {
    std::vector<std::string> reversed(words.rbegin(), words.rend() - 1);
    app.parse(reversed);
  } catch (const CLI::CallForHelp&) {
    app.add_option(usage.operands, "")->expected(0, -1)->allow_extra_args()->option_text("...");
    console.out << app.help();
    return std::nullopt;
  } catch (const CLI::ParseError& error) {
    throw InputError(fmt::format("{}; see popsim {} --help", error.what(), usage.name));
  }
  Request request{usage.name, operands_of(app, usage)};
  for (const Option& flag : usage.flags) {
    if (std::vector<std::string> values = values_of(flag, app.get_option(flag.name)->results());
        !values.empty())
      request.options[flag.name.substr(2)] = std::move(values);
  }
  return request;
}

}  // namespace popsim::cli
