#pragma once

#include "kernels/highlevel/math.h"
