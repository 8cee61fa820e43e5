// Broadcasting by NumPy's rules.
#pragma once

#include <vector>

#include "exe_graph/runtime/infer_shape_context.h"

namespace Ops::Base {

bool BroadcastShape(const std::vector<const gert::Shape*>& inShapes, gert::Shape* outShape);
bool BroadcastShape(const gert::Shape* in1Shape, const gert::Shape* in2Shape,
                    gert::Shape* outShape);

// The first output gets the broadcast shape of the first two inputs, or of the first `inputNum`.
ge::graphStatus InferShape4Broadcast(gert::InferShapeContext* context);
ge::graphStatus InferShape4Broadcast(gert::InferShapeContext* context, size_t inputNum);

}  // namespace Ops::Base
