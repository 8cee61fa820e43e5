// Kernels are written in C++17, but aicsim's headers make the driver parse them as C++20. There a
// class with `T() = default;` is no longer an aggregate, and `T{a, b}` stops compiling.
#pragma once

#include <memory>

namespace clang {
class ASTConsumer;
}

namespace aicsim::driver {

// Passes everything on to `next`, with C++17's rule for aggregates restored.
std::unique_ptr<clang::ASTConsumer> WithOldAggregates(std::unique_ptr<clang::ASTConsumer> next);

}  // namespace aicsim::driver
