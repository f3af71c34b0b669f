#include "cli/console.h"

#include <ostream>

#include "sim/base/unicode.h"

namespace popsim::cli {

void Console::note(const std::string& message) const { err << printable(message) << '\n'; }
void Console::warn(const std::string& message) const { err << "warning: " << printable(message) << '\n'; }

}  // namespace popsim::cli
