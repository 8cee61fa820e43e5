// What the vendor's compiler knows with nothing included. The driver includes this ahead of a
// source that has device code, so all of it must be quick to parse.
#pragma once

#if defined(__PTO_AUTO__) && !defined(__CPU_SIM)
#error "aicsim does not support PTO's automatic mode (__PTO_AUTO__); place tiles with TASSIGN"
#endif

#include "kernels/api/ascendc/language.h"
#include "kernels/api/intrinsics/cube.h"
#include "kernels/api/intrinsics/cube_load.h"
#include "kernels/api/intrinsics/cube_mx.h"
#include "kernels/api/intrinsics/cube_unsupported.h"
#include "kernels/api/intrinsics/fixpipe.h"
#include "kernels/api/intrinsics/scalar.h"
#include "kernels/api/intrinsics/system.h"
#include "kernels/api/intrinsics/transfer.h"
#include "kernels/api/intrinsics/vector.h"

#ifdef AICSIM_HAS_REGISTERS
#include "kernels/api/intrinsics/3510/atomics.h"
#include "kernels/api/intrinsics/3510/cube_load.h"
#include "kernels/api/intrinsics/3510/fixpipe.h"
#include "kernels/api/intrinsics/3510/sync.h"
#include "kernels/api/intrinsics/3510/transfer.h"
#include "kernels/api/intrinsics/register.h"
#include "kernels/api/registers/types.h"
#include "kernels/api/simt/keywords.h"
#endif
