#pragma once

#include "kernels/ascendc/list_tensor.h"
