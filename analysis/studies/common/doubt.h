// Temporary: include posterior_forecast.h instead.
#pragma once

#include "analysis/studies/common/posterior_forecast.h"
