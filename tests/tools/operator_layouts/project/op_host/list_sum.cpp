// Sums the first elements of a list's tensors, each times its length, onto an initial value.
#include "register/op_def_registry.h"
#include "register/tilingdata_base.h"
#include "tiling/tiling_api.h"

namespace optiling {

BEGIN_TILING_DATA_DEF(Range)
TILING_DATA_FIELD_DEF(uint8_t, first);
TILING_DATA_FIELD_DEF(int16_t, step);
END_TILING_DATA_DEF;
REGISTER_TILING_DATA_CLASS(RangeOp, Range)

// The kernel has a TCubeTiling already, and must not get another.
BEGIN_TILING_DATA_DEF(Product)
TILING_DATA_FIELD_DEF_STRUCT(TCubeTiling, cube);
END_TILING_DATA_DEF;
REGISTER_TILING_DATA_CLASS(ProductOp, Product)

BEGIN_TILING_DATA_DEF(ListSumTiling)
TILING_DATA_FIELD_DEF(uint32_t, count);
TILING_DATA_FIELD_DEF_STRUCT(Range, range);
TILING_DATA_FIELD_DEF_ARR(int32_t, 8, lengths);
TILING_DATA_FIELD_DEF(float, scale);
END_TILING_DATA_DEF;
REGISTER_TILING_DATA_CLASS(ListSum, ListSumTiling)

static ge::graphStatus Tile(gert::TilingContext* context) {
  ListSumTiling tiling;
  uint32_t count = 0;
  for (; context->GetDynamicInputShape(0, count) != nullptr; ++count) {
    tiling.get_lengths()[count] =
        context->GetDynamicInputShape(0, count)->GetStorageShape().GetDim(0);
  }
  tiling.set_count(count);
  tiling.range.set_step(-3);
  tiling.set_scale(0.1F);
  tiling.SaveToBuffer(context->GetRawTilingData()->GetData(),
                      context->GetRawTilingData()->GetCapacity());
  context->GetRawTilingData()->SetDataSize(tiling.GetDataSize());
  context->SetTilingKey(count == 1 ? 1 : 2);
  context->SetBlockDim(1);
  return ge::GRAPH_SUCCESS;
}

}  // namespace optiling

namespace ops {

class ListSum : public OpDef {
 public:
  explicit ListSum(const char* name) : OpDef(name) {
    Input("x")
        .ParamType(DYNAMIC)
        .DataType({ge::DT_FLOAT, ge::DT_INT32})
        .FormatList({ge::FORMAT_ND});
    Input("bias")
        .ParamType(OPTIONAL)
        .DataType({ge::DT_FLOAT, ge::DT_INT32})
        .FormatList({ge::FORMAT_ND});
    Output("sum")
        .ParamType(REQUIRED)
        .DataType({ge::DT_FLOAT, ge::DT_INT32})
        .FormatList({ge::FORMAT_ND})
        .InitValue({ScalarType::INT32, 100});
    AICore().SetTiling(optiling::Tile).AddConfig("ascend910b");
  }
};
OP_ADD(ListSum);

}  // namespace ops
