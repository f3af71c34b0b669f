#pragma once

#include <span>

#include "analysis/answer/answer.h"
#include "analysis/studies/common/trial.h"

namespace popsim {

/// Adds an overview with a row of headline figures for each variant.
void show_variants(Answer& answer, std::span<const Trial> trials);

}  // namespace popsim
