#pragma once

// All that a game includes: the contract that it meets, and the engines that then play it.

#include "sim/engine/setup_of.h"
#include "sim/play/contract.h"
