#pragma once

#include <map>
#include <memory>
#include <string>

#include "sim/base/files.h"

namespace popsim {

/// What was made of the files that an experiment names. Its variants share one of these, so each file is
/// read once, and a file that changes during a run changes nothing. It serves one thread.
class InputCache {
 public:
  explicit InputCache(InputFiles readable = {}) : files(std::move(readable)) {}

  /// What `load` returned when this key was first asked for. One key must always stand for one type.
  template <class Input>
  std::shared_ptr<const Input> get(const std::string& key, const auto& load) {
    std::shared_ptr<const void>& known = inputs_[key];
    if (!known) known = std::make_shared<const Input>(load());
    return std::static_pointer_cast<const Input>(known);
  }

  /// A stored experiment names a file where it once was, and another with the same content may be read in its
  /// place. This has no effect on a path that has been asked for already.
  void add_stand_in(const std::string& path, const std::string& file) { stand_ins_.try_emplace(path, file); }
  /// The file to read for a path: its stand-in, or else itself.
  std::string file_for(const std::string& path) { return stand_ins_.try_emplace(path, path).first->second; }

  InputFiles files;

 private:
  std::map<std::string, std::string> stand_ins_;
  std::map<std::string, std::shared_ptr<const void>> inputs_;
};

}  // namespace popsim
