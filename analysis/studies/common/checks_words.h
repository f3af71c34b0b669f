// The parts of add_checks.
#pragma once

#include "analysis/studies/common/results_words.h"

namespace popsim {

/// Cautions of the stalls, and says what cures them.
void say_stalls(Answer& answer, const Results& results);

/// Cautions of all that the games left untested or flattered, and says how often each house rule mattered.
void say_caveats(Answer& answer, const Results& results);

/// Adds the table `forecast` and what it means, to the lid too.
void say_forecast(Answer& answer, const PosteriorForecast& forecast);

}  // namespace popsim
