#pragma once

#include "lib/quantization/dequantize.h"
