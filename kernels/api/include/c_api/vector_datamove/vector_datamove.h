#pragma once

#include "kernels/api/c_api/vector_transfer.h"

#ifndef AICSIM_C_API_2201
#include "kernels/api/c_api/3510/transfer.h"
#endif
