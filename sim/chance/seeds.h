#pragma once

#include "sim/chance/chance.h"
