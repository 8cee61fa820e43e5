#pragma once

#include "kernels/api/c_api/vector_reorder.h"

#ifdef AICSIM_C_API_2201
#include "kernels/api/c_api/2201/vector_arithmetic.h"
#include "kernels/api/c_api/2201/vector_convert.h"
#include "kernels/api/c_api/2201/vector_reduce.h"
#include "kernels/api/c_api/2201/vector_select.h"
#endif
