#pragma once

#include "kernels/api/simt/warp.h"
