#pragma once

#include "sim/include/opdev/fp16_t.h"
