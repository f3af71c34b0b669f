// Which files of a folder are popsim's own.

#include <fmt/core.h>

#include "analysis/folder/folder.h"
#include "sim/base/settings/toml_reader.h"

namespace popsim {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view manifest_heading =
    "# The files that popsim wrote here. It replaces or removes only those that still have these digests.\n";
/// Room for a few files for each of the most variants that a run can have.
constexpr std::uint64_t max_manifest_bytes = 8U << 20U;

/// Popsim writes only in the folder itself, and among its copies of the inputs.
bool is_ours_to_list(const std::string& name) {
  return name.find('/') == std::string::npos ||
         (name.starts_with(inputs_folder) && fs::path(name).lexically_normal().string() == name);
}

// A folder of format 1 has no manifest. Its files are taken to be popsim's if its command wrote such files.

std::vector<std::string> files_written_by(const std::string& command) {
  if (command == "odds") return {"odds.csv", "report.html", "run.toml"};
  std::map<std::string, std::vector<std::string>> own_files = {
      {"compare", {"differences.csv"}},
      {"sweep", {"effects.csv", "curves.csv", "heatmap.csv"}},
      {"audit", {"audit.csv", "conclusions.csv", "scenarios.csv"}},
      {"balance", {"candidates.csv", "goals.csv", "best.toml"}},
      {"tournament", {"tournament.csv", "ratings.csv"}},
      {"advise", {"advice.csv", "crib_sheet.csv"}}};
  std::vector<std::string> names = own_files[command];
  names.insert(names.end(), {"players.csv", "seats.csv", "metrics.csv", "histograms.csv", "summary.csv",
                             "games.csv", "requirements.csv", "report.html", "run.toml"});
  return names;
}

/// Whether a file begins as the one of its name did.
bool looks_like_ours(const fs::path& file) {
  if (file.filename() == "run.toml") return true;
  if (file.filename() == "report.html") return begins_with(file, "<!DOCTYPE html>");
  if (file.filename() == "best.toml") return begins_with(file, "# The settings that popsim balance chose");
  // Only some runs wrote these.
  if (file.filename() == "games.csv") return has_first_columns(file, {"variant", "game", "player", "seat"});
  if (file.filename() == "requirements.csv") return has_first_columns(file, {"variant", "requirement"});
  const std::vector<std::vector<std::string>> beginnings = {
      {"variant", ""}, {"metric", ""}, {"setting", "value"}, {"strategy", ""}, {"decision", ""}};
  return std::ranges::any_of(beginnings,
                             [&](const auto& columns) { return has_first_columns(file, columns); });
}

/// A folder of any other format gets an empty one.
Manifest manifest_of_format_1(const fs::path& folder) {
  Manifest manifest;
  if (!begins_with(folder / "run.toml", record_heading)) return manifest;
  std::string command;
  try {
    Value record = read_toml(folder / "run.toml");
    if (record.find("format") == nullptr || *record.find("format") != 1) return manifest;
    command = Stamp::take(record).command;
  } catch (const InputError&) {
    return manifest;
  }
  const auto written = fs::last_write_time(folder / "run.toml") + std::chrono::seconds(2);
  for (const std::string& name : files_written_by(command)) {
    if (!looks_like_ours(folder / name)) continue;
    manifest.digests[name] = digest_of(folder / name);
    if (fs::last_write_time(folder / name) > written) manifest.doubtful.insert(name);
  }
  return manifest;
}

}  // namespace

Manifest Manifest::of(const fs::path& folder) {
  return begins_with(folder / file_name, manifest_heading) ? read(folder / file_name)
                                                           : manifest_of_format_1(folder);
}

Manifest Manifest::read(const fs::path& file) {
  if (!begins_with(file, manifest_heading)) return {};
  std::string bytes;
  Value content;
  try {
    bytes = read_bytes(file, max_manifest_bytes);
    content = parse_toml(bytes, Origin::file(file));
  } catch (const InputError&) {
    return {};  // A damaged one vouches for nothing, so nothing is lost.
  }
  // Format 1 differs only in that it lists no copies of inputs.
  if (const Value* found = content.find("format");
      found != nullptr && *found != Value(1) && *found != Value(format)) {
    found->origin().refuse(fmt::format(
        "format {} is unknown to popsim {}; use the release that wrote this folder, or choose another",
        to_toml(*found), version()));
  }
  const Value* files = content.find("files");
  if (files == nullptr || !files->is<Value::Map>()) return {};
  Manifest manifest;
  for (const auto& [name, digest] : files->as<Value::Map>()) {
    if (is_ours_to_list(name)) manifest.digests[name] = to_plain(digest);
  }
  manifest.is_as_written = bytes == manifest.text() || bytes == manifest.text(1);
  return manifest;
}

std::string Manifest::text(int number) const {
  return std::string(manifest_heading) +
         to_toml_document(
             Value::Map{{"format", number}, {"files", Value::Map(digests.begin(), digests.end())}});
}

bool Manifest::vouches_for(const fs::path& folder, const std::string& name) const {
  const auto listed = digests.find(name);
  return listed != digests.end() && !listed->second.empty() && is_plain_file(folder / name) &&
         digest_of(folder / name) == listed->second;
}

}  // namespace popsim
