#pragma once

#include "sim/base/words.h"
