#include "analysis/experiment/record.h"

#include <fmt/core.h>

#include <set>

#include "analysis/experiment/stored_settings.h"
#include "sim/base/errors.h"
#include "sim/base/input_cache.h"
#include "sim/base/settings/toml_reader.h"
#include "sim/base/settings/toml_writer.h"
#include "sim/base/unicode.h"
#include "sim/base/words.h"

namespace popsim {
namespace {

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

Value signatures(std::span<const Variant> variants) {
  Value::Map by_game;
  for (const Variant& variant : variants) {
    if (!by_game.contains(variant.info().name))
      by_game[variant.info().name] = engine_signature(*variant.run_settings().game);
  }
  return by_game;
}

Value varied_of(const Variant& variant) {
  Value::List pairs;
  for (const Assignment& change : variant.varied)
    pairs.emplace_back(Value::List{to_toml_key(change.key), change.value});
  return pairs;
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

/// Format 1 kept a command's options in its list, each as a flag with its dashes.
void move_options_to_study(Value& stamp) {
  const Value* command = stamp.find("command");
  if (command == nullptr || !command->is<Value::List>() || command->as<Value::List>().empty()) return;
  Value::Map study;
  for (const Value& item : std::span(command->as<Value::List>()).subspan(1)) {
    const std::string flag = to_plain(item);
    const std::size_t start = std::min(flag.find_first_not_of('-'), flag.size());
    const std::size_t sign = flag.find('=');
    Value& values = study.try_emplace(flag.substr(start, sign - start), Value::List{}).first->second;
    values.as<Value::List>().push_back(sign == std::string::npos ? Value(true)
                                                                 : Value(flag.substr(sign + 1)));
  }
  stamp.as<Value::Map>()["study"] = Value(std::move(study)).from(command->origin());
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

/// A search records its axes as they were typed, since they name its candidates. This gives the copy of each
/// file that they name.
Value::List copies_on_axes(const Stamp& stamp, InputCache& cache) {
  std::map<std::string, std::string> copies;
  for (const Axis& axis : stamp.axes) {
    for (const Value& text : axis.texts()) {
      const auto input = stamp.inputs.find(cache.file_for(text.origin().locate(to_plain(text))));
      if (input == stamp.inputs.end()) continue;
      const std::string copy = kept_name(input->first, input->second);
      if (copies.try_emplace(to_plain(text), copy).first->second != copy)
        axis.origin().refuse(fmt::format("two of the varied files are named {}; rename one", to_plain(text)));
    }
  }
  Value::List pairs;
  for (const auto& [typed, copy] : copies) pairs.emplace_back(Value::List{typed, copy});
  return pairs;
}

Value portable_options(const Stamp& stamp, InputCache& cache) {
  Value options = stamp.study;
  auto& entries = options.as<Value::Map>();
  if (entries.contains("scores")) entries["scores"] = with_kept_names(entries["scores"], stamp.inputs);
  if (entries.contains("baseline")) {
    for_each_text(entries["baseline"], [&](Value& name) {
      for (const Axis& axis : stamp.axes) name = with_short_names(to_plain(name), axis.texts());
      name = without_folders(to_plain(name));
    });
  }
  if (!entries.contains("vary")) return options;
  if (Value::List copies = copies_on_axes(stamp, cache); !copies.empty())
    entries["files"] = std::move(copies);
  return options;
}

/// The reverse. The axes are read as if typed in a folder that doesn't exist, where the copies stand in for
/// their files. Formats 1 and 2 named the real folder.
void locate_files(Value::Map& options, InputCache& cache) {
  const auto locate = [&](const Value& path) { return cache.file_for(path.origin().locate(to_plain(path))); };
  if (options.contains("scores"))
    for_each_text(options["scores"], [&](Value& path) { path = Value(locate(path)).from(path.origin()); });
  const auto files = options.extract("files");
  if (!files) return;
  const auto copies = pairs_in(files.mapped(), "files");
  std::ptrdiff_t depth = 0;  // so that no .. leads out of that folder
  for (const auto& [typed, copy] : copies) depth = std::max(depth, std::ranges::count(typed, '/'));
  const std::string folder = files.mapped().origin().locate(
      std::string(inputs_folder) + join(std::vector<std::string>(depth + 1, "typed"), "/"));
  for (const auto& [typed, copy] : copies)
    cache.add_stand_in(Origin().typed_in(folder).locate(typed), locate(copy));
  options["folder"] = Value::List{folder};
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
    if (!variants[at].varied.empty()) own.as<Value::Map>()["varied"] = varied_of(variants[at]);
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

std::string shown(const Value* value) { return value == nullptr ? "not set" : excerpt(to_toml(*value)); }

}  // namespace

std::string_view version() { return POPSIM_VERSION; }

std::string record_text(std::span<const Variant> variants, const Stamp& stamp) {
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
  entries["format"] = record_format;
  entries["version"] = std::string(version());
  entries["command"] = Value::List{stamp.command};
  entries["engine"] = signatures(variants);
  for (auto& [game, signature] : entries["engine"].as<Value::Map>())
    signature = stamp.mixes_engines ? "mixed" : signature;
  if (stamp.study != Value()) entries["study"] = portable_options(stamp, *variants.front().cache);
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

std::string command_in(const Value& stamp) {
  const Value* command = stamp.find("command");
  const bool is_named =
      command != nullptr && command->is<Value::List>() && !command->as<Value::List>().empty();
  return is_named ? to_plain(command->as<Value::List>().front()) : "";
}

std::vector<Skipped> skipped_in(const Value& stamp) {
  std::vector<Skipped> skipped;
  if (const Value* list = stamp.find("skipped")) {
    for (const auto& [name, reason] : pairs_in(*list, "skipped")) skipped.push_back({name, to_plain(reason)});
  }
  return skipped;
}

Value take_stamp(Value& settings, InputCache& cache) {
  Value stamp;
  stamp.set_origin(settings.origin());
  const Value* format = settings.find("format");
  if (format == nullptr) return stamp;
  if (!format->is<std::int64_t>() || format->as<std::int64_t>() < 1 ||
      format->as<std::int64_t>() > record_format) {
    format->origin().refuse(fmt::format(
        "format {} is unknown to popsim {}, which reads formats up to {}; use the release that wrote "
        "it, or a later one",
        excerpt(to_toml(*format)), version(), record_format));
  }
  const bool is_first_format = *format == Value(1);
  for (const char* key : {"format", "version", "command", "engine", "inputs", "skipped", "study"}) {
    stamp.as<Value::Map>().insert(settings.as<Value::Map>().extract(key));
  }
  if (is_first_format) move_options_to_study(stamp);
  if (const Value* study = stamp.find("study"); study != nullptr && study->is<Value::Map>())
    locate_files(stamp.as<Value::Map>()["study"].as<Value::Map>(), cache);
  return stamp;
}

std::vector<Assignment> take_varied(Value& variant) {
  std::vector<Assignment> varied;
  const auto entry = variant.as<Value::Map>().extract("varied");
  if (!entry) return varied;
  for (const auto& [key, value] : pairs_in(entry.mapped(), "varied"))
    varied.push_back({parse_key(key, value.origin()), value});
  return varied;
}

std::vector<std::string> stamp_warnings(const Value& stamp, std::span<const Variant> variants,
                                        const Inputs& inputs) {
  std::vector<std::string> warnings;
  if (const Value* engine = stamp.find("engine")) {
    const Value today = signatures(variants);
    for (const auto& [game, signature] : today.as<Value::Map>()) {
      if (const Value* then = engine->find(game); then != nullptr && *then == signature) continue;
      warnings.push_back(
          fmt::format("{} was written by an engine that deals other games of {}; the results will differ "
                      "from that run's",
                      stamp.origin().place(), game));
    }
  }
  const Value* recorded = stamp.find("inputs");
  if (recorded == nullptr || !recorded->is<Value::Map>()) return warnings;
  for (const auto& [name, digest] : recorded->as<Value::Map>()) {
    const std::string path = inputs.contains(name) ? name : digest.origin().locate(name);
    if (!inputs.contains(path) || Value(inputs.at(path)) == digest) continue;
    warnings.push_back(
        fmt::format("{} has changed since {} was written; the results may differ from that run's", path,
                    stamp.origin().place()));
  }
  return warnings;
}

std::string first_difference(const Value& was, const Value& now, const std::string& key) {
  if (was == now) return "";
  const std::string prefix = key.empty() ? "" : key + ".";
  if (was.is<Value::Map>() && now.is<Value::Map>()) {
    std::set<std::string> names;
    for (const Value* side : {&was, &now}) {
      for (const auto& [name, value] : side->as<Value::Map>()) names.insert(name);
    }
    for (const std::string& name : names) {
      const Value* before = was.find(name);
      const Value* after = now.find(name);
      if (before == nullptr || after == nullptr)
        return fmt::format("{}{} was {} and is now {}", prefix, name, shown(before), shown(after));
      if (*before != *after) return first_difference(*before, *after, prefix + name);
    }
  }
  if (was.is<Value::List>() && now.is<Value::List>() && key == "players") {
    const Value::List& before = was.as<Value::List>();
    const Value::List& after = now.as<Value::List>();
    if (before.size() != after.size())
      return fmt::format("there were {} {} and are now {}", before.size(), key, after.size());
    const auto [left, right] = std::ranges::mismatch(before, after);
    return first_difference(*left, *right, prefix + std::to_string(left - before.begin() + 1));
  }
  return fmt::format("{} was {} and is now {}", key, shown(&was), shown(&now));
}

}  // namespace popsim
