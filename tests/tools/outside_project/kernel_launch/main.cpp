#include <cstdio>

#include "acl/acl.h"
#include "fill.h"
#include "tiling/tiling_api.h"

#ifdef ASCENDC_CPU_DEBUG
#include "tikicpulib.h"
extern "C" void fill(int32_t factor, uint8_t* workspace, FillTiling tiling);
#else
#include "aclrtlaunch_fill.h"
#endif

int main() {
  const auto* platform = platform_ascendc::PlatformAscendCManager::GetInstance();
  matmul_tiling::MatmulApiTiling links_with_the_old_string_abi(*platform);
  FillTiling tiling{1000};
  int32_t values[kCount] = {};
#ifdef ASCENDC_CPU_DEBUG
  auto* workspace = static_cast<uint8_t*>(AscendC::GmAlloc(sizeof(values)));
  ICPU_RUN_KF(fill, 1, 7, workspace, tiling);
  memcpy_s(values, sizeof(values), workspace, sizeof(values));
  AscendC::GmFree(workspace);
#else
  const size_t reserved = platform->GetLibApiWorkSpaceSize();
  void* workspace = nullptr;
  aclrtSetDevice(0);
  aclrtMalloc(&workspace, reserved + sizeof(values), ACL_MEM_MALLOC_HUGE_FIRST);
  if (ACLRT_LAUNCH_KERNEL(fill)(1, nullptr, 7, workspace, &tiling) != ACL_SUCCESS) return 1;
  aclrtSynchronizeDevice();
  aclrtMemcpy(values, sizeof(values), static_cast<uint8_t*>(workspace) + reserved, sizeof(values),
              ACL_MEMCPY_DEVICE_TO_HOST);
  aclrtFree(workspace);
#endif
  std::printf("%d with %u cube cores\n", values[kCount - 1], platform->GetCoreNumAic());
  return values[0] == 7123 ? 0 : 1;
}
