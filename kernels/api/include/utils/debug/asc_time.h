#pragma once

#include "kernels/api/ascendc/dump.h"
