#include "tools/driver/frontend.h"

#include <clang/AST/ASTConsumer.h>
#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/CodeGen/CGFunctionInfo.h>
#include <clang/CodeGen/CodeGenABITypes.h>
#include <clang/CodeGen/CodeGenAction.h>
#include <clang/CodeGen/ModuleBuilder.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/TextDiagnosticPrinter.h>
#include <clang/Frontend/Utils.h>
#include <llvm/IR/Instruction.h>
#include <llvm/IR/Intrinsics.h>

#include "isa/simt/shape.h"
#include "models/kernel_type.h"
#include "tools/driver/aggregates.h"
#include "tools/driver/compile.h"
#include "tools/driver/device_rules.h"
#include "tools/driver/host_pass.h"
#include "tools/driver/installation.h"
#include "tools/driver/launch_functions.h"
#include "tools/driver/missing_names.h"
#include "tools/driver/on_chip_pointers.h"
#include "tools/driver/pointer_casts.h"
#include "tools/driver/rewriter.h"
#include "tools/driver/thread_code.h"
#include "tools/driver/type_numbers.h"
#include "tools/driver/vector_scopes.h"

namespace aicsim::driver {
namespace {

using models::KernelType;

// Prints diagnostics as clang does, into one string for each diagnostic and its notes.
class DiagnosticTexts : public clang::DiagnosticConsumer {
 public:
  explicit DiagnosticTexts(clang::DiagnosticOptions* options) : printer_(stream_, options) {}

  void BeginSourceFile(const clang::LangOptions& language,
                       const clang::Preprocessor* preprocessor) override {
    printer_.BeginSourceFile(language, preprocessor);
  }
  void EndSourceFile() override { printer_.EndSourceFile(); }
  void HandleDiagnostic(clang::DiagnosticsEngine::Level level,
                        const clang::Diagnostic& diagnostic) override {
    DiagnosticConsumer::HandleDiagnostic(level, diagnostic);
    missing.Note(level, diagnostic);
    printer_.HandleDiagnostic(level, diagnostic);
    if (level != clang::DiagnosticsEngine::Note || texts.empty()) texts.emplace_back();
    texts.back() += std::exchange(buffer_, {});
  }

  Strings texts;
  MissingNames missing;

 private:
  std::string buffer_;
  llvm::raw_string_ostream stream_{buffer_};
  clang::TextDiagnosticPrinter printer_;
};

std::optional<KernelType> MixType(int64_t cube, int64_t vector) {
  for (const KernelType type :
       {KernelType::kMixVector, KernelType::kMixCube, KernelType::kMix1To1, KernelType::kMix1To2}) {
    if (CoresPerBlock(type, isa::CoreKind::kCube) == cube &&
        CoresPerBlock(type, isa::CoreKind::kVector) == vector) {
      return type;
    }
  }
  return std::nullopt;
}

// A small structure is passed as its separate registers.
unsigned IrArgumentCount(const clang::CodeGen::ABIArgInfo& passing) {
  if (passing.isIgnore()) return 0;
  if (!passing.isDirect() || !passing.getCanBeFlattened()) return 1;
  const auto* fields = llvm::dyn_cast<llvm::StructType>(passing.getCoerceToType());
  return fields ? fields->getNumElements() : 1;
}

bool IsWorkspace(const clang::ParmVarDecl& parameter) {
  return llvm::any_of(parameter.specific_attrs<clang::AnnotateAttr>(), [](const auto* annotation) {
    return annotation->getAnnotation() == kWorkspaceMark;
  });
}

void MarkUsesOfNamespace(llvm::Function& function, const clang::FunctionDecl& declaration) {
  const auto* scope = llvm::dyn_cast<clang::NamespaceDecl>(declaration.getDeclContext());
  if (scope == nullptr) return;
  for (const clang::NamespaceDecl* opening : scope->redecls()) {
    for (const auto* annotation : opening->specific_attrs<clang::AnnotateAttr>()) {
      if (annotation->getAnnotation().starts_with(kUsesMark))
        function.addFnAttr(annotation->getAnnotation());
    }
  }
}

// Generates IR, then moves the annotations of sim/program/prelude.h onto it as marks.
class MarkingAction : public clang::EmitLLVMOnlyAction {
 public:
  MarkingAction(Part& part, bool old_aggregates, bool for_host)
      : EmitLLVMOnlyAction(part.context.get()),
        part_(part),
        old_aggregates_(old_aggregates),
        for_host_(for_host) {}

