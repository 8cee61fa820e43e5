#include "tools/driver/backend.h"

#include <llvm-c/Transforms/PassBuilder.h>
#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/DiagnosticPrinter.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/TargetSelect.h>
#include <llvm/Target/TargetMachine.h>

#include <mutex>

#include "tools/driver/compile.h"

namespace aicsim::driver {
namespace {

// For no CPU in particular, so that a kernel's operations count the same on every host.
std::unique_ptr<llvm::TargetMachine> MakeMachine(const llvm::Module& module, int level,
                                                 const char* cpu = "") {
  static std::once_flag registered;
  std::call_once(registered, [] {
    llvm::InitializeNativeTarget();
    llvm::InitializeNativeTargetAsmPrinter();
    llvm::InitializeNativeTargetAsmParser();
    // As far as at -O3, with which the vendor builds operators. That dissolves a tiling's copy
    // loop.
    constexpr const char* kUnrolling = "unroll-threshold-default";
    llvm::cl::getRegisteredOptions()[kUnrolling]->addOccurrence(0, kUnrolling, "300");
  });
  std::string error;
  const llvm::Target* target = llvm::TargetRegistry::lookupTarget(module.getTargetTriple(), error);
  if (!target) throw std::runtime_error(error);
  llvm::TargetOptions options;
  options.UseInitArray = true;
  options.DebuggerTuning = llvm::DebuggerKind::GDB;
  return std::unique_ptr<llvm::TargetMachine>(
      target->createTargetMachine(module.getTargetTriple(), cpu, "", options, llvm::Reloc::PIC_,
                                  std::nullopt, *llvm::CodeGenOpt::getLevel(level)));
}

void RunPasses(Part& part, const std::string& passes, bool interleave) {
  const auto machine = MakeMachine(*part.module, 2);
  LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
  LLVMPassBuilderOptionsSetLoopInterleaving(options, interleave);
  llvm::cantFail(
      llvm::unwrap(LLVMRunPasses(llvm::wrap(part.module.get()), passes.c_str(),
                                 reinterpret_cast<LLVMTargetMachineRef>(machine.get()), options)));
  LLVMDisposePassBuilderOptions(options);
}

void CollectError(const llvm::DiagnosticInfo* diagnostic, void* errors) {
  if (diagnostic->getSeverity() != llvm::DS_Error) return;
  llvm::raw_string_ostream out(*static_cast<std::string*>(errors));
  llvm::DiagnosticPrinterRawOStream printer(out);
  diagnostic->print(printer);
  out << "\n";
}

}  // namespace

Part Clone(const Part& part) {
  std::string bitcode;
  llvm::raw_string_ostream out(bitcode);
  llvm::WriteBitcodeToFile(*part.module, out);
  Part clone{part.core, {}};
  clone.module = llvm::cantFail(llvm::parseBitcodeFile({bitcode, "host"}, *clone.context));
  return clone;
}

void DropUnusedCode(Part& part) { RunPasses(part, "globaldce", false); }

void FoldConstants(Part& part) {
  RunPasses(part, "function(instsimplify,sccp,simplifycfg,instsimplify)", false);
}

void Optimise(Part& part, int level, bool vectorise) {
  // Only the code generator's errors matter; the optimiser's remarks would be noise.
  part.context->setDiagnosticHandlerCallBack([](const llvm::DiagnosticInfo*, void*) {});
  // A pipeline that is named by its level vectorises whatever the options say; this stops it.
  for (llvm::Function& function : *part.module) {
    if (!vectorise && !function.isDeclaration())
      function.addFnAttr(llvm::Attribute::NoImplicitFloat);
  }
  RunPasses(part, "default<O" + std::to_string(level) + ">", vectorise);
  // The code generator may still use the host's wide moves, as the operations are counted by then.
  for (llvm::Function& function : *part.module)
    function.removeFnAttr(llvm::Attribute::NoImplicitFloat);
}

std::string EmitObject(Part& part, int level) {
  std::string errors;
  part.context->setDiagnosticHandlerCallBack(CollectError, &errors);
  // With no CPU, LLVM tunes for a Pentium, and copies each tensor with a slow string move.
  const auto machine = MakeMachine(*part.module, level, "generic");
  llvm::SmallString<0> object;
  llvm::raw_svector_ostream out(object);
  llvm::legacy::PassManager passes;
  machine->addPassesToEmitFile(passes, out, nullptr, llvm::CodeGenFileType::ObjectFile);
  passes.run(*part.module);
  if (!errors.empty()) throw CompileError(part.module->getSourceFileName() + ": error: " + errors);
  return object.str().str();
}

}  // namespace aicsim::driver
