#pragma once

#include "lib/math/is_nan.h"
