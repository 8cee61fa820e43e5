// What a unit test and its kernel get ahead of their first line. The vendor's CPU-debug headers
// bring in all of these.
#pragma once

#include <cmath>
#include <cstring>
#include <iostream>
#include <map>
#include <string>
#include <vector>

#include "kernel_tiling/kernel_tiling.h"
#include "kernels/operator/unit_test/scratch.h"
#include "securec.h"
#include "tikicpulib.h"
