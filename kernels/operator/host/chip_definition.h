// Works out what an OpDef says for one chip.
#pragma once

#include "kernels/operator/definition.h"
#include "models/platform/platform.h"
#include "register/op_def.h"

namespace aicsim::op {

// Throws InputError where the operator is not for that chip, or its lists do not fit together.
Definition DefinitionFor(const std::string& type, const ops::OpDef& written,
                         const models::Platform& platform);

}  // namespace aicsim::op
