#include "../op_kernel/shift_tiling.h"
#include "lengths.h"
#include "register/op_def_registry.h"
#include "register/op_impl_registry.h"

// Only a source for another chip could define it.
ge::graphStatus TileForRegisters(gert::TilingContext* context);

static ge::graphStatus Tile(gert::TilingContext* context) {
  const int64_t length = context->GetInputShape(0)->GetStorageShape().GetShapeSize();
  const std::map<bool, ge::graphStatus (*)(gert::TilingContext*)> others = {
      {true, TileForRegisters}};
  if (others.count(length > 4096) != 0) return others.at(true)(context);
  *context->GetTilingData<ShiftTiling>() = {static_cast<uint32_t>(WholeBlocks(length)),
                                            {*context->GetAttrs()->GetFloat(0), length % 2 == 0}};
  context->SetTilingKey(GET_TPL_TILING_KEY(10));
  return context->SetBlockDim(1);
}
IMPL_OP_OPTILING(Shift).Tiling(Tile);

namespace ops {

class Shift : public OpDef {
 public:
  explicit Shift(const char* name) : OpDef(name) {
    Input("x").ParamType(REQUIRED).DataType({ge::DT_FLOAT}).Format({ge::FORMAT_ND});
    Output("y").ParamType(REQUIRED).DataType({ge::DT_FLOAT}).Format({ge::FORMAT_ND});
    Attr("by").AttrType(OPTIONAL).Float(0.5);
    AICore().AddConfig("ascend910b");
  }
};
OP_ADD(Shift);

}  // namespace ops
