#include "analysis/folder/format_1.h"

#include "analysis/experiment/record.h"
#include "analysis/folder/file.h"
#include "sim/base/settings/toml_reader.h"
#include "sim/base/settings/toml_writer.h"

namespace popsim::format_1 {
namespace {

namespace fs = std::filesystem;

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

}  // namespace

Manifest manifest_for(const fs::path& folder) {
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

Checkpoint::SavedTally read_tally(ByteReader& in) {
  std::string variant(in.text());
  std::vector<std::string> own_metrics(in.number(0, Figures::most_own_metrics));
  for (std::string& name : own_metrics) name = in.text();
  return {std::move(variant), 0, Tally::load_by_position(in, std::move(own_metrics))};
}

}  // namespace popsim::format_1
