// What each elementwise function computes, what it costs, and which types it takes.
#pragma once

#include "isa/vector/arithmetic.h"
#include "isa/vector/describe.h"

namespace aicsim::isa::vector {

struct FunctionInfo {
  Function function;
  const char* name;
  Arithmetic arithmetic;
  VectorOp cost;
  SupportedTypes source_types;
  Rounding rounding = Rounding::kRint;  // Of the result, to its type.
};

const FunctionInfo& InfoOf(Function);
// Whether the function turns sources of one type into results of the other.
bool Produces(Function, ElementType source, ElementType result);

}  // namespace aicsim::isa::vector
