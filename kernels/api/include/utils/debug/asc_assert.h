#pragma once

#include "kernels/api/ascendc/print.h"
