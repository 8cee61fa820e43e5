// The memory-based vector API.
#pragma once

#include "kernels/ascendc/vector/binary.h"
#include "kernels/ascendc/vector/cast.h"
#include "kernels/ascendc/vector/compare_select.h"
#include "kernels/ascendc/vector/control.h"
#include "kernels/ascendc/vector/fill.h"
#include "kernels/ascendc/vector/gather.h"
#include "kernels/ascendc/vector/operators.h"
#include "kernels/ascendc/vector/reduce.h"
#include "kernels/ascendc/vector/sort.h"
#include "kernels/ascendc/vector/transpose.h"
#include "kernels/ascendc/vector/two_results.h"
#include "kernels/ascendc/vector/unary.h"
#include "kernels/ascendc/vector/with_scalar.h"
