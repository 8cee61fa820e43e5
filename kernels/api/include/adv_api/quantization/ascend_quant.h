#pragma once

#include "lib/quantization/ascend_quant.h"
