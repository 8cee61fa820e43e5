#include "isa/arithmetic.h"
#include "platform/platform_infos_def.h"
#include "sim/runtime/acl_errors.h"
#include "tiling/platform/platform_ascendc.h"

namespace platform_ascendc {

using namespace aicsim;

const fe::PlatFormInfos& PlatformAscendC::infos() const {
  static const fe::PlatFormInfos of_the_run;
  return infos_ ? *infos_ : of_the_run;
}

uint32_t PlatformAscendC::GetCoreNum() const { return infos().GetCoreNum(); }

uint32_t PlatformAscendC::GetCoreNumAic() const { return infos().GetCoreNumByType("AiCore"); }

uint32_t PlatformAscendC::GetCoreNumAiv() const { return infos().GetCoreNumByType("VectorCore"); }

uint32_t PlatformAscendC::CalcTschNumBlocks(uint32_t sliceNum, uint32_t aicCoreNum,
                                            uint32_t aivCoreNum) const {
  if (aicCoreNum == 0 || aicCoreNum > aivCoreNum) return sliceNum;
  const uint32_t ratio = aivCoreNum / aicCoreNum;
  const uint32_t blocks = CeilDiv(sliceNum, ratio);
  return ratio == 2 && blocks > aicCoreNum ? 0 : blocks;
}

void PlatformAscendC::GetCoreMemSize(const CoreMemType& memType, uint64_t& size) const {
  using enum CoreMemType;
  size = 0;
  if (memType >= RESERVED) {
    host::Fail(isa::FaultKind::kParameter, "GetCoreMemSize: there is no such memory");
    return;
  }
  const models::Platform& platform = infos().platform();
  if (memType == FB || memType == BT) {
    size = platform.memory_bytes[isa::Index(memType == FB ? isa::Memory::kFb : isa::Memory::kBt)];
  } else {
    infos().GetLocalMemSize(static_cast<fe::LocalMemType>(memType), size);
  }
  const isa::LibraryCapabilities& library = CapabilitiesOf(platform.arch()).library;
  if (memType == UB) size -= reserved_ub_ + library.ub_hidden_bytes;
  if (memType == L1) size -= library.l1_hidden_bytes;
}

void PlatformAscendC::GetCoreMemBw(const CoreMemType& memType, uint64_t& bwSize) const {
  infos().GetLocalMemBw(static_cast<fe::LocalMemType>(memType), bwSize);
}

SocVersion PlatformAscendC::GetSocVersion() const {
  return static_cast<SocVersion>(CapabilitiesOf(infos().platform().arch()).library.soc_version);
}

NpuArch PlatformAscendC::GetCurNpuArch() const {
  return static_cast<NpuArch>(infos().platform().architecture);
}

PlatformAscendC* PlatformAscendCManager::GetInstance(const char* /*customSocVersion*/) {
  static PlatformAscendC instance(nullptr);
  return &instance;
}

}  // namespace platform_ascendc
