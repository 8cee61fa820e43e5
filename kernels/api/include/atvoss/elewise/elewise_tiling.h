#pragma once

#include "op_common/atvoss/elewise/elewise_tiling.h"
