#include "sim/policy/policy_file.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <set>

#include "sim/base/errors.h"
#include "sim/base/files.h"
#include "sim/base/unicode.h"
#include "sim/base/words.h"

namespace popsim::learn {
namespace {

using Json = nlohmann::json;

constexpr std::uint64_t max_policy_bytes = std::uint64_t{16} << 20U;
constexpr const char* policy_kind = "popsim learned player";

struct StoredPolicy {
  Policy policy;
  std::string digest;
};

std::string cache_key(const std::string& path, const std::string& game) {
  return "learned " + game + " " + path;
}

std::string json_string(const std::string& text) {
  return Json(text).dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string row_text(const Row& row) {
  std::string text;
  for (const float weight : row.of)
    text += (text.empty() ? '[' : ',') + std::to_string(std::lround(weight * Policy::weight_parts));
  return text + ']';
}

/// All but the checksum. It is laid out by hand, so that a row is a line. Rows of zeros are left out.
std::string body_text(const Policy& policy) {
  std::vector<std::string> tables;
  for (const Conditions& table : policy.tables) {
    std::vector<std::string> entries;
    for (const auto& [key, value] : table) entries.push_back(json_string(key) + ": " + json_string(value));
    tables.push_back("{" + join(entries, ", ") + "}");
  }
  std::vector<std::string> rules;
  std::ranges::transform(policy.rules, std::back_inserter(rules), json_string);
  std::vector<std::string> features;
  for (const Layout::Entry& feature : policy.layout->entries()) {
    std::vector<std::string> rows;
    for (int level = 0; level < feature.levels; ++level) {
      if (const Row& row = policy.network.rows[feature.first + level]; row != Row{})
        rows.push_back(fmt::format("\n      \"{}\": {}", level, row_text(row)));
    }
    if (!rows.empty())
      features.push_back(fmt::format("\n    \"{}\": {{\"levels\": {}, \"rows\": {{{}}}}}", feature.name,
                                     feature.levels, join(rows, ",")));
  }
  // So that the checksum outlives a release that declares its features in another order.
  std::ranges::sort(features);
  return fmt::format(R"(  "game": {},
  "games": {},
  "tables": [
    {}
  ],
  "house_rules": [{}],
  "mixes_moves": {},
  "output": {},
  "features": {{{}
  }}
)",
                     json_string(policy.game), policy.games, join(tables, ",\n    "), join(rules, ", "),
                     policy.mixes_moves, row_text(policy.network.rows.back()), join(features, ","));
}

class PolicyParser {
 public:
  PolicyParser(const std::string& place, const std::string& game, const Layout& layout)
      : place_(place), policy_{game, &layout} {}

  Policy parse(std::string_view text) && {
    try {
      read(Json::parse(text));
    } catch (const Json::parse_error& error) {
      const std::string_view before = text.substr(0, std::min(error.byte, text.size()));
      if (error.byte > text.size()) refuse_damage("it is cut short");
      refuse_damage(fmt::format("line {} is not JSON", 1 + std::ranges::count(before, '\n')));
    } catch (const Json::exception&) {
      refuse_damage("an entry is missing, or of the wrong kind");
    }
    return std::move(policy_);
  }

 private:
  [[noreturn]] void refuse(const std::string& message) const { throw InputError(place_ + ": " + message); }
  [[noreturn]] void refuse_damage(const std::string& cause) const {
    refuse(fmt::format("this learned player is damaged: {}; copy it again, or make another with popsim learn",
                       cause));
  }

  void read(const Json& file) {
    if (!file.is_object() || file.value("kind", "") != policy_kind)
      refuse("this is no learned player; give the learned.json that popsim learn wrote");
    if (const std::int64_t format = whole(file.at("format")); format != policy_format)
      refuse(
          fmt::format("format {} is unknown to this popsim, which reads format {}; use the release that "
                      "wrote it, or a later one",
                      format, policy_format));
    if (const auto game = file.at("game").get<std::string>(); game != policy_.game)
      refuse(fmt::format("this player learned {0}, and can't play {1}; make one with popsim learn {1}",
                         excerpt(game), policy_.game));

    policy_.games = whole(file.at("games"));
    file.at("tables").get_to(policy_.tables);
    file.at("house_rules").get_to(policy_.rules);
    file.at("mixes_moves").get_to(policy_.mixes_moves);
    policy_.network.rows.back() = row_of(file.at("output"));
    for (const auto& [name, feature] : file.at("features").get_ref<const Json::object_t&>())
      read_feature(name, feature);
    if (file.at("checksum").get<std::string>() != Digest().add(body_text(policy_)).hex())
      refuse_damage("its checksum doesn't match");
  }

  void read_feature(const std::string& name, const Json& feature) {
    const auto entries = policy_.layout->entries();
    const auto entry = std::ranges::find(entries, name, &Layout::Entry::name);
    if (entry == entries.end() || whole(feature.at("levels")) != entry->levels)
      refuse(
          fmt::format("this popsim has no feature \"{}\" like the file's; use the release that wrote it, or "
                      "make another with popsim learn",
                      excerpt(name)));
    const Json& rows = feature.at("rows");
    for (int level = 0; level < entry->levels; ++level) {
      if (const auto row = rows.find(std::to_string(level)); row != rows.end())
        policy_.network.rows[entry->first + level] = row_of(*row);
    }
  }

