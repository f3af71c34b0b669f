#pragma once

#include "sim/base/files.h"
