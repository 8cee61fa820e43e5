// Works out what an OpDef says for one chip.
#pragma once

#include "kernels/operator/definition.h"
#include "models/platform/platform.h"
#include "register/op_def.h"

namespace aicsim::op {

// What definitions and build files most often call chips of its family, such as "ascend910b".
std::string UsualChipName(const models::Platform& platform);

// "MatMulV3" gives "mat_mul_v3", and "LSTMCell" gives "lstm_cell".
std::string SnakeCase(const std::string& name);

// Throws InputError where the operator is not for that chip, or its lists do not fit together.
Definition DefinitionFor(const std::string& type, const ops::OpDef& written,
                         const models::Platform& platform);

}  // namespace aicsim::op
