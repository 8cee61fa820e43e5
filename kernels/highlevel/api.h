// The high-level API on the vector unit. docs/high-level-api.md lists it.
#pragma once

#include "kernels/highlevel/filter.h"
#include "kernels/highlevel/math.h"
#include "kernels/highlevel/normalization.h"
#include "kernels/highlevel/quantization.h"
#include "kernels/highlevel/reduce.h"
#include "kernels/highlevel/reshape.h"
#include "kernels/highlevel/softmax.h"
#include "kernels/highlevel/top_k.h"
