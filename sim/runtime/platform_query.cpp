#include "isa/arithmetic.h"
#include "sim/runtime/acl_errors.h"
#include "sim/runtime/session.h"
#include "tiling/platform/platform_ascendc.h"

namespace platform_ascendc {
namespace {

using namespace aicsim;

const models::Platform& Current() { return sim::CurrentPlatform(); }

}  // namespace

uint32_t PlatformAscendC::GetCoreNumAic() const { return Current().cores(isa::CoreKind::kCube); }

uint32_t PlatformAscendC::GetCoreNumAiv() const { return Current().cores(isa::CoreKind::kVector); }

uint32_t PlatformAscendC::CalcTschNumBlocks(uint32_t sliceNum, uint32_t aicCoreNum,
                                            uint32_t aivCoreNum) const {
  if (aicCoreNum == 0 || aicCoreNum > aivCoreNum) return sliceNum;
  const uint32_t ratio = aivCoreNum / aicCoreNum;
  const uint32_t blocks = CeilDiv(sliceNum, ratio);
  return ratio == 2 && blocks > aicCoreNum ? 0 : blocks;
}

void PlatformAscendC::GetCoreMemSize(const CoreMemType& memType, uint64_t& size) const {
  using enum isa::Memory;
  constexpr isa::Memory kMemories[] = {kL0a, kL0b, kL0c, kL1, kGm, kUb, kGm, kFb, kBt};
  size = 0;
  if (memType >= CoreMemType::RESERVED) {
    host::Fail(isa::FaultKind::kParameter, "GetCoreMemSize: there is no such memory");
    return;
  }
  const isa::Memory memory = kMemories[isa::Index(memType)];
  size =
      memType == CoreMemType::L2 ? Current().l2_bytes : Current().memory_bytes[isa::Index(memory)];
  const isa::LibraryCapabilities& library = CapabilitiesOf(Current().arch()).library;
  if (memory == kUb) size -= reserved_ub_ + library.ub_hidden_bytes;
  if (memory == kL1) size -= library.l1_hidden_bytes;
}

SocVersion PlatformAscendC::GetSocVersion() const {
  return static_cast<SocVersion>(CapabilitiesOf(Current().arch()).library.soc_version);
}

NpuArch PlatformAscendC::GetCurNpuArch() const {
  return static_cast<NpuArch>(Current().architecture);
}

PlatformAscendC* PlatformAscendCManager::GetInstance(const char* /*customSocVersion*/) {
  static PlatformAscendC instance(nullptr);
  return &instance;
}

}  // namespace platform_ascendc
