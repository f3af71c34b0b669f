// Folders and checkpoints of format 1, which later releases still open.
#pragma once

#include "analysis/folder/checkpoint.h"
#include "analysis/folder/manifest.h"

namespace popsim::format_1 {

/// Such a folder has no manifest. Its files are taken to be popsim's if its command wrote such files. Any
/// other folder gets an empty one.
[[nodiscard]] Manifest manifest_for(const std::filesystem::path& folder);

/// Its series are stored by position, and it has no attempts.
[[nodiscard]] Checkpoint::SavedTally read_tally(ByteReader& in);

}  // namespace popsim::format_1
