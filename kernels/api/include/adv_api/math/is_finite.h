#pragma once

#include "lib/math/is_finite.h"
