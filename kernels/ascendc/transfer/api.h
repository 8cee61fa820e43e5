// All data movement except that of the cube's own loads and results.
#pragma once

#include "kernels/ascendc/transfer/data_copy.h"
#include "kernels/ascendc/transfer/data_copy_pad.h"
#include "kernels/ascendc/transfer/settings.h"
