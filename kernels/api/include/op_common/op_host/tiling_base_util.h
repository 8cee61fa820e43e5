// What most tilings ask first.
#pragma once

#include "platform/soc_spec.h"
#include "register/op_impl_registry.h"

namespace Ops::Base {

// Whether the vector unit works on registers.
bool IsRegbaseSocVersion(const gert::TilingParseContext* context);
bool IsRegbaseSocVersion(const gert::TilingContext* context);

// A scalar becomes [1].
const gert::Shape& EnsureNotScalar(const gert::Shape& inShape);

}  // namespace Ops::Base
