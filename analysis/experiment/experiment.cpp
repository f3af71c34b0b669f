#include "analysis/experiment/experiment.h"

#include <fmt/core.h>

#include <cmath>
#include <filesystem>
#include <set>

#include "sim/base/settings/toml_reader.h"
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
  if (is_file) request.changes.push_back({keys::house_script(name), rule});
  request.changes.push_back({keys::house_switch(name), Value(true).from(rule.origin())});
}

/// Several sources are named by their stems, or by their paths where two share a stem.
std::string name_among(const std::vector<std::string>& sources, const std::string& source) {
  if (sources.size() == 1) return "";
  const auto stem = [](const std::string& path) { return std::filesystem::path(path).stem().string(); };
  return decode_text(std::ranges::count(sources, stem(source), stem) > 1 ? short_name(source, sources)
                                                                         : stem(source));
}

std::string joined(const std::string& first, std::string_view separator, const std::string& second) {
  return first.empty() || second.empty() ? first + second : fmt::format("{}{}{}", first, separator, second);
}

void collect_places(const Value& value, std::set<std::string>& places) {
  if (value.origin().is_flag()) places.insert(value.origin().place());
  if (!value.is<Value::Map>()) return;
  for (const auto& [name, item] : value.as<Value::Map>()) collect_places(item, places);
}

class Loader {
 public:
  Loader(const ExperimentRequest& request, const Catalog& catalog) : request_(request), catalog_(catalog) {}

  Experiment load() && {
    check_axes(request_.axes);
    const double grid = grid_size(request_.axes);
    const double combinations = request_.points.empty() ? grid : static_cast<double>(request_.points.size());
    std::vector<ExperimentSource> sources;
    double count = 0;
    for (const std::string& name : request_.sources) {
      sources.push_back(ExperimentSource::load(name, catalog_, *request_.cache));
      count += static_cast<double>(std::max<std::size_t>(1, sources.back().variants.size())) * combinations;
      if (count <= max_variants) continue;
      const std::string place = request_.axes.empty() ? name : request_.axes.back().origin().place();
      throw InputError(fmt::format("{}: that makes {:.6g} variants, and the limit is {}", place, count,
                                   with_commas(max_variants)),
                       sample_the_grid);
    }
    points_ = request_.points.empty() ? whole_grid(request_.axes) : request_.points;
    for (const ExperimentSource& source : sources) add_source(source, count == 1);
    if (request_.skips_conflicts && !request_.axes.empty())
      std::ranges::move(std::move(skips_).finish(combinations == grid),
                        std::back_inserter(experiment_.skipped));
    if (request_.warns_of_idle_changes) warn_of_idle_changes();
    return std::move(experiment_);
  }

 private:
  void add_source(const ExperimentSource& source, bool is_only_variant) {
    const std::string name = name_among(request_.sources, source.name_or_path);
    Draft draft = source.draft;
    for (const Assignment& change : request_.changes) draft.set(change.key, change.value);

    warn_of_lost_players(source);
    experiment_.files.insert(experiment_.files.end(), source.files.begin(), source.files.end());
    for (const std::string& note : source.notes) add_once(experiment_.notes, note);
    if (request_.axes.empty())
      std::ranges::copy(source.stamp.skipped, std::back_inserter(experiment_.skipped));

    const std::size_t first = experiment_.variants.size();
    if (source.variants.empty()) {
      add_combinations({name, {}, draft, {}, source.name_or_path});
    } else if (const Value* lone = source.variants.front().find("name");
               is_only_variant && request_.wants_baseline && (lone == nullptr || *lone != "base")) {
      add_combinations({name, {}, draft, {}, source.name_or_path, "base"});
    }
    for (Value changes : source.variants) {
      const Value* own_name = changes.find("name");
      if (own_name == nullptr || !own_name->is<std::string>() || *own_name == "")
        changes.origin().refuse("a variant needs a name, as in name = \"quick\"");
      const std::string entry = to_plain(*own_name);
      place_of_name_ = own_name->origin();
      changes.as<Value::Map>().erase("name");
      Variant variant{joined(name, "/", entry), take_varied(changes), draft, {}, source.name_or_path, entry};
      variant.draft.add_change(changes);
      // A comparison's second table has fewer games, so its record gives each variant's own.
      for (const Assignment& change : request_.changes) {
        if (change.key == keys::games && source.stamp.command == "compare")
          variant.draft.set(change.key, change.value);
      }
      add_combinations(variant);
    }
    for (std::string& warning : source.stamp.warnings(std::span(experiment_.variants).subspan(first)))
      warn(std::move(warning));
  }

  void add_combinations(const Variant& start) {
    for (const GridPoint& point : points_) {
      const std::vector<Assignment> changes = assignments_at(request_.axes, point);
      Variant variant = start;
      variant.name = joined(start.name, " ", name_of(changes));
      for (const Assignment& change : changes) {
        variant.change(change);
        std::erase_if(variant.varied, [&](const Assignment& earlier) { return earlier.key == change.key; });
        variant.varied.push_back(change);
      }
      add(std::move(variant), point);
    }
  }

  /// Where the user gives no games, there are as many as the command and the precision need.
  ResolvedSettings resolve(Variant& variant) const {
    const Game& game = game_of(variant.draft, catalog_);
    const bool has_games = variant.draft.settings().find("games") != nullptr;
    if (!has_games && request_.usual_games) variant.draft.set(keys::games, *request_.usual_games);
    ResolvedSettings resolved = variant.resolve(game);
    const RunSettings& run = variant.run_settings();
    if (has_games || run.precision == 0) return resolved;
    // A win rate is known to about 1 / sqrt(games) at worst. The rest allows for the luck of the interval's
    // width.
    const double enough = std::min(1.5 / (run.precision * run.precision), static_cast<double>(max_games));
    variant.draft.set(keys::games,
                      std::max<std::int64_t>(static_cast<std::int64_t>(run.games), std::llround(enough)));
    return variant.resolve(game);
  }

