#pragma once

#include "kernels/api/simt/cpp_api.h"
#include "kernels/api/simt/cpp_math.h"