 private:
  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance& compiler,
                                                        llvm::StringRef file) override {
    NumberTypesAndFormats(compiler.getPreprocessor());
    auto generator = WithDeviceRules(EmitLLVMOnlyAction::CreateASTConsumer(compiler, file), part_);
    generator = WithMarkedPointerCasts(std::move(generator), part_);
    if (for_host_) {
      generator = WithoutDeviceBodies(std::move(generator));
      ExcuseDeducedDeviceBodies(compiler);
    }
    return old_aggregates_ ? WithOldAggregates(std::move(generator)) : std::move(generator);
  }

  void EndSourceFileAction() override {
    EmitLLVMOnlyAction::EndSourceFileAction();
    part_.asks_for_its_side = AsksForItsSide(getCompilerInstance().getPreprocessor());
    part_.module = takeModule();
    if (!part_.module) return;
    DescribeNarrowingReport(*part_.module);
    TraceGmPointers(*part_.module);
    PlaceOnChipArrays(*part_.module);
    DescribeOnChipMark(*part_.module);
    // This table would keep every annotated function alive.
    if (auto* table = part_.module->getNamedGlobal("llvm.global.annotations")) {
      table->eraseFromParent();
    }
    for (llvm::Function& function : *part_.module) {
      // These calls would keep annotated parameters in memory.
      if (function.getIntrinsicID() == llvm::Intrinsic::var_annotation) {
        while (!function.use_empty())
          llvm::cast<llvm::Instruction>(function.user_back())->eraseFromParent();
      }
      const auto* declaration = llvm::dyn_cast_or_null<clang::FunctionDecl>(
          getCodeGenerator()->GetDeclForMangledName(function.getName()));
      if (declaration) Mark(function, *declaration->getMostRecentDecl());
    }
  }

  void Mark(llvm::Function& function, const clang::FunctionDecl& declaration) {
    if (for_host_) TrapIfEmptied(function, declaration);
    if (function.isDeclaration()) MarkUsesOfNamespace(function, declaration);
    std::optional<KernelType> type;
    for (const auto* annotation : declaration.specific_attrs<clang::AnnotateAttr>()) {
      const llvm::StringRef name = annotation->getAnnotation();
      if (name == kDeviceMark || name == kSimtMark || name.starts_with(kUsesMark)) {
        function.addFnAttr(name);
      } else if (name == kLaunchBoundsMark) {
        MarkLaunchBounds(function, declaration, **annotation->args_begin());
      } else if (name == kKernelMark) {
        MarkKernel(function, declaration);
      } else if (name == kVectorFunctionMark) {
        if (!for_host_) MakeVectorScope(function);
      } else if (name == "aicsim.registers") {
        Refuse(declaration, "this architecture has no register-based vector API");
      } else if (name.starts_with("aicsim.")) {
        const auto declared = DeclaredType(*annotation);
        if (!declared) {
          Refuse(declaration, "a kernel's cube and vector cores must be 1:2, 1:1, 1:0 or 0:1");
        } else if (type && type != declared) {
          Refuse(declaration, "this function declares two different kernel types");
        }
        type = declared;
      }
    }
    if (type) function.addFnAttr(kTypeMark, std::to_string(isa::Index(*type)));
  }

  void MarkLaunchBounds(llvm::Function& function, const clang::FunctionDecl& declaration,
                        const clang::Expr& threads) {
    const auto value = threads.getIntegerConstantExpr(declaration.getASTContext());
    if (!value || *value < 1 || *value > int64_t{isa::simt::kMostThreads})
      return Refuse(declaration, "__launch_bounds__ takes 1 to 2048, and __maxnreg__ 1 to 128");
    function.addFnAttr(kLaunchBoundsMark, std::to_string(value->getExtValue()));
  }

  std::optional<KernelType> DeclaredType(const clang::AnnotateAttr& annotation) {
    if (annotation.getAnnotation() == "aicsim.cube") return KernelType::kCube;
    if (annotation.getAnnotation() == "aicsim.vector") return KernelType::kVector;
    std::vector<int64_t> ratio;
    for (const clang::Expr* argument : annotation.args()) {
      const auto value = argument->getIntegerConstantExpr(getCompilerInstance().getASTContext());
      ratio.push_back(value ? value->getExtValue() : -1);
    }
    return ratio.size() == 2 ? MixType(ratio[0], ratio[1]) : std::nullopt;
  }

