// The host's own parse of a source, which sees none of the device's macros.
#pragma once

#include <memory>

namespace clang {
class ASTConsumer;
class CompilerInstance;
class FunctionDecl;
class Preprocessor;
}  // namespace clang

namespace llvm {
class Function;
}

namespace aicsim::driver {

// After a parse for a core: whether the host's could differ from it.
bool AsksForItsSide(const clang::Preprocessor& preprocessor);

// Device code may be ill-formed without those macros, and the host needs none of it. With
// SkipFunctionBodies set, this leaves device functions undefined, or empty where they are exported.
std::unique_ptr<clang::ASTConsumer> WithoutDeviceBodies(std::unique_ptr<clang::ASTConsumer> next);
// Clang parses the body of a function that returns `auto` all the same. This forgives its errors.
void ExcuseDeducedDeviceBodies(clang::CompilerInstance& compiler);
// So that a call of an empty one from the host does not pass unnoticed.
void TrapIfEmptied(llvm::Function& function, const clang::FunctionDecl& declaration);

}  // namespace aicsim::driver
