// An operator that sets its functions on its definition.
#include "register/op_def_registry.h"
#include "register/tilingdata_base.h"

namespace optiling {

BEGIN_TILING_DATA_DEF(ScaleTiling)
TILING_DATA_FIELD_DEF(uint32_t, length);
TILING_DATA_FIELD_DEF(float, factor);
END_TILING_DATA_DEF;

REGISTER_TILING_DATA_CLASS(ScaleV2, ScaleTiling)

// Not static: two versions of the library have this symbol.
ge::graphStatus TileScale(gert::TilingContext* context) {
  ScaleTiling tiling;
  tiling.set_length(context->GetInputTensor(0)->GetShapeSize());
  tiling.set_factor(*context->GetAttrs()->GetFloat(0));
  gert::TilingData* raw = context->GetRawTilingData();
  tiling.SaveToBuffer(raw->GetData(), raw->GetCapacity());
  raw->SetDataSize(tiling.GetDataSize());
  return context->SetBlockDim(BLOCKS);
}

}  // namespace optiling

namespace ops {

class ScaleV2 : public OpDef {
 public:
  explicit ScaleV2(const char* name) : OpDef(name) {
    Input("x").DataType({ge::DT_FLOAT16, ge::DT_FLOAT}).Format({ge::FORMAT_ND, ge::FORMAT_ND});
    Output("y").DataType({ge::DT_FLOAT16, ge::DT_FLOAT}).Format({ge::FORMAT_ND, ge::FORMAT_ND});
    Attr("factor").AttrType(OPTIONAL).Float(2);
    SetInferShape([](gert::InferShapeContext* context) {
      *context->GetOutputShape(0) = *context->GetInputShape(0);
      return ge::GRAPH_SUCCESS;
    });
    SetInferDataType([](gert::InferDataTypeContext* context) {
      return context->SetOutputDataType(0, context->GetInputDataType(0));
    });
    AICore().SetTiling(optiling::TileScale).AddConfig("ascend910b");
  }
};

OP_ADD(ScaleV2);

}  // namespace ops
