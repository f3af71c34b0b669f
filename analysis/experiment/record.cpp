#include "analysis/experiment/record.h"

#include <fmt/core.h>

#include "analysis/experiment/stored_settings.h"
#include "sim/base/settings/toml_reader.h"

namespace popsim {
namespace {

void add_games(const Variant& variant, Digest& digest) {
  const auto outcomes = std::make_unique<Outcomes>();
  outcomes->games = {0, 16};
  const auto engine = variant.setup->engine(Simd::off);
  engine->worker()->play(*outcomes);
  for (int row = 0; row < outcomes->size(); ++row) {
    digest.add(std::to_string(outcomes->length[row]));
    for (const Seat seat : First<Seat>(variant.run_settings().player_count())) {
      digest.add(std::to_string(outcomes->player[seat][row])).add(std::to_string(outcomes->score[seat][row]));
    }
  }
}

/// Other values of a setting, enough to reach each branch of the rules.
Value::List alternatives(const Setting& setting) {
  if (setting.kind == Setting::Kind::boolean) return {!setting.value.as<bool>()};
  if (setting.kind == Setting::Kind::choice) return {setting.choices.begin() + 1, setting.choices.end()};
  return {};
}

std::string engine_signature(const Game& game) {
  const Variant usual = default_variant(game);
  std::vector<std::vector<Assignment>> workload = {{}};
  for (const StrategyInfo& strategy : game.strategies()) {
    if (strategy.role != StrategyInfo::Role::on_request)
      workload.push_back({{keys::strategy_of(0), strategy.name}});
  }
  // The simplest strategy makes every kind of move.
  const Assignment wild{keys::strategy_of(1), game.strategy_for(StrategyInfo::Role::simplest)};
  for (const Setting& setting : usual.resolved_settings().settings) {
    if (setting.is_of_player() && setting.key != keys::of_player(0, keys::trait::profile)) continue;
    for (const Value& value : alternatives(setting)) workload.push_back({wild, {setting.key, value}});
  }

  Digest digest;
  for (const std::vector<Assignment>& changes : workload) {
    try {
      add_games(usual.with("", changes), digest);
    } catch (const InputError&) {
      digest.add("refused");  // That choice needs other settings with it.
    }
  }
  return digest.hex();
}

/// Leaves in `common` only what `other` has too. True if that took anything away.
bool keep_common(Value& common, const Value& other) {
  auto& entries = common.as<Value::Map>();
  const std::size_t size = entries.size();
  bool has_shrunk = false;
  for (auto entry = entries.begin(); entry != entries.end();) {
    const Value* theirs = other.find(entry->first);
    const bool both_tables = theirs != nullptr && theirs->is<Value::Map>() && entry->second.is<Value::Map>();
    if (both_tables) has_shrunk |= keep_common(entry->second, *theirs);
    entry = both_tables || (theirs != nullptr && *theirs == entry->second) ? std::next(entry)
                                                                           : entries.erase(entry);
  }
  return has_shrunk || entries.size() < size;
}

void drop_common(Value& own, const Value& common) {
  auto& entries = own.as<Value::Map>();
  for (const auto& [name, shared] : common.as<Value::Map>()) {
    Value& value = entries.at(name);
    if (value == shared) {
      entries.erase(name);
    } else {
      drop_common(value, shared);
    }
  }
}

/// A variant's settings. With its players under their numbers, it can share all that they have in common.
Value settings_of(const Variant& variant, bool numbers_players) {
  Value settings = recorded_settings(variant);
  if (!numbers_players) return settings;
  Value& players = settings.as<Value::Map>()["players"];
  Value::Map numbered;
  for (Value& player : players.as<Value::List>())
    numbered.emplace(std::to_string(numbered.size() + 1), std::move(player));
  players = std::move(numbered);
  return settings;
}

/// The pairs of a list that popsim wrote.
std::vector<std::pair<std::string, Value>> pairs_in(const Value& list, std::string_view key) {
  const auto is_pair = [](const Value& item) {
    return item.is<Value::List>() && item.as<Value::List>().size() == 2;
  };
  if (!list.is<Value::List>() || !std::ranges::all_of(list.as<Value::List>(), is_pair))
    list.origin().refuse(fmt::format("{} is popsim's own list of pairs; remove it", key));
  std::vector<std::pair<std::string, Value>> pairs;
  for (const Value& item : list.as<Value::List>())
    pairs.emplace_back(to_plain(item.as<Value::List>()[0]), item.as<Value::List>()[1]);
  return pairs;
}

/// Format 1 kept a command's options after its name, each as a flag with its dashes.
Value::Map options_in(std::span<const Value> flags) {
  Value::Map study;
  for (const Value& item : flags) {
    const std::string flag = to_plain(item);
    const std::size_t start = std::min(flag.find_first_not_of('-'), flag.size());
    const std::size_t sign = flag.find('=');
    Value& values = study.try_emplace(flag.substr(start, sign - start), Value::List{}).first->second;
    values.as<Value::List>().push_back(sign == std::string::npos ? Value(true)
                                                                 : Value(flag.substr(sign + 1)));
  }
  return study;
}

/// A search records its axes as they were typed, since they name its candidates. This gives the copy of each
/// file that they name.
Value::List copies_on_axes(std::span<const Axis> axes, const Inputs& inputs, InputCache& cache) {
  std::map<std::string, std::string> copies;
  for (const Axis& axis : axes) {
    for (const Value& text : axis.texts()) {
      const auto input = inputs.find(cache.file_for(text.origin().locate(to_plain(text))));
      if (input == inputs.end()) continue;
      const std::string copy = kept_name(input->first, input->second);
      if (copies.try_emplace(to_plain(text), copy).first->second != copy)
        axis.origin().refuse(fmt::format("two of the varied files are named {}; rename one", to_plain(text)));
    }
  }
  Value::List pairs;
  for (const auto& [typed, copy] : copies) pairs.emplace_back(Value::List{typed, copy});
  return pairs;
}

/// The keys that may hold a path are part of the format, since a record is read before its command declares
/// any option.
constexpr std::array options_of_files = {"scores", "try", "ladder"};

Value portable_options(const Stamp& stamp, std::span<const Axis> axes, InputCache& cache) {
  Value::Map options = stamp.study.as<Value::Map>();
  for (const char* key : options_of_files) {
    if (options.contains(key)) options[key] = with_kept_names(options[key], stamp.inputs);
  }
  if (options.contains("baseline")) {
    for_each_text(options["baseline"], [&](Value& name) {
      for (const Axis& axis : axes) name = with_short_names(to_plain(name), axis.texts());
      name = without_folders(to_plain(name));
    });
  }
  if (!options.contains("vary")) return options;
  if (Value::List copies = copies_on_axes(axes, stamp.inputs, cache); !copies.empty())
    options["files"] = std::move(copies);
  return options;
}

Value kept_digests(const Inputs& inputs) {
  Value::Map digests;
  for (const auto& [path, digest] : inputs) {
    const std::string name = kept_name(path, digest);
    if (!is_utf8(name))
      throw InputError(fmt::format("{}: run.toml can't hold this name, which is not UTF-8; rename it", path));
    digests[name] = digest;
  }
  return digests;
}

void check_readable(std::size_t size) {
  if (size > max_record_bytes) {
    throw InputError(fmt::format("run.toml would be over its limit of {} MB; play fewer variants at a time",
                                 max_record_bytes >> 20U));
  }
}

/// A run's settings: those that all its variants share, and the rest of each as TOML. The trees of thousands
/// would take far more room than their text.
struct SplitSettings {
  Value common;
  std::vector<std::string> own;
};

SplitSettings split_settings(std::span<const Variant> variants, bool numbers_players) {
  SplitSettings split{settings_of(variants.front(), numbers_players),
                      std::vector<std::string>(variants.size())};
  std::size_t size = 0;
  const auto write_own = [&](std::size_t at, Value own) {
    drop_common(own, split.common);
    own.as<Value::Map>()["name"] = variants[at].name;
    Value::List varied;
    for (const auto& [key, value] : variants[at].varied)
      varied.emplace_back(Value::List{to_toml_key(key), value});
    if (!varied.empty()) own.as<Value::Map>()["varied"] = std::move(varied);
    size -= split.own[at].size();
    split.own[at] = to_toml_document(Value::Map{{"variants", Value::List{std::move(own)}}});
    size += split.own[at].size();
    check_readable(size);
  };
  // Reading settings is slow, so only the variants written before the common part last shrank are read twice.
  std::size_t stale = 1;
  for (std::size_t at = 1; at < variants.size(); ++at) {
    Value settings = settings_of(variants[at], numbers_players);
    if (keep_common(split.common, settings)) stale = at;
    write_own(at, std::move(settings));
  }
  const bool is_plain_run = variants.size() == 1 && variants.front().name == "base";
  for (std::size_t at = 0; !is_plain_run && at < stale; ++at)
    write_own(at, settings_of(variants[at], numbers_players));
  return split;
}

}  // namespace

std::string_view version() { return POPSIM_VERSION; }

Value engine_signatures(std::span<const Variant> variants) {
  Value::Map by_game;
  for (const Variant& variant : variants) {
    if (!by_game.contains(variant.info().name))
      by_game[variant.info().name] = engine_signature(*variant.run_settings().game);
  }
  return by_game;
}

std::string record_text(std::span<const Variant> variants, const Stamp& stamp, std::span<const Axis> axes) {
  const bool has_one_size = std::ranges::all_of(variants, [&](const Variant& variant) {
    return variant.run_settings().player_count() == variants.front().run_settings().player_count();
  });
  SplitSettings split = split_settings(variants, has_one_size);

  Value record = std::move(split.common);
  auto& entries = record.as<Value::Map>();
  if (has_one_size) {
    Value::List players;
    for (auto& [number, player] : entries["players"].as<Value::Map>()) players.push_back(std::move(player));
    entries["players"] = std::move(players);
  }
  entries["format"] = Stamp::format;
  entries["version"] = std::string(version());
  entries["command"] = Value::List{stamp.command};
  entries["engine"] = stamp.engines;
  if (stamp.study != Value()) entries["study"] = portable_options(stamp, axes, *variants.front().cache);
  if (!stamp.inputs.empty()) entries["inputs"] = kept_digests(stamp.inputs);
  Value::List skipped;
  for (const Skipped& each : stamp.skipped) skipped.emplace_back(Value::List{each.name, each.reason});
  if (!skipped.empty()) entries["skipped"] = std::move(skipped);

  std::string text = fmt::format("{} Give this file to popsim {} to repeat it.\n{}", record_heading,
                                 stamp.command, to_toml_document(record));
  for (const std::string& own : split.own) text += own;
  check_readable(text.size());
  return text;
}

Stamp Stamp::take(Value& settings) {
  const auto take_entry = [&](const char* key, const Value& otherwise = {}) {
    const auto entry = settings.as<Value::Map>().extract(key);
    return entry ? entry.mapped() : otherwise;
  };
  const Value found = take_entry("format");
  if (!found.is<std::int64_t>() || found.number() < 1 || found.number() > format) {
    found.origin().refuse(fmt::format(
        "format {} is unknown to popsim {}, which reads formats up to {}; use the release that wrote "
        "it, or a later one",
        excerpt(to_toml(found)), version(), format));
  }
  take_entry("version");
  Stamp stamp{"", take_entry("study"), {}, {}, take_entry("engine"), settings.origin()};
  if (const Value command = take_entry("command"); command.is<Value::List>() && command != Value::List{}) {
    const std::span words = command.as<Value::List>();
    stamp.command = to_plain(words.front());
    if (found == 1) stamp.study = Value(options_in(words.subspan(1))).from(command.origin());
  }
  for (const auto& [name, reason] : pairs_in(take_entry("skipped", Value::List{}), "skipped"))
    stamp.skipped.push_back({name, to_plain(reason)});
  const Value digests = take_entry("inputs");
  for (const auto& [name, digest] : digests.is<Value::Map>() ? digests.as<Value::Map>() : Value::Map{}) {
    const bool is_shipped = !name.starts_with('/') && !name.starts_with(inputs_folder);
    stamp.inputs[is_shipped ? name : digest.origin().locate(name)] = to_plain(digest);
  }
  return stamp;
}

// The axes are read as if typed in a folder that doesn't exist, where the copies stand in for their files.
// Formats 1 and 2 named the real folder.
Value Stamp::options(InputCache& cache) const {
  if (!study.is<Value::Map>()) return study;
  Value located = study;
  auto& entries = located.as<Value::Map>();
  const auto locate = [&](const Value& path) { return cache.file_for(path.origin().locate(to_plain(path))); };
  for (const char* key : options_of_files) {
    if (entries.contains(key))
      for_each_text(entries[key], [&](Value& path) { path = Value(locate(path)).from(path.origin()); });
  }
  const auto files = entries.extract("files");
  if (!files) return located;
  const auto copies = pairs_in(files.mapped(), "files");
  std::ptrdiff_t depth = 0;  // so that no .. leads out of that folder
  for (const auto& [typed, copy] : copies) depth = std::max(depth, std::ranges::count(typed, '/'));
  const std::string folder = files.mapped().origin().locate(
      std::string(inputs_folder) + join(std::vector<std::string>(depth + 1, "typed"), "/"));
  for (const auto& [typed, copy] : copies)
    cache.add_stand_in(Origin().typed_in(folder).locate(typed), locate(copy));
  entries["folder"] = Value::List{folder};
  return located;
}

std::vector<std::string> Stamp::warnings(std::span<const Variant> variants) const {
  std::vector<std::string> found;
  const Value today = engines == Value() ? Value() : engine_signatures(variants);
  for (const auto& [game, signature] : today.as<Value::Map>()) {
    if (const Value* then = engines.find(game); then != nullptr && *then == signature) continue;
    found.push_back(fmt::format(
        "{} was written by an engine that deals other games of {}; the results will differ from that run's",
        origin.place(), game));
  }
  for (const Variant& variant : variants) {
    for (const auto& [path, digest] : variant.inputs) {
      if (!inputs.contains(path) || inputs.at(path) == digest) continue;
      add_once(found,
               fmt::format("{} has changed since {} was written; the results may differ from that run's",
                           path, origin.place()));
    }
  }
  return found;
}

std::vector<Assignment> take_varied(Value& variant) {
  std::vector<Assignment> varied;
  const auto entry = variant.as<Value::Map>().extract("varied");
  if (!entry) return varied;
  for (const auto& [key, value] : pairs_in(entry.mapped(), "varied"))
    varied.push_back({parse_key(key, value.origin()), value});
  return varied;
}

}  // namespace popsim
