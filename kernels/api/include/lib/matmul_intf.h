// The Matmul object. docs/matmul-object.md describes it.
#pragma once

#include "kernel_operator.h"
#include "kernels/api/ascendc/rounding.h"
#include "kernels/api/matmul_object/matmul.h"

// Kernels write `object.template IterateAll(c)`, which the vendor's compiler accepts.
#pragma clang diagnostic ignored "-Wmissing-template-arg-list-after-template-kw"

namespace AscendC {

template <class A_TYPE, class B_TYPE, class C_TYPE, class BIAS_TYPE = C_TYPE,
          const auto& MM_CFG = CFG_NORM, class MM_CB = MatmulCallBackFunc<>,
          template <const auto&, class...> class MATMUL_POLICY = Impl::Detail::MatmulPolicy>
#ifdef ASCENDC_CUBE_ONLY
using Matmul = MatmulImpl<A_TYPE, B_TYPE, C_TYPE, BIAS_TYPE, MM_CFG, MM_CB, MATMUL_POLICY>;
#else
using Matmul = MatmulClient<A_TYPE, B_TYPE, C_TYPE, BIAS_TYPE, MM_CFG, MM_CB, MATMUL_POLICY>;
#endif

}  // namespace AscendC

#ifdef ASCENDC_CUBE_ONLY
#define REGIST_MATMUL_OBJ(tpipe, workspace, ...) aicsim::mm::InitEach(tpipe, __VA_ARGS__)
#else
// The cube core serves the vector cores here, and then returns from the enclosing function.
#define REGIST_MATMUL_OBJ(tpipe, workspace, ...)                \
  const aicsim::mm::CrossCoreRegistration aicsim_registration = \
      aicsim::mm::Register(tpipe, workspace, __VA_ARGS__);      \
  if (aicsim_registration.has_served()) return
#endif
#define REGIST_CUBE_OBJ REGIST_MATMUL_OBJ
