// The vendor's KernelLaunch style: plain C++ starts a kernel through aclrtlaunch_<kernel>, which
// aclrtlaunch_<kernel>.h declares.
#pragma once

#include "tools/driver/options.h"

namespace clang {
class FunctionDecl;
class ParmVarDecl;
class Preprocessor;
}  // namespace clang

namespace llvm {
class Function;
}

namespace aicsim::driver {

// Records on a kernel what its launch function needs to know.
void MarkSignature(llvm::Function& kernel, const clang::FunctionDecl& declaration);

// The parameter that HAVE_WORKSPACE and HAVE_TILING make the workspace in this style, if any.
const clang::ParmVarDecl* WorkspaceByPosition(const clang::FunctionDecl& kernel,
                                              clang::Preprocessor& preprocessor);

// Writes <stem>.h, and beside it a header for each kernel. Returns the file to compile in place of
// `source`, which adds the functions to it.
std::string WriteLaunchFunctions(const std::string& source, const CompileOptions& options,
                                 const std::string& stem);

}  // namespace aicsim::driver
