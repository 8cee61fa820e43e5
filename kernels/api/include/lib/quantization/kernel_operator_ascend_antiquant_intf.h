#pragma once

#include "lib/quantization/ascend_antiquant.h"
