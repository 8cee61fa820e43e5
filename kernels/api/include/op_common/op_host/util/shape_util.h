// Shapes whose rank or lengths are not known yet.
#pragma once

#include "exe_graph/runtime/shape.h"

namespace Ops::Base {

// A scalar has the axis 0.
template <class Rank, class Axis>
bool CheckAxisBounds(Rank dimNum, Axis axis) {
  const int64_t rank = dimNum, index = axis;
  return index == 0 || (-rank <= index && index < rank);
}

void SetUnknownRank(gert::Shape& shape);
bool IsUnknownRank(const gert::Shape& shape);
void SetUnknownShape(int64_t rank, gert::Shape& shape);
bool IsUnknownShape(const gert::Shape& shape);

}  // namespace Ops::Base
