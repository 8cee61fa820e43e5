// What the function gets that notes, before any tiling, what it needs of the platform.
#pragma once

#include "exe_graph/runtime/extended_kernel_context.h"

namespace gert {

class TilingParseContext : public ExtendedKernelContext {
 public:
  TilingParseContext(ComputeNodeInfo& node, fe::PlatFormInfos* platform, void* compile_info)
      : ExtendedKernelContext(node), platform_(platform), compile_info_(compile_info) {}

  fe::PlatFormInfos* GetPlatformInfo() const { return platform_; }
  // The compiler of Ascend C adds nothing to it.
  const char* GetCompiledJson() const { return "{}"; }
  template <class T>
  T* GetCompiledInfo() {
    return static_cast<T*>(compile_info_);
  }

 private:
  fe::PlatFormInfos* platform_;
  void* compile_info_;
};

}  // namespace gert
