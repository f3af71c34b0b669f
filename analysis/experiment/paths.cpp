#include "analysis/experiment/paths.h"

#include <algorithm>
#include <filesystem>

namespace popsim {

std::string kept_name(const std::string& path, const std::string& digest) {
  const std::filesystem::path file = path;
  if (file.is_relative()) return path;
  // A learned player is called after its folder, so the copy keeps that much of the path.
  const std::filesystem::path folder = file.filename() == "learned.json" ? file.parent_path().filename() : "";
  return std::filesystem::path(inputs_folder) / digest / folder / file.filename();
}

Value with_kept_names(Value settings, const Inputs& inputs) {
  if (inputs.empty()) return settings;
  for_each_text(settings, [&](Value& text) {
    if (const auto input = inputs.find(text.as<std::string>()); input != inputs.end())
      text = kept_name(input->first, input->second);
  });
  return settings;
}

std::string short_name(const std::string& path, std::span<const std::string> others) {
  if (!path.starts_with('/')) return path;
  const auto is_shared_from = [&](std::size_t slash) {
    return std::ranges::any_of(others, [&](const std::string& other) {
      return other != path && ('/' + other).ends_with(std::string_view(path).substr(slash));
    });
  };
  std::size_t slash = path.rfind('/');
  while (slash > 0 && is_shared_from(slash)) slash = path.rfind('/', slash - 1);
  return path.substr(slash + 1);
}

std::string without_folders(std::string text) {
  constexpr std::string_view before_a_path = " =,\"'[";
  for (std::size_t at = text.find('/'); at != std::string::npos; at = text.find('/', at + 1)) {
    if ((at > 0 && before_a_path.find(text[at - 1]) == std::string_view::npos) || text[at + 1] == ' ')
      continue;
    const std::size_t end = text.find_first_of(",\":=", at);
    text.erase(at, text.rfind('/', end) + 1 - at);
  }
  return text;
}

void for_each_text(Value& tree, const std::function<void(Value&)>& visit) {
  if (tree.is<std::string>()) {
    visit(tree);
  } else if (tree.is<Value::List>()) {
    for (Value& item : tree.as<Value::List>()) for_each_text(item, visit);
  } else if (tree.is<Value::Map>()) {
    for (auto& [name, item] : tree.as<Value::Map>()) for_each_text(item, visit);
  }
}

}  // namespace popsim
