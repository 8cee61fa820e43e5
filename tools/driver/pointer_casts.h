// Marks the pointers that a source makes from numbers. See on_chip_pointers.h.
#pragma once

#include <clang/AST/ASTConsumer.h>

#include <memory>

#include "tools/driver/part.h"

namespace aicsim::driver {

// `(T*)n` becomes `(T*)aicsim_on_chip(n)`, unless it names GM. Once it is IR, `(T*)0` would be the
// same as nullptr. A read of a pointer `p` that is declared in GM becomes `aicsim_in_gm(p)`.
std::unique_ptr<clang::ASTConsumer> WithMarkedPointerCasts(std::unique_ptr<clang::ASTConsumer> next,
                                                           Part& part);

}  // namespace aicsim::driver
