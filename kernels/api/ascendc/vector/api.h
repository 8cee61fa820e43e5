// The memory-based vector API.
#pragma once

#include "kernels/api/ascendc/vector/binary.h"
#include "kernels/api/ascendc/vector/cast.h"
#include "kernels/api/ascendc/vector/compare_select.h"
#include "kernels/api/ascendc/vector/control.h"
#include "kernels/api/ascendc/vector/fill.h"
#include "kernels/api/ascendc/vector/gather.h"
#include "kernels/api/ascendc/vector/operators.h"
#include "kernels/api/ascendc/vector/reduce.h"
#include "kernels/api/ascendc/vector/sort.h"
#include "kernels/api/ascendc/vector/transpose.h"
#include "kernels/api/ascendc/vector/two_results.h"
#include "kernels/api/ascendc/vector/unary.h"
#include "kernels/api/ascendc/vector/with_scalar.h"
