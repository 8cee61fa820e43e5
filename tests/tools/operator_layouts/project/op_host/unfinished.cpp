// An operator that has no kernel.
#include "register/op_def_registry.h"

namespace ops {

class Unfinished : public OpDef {
 public:
  explicit Unfinished(const char* name) : OpDef(name) {
    Input("x").ParamType(REQUIRED).DataType({ge::DT_FLOAT}).Format({ge::FORMAT_ND});
    Output("x").ParamType(REQUIRED).DataType({ge::DT_FLOAT}).Format({ge::FORMAT_ND});
    AICore()
        .SetTiling([](gert::TilingContext* context) { return context->SetBlockDim(1); })
        .AddConfig("ascend910b");
  }
};
OP_ADD(Unfinished);

}  // namespace ops