  [[nodiscard]] Row row_of(const Json& numbers) const {
    if (!numbers.is_array() || numbers.size() != hidden_units)
      refuse_damage(fmt::format("a row is not {} numbers", hidden_units));
    Row row;
    for (int unit = 0; unit < hidden_units; ++unit)
      row.of[unit] = static_cast<float>(whole(numbers[unit])) / Policy::weight_parts;
    return row;
  }

  [[nodiscard]] std::int64_t whole(const Json& number) const {
    const auto value = number.get<double>();
    if (!(std::abs(value) < 1e15) || value != std::floor(value))
      refuse_damage("a number is not whole, or far too large");
    return static_cast<std::int64_t>(value);
  }

  const std::string& place_;
  Policy policy_;
};

/// "rules.max_swaps is 2 here, and was the default", for each key in which they differ.
std::vector<std::string> differences_between(const Conditions& now, const Conditions& then) {
  std::set<std::string> keys;
  for (const Conditions* side : {&now, &then}) {
    for (const auto& [key, value] : *side) keys.insert(key);
  }
  std::vector<std::string> differences;
  for (const std::string& key : keys) {
    const bool is_rule = key.starts_with("house.") && std::ranges::count(key, '.') == 1;
    const auto shown = [&](const Conditions& side) -> std::string {
      if (!side.contains(key)) return is_rule ? "off" : "the default";
      return is_rule ? "on" : excerpt(side.at(key));
    };
    if (now.contains(key) && then.contains(key) && now.at(key) == then.at(key)) continue;
    differences.push_back(
        is_rule && shown(now) == shown(then)
            ? fmt::format("the script of {} has changed", excerpt(key))
            : fmt::format("{} is {} here, and was {}", excerpt(key), shown(now), shown(then)));
  }
  return differences;
}

void warn_of_other_rules(const std::string& path, const Policy& policy, SettingsReader& player) {
  const Conditions now = conditions_in(player.resolved_settings());
  std::optional<std::vector<std::string>> fewest;
  for (const Conditions& table : policy.tables) {
    std::vector<std::string> differences = differences_between(now, table);
    if (!fewest || differences.size() < fewest->size()) fewest = std::move(differences);
  }
  if (!fewest || fewest->empty()) return;
  player.warn(
      fmt::format("{} was learned under other rules ({}), so it may play these badly; popsim learn makes a "
                  "player for them",
                  path, some_of(*fewest, 3)));
}

}  // namespace

std::string policy_text(const Policy& policy) {
  const std::string body = body_text(policy);
  return fmt::format("{{\n  \"kind\": \"{}\",\n  \"format\": {},\n  \"checksum\": \"{}\",\n{}}}\n",
                     policy_kind, policy_format, Digest().add(body).hex(), body);
}

Policy parse_policy(std::string_view text, const std::string& place, const std::string& game,
                    const Layout& layout) {
  return PolicyParser(place, game, layout).parse(text);
}

std::shared_ptr<const Policy> read_policy(const std::string& path, SettingsReader& player,
                                          const std::string& game, const Layout& layout) {
  const auto stored = player.cache().get<StoredPolicy>(cache_key(path, game), [&] {
    const std::string text = decode_text(player.cache().files.read(path, max_policy_bytes), nullptr, path);
    check_json_size(text, path);
    return StoredPolicy{parse_policy(text, path, game, layout), Digest().add(text).hex()};
  });
  player.note_input(path, stored->digest);
  warn_of_other_rules(path, stored->policy, player);
  return {stored, &stored->policy};
}

void supply_policy(const std::string& path, const Policy& policy, InputCache& cache) {
  cache.get<StoredPolicy>(cache_key(path, policy.game), [&] { return StoredPolicy{policy, ""}; });
}

Conditions conditions_in(const ResolvedSettings& resolved) {
  Conditions conditions;
  std::set<std::string> players;
  bool rule_is_on = false;
  for (const Setting& setting : resolved.settings) {
    const Key& key = setting.key;
    const bool is_of_live_rule = keys::is_of_house(key) && rule_is_on;
    if (setting.is_of_player()) {
      players.insert(keys::owner_of(key));
    } else if (keys::is_house_switch(key)) {
      rule_is_on = setting.value == Value(true);
      if (rule_is_on) conditions["house." + keys::owner_of(key)] = "on";
    } else if (is_of_live_rule && key == keys::house_script(keys::owner_of(key))) {
      // A script is the same wherever it is kept.
      if (const auto digest = resolved.inputs.find(to_plain(setting.value)); digest != resolved.inputs.end())
        conditions["house." + keys::owner_of(key)] = digest->second;
    } else if ((keys::is_of_rule(key) || is_of_live_rule) && setting.value != setting.fallback) {
      conditions[join(key, ".")] = to_plain(setting.value);
    }
  }
  conditions["players"] = std::to_string(players.size());
  return conditions;
}

}  // namespace popsim::learn
