// The high-level API on the vector unit. docs/high-level-api.md lists it.
#pragma once

#include "kernels/api/highlevel/channel_norms.h"
#include "kernels/api/highlevel/filter.h"
#include "kernels/api/highlevel/math.h"
#include "kernels/api/highlevel/normalization.h"
#include "kernels/api/highlevel/permute.h"
#include "kernels/api/highlevel/quantization.h"
#include "kernels/api/highlevel/reduce.h"
#include "kernels/api/highlevel/reshape.h"
#include "kernels/api/highlevel/signatures.h"
#include "kernels/api/highlevel/softmax.h"
#include "kernels/api/highlevel/top_k.h"
#include "kernels/api/highlevel/welford.h"

#ifdef AICSIM_HAS_REGISTERS
#include "kernels/api/highlevel/dynamic_broadcast.h"
#include "kernels/api/highlevel/logic.h"
#include "kernels/api/highlevel/math_algorithms.h"
#include "kernels/api/highlevel/philox.h"
#include "kernels/api/highlevel/radix_sort.h"
#include "kernels/api/highlevel/scaling.h"
#endif
