#pragma once

#include "kernels/api/simt/sync.h"
#include "kernels/api/simt/warp.h"
