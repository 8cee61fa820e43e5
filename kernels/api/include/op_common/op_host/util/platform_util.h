// Short forms of the platform queries, for a TilingContext or a TilingParseContext.
#pragma once

#include "exe_graph/runtime/tiling_context.h"
#include "exe_graph/runtime/tiling_parse_context.h"
#include "op_common/log/log.h"
#include "tiling/platform/platform_ascendc.h"

namespace aicsim::op {
template <class Context>
platform_ascendc::PlatformAscendC PlatformOf(const Context* context) {
  return platform_ascendc::PlatformAscendC(context->GetPlatformInfo());
}
}  // namespace aicsim::op

namespace Ops::Base {

template <class Context>
uint32_t GetAivCoreNum(const Context* context) {
  return aicsim::op::PlatformOf(context).GetCoreNumAiv();
}

template <class Context>
uint32_t GetAicCoreNum(const Context* context) {
  return aicsim::op::PlatformOf(context).GetCoreNumAic();
}

template <class Context>
uint32_t GetUbSize(const Context* context) {
  uint64_t bytes = 0;
  aicsim::op::PlatformOf(context).GetCoreMemSize(platform_ascendc::CoreMemType::UB, bytes);
  return bytes;
}

template <class Context>
uint32_t GetWorkspaceSize(const Context* context) {
  return aicsim::op::PlatformOf(context).GetLibApiWorkSpaceSize();
}

// The toolkit gives these for every chip.
constexpr uint32_t GetUbBlockSize(const void* /*context*/) { return 32; }
constexpr uint32_t GetVRegSize(const void* /*context*/) { return 256; }
constexpr uint32_t GetCacheLineSize(const void* /*context*/) { return 256; }
constexpr uint32_t GetSectorCacheLineSize(const void* /*context*/) { return 128; }
constexpr uint32_t GetNddmaDcacheSize(const void* /*context*/) { return 8 << 10; }
constexpr uint32_t GetSimtMaxThreadNum(const void* /*context*/) { return 2048; }
constexpr uint32_t GetSimtMaxDCacheSize(const void* /*context*/) { return 128 << 10; }

}  // namespace Ops::Base
