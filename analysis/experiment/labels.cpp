#include "analysis/experiment/labels.h"

#include <fmt/core.h>

#include "analysis/experiment/paths.h"

namespace popsim {
namespace {

using keys::is_of_player;

/// None for all players, or for one who is not at this table.
std::optional<std::size_t> player_in(const Key& key, const RunSettings& run) {
  try {
    return find_player(key[1], run.names(), {});
  } catch (const InputError&) {
    return std::nullopt;
  }
}

std::string owner_in(const Key& key, const RunSettings& run) {
  const auto player = player_in(key, run);
  return player ? run.players[*player].name : "everyone";
}

std::string noun_of(const Key& key, const Setting* setting) {
  const auto words_from = [&](std::size_t part) {
    return as_words(join({key.begin() + static_cast<std::ptrdiff_t>(part), key.end()}, " "));
  };
  if (key == keys::players) return "number of players";
  if (key.front() == "house" && key.size() == 3)
    return as_words(fmt::format(R"("{}" rule{})", key[1], key[2] == "on" ? "" : "'s " + key[2]));
  if (setting == nullptr || setting->about.words.label.empty())
    return words_from(is_of_player(key) ? 2 : static_cast<std::size_t>(key.size() > 1));
  const std::string& label = setting->about.words.label;
  return key.size() > setting->key.size() ? fmt::format("{} ({})", label, words_from(setting->key.size()))
                                          : label;
}

}  // namespace

const Setting* declaration_of(const Key& key, const ResolvedSettings& resolved, const RunSettings& run) {
  const auto player = is_of_player(key) ? player_in(key, run) : std::nullopt;
  Key wanted = player ? keys::for_player(key, *player) : key;
  for (const Setting& setting : resolved.settings) {
    if (is_of_player(key) && !player && setting.is_of_player()) wanted[1] = setting.key[1];
    if (setting.key.size() <= wanted.size() &&
        std::equal(setting.key.begin(), setting.key.end(), wanted.begin()))
      return &setting;
  }
  return nullptr;
}

std::string label_of(const Key& key, const ResolvedSettings& resolved, const RunSettings& run) {
  return (is_of_player(key) ? possessive(owner_in(key, run)) + " " : "the ") +
         noun_of(key, declaration_of(key, resolved, run));
}

std::string phrase_of(const Assignment& change, const ResolvedSettings& resolved, const RunSettings& run) {
  const Key& key = change.key;
  if (key == keys::players) {
    if (change.value.is_number()) return counted(run.players.size(), "player");
    std::vector<std::string> strategies;
    strategies.reserve(run.players.size());
    for (const Entrant& player : run.players) strategies.push_back(player.strategy);
    return "a table of " + join(strategies, ", ");
  }
  const Setting* setting = declaration_of(key, resolved, run);
  const bool is_whole = setting != nullptr && setting->key.size() == key.size();
  // The checked value has the declared spelling, but a file's has its whole path.
  const bool is_as_typed =
      !is_whole || setting->kind == Setting::Kind::text || setting->kind == Setting::Kind::structure;
  Value value = is_as_typed ? change.value : setting->value;
  for_each_text(value, [](Value& text) {
    if (text.as<std::string>().starts_with('/')) text = short_name(text.as<std::string>(), {});
  });
  const std::string noun = noun_of(key, setting);
  if (keys::is_house_switch(key)) return value == Value(true) ? "the " + noun : "";

  std::string phrase = is_whole ? setting->about.words.phrase.of(value) : "";
  if (phrase.empty() && value.is<bool>()) phrase = noun + (value.as<bool>() ? " on" : " off");
  if (phrase.empty())
    phrase = fmt::format("{}{} at {}", key.front() == "house" ? "the " : "", noun, to_plain(value));
  return is_of_player(key) ? phrase + " for " + owner_in(key, run) : phrase;
}

std::string together(std::vector<std::string> phrases) {
  std::erase(phrases, "");
  return phrases.empty() ? "no added rule" : listed(phrases, "and");
}

std::string bare(const std::string& label) { return label.starts_with("the ") ? label.substr(4) : label; }

}  // namespace popsim
