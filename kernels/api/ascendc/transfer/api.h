// All data movement except that of the cube's own loads and results.
#pragma once

#include "kernels/api/ascendc/transfer/data_copy.h"
#include "kernels/api/ascendc/transfer/data_copy_pad.h"
#include "kernels/api/ascendc/transfer/settings.h"
