#pragma once

#include "kernels/api/ascendc/clock.h"
#include "kernels/api/ascendc/dump.h"
