// A stored experiment names a file where it once was. Another with the same content may be read in its place.
#pragma once

#include <string>

#include "sim/base/input_cache.h"

namespace popsim {

/// Has `file` read in place of `path`, unless `path` has been asked for already.
inline void add_stand_in(InputCache& cache, const std::string& path, const std::string& file) {
  cache.get<std::string>("file " + path, [&] { return file; });
}

/// The file to read for a path: its stand-in, or else itself.
inline std::string file_for(InputCache& cache, const std::string& path) {
  return *cache.get<std::string>("file " + path, [&] { return path; });
}

}  // namespace popsim
