#pragma once

#include "sim/lanes/instruction_sets.h"
