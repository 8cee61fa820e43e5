// y = x, in types of several widths. The attribute is the tiling key.
#include "register/op_def_registry.h"

static ge::graphStatus Tile(gert::TilingContext* context) {
  *context->GetTilingData<int64_t>() = context->GetInputShape(0)->GetStorageShape().GetShapeSize();
  context->SetTilingKey(*context->GetAttrs()->GetInt(0));
  return context->SetBlockDim(1);
}

namespace ops {

class Copy : public OpDef {
 public:
  explicit Copy(const char* name) : OpDef(name) {
    Input("x").ParamType(REQUIRED).DataType({ge::DT_BOOL, ge::DT_INT64, ge::DT_FLOAT8_E5M2});
    Output("y").ParamType(REQUIRED).Follow("x");
    Attr("key").AttrType(OPTIONAL).Int(0);
    AICore().SetTiling(Tile).AddConfig("ascend910b");
  }
};
OP_ADD(Copy);

}  // namespace ops
