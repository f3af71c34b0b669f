#pragma once

#include "sim/base/settings/setting.h"
