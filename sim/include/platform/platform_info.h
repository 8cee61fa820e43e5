// The platform of the run, for host code whose context does not hand it out.
#pragma once

#include <array>
#include <unordered_set>

#include "platform/platform_info_def.h"
#include "platform/platform_infos_def.h"

namespace fe {

// Each function returns 0, for success.
class PlatformInfoManager {
 public:
  static PlatformInfoManager& Instance();
  static PlatformInfoManager& GeInstance() { return Instance(); }

  uint32_t InitializePlatformInfo() { return 0; }
  uint32_t GetPlatformInfoWithOutSocVersion(PlatformInfo& info, OptionalInfo& options);
  uint32_t GetPlatformInfoWithOutSocVersion(PlatFormInfos& infos, OptionalInfos& options);
};

}  // namespace fe