  void MarkKernel(llvm::Function& function, const clang::FunctionDecl& declaration) {
    if (!declaration.getReturnType()->isVoidType() || declaration.isVariadic() ||
        declaration.isCXXInstanceMember()) {
      return Refuse(declaration,
                    "a __global__ function must return void, and take no `this` or C-style `...`");
    }
    function.addFnAttr(kKernelMark, declaration.getNameAsString());
    if (function.isDeclaration()) return;
    MarkSignature(function, declaration);
    const auto* by_position =
        WorkspaceByPosition(declaration, getCompilerInstance().getPreprocessor());
    const auto signature = declaration.getType()->getCanonicalTypeUnqualified();
    const auto& convention = clang::CodeGen::arrangeFreeFunctionType(
        getCodeGenerator()->CGM(), signature.castAs<clang::FunctionProtoType>());
    unsigned argument = 0;
    const auto mark = [&](const char* name, const std::string& value = "") {
      function.addParamAttr(argument, llvm::Attribute::get(function.getContext(), name, value));
    };
    for (const auto& [parameter, lowered] :
         llvm::zip(declaration.parameters(), convention.arguments())) {
      const auto& [type, passing] = lowered;
      if (passing.isIndirect()) {
        const auto bytes = declaration.getASTContext().getTypeSizeInChars(type).getQuantity();
        mark(kBytesMark, std::to_string(bytes));
      }
      if (IsWorkspace(*parameter) || parameter == by_position) {
        if (!parameter->getType()->isPointerType()) {
          return Refuse(declaration, parameter == by_position
                                         ? "with HAVE_WORKSPACE the last parameter must be a "
                                           "pointer, or with HAVE_TILING the one before it"
                                         : "a __kfc_workspace__ parameter must be a pointer");
        }
        mark(kWorkspaceMark);
      }
      argument += IrArgumentCount(passing);
    }
  }

  void Refuse(const clang::FunctionDecl& declaration, const char* message) {
    clang::DiagnosticsEngine& engine = getCompilerInstance().getDiagnostics();
    // Printing needs a source file to be open, and clang has just closed this one.
    engine.getClient()->BeginSourceFile(getCompilerInstance().getLangOpts());
    engine.Report(declaration.getLocation(),
                  engine.getCustomDiagID(clang::DiagnosticsEngine::Error, "%0"))
        << message;
  }

  Part& part_;
  bool old_aggregates_;
  bool for_host_;
};

std::shared_ptr<clang::CompilerInvocation> MakeInvocation(const Strings& command) {
  std::vector<const char*> words;
  for (const std::string& word : command) words.push_back(word.c_str());
  auto* options = new clang::DiagnosticOptions;  // Reference counted.
  options->IgnoreWarnings = true;
  DiagnosticTexts diagnostics(options);
  clang::CreateInvocationOptions how;
  how.Diags = clang::CompilerInstance::createDiagnostics(options, &diagnostics, false);
  auto invocation = clang::createInvocation(words, how);
  if (!invocation || diagnostics.getNumErrors() != 0) {
    throw CompileError(llvm::join(diagnostics.texts, ""));
  }
  invocation->getFrontendOpts().DisableFree = false;
  invocation->getCodeGenOpts().DisableFree = false;
  invocation->getCodeGenOpts().DisableLLVMPasses = true;
  invocation->getCodeGenOpts().ClearASTBeforeBackend = false;
  return invocation;
}

}  // namespace

Frontend::Frontend(const std::string& source, const CompileOptions& options)
    : source_(source), options_(options) {
  SourceFiles& files = *FilesOf(*options.archs.begin());
  files.status(source_);
  with_built_ins_ = options.is_device_language || files.AnyHasDeviceCode();
}

Inputs Frontend::inputs() const {
  Inputs inputs = files_[0]->inputs();
  inputs.merge(files_[1]->inputs());
  return inputs;
}

