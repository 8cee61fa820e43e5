// AscendC::Reg, and its older spelling MicroAPI. docs/registers.md lists what it covers.
#pragma once

#include "kernels/api/registers/arithmetic.h"
#include "kernels/api/registers/casts.h"
#include "kernels/api/registers/dump.h"
#include "kernels/api/registers/loads.h"
#include "kernels/api/registers/masks.h"
#include "kernels/api/registers/rearrange.h"
#include "kernels/api/registers/reductions.h"
#include "kernels/api/registers/stores.h"

namespace AscendC {

inline constexpr uint32_t VECTOR_REG_WIDTH_2XVL = 2 * aicsim::isa::reg::kRegisterBytes;

template <auto kFunction, class... Arguments>
void VF_CALL(Arguments&&... arguments) {
  asc_vf_call<kFunction>(arguments...);
}

}  // namespace AscendC