  void add(Variant variant, const GridPoint& point) {
    ResolvedSettings resolved;
    variant.cache = request_.cache;
    try {
      resolved = resolve(variant);
      skips_.add_playable(point);
    } catch (const InputError& error) {
      if (request_.skips_conflicts && !point.empty()) return skips_.add_refused(point, variant.name, error);
      if (variant.name.empty()) throw;
      throw InputError(in_variant(error.what(), variant.name), error.hint, error.origin);
    }
    if (variant.name.empty()) variant.name = "base";
    if (!names_.insert(variant.name).second) {
      place_of_name_.refuse(fmt::format("two variants are named {}; give each file, name and value once",
                                        excerpt(variant.name)));
    }
    for (const Setting& setting : resolved.settings) collect_places(setting.value, places_used_);
    for (std::string& warning : resolved.warnings) warn(std::move(warning));
    for (std::string& note : resolved.notes) add_once(experiment_.notes, std::move(note));
    experiment_.variants.push_back(std::move(variant));
  }

  void warn_of_lost_players(const ExperimentSource& source) {
    const Value* players = source.draft.settings().find("players");
    const auto has_traits = [](const Value& player) {
      return player.is<Value::Map>() &&
             player.as<Value::Map>().size() > player.as<Value::Map>().count("strategy");
    };
    const bool is_replaced = std::ranges::count(request_.changes, keys::players, &Assignment::key) > 0 ||
                             std::ranges::count(request_.axes, keys::players, &Axis::key) > 0;
    if (!is_replaced || players == nullptr || !players->is<Value::List>() ||
        std::ranges::none_of(players->as<Value::List>(), has_traits))
      return;
    warn(
        fmt::format("the new list replaces the players of {}, with their names and traits; to keep them, "
                    "change one at a time, as in players.1.strategy=NAME",
                    source.name_or_path));
  }

  /// A flag that changes nothing would give a wrong number that looks right.
  void warn_of_idle_changes() {
    const auto check = [&](const Key& key, const Origin& origin) {
      if (key == keys::players || !origin.is_flag() || places_used_.contains(origin.place())) return;
      const char* other_cause = key.front() == "players" ? ", or no player's strategy has that option" : "";
      warn(fmt::format("{} has no effect: the variants or a later change override it{}", origin.place(),
                       other_cause));
    };
    for (const Assignment& change : request_.changes) {
      const auto stands_for_it = [&](const Assignment& other) {
        return other.key == change.key && other.value == change.value &&
               places_used_.contains(other.value.origin().place());
      };
      if (std::ranges::none_of(request_.changes, stands_for_it)) check(change.key, change.value.origin());
    }
    for (const Axis& axis : request_.axes) check(axis.key(), axis.origin());
  }

  void warn(std::string warning) { add_once(experiment_.warnings, std::move(warning)); }

  const ExperimentRequest& request_;
  const Catalog& catalog_;
  Experiment experiment_;
  std::vector<GridPoint> points_;
  std::set<std::string> names_;
  std::set<std::string> places_used_;
  Origin place_of_name_;
  Skips skips_;
};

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

Experiment Experiment::load(const ExperimentRequest& request, const Catalog& catalog) {
  return Loader(request, catalog).load();
}

void check_axes(const std::vector<Axis>& axes) {
  std::set<std::string> keys;
  for (const Axis& axis : axes) {
    if (!keys.insert(fold_case(axis.name())).second) {
      axis.origin().refuse(fmt::format("{} is varied twice; give all its values together", axis.name()));
    }
  }
}

std::uint64_t Experiment::seed_of(const ExperimentRequest& request, const Catalog& catalog) {
  const ExperimentSource source = ExperimentSource::load(request.sources.front(), catalog, *request.cache);
  Draft draft = source.draft;
  for (const Assignment& change : request.changes) draft.set(change.key, change.value);
  if (!source.variants.empty()) draft.add_change(source.variants.front());
  for (const Axis& axis : request.axes) draft.set(axis.key(), axis[0]);
  ResolvedSettings resolved;
  SettingsReader experiment(draft.settings(), resolved);
  return read_seed(experiment);
}

std::size_t Experiment::find(const Value& wanted) const {
  std::string name = to_plain(wanted);
  for (const Variant& variant : name.find('/') == std::string::npos ? std::span<const Variant>() : variants) {
    for (const Assignment& change : variant.varied) name = with_short_names(name, {change.value});
  }
  std::vector<std::string> names;
  std::vector<std::size_t> loose_matches;
  const auto is_named = [&](const std::string& own) {
    return same_name(without_folders(own), name) || same_name(own, name);
  };
  for (const Variant& variant : variants) {
    if (variant.name == name) return names.size();
    // "advanced" will do for "rules.scoring=advanced", and a file's whole path for its name.
    const bool is_its_value = variant.varied.size() == 1 && is_named(to_plain(variant.varied[0].value));
    if (is_its_value || variant.entry == name || is_named(variant.name))
      loose_matches.push_back(names.size());
    names.push_back(variant.name);
  }
  if (loose_matches.size() == 1) return loose_matches.front();
  wanted.origin().refuse(fmt::format("there is no variant {}; {}", excerpt(name), suggestion(name, names)));
}

std::vector<Assignment> assignments_at(const std::vector<Axis>& axes, const GridPoint& point) {
  std::vector<Assignment> changes;
  changes.reserve(axes.size());
  for (std::size_t at = 0; at < axes.size(); ++at) changes.push_back({axes[at].key(), axes[at][point[at]]});
  return changes;
}

}  // namespace popsim
