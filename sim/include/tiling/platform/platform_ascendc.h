// What host code can ask about the simulated chip when it works out a tiling.
#pragma once

#include <cstdint>

enum class NpuArch : uint32_t { DAV_2201 = 2201, DAV_3510 = 3510, DAV_RESV = 0xffff };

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
  ASCEND910_93 = 12,
  RESERVED_VERSION = 99999,
};

enum class ReservedSize : uint8_t { RESERVED_SIZE_8K, RESERVED_SIZE_16K, RESERVED_SIZE_32K };

class PlatformAscendC {
 public:
  explicit PlatformAscendC(fe::PlatFormInfos* /*platformInfo*/) {}

  uint32_t GetCoreNum() const { return GetCoreNumAiv(); }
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
  uint32_t GetResGroupBarrierWorkSpaceSize() const { return 1 << 20; }
  uint32_t GetVecRegLen() const { return 256; }

  void GetCoreMemSize(const CoreMemType& memType, uint64_t& size) const;
  void ReserveLocalMemory(ReservedSize size) { reserved_ub_ = 8192U << static_cast<int>(size); }

  SocVersion GetSocVersion() const;
  NpuArch GetCurNpuArch() const;

 private:
  uint32_t reserved_ub_ = 0;
};

class PlatformAscendCManager {
 public:
  // Always describes the platform of the run, so that a tiling fits the chip that it runs on.
  static PlatformAscendC* GetInstance(const char* customSocVersion = nullptr);
};

}  // namespace platform_ascendc
