#include "tools/driver/host_pass.h"

#include <clang/AST/Attr.h>
#include <clang/AST/Decl.h>
#include <clang/AST/Stmt.h>
#include <clang/Basic/DiagnosticIDs.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/MultiplexConsumer.h>
#include <clang/Lex/Preprocessor.h>
#include <clang/Sema/Sema.h>
#include <llvm/IR/IRBuilder.h>

#include "tools/driver/installation.h"
#include "tools/driver/part.h"

namespace aicsim::driver {
namespace {

// What sim/program/host_prelude.h changes.
bool NamesASidesMacro(llvm::StringRef text) {
  return llvm::any_of(
      std::array{"__NPU_ARCH__", "__NPU_DEVICE__", "__NPU_HOST__", "__CCE_AICORE__", "__DAV_"},
      [&](const char* name) { return text.contains(name); });
}

bool HasAnnotation(const clang::FunctionDecl& function, llvm::StringRef name) {
  return llvm::any_of(function.specific_attrs<clang::AnnotateAttr>(),
                      [&](const auto* annotation) { return annotation->getAnnotation() == name; });
}

bool IsDeviceOnly(const clang::FunctionDecl& function) {
  return HasAnnotation(function, kDeviceMark) && !HasAnnotation(function, "aicsim_host");
}

// Kernels become stubs, and other files' objects refer to exported helpers.
bool NeedsDefinition(const clang::FunctionDecl& function) {
  return HasAnnotation(function, kKernelMark) ||
         (IsDeviceOnly(function) && !function.isInlined() && !function.isTemplated() &&
          function.isExternallyVisible());
}

class DeviceBodySkipper : public clang::MultiplexConsumer {
 public:
  using MultiplexConsumer::MultiplexConsumer;

  bool shouldSkipFunctionBody(clang::Decl* declaration) override {
    clang::FunctionDecl* function = declaration->getAsFunction();
    if (function == nullptr) return false;
    if (!NeedsDefinition(*function)) return IsDeviceOnly(*function);
    to_define_.push_back(function);
    return true;
  }

  bool HandleTopLevelDecl(clang::DeclGroupRef declarations) override {
    llvm::erase_if(to_define_, [](clang::FunctionDecl* function) {
      if (!function->hasSkippedBody()) return false;
      function->setHasSkippedBody(false);
      function->setBody(new (function->getASTContext())
                            clang::CompoundStmt(function->getLocation()));
      return true;
    });
    return MultiplexConsumer::HandleTopLevelDecl(declarations);
  }

 private:
  std::vector<clang::FunctionDecl*> to_define_;
};

class DeducedBodyExcuser : public clang::DiagnosticConsumer {
 public:
  explicit DeducedBodyExcuser(clang::CompilerInstance& compiler)
      : compiler_(compiler),
        next_(compiler.getDiagnostics().getClient()),
        owned_(compiler.getDiagnostics().takeClient()) {}

  void EndSourceFile() override { next_->EndSourceFile(); }
  void finish() override { next_->finish(); }

  void HandleDiagnostic(clang::DiagnosticsEngine::Level level,
                        const clang::Diagnostic& diagnostic) override {
    if (level == clang::DiagnosticsEngine::Error && getNumErrors() == 0 &&
        diagnostic.getID() >= clang::diag::DIAG_START_PARSE && IsInDeducedDeviceBody()) {
      // The engine has counted the error already. This also drops its notes.
      return compiler_.getDiagnostics().Reset(/*soft=*/true);
    }
    DiagnosticConsumer::HandleDiagnostic(level, diagnostic);
    next_->HandleDiagnostic(level, diagnostic);
  }

 private:
  // The host may evaluate a constexpr one, so that must be whole.
  bool IsInDeducedDeviceBody() const {
    if (!compiler_.hasSema()) return false;
    for (const auto* scope = compiler_.getSema().CurContext; scope; scope = scope->getParent()) {
      const auto* function = llvm::dyn_cast<clang::FunctionDecl>(scope);
      if (function && IsDeviceOnly(*function))
        return !function->isConstexpr() && !NeedsDefinition(*function);
    }
    return false;
  }

  clang::CompilerInstance& compiler_;
  clang::DiagnosticConsumer* next_;
  std::unique_ptr<clang::DiagnosticConsumer> owned_;
};

}  // namespace

void ExcuseDeducedDeviceBodies(clang::CompilerInstance& compiler) {
  compiler.getDiagnostics().setClient(new DeducedBodyExcuser(compiler));  // It takes ownership.
}

void TrapIfEmptied(llvm::Function& function, const clang::FunctionDecl& declaration) {
  if (function.isDeclaration() || !NeedsDefinition(declaration)) return;
  llvm::IRBuilder<>(&*function.getEntryBlock().getFirstNonPHIOrDbgOrAlloca())
      .CreateIntrinsic(llvm::Intrinsic::trap, {}, {});
}

bool AsksForItsSide(const clang::Preprocessor& preprocessor) {
  // The vendor's CPU build is one pass, with the device's macros throughout.
  if (preprocessor.getIdentifierInfo("ASCENDC_CPU_DEBUG")->hasMacroDefinition()) return false;
  const clang::SourceManager& sources = preprocessor.getSourceManager();
  const std::string own_headers = IncludeRoot().lexically_normal();
  return std::any_of(sources.fileinfo_begin(), sources.fileinfo_end(), [&](const auto& file) {
    const auto text = file.second->getBufferDataIfLoaded();
    return text && !file.first.getName().starts_with(own_headers) && NamesASidesMacro(*text);
  });
}

std::unique_ptr<clang::ASTConsumer> WithoutDeviceBodies(std::unique_ptr<clang::ASTConsumer> next) {
  std::vector<std::unique_ptr<clang::ASTConsumer>> consumers;
  consumers.push_back(std::move(next));
  return std::make_unique<DeviceBodySkipper>(std::move(consumers));
}

}  // namespace aicsim::driver
