#include <fmt/ranges.h>

#include <span>

#include "models/platform/platform.h"
#include "op_common/op_host/tiling_base_class.h"
#include "op_common/op_host/tiling_base_util.h"
#include "op_common/op_host/util/math_util.h"
#include "platform/platform_infos_def.h"

namespace Ops::Base {
namespace {

bool IsRegisterBased(const fe::PlatFormInfos* infos) {
  return !CapabilitiesOf(infos->platform().arch()).vector.memory_based();
}

}  // namespace

bool IsRegbaseSocVersion(const gert::TilingParseContext* context) {
  return IsRegisterBased(context->GetPlatformInfo());
}

bool IsRegbaseSocVersion(const gert::TilingContext* context) {
  return IsRegisterBased(context->GetPlatformInfo());
}

ge::graphStatus TilingBaseClass::DoTiling() {
  OP_CHECK_NULL_WITH_CONTEXT(context_, context_);
  ge::graphStatus status = ge::GRAPH_SUCCESS;
  const auto passes = [&](ge::graphStatus step) { return (status = step) == ge::GRAPH_SUCCESS; };
  if (passes(GetShapeAttrsInfo()) && passes(GetPlatformInfo()) &&
      passes(IsCapable() ? ge::GRAPH_SUCCESS : ge::GRAPH_PARAM_INVALID) && passes(DoOpTiling()) &&
      passes(DoLibApiTiling()) && passes(GetWorkspaceSize()) && passes(PostTiling())) {
    context_->SetTilingKey(GetTilingKey());
    DumpTilingInfo();
  }
  return status;
}

uint32_t TilingBaseClass::CalcTschBlockDim(uint32_t sliceNum, uint32_t aicCoreNum,
                                           uint32_t aivCoreNum) {
  return aicCoreNum == 0 ? sliceNum : CeilDiv(sliceNum, aivCoreNum / aicCoreNum);
}

int64_t TilingBaseClass::DefaultTilingInfoDump() {
  OP_LOGD(context_, "tiling key %" PRIu64 ", data %s", context_->GetTilingKey(),
          GetTilingDataDebugStr());
  return 0;
}

std::string TilingBaseClass::GetTensorDebugStr(const gert::StorageShape* shape,
                                               const gert::CompileTimeTensorDesc* tensor) {
  if (shape == nullptr || tensor == nullptr) return "absent";
  return fmt::format("{} {} {}", ToString(tensor->GetDataType()),
                     ToString(shape->GetStorageShape()), ToString(tensor->GetStorageFormat()));
}

std::string TilingBaseClass::GetTilingContextDebugStr() const {
  std::vector<std::string> tensors;
  for (size_t i = 0; i < context_->GetComputeNodeInputNum(); ++i) {
    tensors.push_back(
        fmt::format("input {}: {}", i,
                    GetTensorDebugStr(context_->GetInputShape(i), context_->GetInputDesc(i))));
  }
  for (size_t i = 0; i < context_->GetComputeNodeOutputNum(); ++i) {
    tensors.push_back(
        fmt::format("output {}: {}", i,
                    GetTensorDebugStr(context_->GetOutputShape(i), context_->GetOutputDesc(i))));
  }
  return fmt::to_string(fmt::join(tensors, "; "));
}

std::string TilingBaseClass::GetTilingDataDebugStr() const {
  gert::TilingData* data = context_->GetRawTilingData();
  const std::span words(static_cast<const int32_t*>(data->GetData()),
                        data->GetDataSize() / sizeof(int32_t));
  return fmt::to_string(fmt::join(words, ", "));
}

}  // namespace Ops::Base
