// Temporary: include results_words.h instead.
#pragma once

#include "analysis/studies/common/results_words.h"
