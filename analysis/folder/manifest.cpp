#include "analysis/folder/manifest.h"

#include <fmt/core.h>

#include "analysis/experiment/record.h"
#include "analysis/folder/file.h"
#include "analysis/folder/format_1.h"
#include "sim/base/files.h"
#include "sim/base/settings/toml_reader.h"
#include "sim/base/settings/toml_writer.h"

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

}  // namespace

Manifest Manifest::of(const fs::path& folder) {
  return begins_with(folder / file_name, manifest_heading) ? read(folder / file_name)
                                                           : format_1::manifest_for(folder);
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
