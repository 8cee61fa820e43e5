// The Tensor API is the user's own copy, which the driver searches after this folder.
#pragma once

#if __has_include_next("tensor_api/tensor.h")
#include_next "tensor_api/tensor.h"
#else
#error "aicsim does not ship the Tensor API: pass -I with your checkout of asc-devkit"
#endif
