#pragma once

#include "lib/math/power.h"
