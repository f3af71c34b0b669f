#include "sim/play/roster.h"

#include <filesystem>
#include <stdexcept>

#include "sim/base/unicode.h"

namespace popsim {

bool is_script_name(std::string_view strategy) { return fold_case(strategy).ends_with(".lua"); }

About about_strategy() {
  return {Source::user,
          "how the player decides: a strategy's name, a .lua file or a learned.json",
          {},
          {"strategy", {"the {} strategy"}}};
}

std::string strategy_extension(const SettingsReader& player) {
  const Value* strategy = player.peek("strategy");
  const std::string name =
      strategy != nullptr && strategy->is<std::string>() ? strategy->as<std::string>() : "";
  return fold_case(name.substr(std::min(name.rfind('.'), name.size())));
}

std::string name_of_strategy_file(const std::string& file) {
  const std::filesystem::path path = file;
  // Every learned player's file has this name, so its folder tells it from the others.
  const bool needs_folder = path.filename() == "learned.json";
  return (needs_folder ? path.parent_path().filename() / path.filename() : path.filename()).string();
}

void require_new_name(const std::string& name, const std::vector<std::string>& taken) {
  if (std::ranges::any_of(taken, [&](const std::string& other) { return same_name(other, name); }))
    throw std::invalid_argument("the catalog already has " + name + "; choose another name");
}

}  // namespace popsim
