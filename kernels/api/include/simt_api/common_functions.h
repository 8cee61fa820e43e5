#pragma once

#include "kernels/api/ascendc/clock.h"
#include "kernels/api/ascendc/print.h"
#include "kernels/api/simt/keywords.h"
#include "utils/base/sys_constants.h"
