#pragma once

#include "kernels/api/ascendc/static_integers.h"
