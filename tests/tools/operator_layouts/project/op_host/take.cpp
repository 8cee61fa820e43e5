// Its kernel reports the output's shape, and its tiling reads an attribute that it does not list.
#include "register/op_def_registry.h"

static ge::graphStatus Tile(gert::TilingContext* context) {
  *context->GetTilingData<int64_t>() = *context->GetAttrs()->GetInt(0);
  return context->SetBlockDim(1);
}

namespace ops {

class Take : public OpDef {
 public:
  explicit Take(const char* name) : OpDef(name) {
    Input("x").ParamType(REQUIRED).DataType({ge::DT_INT32}).Format({ge::FORMAT_ND});
    Output("x")
        .ParamType(REQUIRED)
        .DataType({ge::DT_INT32})
        .Format({ge::FORMAT_ND})
        .OutputShapeDependOnCompute();
    AICore().SetTiling(Tile).AddConfig("ascend910b");
  }
};
OP_ADD(Take);

}  // namespace ops
