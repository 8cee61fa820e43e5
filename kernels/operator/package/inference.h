// Completes a call from the operator's own inference, and else from its definition.
#pragma once

#include "kernels/operator/host_code.h"

namespace aicsim::op {

// Checks that the call has what the definition requires, and adds the attributes' defaults.
void CheckInputs(const Definition& definition, Call& call);

void InferOutputs(const HostCode& host, const Definition& definition, Call& call);

}  // namespace aicsim::op
