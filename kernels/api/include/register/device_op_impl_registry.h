// A tiling that a graph may run on the device's CPUs. A single call tiles on the host.
#pragma once

#include "register/op_impl_registry.h"

namespace optiling {

struct DeviceOpImplRegister {
  DeviceOpImplRegister Tiling(gert::OpImplRegisterV2::TilingKernelFunc /*func*/) { return {}; }
};

}  // namespace optiling

#define DEVICE_IMPL_OP_OPTILING(op_type) AICSIM_REGISTRAR = optiling::DeviceOpImplRegister()
