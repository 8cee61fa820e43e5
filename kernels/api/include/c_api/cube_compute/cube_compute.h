#pragma once

#include "kernels/api/c_api/cube.h"
#include "kernels/api/c_api/fixpipe.h"
