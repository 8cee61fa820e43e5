// Adds `amount` to the first counts[i] elements of each tensor of a list, in place.
#include "register/op_def_registry.h"
#include "register/tilingdata_base.h"

namespace optiling {

BEGIN_TILING_DATA_DEF(ShiftAllTiling)
TILING_DATA_FIELD_DEF(uint32_t, tensors);
END_TILING_DATA_DEF;
REGISTER_TILING_DATA_CLASS(ShiftAll, ShiftAllTiling)

ge::graphStatus Tile(gert::TilingContext* context) {
  const gert::Tensor* counts = context->GetRequiredInputTensor(2);
  ShiftAllTiling tiling;
  tiling.set_tensors(counts->GetShapeSize());
  gert::TilingData* raw = context->GetRawTilingData();
  tiling.SaveToBuffer(raw->GetData(), raw->GetCapacity());
  raw->SetDataSize(tiling.GetDataSize());
  context->SetBlockDim(1);
  return counts->GetData<int64_t>()[0] > 0 ? ge::GRAPH_SUCCESS : ge::GRAPH_FAILED;
}

}  // namespace optiling

namespace ops {

class ShiftAll : public OpDef {
 public:
  explicit ShiftAll(const char* name) : OpDef(name) {
    Input("x").ParamType(DYNAMIC).DataType({ge::DT_FLOAT}).Format({ge::FORMAT_ND});
    Input("amount").Scalar().To("x").Format({ge::FORMAT_ND});
    Input("counts").ValueDepend(REQUIRED).DataType({ge::DT_INT64}).Format({ge::FORMAT_ND});
    Output("x").ParamType(DYNAMIC).DataType({ge::DT_FLOAT}).Format({ge::FORMAT_ND});
    AICore().SetTiling(optiling::Tile).AddConfig("ascend910b");
  }
};
OP_ADD(ShiftAll);

}  // namespace ops
