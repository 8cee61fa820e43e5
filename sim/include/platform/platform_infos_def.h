// A chip's description by section and key, as a tiling context hands it out.
#pragma once

#include <memory>

#include "platform/platform_info_def.h"

namespace aicsim::models {
struct Platform;
}

namespace fe {

enum class LocalMemType { L0_A, L0_B, L0_C, L1, L2, UB, HBM, RESERVED };

class PlatFormInfos {
 public:
  // Describes the platform of the run.
  PlatFormInfos() = default;
  // `platform` must outlive it.
  explicit PlatFormInfos(const aicsim::models::Platform& platform) : platform_(&platform) {}

  const aicsim::models::Platform& platform() const;

  bool Init() { return true; }

  // False for a section or a key that aicsim does not describe.
  bool GetPlatformRes(const std::string& label, const std::string& key, std::string& val) const;
  bool GetPlatformRes(const std::string& label, std::map<std::string, std::string>& res) const;
  template <class... Arguments>
  bool GetPlatformResWithLock(const std::string& label, Arguments&&... arguments) const {
    return GetPlatformRes(label, arguments...);
  }
  std::map<std::string, std::vector<std::string>> GetAICoreIntrinsicDtype() const;

  // The vector cores, until it is set.
  uint32_t GetCoreNum() const;
  uint32_t GetCoreNumWithLock() const { return GetCoreNum(); }
  uint32_t GetCoreNumByType(const std::string& core_type) const;
  void SetCoreNum(uint32_t core_num) { core_num_ = core_num; }
  void SetCoreNumByCoreType(const std::string& core_type) {
    SetCoreNum(GetCoreNumByType(core_type));
  }

  // The whole memory, where PlatformAscendC leaves out what the library keeps.
  void GetLocalMemSize(const LocalMemType& mem_type, uint64_t& size) const;
  // A cube core's share of L2 or HBM, in bytes per cycle; 0 for the other memories.
  void GetLocalMemBw(const LocalMemType& mem_type, uint64_t& bw_size) const;

 private:
  const aicsim::models::Platform* platform_ = nullptr;
  uint32_t core_num_ = 0;
};

class OptionalInfos {
 public:
  bool Init() { return true; }
  std::string GetSocVersion() const;
  uint32_t GetAICoreNum() const { return PlatFormInfos().GetCoreNumByType("AiCore"); }
};

}  // namespace fe
