#pragma once

#include "analysis/folder/destination.h"
#include "cli/console.h"

namespace popsim::cli {

enum class Format : std::uint8_t { text, csv, json, markdown, lua };

/// The options that say where and how a request runs, and that are no part of its question.
struct Invocation {
  FolderRequest folder;
  RunOptions run;
  Format format = Format::text;

  static Invocation read(const Command& command, OptionReader& options, int usual_threads);
};

/// Prepares and executes a request, and prints the answer.
[[nodiscard]] Exit invoke(const Catalog& catalog, const Request& request, const Console& console,
                          Cluster& cluster);

}  // namespace popsim::cli
