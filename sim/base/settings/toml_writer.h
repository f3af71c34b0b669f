#pragma once

#include "sim/base/settings/toml_reader.h"
