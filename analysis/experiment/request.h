#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "sim/base/errors.h"

namespace popsim {

/// A question for popsim as plain data, whether it came from a command line or from JSON.
struct Request {
  using Options = std::map<std::string, std::vector<std::string>>;

  std::string command{};
  std::vector<std::string> operands{};
  Options options{};  ///< The values of each, as typed. A toggle that is on has one empty value.
};

/// The words that only a front end knows, since they name its controls.
struct FrontEnd {
  std::function<std::string(const std::string& option)> name_option = [](const std::string& option) {
    return option;
  };
  /// How the user asks a request, such as a command to paste. Empty if there is no such text.
  std::function<std::string(const Request&)> how_to_ask = [](const Request&) { return std::string(); };

  /// A hint's text, in which each option stands between backticks.
  [[nodiscard]] std::string word(std::string_view hint) const;
  /// A refusal, with its way out.
  [[nodiscard]] std::string word(const InputError& error) const;
};

}  // namespace popsim
