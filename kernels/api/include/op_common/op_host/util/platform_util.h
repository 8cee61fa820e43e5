// Short forms of the platform queries, for a TilingContext or a TilingParseContext.
#pragma once

#include <type_traits>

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
template <class Context = void>
constexpr uint32_t GetUbBlockSize(const std::type_identity_t<Context>* /*context*/) {
  return 32;
}
template <class Context = void>
constexpr uint32_t GetVRegSize(const std::type_identity_t<Context>* /*context*/) {
  return 256;
}
template <class Context = void>
constexpr uint32_t GetCacheLineSize(const std::type_identity_t<Context>* /*context*/) {
  return 256;
}
template <class Context = void>
constexpr uint32_t GetSectorCacheLineSize(const std::type_identity_t<Context>* /*context*/) {
  return 128;
}
template <class Context = void>
constexpr uint32_t GetNddmaDcacheSize(const std::type_identity_t<Context>* /*context*/) {
  return 8 << 10;
}
template <class Context = void>
constexpr uint32_t GetSimtMaxThreadNum(const std::type_identity_t<Context>* /*context*/) {
  return 2048;
}
template <class Context = void>
constexpr uint32_t GetSimtMaxDCacheSize(const std::type_identity_t<Context>* /*context*/) {
  return 128 << 10;
}

}  // namespace Ops::Base
