#pragma once

#include "lib/math/frac.h"
