#pragma once

#include "lib/quantization/antiquantize.h"
