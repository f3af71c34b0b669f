#include "cli/command_lines.h"

#include <filesystem>

#include "analysis/experiment/paths.h"
#include "sim/base/settings/toml_reader.h"
#include "sim/base/settings/toml_writer.h"
#include "sim/base/unicode.h"
#include "sim/base/words.h"

namespace popsim::cli {
namespace {

/// A value as a flag takes it: bare, if that reads back the same.
std::string as_typed(Value value) {
  // A varied file may be named from another folder than the current one.
  for_each_text(value, [](Value& text) {
    const std::string file = text.origin().locate(to_plain(text));
    if (std::error_code error; text.origin().is_flag() && std::filesystem::is_regular_file(file, error) &&
                               file != Origin().locate(to_plain(text)))
      text = file;
  });
  const std::string plain = to_plain(value);
  const bool is_word = !plain.empty() && plain.find_first_of(",\"'[]{}= ") == std::string::npos &&
                       plain.find("..") == std::string::npos;
  return is_word && parse_value(plain, {}) == value ? plain : to_toml(value);
}

/// A command's words, without the flags that say only where and how it ran.
std::vector<std::string> question_in(const std::string& program, const Arguments& arguments) {
  std::vector<std::string> words = {program, arguments.command};
  words.insert(words.end(), arguments.operands.begin(), arguments.operands.end());
  for (const auto& [flag, values] : arguments.flags) {
    if (flag == "--out" || flag == "--force" || flag == "--resume" || flag == "--threads" ||
        flag == "--no-simd" || flag == "--format")
      continue;
    for (const std::string& value : values) {
      words.push_back(flag == "--excel" && !value.empty() ? "--excel=" + value : flag);
      if (!value.empty() && flag != "--excel") words.push_back(value);
    }
  }
  return words;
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
      quoted.push_back("$'" + join(split(printable(join(split(word, '\\'), "\\\\")), '\''), "\\'") + "'");
    } else {
      quoted.push_back(is_safe ? word : "'" + join(split(word, '\''), "'\\''") + "'");
    }
  }
  return join(quoted, " ");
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

std::string replay_line(const std::string& program, const Arguments& arguments, const Variant& variant,
                        std::uint64_t game, WriteLine line) {
  std::vector<std::string> words = {program, "replay", variant.source};
  const bool has_own_players = std::ranges::count(variant.last_changes, Key{"players"}, &Assignment::key) > 0;
  for (const std::string flag : {"--seed", "--players", "--rule", "--set"}) {
    if (flag == "--players" && has_own_players) continue;
    for (const std::string& text : arguments.values(flag)) words.insert(words.end(), {flag, text});
  }
  // Only --vary wins over a file's variants.
  const bool is_entry = !variant.entry.empty();
  if (is_entry) words.insert(words.end(), {"--variant", variant.entry});
  for (const Assignment& change : variant.last_changes) {
    words.insert(words.end(),
                 {is_entry ? "--vary" : "--set", to_toml_key(change.key) + "=" + as_typed(change.value)});
  }
  words.insert(words.end(), {"--game", std::to_string(game + 1)});
  return line(words);
}

std::string follow_up_line(const std::string& program, const Arguments& arguments, const FollowUp& follow_up,
                           WriteLine line) {
  std::vector<std::string> words = question_in(program, arguments);
  for (const Assignment& change : follow_up.changes)
    words.insert(words.end(), {"--set", to_toml_key(change.key) + "=" + as_typed(change.value)});
  if (!follow_up.by.empty()) words.insert(words.end(), {"--by", follow_up.by});
  return line(words);
}

std::string first_use_line(const std::string& program, const Arguments& arguments, const std::string& file,
                           WriteLine line) {
  return arguments.has("--players") ? line({program, "balance", file, "--out", "game-night"})
                                    : line({program, "run", file});
}

std::string repeating_line(const Arguments& arguments) {
  return portable_line(question_in("popsim", arguments)) + " --out again";
}

}  // namespace popsim::cli