Strings Frontend::Command(Core core, bool for_host, bool with_built_ins) const {
  Strings command = {
      LlvmTool("clang++"), "-std=gnu++20", "-fPIC", "-fno-semantic-interposition",
      "-O" + std::to_string(options_.optimisation), options_.debug ? "-g" : "-gline-tables-only",
      "-D__NPU_ARCH__=" + std::to_string(isa::Index(core.arch)),
      core.kind == isa::CoreKind::kCube ? "-D__DAV_CUBE__" : "-D__DAV_VEC__",
      // The same source rounds the same way on every host CPU.
      "-ffp-contract=off",
      // A kernel's mistakes must reach the simulator, and not be optimised into something else.
      "-fno-strict-aliasing", "-fno-finite-loops", "-fno-delete-null-pointer-checks",
      "-fstack-clash-protection",
      // Kernels write `inline` beside macros that include it.
      "-Wno-duplicate-decl-specifier",
      // The vendor's older clang takes these.
      "-Wno-missing-template-arg-list-after-template-kw", "-Wno-enum-constexpr-conversion",
      "-Wno-c++11-narrowing-const-reference", "-Wno-deprecated-enum-enum-conversion", "-include",
      IncludeRoot() / "sim/program/prelude.h"};
  if (for_host)
    command.insert(command.end(), {"-include", IncludeRoot() / "sim/program/host_prelude.h"});
  if (with_built_ins)
    command.insert(command.end(), {"-include", IncludeRoot() / "kernels/api/ascendc/built_ins.h"});
  llvm::append_range(command, options_.flags);
  for (const char* folder : {".", "kernels/api/include", "sim/include"}) {
    command.insert(command.end(), {"-isystem", (IncludeRoot() / folder).lexically_normal()});
  }
  command.insert(command.end(), {"-fsyntax-only", "-x", "c++", source_});
  return command;
}

Part Frontend::Parse(Core core, bool for_host) {
  const bool with_built_ins = with_built_ins_;
  const auto invocation = MakeInvocation(Command(core, for_host, with_built_ins));
  const bool skips_unused_templates = skips_unused_templates_;
  invocation->getLangOpts().DelayedTemplateParsing = skips_unused_templates;
  invocation->getFrontendOpts().SkipFunctionBodies = for_host;
  // What only the skipped bodies use would seem unused.
  if (for_host) invocation->getDiagnosticOpts().Warnings.emplace_back("no-unused");
  Strings system_folders;
  for (const auto& entry : invocation->getHeaderSearchOpts().UserEntries) {
    if (entry.Group > clang::frontend::Angled) system_folders.push_back(entry.Path);
  }
  Part part{core, Origins(system_folders, options_.prefix_map)};

  // Warnings are cached, and may be shown again where there is no terminal.
  invocation->getDiagnosticOpts().ShowColors = false;
  DiagnosticTexts diagnostics(&invocation->getDiagnosticOpts());
  clang::CompilerInstance compiler;
  compiler.setInvocation(invocation);
  compiler.createDiagnostics(&diagnostics, false);
  compiler.createFileManager(FilesOf(core.arch));
  compiler.setVerboseOutputStream(llvm::nulls());
  const auto names_standard = [](const std::string& flag) { return flag.starts_with("-std="); };
  // An older standard was left out of the flags.
  MarkingAction action(part, /*old_aggregates=*/llvm::none_of(options_.flags, names_standard),
                       for_host);
  if (!compiler.ExecuteAction(action) || !part.module) {
    if (!with_built_ins && FilesOf(core.arch)->AnyHasDeviceCode()) {
      with_built_ins_ = true;
      return Parse(core, for_host);
    }
    if (!skips_unused_templates && diagnostics.missing.may_not_matter()) {
      skips_unused_templates_ = true;
      try {
        return Parse(core, for_host);
      } catch (const CompileError& error) {
        // A template that is parsed late also meets later names, which is not the source's fault.
        if (!llvm::StringRef(error.what()).contains("' is ambiguous")) throw;
        throw CompileError(llvm::join(diagnostics.texts, ""));
      }
    }
    const std::string& missing = diagnostics.missing.lines();
    throw CompileError(missing.empty() ? llvm::join(diagnostics.texts, "") : missing);
  }

  const std::lock_guard lock(mutex_);
  for (const std::string& text : diagnostics.texts) {
    if (said_.insert(text).second) warnings_ += text;
  }
  return part;
}

}  // namespace aicsim::driver
