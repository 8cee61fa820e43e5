// An operator's prototype for graphs. It repeats the OpDef, so its clauses are dropped.
#pragma once

#include "graph/operator.h"

namespace aicsim::op {

struct Prototype {
  constexpr Prototype Clause() const { return {}; }
};

}  // namespace aicsim::op

#define REG_OP(type) static_assert(sizeof(aicsim::op::Prototype()
#define OP_END_FACTORY_REG(type) Clause()) != 0);
#define INPUT(name, ...) Clause()
#define OPTIONAL_INPUT(name, ...) Clause()
#define DYNAMIC_INPUT(name, ...) Clause()
#define OUTPUT(name, ...) Clause()
#define DYNAMIC_OUTPUT(name, ...) Clause()
#define ATTR(name, ...) Clause()
#define REQUIRED_ATTR(name, ...) Clause()
#define DATATYPE(name, ...) Clause()
