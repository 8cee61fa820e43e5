#pragma once

#include "kernels/api/highlevel/math.h"
