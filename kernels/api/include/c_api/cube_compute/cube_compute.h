#pragma once

#include "kernels/api/c_api/cube.h"
#include "kernels/api/c_api/fixpipe.h"

#ifndef AICSIM_C_API_2201
#include "kernels/api/c_api/3510/cube.h"
#endif
