#pragma once

#include <math.h>
#include <stdlib.h>

#include "kernels/api/simt/math.h"
#include "simt_api/math_constants.h"

// The C library's own cannot write to UB or GM.
#define sincosf(...) aicsim::simt::SinCos(__VA_ARGS__)
#define modff(...) aicsim::simt::Modf(__VA_ARGS__)
#define frexpf(...) aicsim::simt::Frexp(__VA_ARGS__)
#define remquof(...) aicsim::simt::RemQuo(__VA_ARGS__)
