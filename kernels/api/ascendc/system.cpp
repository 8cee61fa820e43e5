#include "kernels/api/ascendc/system.h"

#include "isa/registers.h"
#include "models/platform/platform.h"
#include "sim/program/own_workspace.h"

namespace aicsim::ascendc {
namespace {

struct SystemWorkspace {
  uint8_t* pointer = nullptr;
};

uint8_t*& Workspace() { return core::BlockState<SystemWorkspace>().pointer; }

}  // namespace

}  // namespace aicsim::ascendc

GM_ADDR GetSysWorkSpacePtr() {
  uint8_t* set = aicsim::ascendc::Workspace();
  return set != nullptr ? set : aicsim::program::OwnWorkspace::Current();
}

GM_ADDR aicsim_enter_workspace(GM_ADDR workspace) {
  AscendC::SetSysWorkspaceForce(workspace);
  return AscendC::GetUserWorkspace(workspace);
}

namespace AscendC {

using namespace aicsim;

uint32_t GetRuntimeUBSize() {
  // The end of UB may be the stack of vector functions and the API's scratch space.
  const isa::Target& target = core::Target();
  return target.memory_bytes[isa::Index(isa::Memory::kUb)] - target.has().library.ub_scratch_bytes;
}

int64_t GetSystemCycle() {
  const models::Platform& platform = core::Platform();
  core::Stall(platform.scalar.counter_cycles);
  return static_cast<int64_t>(platform.Microseconds(core::Now()) * platform.system_counter_mhz);
}

void InitSocState() {
  const isa::Registers defaults;
  core::WriteRegisters().transfer.atomic = defaults.transfer.atomic;
  core::WriteRegisters().vector.counter_mode = defaults.vector.counter_mode;
  core::WriteMask(defaults.vector.mask[1], defaults.vector.mask[0]);
  if (!core::Target().has().vector.memory_based()) {
    isa::Registers& registers = core::WriteRegisters();
    registers.vector.saturate_integers = defaults.vector.saturate_integers;
    registers.vector.wrap_casts = defaults.vector.wrap_casts;
    registers.transfer.from_gm = registers.transfer.ub_to_gm = {};
    registers.vector.deq_scale = half(1).bits;
    registers.is_set.deq_scale = true;
  }
  if (core::Target().core == isa::CoreKind::kCube) {
    core::WriteRegisters().cube.l1_boundary = defaults.cube.l1_boundary;
    isa::Registers& registers = core::WriteRegisters();
    registers.cube.pad_value = defaults.cube.pad_value;
    registers.is_set.load_padding = true;
  }
}

void SetSysWorkspaceForce(GM_ADDR workspace) { ascendc::Workspace() = workspace; }

void SetSysWorkspace(GM_ADDR workspace) {
  if (ascendc::Workspace() == nullptr) SetSysWorkspaceForce(workspace);
}

GM_ADDR GetUserWorkspace(GM_ADDR workspace) {
  SetSysWorkspace(workspace);
  return GetSysWorkSpacePtr() + RESERVED_WORKSPACE;
}

}  // namespace AscendC
