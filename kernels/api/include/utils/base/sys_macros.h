#pragma once

#include "kernels/api/ascendc/built_ins.h"
