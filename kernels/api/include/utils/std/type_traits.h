#pragma once

#include "kernels/api/ascendc/standard_library.h"
