#pragma once

#include "lib/quantization/ascend_dequant.h"
