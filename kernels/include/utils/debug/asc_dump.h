#pragma once

#include "kernels/ascendc/dump.h"
