// The options from which every command builds its experiment.

#include <fmt/core.h>

#include <filesystem>

#include "analysis/experiment/experiment.h"
#include "sim/base/settings/toml_reader.h"
#include "sim/base/words.h"
#include "sim/play/roster.h"

namespace popsim {
namespace {

/// A rule's name or file is short for a [house.NAME] table.
void add_rule(ExperimentRequest& request, const Value& rule) {
  const auto& text = rule.as<std::string>();
  const bool is_file = is_script_name(text) || text.find('/') != std::string::npos;
  const std::string name = is_file ? std::filesystem::path(text).stem().string() : text;
  if (std::ranges::count(request.added_rules, name) > 0)
    rule.origin().refuse(
        fmt::format("two rules are named {}; give each once, or rename a file", excerpt(name)));
  request.added_rules.push_back(name);
  if (is_file) request.changes.push_back({{"house", name, "script"}, rule});
  request.changes.push_back({{"house", name, "on"}, Value(true).from(rule.origin())});
}

}  // namespace

ExperimentRequest ExperimentRequest::read(OptionReader& options, const ExperimentOptions& offered) {
  ExperimentRequest request{.sources = options.operands(operands_label),
                            .usual_games = offered.usual_games,
                            .cache = options.inputs()};
  const auto read_setting = [&](const std::string& key, const std::string& value, const std::string& help) {
    const std::optional<Value> given = options.text(key, value, help);
    if (!given) return;
    const auto& text = given->as<std::string>();
    // A count with a point stays as typed, since TOML would read 100.000 as a hundred.
    const bool stays_text = value == "N" && text.find('.') != std::string::npos;
    request.changes.push_back({{key}, stays_text ? *given : parse_value(text, given->origin())});
  };

  if (!offered.games.empty()) read_setting("games", "N", offered.games);
  read_setting("seed", "N", "the same seed deals the same games (default 1)");
  if (offered.has_precision)
    read_setting("precision", "X",
                 "play until every win rate is known to ± X, or to `games` if that is given");
  read_setting("players", "N|A,B,...", offered.players);
  request.changes.insert(request.changes.end(), offered.changes.begin(), offered.changes.end());
  for (const Value& rule : options.texts(
           "rule", "RULE", "play with a house rule: a name that popsim rules lists, or a .lua file"))
    add_rule(request, rule);
  std::ranges::move(
      options.parsed("set", "KEY=VALUE", "change a setting: rules.row_size=5, players.Mia.handicap=8",
                     Assignment::parse),
      std::back_inserter(request.changes));
  if (offered.has_axes) {
    request.axes =
        options.parsed("vary", "KEY=VALUES", "try a,b,c or 2..6 or 0..1:0.25; several give every combination",
                       Axis::parse, offered.axes_recorded);
  }
  return request;
}

}  // namespace popsim
