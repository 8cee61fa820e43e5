#include "tools/driver/launch_functions.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Decl.h>
#include <clang/Lex/Preprocessor.h>
#include <fmt/core.h>
#include <llvm/ADT/StringExtras.h>

#include "tools/driver/frontend.h"

namespace aicsim::driver {
namespace {

namespace fs = std::filesystem;

// The kernel's qualified name, and then the host's type for each parameter, one to a line.
constexpr const char* kSignatureMark = "aicsim.signature";
constexpr const char* kStyleMacro = "AICSIM_KERNEL_LAUNCH";

// The header can name none of the source's own types.
std::string HostType(clang::QualType type, const clang::PrintingPolicy& policy) {
  if (const auto* enumeration = type->getAs<clang::EnumType>()) {
    type = enumeration->getDecl()->getIntegerType();
  }
  if (type->isBuiltinType())
    return type.getCanonicalType().getUnqualifiedType().getAsString(policy);
  const bool is_writable = type->isPointerType() && !type->getPointeeType().isConstQualified();
  return is_writable ? "void*" : "const void*";
}

struct LaunchFunction {
  std::string declaration;
  std::string body;
};

LaunchFunction LaunchFunctionOf(const std::string& name, llvm::StringRef signature) {
  const auto [kernel, types] = signature.split('\n');
  llvm::SmallVector<llvm::StringRef> each_type;
  llvm::SplitString(types, each_type, "\n");
  std::string parameters = "uint32_t aicsim_blocks, void* aicsim_stream";
  std::string arguments = "aicsim_blocks, aicsim_stream";
  for (const auto& [index, type] : llvm::enumerate(each_type)) {
    parameters += fmt::format(", {} aicsim_{}", type.str(), index);
    arguments += fmt::format(", aicsim_{}", index);
  }
  return {
      fmt::format("extern \"C\" uint32_t aclrtlaunch_{}({})", name, parameters),
      fmt::format("return ::aicsim::program::LaunchFor(__builtin_return_address(0), &::{}, {});",
                  kernel.str(), arguments)};
}

// A header that keeps its date spares the host code a recompilation.
void Update(const fs::path& path, const std::string& text) {
  const std::string whole = "// Written by aicsim cc.\n" + text;
  if (TryRead(path) != whole) Write(path, whole);
}

}  // namespace

void MarkSignature(llvm::Function& kernel, const clang::FunctionDecl& declaration) {
  if (declaration.getTemplateSpecializationKind() != clang::TSK_Undeclared) return;
  clang::PrintingPolicy policy = declaration.getASTContext().getPrintingPolicy();
  policy.SuppressUnwrittenScope = true;
  std::string signature;
  llvm::raw_string_ostream text(signature);
  declaration.printQualifiedName(text, policy);
  for (const clang::ParmVarDecl* parameter : declaration.parameters()) {
    text << '\n' << HostType(parameter->getType(), policy);
  }
  kernel.addFnAttr(kSignatureMark, signature);
}

const clang::ParmVarDecl* WorkspaceByPosition(const clang::FunctionDecl& kernel,
                                              clang::Preprocessor& preprocessor) {
  const unsigned count = kernel.getNumParams();
  if (count == 0 || !preprocessor.isMacroDefined(kStyleMacro) ||
      !preprocessor.isMacroDefined("HAVE_WORKSPACE")) {
    return nullptr;
  }
  const bool tiling_is_last = count > 1 && preprocessor.isMacroDefined("HAVE_TILING");
  return kernel.getParamDecl(count - (tiling_is_last ? 2 : 1));
}

std::string WriteLaunchFunctions(const std::string& source, const CompileOptions& options,
                                 const std::string& stem) {
  const Part host = Frontend(source, options).ParseForHost(options.archs.front());
  std::map<std::string, Strings> signatures;
  for (const llvm::Function* kernel : DefinedKernels(*host.module)) {
    if (!kernel->hasFnAttribute(kSignatureMark)) continue;
    signatures[kernel->getFnAttribute(kKernelMark).getValueAsString().str()].emplace_back(
        kernel->getFnAttribute(kSignatureMark).getValueAsString());
  }

  const fs::path shared_header = fs::absolute(stem + ".h");
  std::string definitions;
  for (const auto& [name, overloads] : signatures) {
    std::string text = fmt::format("#error \"several kernels are named {}\"", name);
    if (overloads.size() == 1) {
      const auto [declaration, body] = LaunchFunctionOf(name, overloads.front());
      text = declaration + ";";
      // Weak, since several sources may include one kernel. Without lines, so that findings name
      // the caller's.
      definitions += fmt::format(
          "{} __attribute__((weak, nodebug, visibility(\"default\")));\n{} {{\n  {}\n}}\n",
          declaration, declaration, body);
    }
    Update(shared_header.parent_path() / ("aclrtlaunch_" + name + ".h"),
           fmt::format("#pragma once\n#include \"{}\"\n{}\n", shared_header.filename().string(),
                       text));
  }
  // The build knows of this header alone, so it must change with any of the others.
  Update(shared_header, fmt::format("// Signatures: {}\n#pragma once\n#include \"acl/acl_base.h\"\n"
                                    "#ifndef ACLRT_LAUNCH_KERNEL\n"
                                    "#define ACLRT_LAUNCH_KERNEL(kernel) aclrtlaunch_##kernel\n"
                                    "#endif\n",
                                    Digest(definitions)));
  std::string whole_source = stem + ".cpp";
  Update(whole_source,
         fmt::format("#define {}\n#include \"sim/program/launch_function.h\"\n#include \"{}\"\n{}",
                     kStyleMacro, fs::absolute(source).string(), definitions));
  return whole_source;
}

}  // namespace aicsim::driver
