#pragma once

#ifndef AICSIM_C_API_2201
#include "kernels/api/c_api/3510/register_transfer.h"
#endif
