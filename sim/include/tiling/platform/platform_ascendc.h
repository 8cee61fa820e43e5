// What host code can ask about the simulated chip when it works out a tiling.
#pragma once

#include <cstdint>

#include "platform/soc_spec.h"

namespace fe {
class PlatFormInfos;
}

namespace platform_ascendc {

enum class CoreMemType : uint8_t { L0_A, L0_B, L0_C, L1, L2, UB, HBM, FB, BT, RESERVED };

enum class SocVersion : uint32_t {
  ASCEND910,
  ASCEND910B,
  ASCEND310P,
  ASCEND310B,
  ASCEND950,
  ASCEND910_95 = ASCEND950,
  ASCEND910_55,
  AS31XM1,
  ASCEND031,
  ASCEND035,
  ASCEND310,
  ASCEND610,
  ASCEND610Lite,
  ASCEND910_93,
  BS9SX1A,
  BS9SX2A,
  HI3796CV300CS,
  HI3796CV300ES,
  MC61AM21A,
  MC62,
  SD3403,
  KIRINX90,
  KIRIN9030,
  MC32DM11A,
  ASCEND350,
  MC62CM12A = MC62,
  RESERVED_VERSION = 99999,
};

enum class ReservedSize : uint8_t { RESERVED_SIZE_8K, RESERVED_SIZE_16K, RESERVED_SIZE_32K };

class PlatformAscendC {
 public:
  // Null stands for the platform of the run.
  explicit PlatformAscendC(fe::PlatFormInfos* platformInfo) : infos_(platformInfo) {}

  uint32_t GetCoreNum() const;
  uint32_t GetCoreNumAic() const;
  uint32_t GetCoreNumAiv() const;
  // Only coupled architectures have vector cores beside their AI Cores.
  uint32_t GetCoreNumVector() const { return 0; }

  // The blocks that `sliceNum` vector-core slices need, or 0 if there are too few cube cores.
  uint32_t CalcTschNumBlocks(uint32_t sliceNum, uint32_t aicCoreNum, uint32_t aivCoreNum) const;
  uint32_t CalcTschBlockDim(uint32_t sliceNum, uint32_t aicCoreNum, uint32_t aivCoreNum) const {
    return CalcTschNumBlocks(sliceNum, aicCoreNum, aivCoreNum);
  }

  uint32_t GetLibApiWorkSpaceSize() const { return 16 << 20; }
  uint32_t GetResCubeGroupWorkSpaceSize() const { return 1 << 20; }
  uint32_t GetResGroupBarrierWorkSpaceSize() const { return 1 << 20; }
  uint32_t GetVecRegLen() const { return 256; }

  void GetCoreMemSize(const CoreMemType& memType, uint64_t& size) const;
  // In bytes per cycle, of L2 or HBM.
  void GetCoreMemBw(const CoreMemType& memType, uint64_t& bwSize) const;
  void ReserveLocalMemory(ReservedSize size) { reserved_ub_ = 8192U << static_cast<int>(size); }

  SocVersion GetSocVersion() const;
  NpuArch GetCurNpuArch() const;

 private:
  const fe::PlatFormInfos& infos() const;

  const fe::PlatFormInfos* infos_;
  uint32_t reserved_ub_ = 0;
};

class PlatformAscendCManager {
 public:
  // Always describes the platform of the run, so that a tiling fits the chip that it runs on.
  static PlatformAscendC* GetInstance(const char* customSocVersion = nullptr);
};

}  // namespace platform_ascendc
