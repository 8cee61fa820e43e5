#pragma once

#include "kernels/api/ascendc/list_tensor.h"
