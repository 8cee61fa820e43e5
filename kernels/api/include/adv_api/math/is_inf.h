#pragma once

#include "lib/math/is_inf.h"
