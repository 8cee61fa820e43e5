// The user's checkout of the vendor's opbase. It has atvoss, the templates from which many
// operators for register-based vector units are made, and which the vendor's build fetches too.
#pragma once

#include "isa/target.h"
#include "kernels/operator/package/layout.h"

namespace aicsim::op {

// They go ahead of the library's own.
Strings OpbaseIncludeFlags(const Layout& layout, isa::Arch arch);

// Empty without a checkout, and for an architecture that atvoss does not serve.
Paths AtvossSources(const Layout& layout, isa::Arch arch);

// Throws InputError if the operator includes atvoss, and there is no checkout.
void RequireAtvossIfUsed(const Layout& layout, isa::Arch arch);

}  // namespace aicsim::op
