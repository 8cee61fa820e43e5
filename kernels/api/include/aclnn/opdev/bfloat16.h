#pragma once

#include "sim/include/opdev/bfloat16.h"
