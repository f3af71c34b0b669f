#include "cli/command_lines.h"

#include <algorithm>
#include <filesystem>

#include "analysis/experiment/paths.h"
#include "cli/usage.h"
#include "sim/base/unicode.h"
#include "sim/base/words.h"

namespace popsim::cli {
namespace {

std::string flag_for(const std::string& option) { return "--" + option; }

std::vector<std::string> words_of(const std::string& program, const Request& request) {
  std::vector<std::string> words = {program, request.command};
  words.insert(words.end(), request.operands.begin(), request.operands.end());
  const std::vector<Option> flags = usage_of(find_command(request.command)).flags;
  for (const auto& [option, values] : request.options) {
    const auto flag = std::ranges::find(flags, flag_for(option), &Option::name);
    for (const std::string& value : values) {
      // A flag whose value is optional needs it joined on.
      const bool is_joined = flag != flags.end() && flag->kind == Option::Kind::optional && !value.empty();
      words.push_back(flag_for(option) + (is_joined ? "=" + value : ""));
      if (!value.empty() && !is_joined) words.push_back(value);
    }
  }
  return words;
}

std::string portable_line(const std::vector<std::string>& words) {
  std::error_code error;
  const std::string here = std::filesystem::current_path(error).string() + '/';
  std::vector<std::string> shown;
  for (std::string word : words) {
    for (std::size_t at = word.find(here); here != "/" && at != std::string::npos; at = word.find(here, at)) {
      if (at > 0 && std::string_view("=,\"'").find(word[at - 1]) == std::string_view::npos) break;
      word.erase(at, here.size());
    }
    shown.push_back(without_folders(std::move(word)));
  }
  return shell_line(shown);
}

}  // namespace

std::string shell_line(const std::vector<std::string>& words) {
  std::vector<std::string> quoted;
  for (const std::string& word : words) {
    const bool is_safe = !word.empty() && std::ranges::all_of(word, [](char c) {
      return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') ||
             std::string_view("_-+=.,:/").find(c) != std::string_view::npos;
    });
    if (printable(word) != word) {
      // Only within $'...' does the shell turn a spelled-out control character back.
      quoted.push_back("$'" + replaced(printable(replaced(word, "\\", "\\\\")), "'", "\\'") + "'");
    } else {
      quoted.push_back(is_safe ? word : "'" + replaced(word, "'", "'\\''") + "'");
    }
  }
  return join(quoted, " ");
}

FrontEnd front_end_for(const std::string& program) {
  return {flag_for, [program](const Request& request) { return shell_line(words_of(program, request)); }};
}

FrontEnd front_end_for_files() {
  return {flag_for, [](const Request& request) { return portable_line(words_of("popsim", request)); }};
}

}  // namespace popsim::cli
