#include "isa/arithmetic.h"
#include "sim/runtime/acl_errors.h"
#include "sim/runtime/session.h"
#include "tiling/platform/platform_ascendc.h"

namespace platform_ascendc {
namespace {

using namespace aicsim;

// What the vendor's runtime keeps for itself at the end of UB and of L1.
constexpr uint64_t kReservedOn2201 = 256;
constexpr uint64_t kReservedUbOn3510 = 8192;

const models::Platform& Current() { return sim::CurrentDevice().platform(); }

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
  const bool is_2201 = Current().arch() == isa::Arch::k2201;
  if (memory == kUb) size -= reserved_ub_ + (is_2201 ? kReservedOn2201 : kReservedUbOn3510);
  if (memory == kL1 && is_2201) size -= kReservedOn2201;
}

SocVersion PlatformAscendC::GetSocVersion() const {
  return Current().arch() == isa::Arch::k2201 ? SocVersion::ASCEND910B : SocVersion::ASCEND950;
}

NpuArch PlatformAscendC::GetCurNpuArch() const {
  return static_cast<NpuArch>(Current().architecture);
}

PlatformAscendC* PlatformAscendCManager::GetInstance(const char* /*customSocVersion*/) {
  static PlatformAscendC instance(nullptr);
  return &instance;
}

}  // namespace platform_ascendc
