// z = x * scale + y, where y is optional. The second version can leave the product's sign out.
#include "register/op_def_registry.h"
#include "register/tilingdata_base.h"

namespace optiling {

BEGIN_TILING_DATA_DEF(ScaleAddTiling)
TILING_DATA_FIELD_DEF(uint32_t, count);
TILING_DATA_FIELD_DEF(float, scale);
TILING_DATA_FIELD_DEF(uint32_t, absolute);
END_TILING_DATA_DEF;
REGISTER_TILING_DATA_CLASS(ScaleAdd, ScaleAddTiling)

ge::graphStatus Tile(gert::TilingContext* context) {
  const int64_t count = context->GetInputShape(0)->GetStorageShape().GetShapeSize();
  if (count % 8 != 0) return ge::GRAPH_FAILED;
  ScaleAddTiling tiling;
  tiling.set_count(count);
  tiling.set_scale(*context->GetAttrs()->GetFloat(0));
  tiling.set_absolute(std::string(context->GetAttrs()->GetStr(1)) == "abs");
  gert::TilingData* raw = context->GetRawTilingData();
  tiling.SaveToBuffer(raw->GetData(), raw->GetCapacity());
  raw->SetDataSize(tiling.GetDataSize());
  context->SetBlockDim(1);
  context->SetTilingKey(context->GetOptionalInputShape(1) != nullptr ? 2 : 1);
  context->GetWorkspaceSizes(1)[0] = 0;
  return ge::GRAPH_SUCCESS;
}

}  // namespace optiling

namespace ops {

class ScaleAdd : public OpDef {
 public:
  explicit ScaleAdd(const char* name) : OpDef(name) {
    Input("x").ParamType(REQUIRED).DataType({ge::DT_FLOAT}).Format({ge::FORMAT_ND});
    Input("y").ParamType(OPTIONAL).DataType({ge::DT_FLOAT}).Format({ge::FORMAT_ND});
    Output("z").ParamType(REQUIRED).DataType({ge::DT_FLOAT}).Format({ge::FORMAT_ND});
    Attr("scale").AttrType(REQUIRED).Float();
    Attr("sign").AttrType(OPTIONAL).String("keep").Version(2);
    AICore().SetTiling(optiling::Tile).AddConfig("ascend910b");
  }
};
OP_ADD(ScaleAdd);

}  // namespace ops
