#include "register/op_impl_registry.h"

static ge::graphStatus SameShape(gert::InferShapeContext* context) {
  *context->GetOutputShape(0) = *context->GetInputShape(0);
  return ge::GRAPH_SUCCESS;
}

IMPL_OP_INFERSHAPE(Shift).InferShape(SameShape);
