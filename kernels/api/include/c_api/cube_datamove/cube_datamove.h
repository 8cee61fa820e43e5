#pragma once

#include "kernels/api/c_api/cube_load.h"
#include "kernels/api/c_api/fixpipe.h"

#ifdef AICSIM_C_API_2201
#include "kernels/api/c_api/2201/cube_load.h"
#else
#include "kernels/api/c_api/3510/cube.h"
#include "kernels/api/c_api/3510/transfer.h"
#endif
