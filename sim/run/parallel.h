#pragma once

#include "sim/run/runner.h"
