#pragma once

#include "kernels/api/ascendc/types.h"
