// Registers an operator's definition, for the library that is being loaded.
#pragma once

#include "register/op_def.h"

namespace aicsim::op {

// Both functions run later, once all the statics that they may read are made.
bool RegisterDefinition(const char* type, ops::OpDef (*make)(const char* type));
bool RegisterConfig(const char* type, const char* soc, ops::OpAICoreConfig (*make)());

}  // namespace aicsim::op

#define OP_ADD(opType, ...)                          \
  AICSIM_REGISTRAR = aicsim::op::RegisterDefinition( \
      #opType, [](const char* aicsim_type) -> ::ops::OpDef { return opType(aicsim_type); })

#define REGISTER_OP_AICORE_CONFIG(opType, socVersion, ...) \
  AICSIM_REGISTRAR = aicsim::op::RegisterConfig(#opType, #socVersion, __VA_ARGS__)
