#pragma once

#include "lib/math/erf.h"
