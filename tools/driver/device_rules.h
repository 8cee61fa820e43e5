// What only the syntax tree shows of device functions: half arithmetic where the scalar unit has
// none, and values that are narrowed for the API.
#pragma once

#include <memory>

#include "tools/driver/part.h"

namespace clang {
class ASTConsumer;
}

namespace aicsim::driver {

// Refuses the former and wraps the latter in aicsim_check_narrowing, before `next` sees them.
std::unique_ptr<clang::ASTConsumer> WithDeviceRules(std::unique_ptr<clang::ASTConsumer> next,
                                                    Part& part);

// Tells the optimiser that a report changes nothing that a kernel can see.
void DescribeNarrowingReport(llvm::Module& module);

}  // namespace aicsim::driver
