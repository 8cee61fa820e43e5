// z = alpha * x + y, where y may be left out: the definition, the inference and the tiling.
#include <algorithm>

#include "log/log.h"
#include "register/op_def_registry.h"
#include "scaled_add_tiling.h"
#include "tiling/platform/platform_ascendc.h"

namespace {

constexpr uint32_t kTileBytes = 16384;
constexpr uint64_t kWithoutY = 1;  // The tiling keys.
constexpr uint64_t kWithY = 2;

ge::graphStatus Tile(gert::TilingContext* context) {
  const gert::Shape& shape = context->GetInputShape(0)->GetStorageShape();
  const gert::StorageShape* y = context->GetOptionalInputShape(1);
  if (y != nullptr && y->GetStorageShape() != shape) {
    OP_LOGE(context->GetNodeName(), "y must have the shape of x");
    return ge::GRAPH_FAILED;
  }
  const uint64_t length = shape.GetShapeSize();
  const uint32_t tile_length =
      kTileBytes / ge::GetSizeByDataType(context->GetInputDesc(0)->GetDataType());
  optiling::ScaledAddTilingData tiling;
  tiling.set_length(length);
  tiling.set_tileLength(tile_length);
  tiling.set_alpha(*context->GetAttrs()->GetFloat(0));
  gert::TilingData* raw = context->GetRawTilingData();
  tiling.SaveToBuffer(raw->GetData(), raw->GetCapacity());
  raw->SetDataSize(tiling.GetDataSize());

  const platform_ascendc::PlatformAscendC platform(context->GetPlatformInfo());
  const uint64_t tiles = (length + tile_length - 1) / tile_length;
  context->SetBlockDim(std::clamp<uint64_t>(tiles, 1, platform.GetCoreNumAiv()));
  context->SetTilingKey(y == nullptr ? kWithoutY : kWithY);
  context->GetWorkspaceSizes(1)[0] = 0;
  return ge::GRAPH_SUCCESS;
}

ge::graphStatus InferShape(gert::InferShapeContext* context) {
  *context->GetOutputShape(0) = *context->GetInputShape(0);
  return ge::GRAPH_SUCCESS;
}

}  // namespace

namespace ops {

class ScaledAdd : public OpDef {
 public:
  explicit ScaledAdd(const char* name) : OpDef(name) {
    const std::vector<ge::DataType> types = {ge::DT_FLOAT16, ge::DT_FLOAT};
    const std::vector<ge::Format> formats = {ge::FORMAT_ND, ge::FORMAT_ND};
    Input("x").ParamType(REQUIRED).DataType(types).Format(formats);
    Input("y").ParamType(OPTIONAL).DataType(types).Format(formats);
    Output("z").ParamType(REQUIRED).DataType(types).Format(formats);
    Attr("alpha").AttrType(OPTIONAL).Float(1);
    SetInferShape(::InferShape);
    AICore().SetTiling(Tile);
    AICore().AddConfig("ascend910b");
    AICore().AddConfig("ascend950");
  }
};

OP_ADD(ScaledAdd);

}  // namespace ops
