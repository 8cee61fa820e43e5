#pragma once

#include "kernels/ascendc/print.h"
