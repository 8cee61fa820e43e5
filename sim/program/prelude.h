// The keywords and macros that the vendor's compiler has built in. The driver includes this file
// ahead of every source, having defined __NPU_ARCH__ and one of __DAV_CUBE__ and __DAV_VEC__.
#pragma once

#include "sim/program/launch.h"

#define __AICSIM__ 1
#define __CCE__ 1

#if __NPU_ARCH__ == 2201
#define __CCE_AICORE__ 220
#define AICSIM_C_API_2201 1  // The C API declares other functions for each architecture.
#ifdef __DAV_CUBE__
#define __DAV_C220_CUBE__ 1
#else
#define __DAV_C220_VEC__ 1
#endif
#else
#define __CCE_AICORE__ 310
#define __DAV_C310__ 1
#define AICSIM_HAS_REGISTERS 1
#ifdef __DAV_CUBE__
#define __DAV_C310_CUBE__ 1
#else
#define __DAV_C310_VEC__ 1
#endif
#endif

// The old and the new name of the CPU-debug build.
#if defined(ASCENDC_CPU_DEBUG) && !defined(__CCE_KT_TEST__)
#define __CCE_KT_TEST__ 1
#elif defined(__CCE_KT_TEST__) && !defined(ASCENDC_CPU_DEBUG)
#define ASCENDC_CPU_DEBUG 1
#endif

// That build has no separate sides. host_prelude.h takes the device's macros back.
#ifndef ASCENDC_CPU_DEBUG
#define __NPU_DEVICE__ 1
#endif

// Only that build has a way to choose a tiling key.
#ifdef ASCENDC_CPU_DEBUG
#include "models/core/instrumentation.h"
#include "sim/program/cpu_debug.h"
#define TILING_KEY_IS(key) (aicsim_core->tiling_key == (key))
#endif

// tools/driver/frontend.cpp and host_pass.cpp read these annotations.
#define __global__ __attribute__((annotate("aicsim.kernel"), noinline))
#define __aicore__ __attribute__((annotate("aicsim.device")))
#define __host__ __attribute__((annotate("aicsim_host")))
#define __cube__ __attribute__((annotate("aicsim.cube")))
#define __vector__ __attribute__((annotate("aicsim.vector")))
#define __mix__(cube, vector) __attribute__((annotate("aicsim.mix", cube, vector)))
#define __kfc_workspace__ __attribute__((annotate("aicsim.workspace")))
// Blocks of one launch always start together here, which is all that this mode asks for.
#define __schedmode__(mode)
#define __BLOCK_LOCAL__ __attribute__((section("aicsim_block_local")))

// The driver puts this in place of a cast from a number to a pointer, and later takes it out.
extern "C" void* aicsim_on_chip(__UINT64_TYPE__ offset) noexcept;
// Likewise around each read of a pointer that is declared __gm__.
extern "C" void* aicsim_in_gm(const volatile void* pointer) noexcept;

// The driver looks for these calls in the code that a kernel reaches, and at file scope. The values
// of KernelMetaType are those of models::KernelType.
extern "C" inline int aicsim_declare_kernel_type(int /*type*/) { return 0; }
extern "C" inline int aicsim_declare_keyed_type(int /*type*/, bool /*is_the_key*/) { return 0; }
#define AICSIM_JOIN(a, b) a##b
#define AICSIM_CALL_IN_ANY_SCOPE(number, call) \
  [[maybe_unused]] const int AICSIM_JOIN(aicsim_declaration_, number) = call
#define KERNEL_TASK_TYPE_DEFAULT(type) \
  AICSIM_CALL_IN_ANY_SCOPE(__COUNTER__, aicsim_declare_kernel_type(type))
#define KERNEL_TASK_TYPE(key, type) \
  AICSIM_CALL_IN_ANY_SCOPE(__COUNTER__, aicsim_declare_keyed_type(type, TILING_KEY_IS(key)))
