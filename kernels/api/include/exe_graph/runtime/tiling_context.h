// What a tiling function gets, and where it leaves its results.
#pragma once

#include "exe_graph/runtime/extended_kernel_context.h"
#include "exe_graph/runtime/tiling_data.h"

// A result's setter, which cannot fail, and its getter.
#define AICSIM_TILING_RESULT(Type, setter, getter, member) \
  ge::graphStatus setter(Type value) {                     \
    member = value;                                        \
    return ge::GRAPH_SUCCESS;                              \
  }                                                        \
  Type getter() const { return member; }

namespace gert {

class TilingContext : public ExtendedKernelContext {
 public:
  TilingContext(ComputeNodeInfo& node, fe::PlatFormInfos* platform, const void* compile_info);

  fe::PlatFormInfos* GetPlatformInfo() const { return platform_; }
  const void* GetCompileInfo() const { return compile_info_; }
  template <class T>
  const T* GetCompileInfo() const {
    return static_cast<const T*>(compile_info_);
  }
  // The runtime's default.
  int32_t GetDeterministic() const { return 0; }
  int32_t GetDeterministicLevel() const { return 0; }

  const StorageShape* GetInputShape(size_t index) const;
  AICSIM_INPUTS_BY_PARAMETER(const StorageShape*, Shape)
  const StorageShape* GetOutputShape(size_t index) const;

  // Every tensor is dense, for which these are the vendor's answers.
  bool InputIsView(size_t /*index*/) const { return false; }
  bool OutputIsView(size_t /*index*/) const { return false; }
  bool OptionalInputIsView(size_t /*ir_index*/) const { return false; }
  bool RequiredInputIsView(size_t /*ir_index*/) const { return false; }
  bool DynamicInputIsView(size_t /*ir_index*/, size_t /*relative_index*/) const { return false; }
  const Stride* GetInputStride(size_t /*index*/) const { return nullptr; }
  AICSIM_INPUTS_BY_PARAMETER(const Stride*, Stride)
  const Stride* GetOutputStride(size_t /*index*/) const { return nullptr; }
  int64_t GetInputOffset(size_t /*index*/) const { return -1; }
  AICSIM_INPUTS_BY_PARAMETER(int64_t, Offset)
  int64_t GetOutputOffset(size_t /*index*/) const { return -1; }

  AICSIM_TILING_RESULT(uint64_t, SetTilingKey, GetTilingKey, key_)
  AICSIM_TILING_RESULT(uint32_t, SetBlockDim, GetBlockDim, blocks_)
  AICSIM_TILING_RESULT(uint32_t, SetSimdNumBlocks, GetSimdNumBlocks, blocks_)
  AICSIM_TILING_RESULT(uint32_t, SetScheduleMode, GetScheduleMode, schedule_mode_)
  AICSIM_TILING_RESULT(uint32_t, SetLocalMemorySize, GetLocalMemorySize, local_memory_bytes_)
  AICSIM_TILING_RESULT(uint32_t, SetDynUBufSize, GetDynUBufSize, local_memory_bytes_)
  AICSIM_TILING_RESULT(uint32_t, SetAicpuBlockDim, GetAicpuBlockDim, cpu_blocks_)
  AICSIM_TILING_RESULT(uint32_t, SetAicpuNumBlocks, GetAicpuNumBlocks, cpu_blocks_)
  AICSIM_TILING_RESULT(int32_t, SetTilingCond, GetTilingCond, condition_)
  AICSIM_TILING_RESULT(bool, SetNeedAtomic, NeedAtomic, needs_atomic_)

  TilingData* GetRawTilingData() { return &data_; }
  // Null where it does not fit.
  template <class T>
  T* GetTilingData() {
    data_.SetDataSize(0);
    return static_cast<T*>(data_.Expand(sizeof(T)));
  }

  // Null where there are too many.
  size_t* GetWorkspaceSizes(size_t workspace_count);
  size_t GetWorkspaceNum() const { return workspace_count_; }

 private:
  fe::PlatFormInfos* platform_;
  const void* compile_info_;
  uint64_t key_ = 0;
  uint32_t blocks_ = 0;
  uint32_t schedule_mode_ = 0;
  uint32_t local_memory_bytes_ = 0;
  uint32_t cpu_blocks_ = 0;
  int32_t condition_ = 0;
  bool needs_atomic_ = false;
  std::vector<char> bytes_;
  TilingData data_;
  size_t workspace_count_ = 0;
  size_t workspaces_[64] = {};
};

}  // namespace gert

#undef AICSIM_TILING_RESULT
