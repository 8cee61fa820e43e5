#pragma once

#include "kernels/api/ascendc/print.h"
#include "kernels/api/simt/keywords.h"
