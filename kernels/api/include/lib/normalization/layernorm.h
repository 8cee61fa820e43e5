#pragma once

#include "kernels/api/highlevel/normalization.h"
#include "kernels/api/highlevel/welford.h"
