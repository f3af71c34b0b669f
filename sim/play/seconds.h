#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <string>

#include "sim/base/settings/reader.h"

namespace popsim {

/// Declares `model.seconds.EVENT`, the time that an event takes at a real table. Returns milliseconds,
/// so that a game's time is a sum of whole numbers.
inline std::int64_t read_event_ms(SettingsReader& experiment, const std::string& event, double seconds,
                                  const std::string& what) {
  return std::llround(1000 * experiment.number("model.seconds." + event, seconds, {0, 3600},
                                               {Source::assumed,
                                                "seconds " + what,
                                                {seconds / 2, seconds * 1.5},
                                                {event + " time", {"{} second{s} of " + event + " time"}}}));
}

/// The setting `rules.time_limit`.
class TimeLimit {
 public:
  /// `step` is the part of the game that is played out when the time is up.
  static TimeLimit read(SettingsReader& experiment, const std::string& step) {
    const double minutes =
        experiment.number("rules.time_limit", 0, {0, 100'000},
                          {Source::house_rule,
                           "minutes; the game ends with the " + step + " in which they run out. 0: no limit",
                           {},
                           {"time limit", {"a time limit of {} minute{s}", {{"0", "no time limit"}}}},
                           {.alternatives = {0, 3, 4, 5, 6, 7, 8, 10, 12, 15, 18, 20, 25, 30, 40, 50, 60}}});
    TimeLimit limit;
    if (minutes > 0) limit.milliseconds_ = std::max(std::llround(60'000 * minutes), 1LL);
    return limit;
  }

  [[nodiscard]] bool is_set() const { return milliseconds_ != 0; }
  /// What the players do about it.
  [[nodiscard]] std::string in_words(const std::string& step) const {
    return Phrase{"After {} minute{s}, finish the " + step + " and stop. The best score then wins."}.of(
        static_cast<double>(milliseconds_) / 60'000);
  }
  [[nodiscard]] bool is_reached_at(std::int64_t clock_ms) const {
    return is_set() && clock_ms >= milliseconds_;
  }

 private:
  std::int64_t milliseconds_ = 0;
};

}  // namespace popsim
