#pragma once

#include "lib/quantization/quantize.h"
