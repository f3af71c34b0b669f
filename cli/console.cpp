#include "cli/console.h"

#include <fmt/core.h>

#include <ostream>

#include "analysis/output/text.h"
#include "sim/base/unicode.h"

namespace popsim::cli {
namespace {

constexpr const char* clear_line = "\r\x1b[K";

}  // namespace

void Console::note(const std::string& message) const { err << printable(message) << '\n'; }
void Console::warn(const std::string& message) const { err << "warning: " << printable(message) << '\n'; }

void ProgressBar::clear() const {
  if (shown_at_ > 0 && console_.shows_progress) console_.err << clear_line << std::flush;
}

void ProgressBar::show(const Progress& progress, double seconds) {
  const double pause = console_.shows_progress ? 0.1 : 30;
  if (seconds < 0.5 || seconds < shown_at_ + pause || progress.games == 0) return;
  shown_at_ = seconds;
  const double share = std::min(1.0, progress.games / progress.all_games);
  const std::string figures =
      fmt::format("{} games/s, {}{} {}", rough_count(progress.games / seconds),
                  progress.may_stop_short ? "at most " : "", duration_text(seconds * (1 - share) / share),
                  progress.is_to_next_look ? "to the next look at the results" : "left");
  if (console_.shows_progress) {
    constexpr int width = 20;
    console_.err << fmt::format("{}[{:<{}}] {:3.0f}%  {}", clear_line,
                                std::string(static_cast<std::size_t>(share * width), '#'), width, 100 * share,
                                figures);
  } else {
    console_.err << fmt::format("{:.0f}% after {}: {}\n", 100 * share, duration_text(seconds), figures);
  }
  console_.err.flush();
}

}  // namespace popsim::cli
