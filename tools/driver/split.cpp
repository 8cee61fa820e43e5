#include "tools/driver/split.h"

#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>

#include "tools/driver/gm_tables.h"
#include "tools/driver/thread_code.h"

namespace aicsim::driver {
namespace {

using namespace llvm;

constexpr const char* kBlockLocalSection = "aicsim_block_local";
// No kernel argument needs more.
const Align kArgumentAlignment(64);

std::string CopySymbol(const Function& kernel, Core core, const std::string& unit) {
  return "aicsim." + core.Name() + "." + unit + "." + kernel.getName().str();
}

// A kernel's arguments, packed end to end.
StructType* PackType(const Function& kernel) {
  std::vector<Type*> fields;
  for (const Argument& argument : kernel.args()) {
    const uint64_t bytes = PointeeBytes(argument);
    fields.push_back(bytes != 0 ? ArrayType::get(Type::getInt8Ty(kernel.getContext()), bytes)
                                : argument.getType());
  }
  return StructType::get(kernel.getContext(), fields, /*isPacked=*/true);
}

uint64_t PackBytes(const Function& kernel) {
  return kernel.getDataLayout().getTypeAllocSize(PackType(kernel));
}

GlobalVariable* AddConstant(Module& module, Constant* value) {
  return new GlobalVariable(module, value->getType(), true, GlobalValue::PrivateLinkage, value);
}

// Its address is null if no part defines it.
GlobalVariable* OptionalSymbol(Module& module, const std::string& name) {
  auto* symbol =
      cast<GlobalVariable>(module.getOrInsertGlobal(name, Type::getInt8Ty(module.getContext())));
  symbol->setLinkage(GlobalValue::ExternalWeakLinkage);
  symbol->setVisibility(GlobalValue::HiddenVisibility);
  return symbol;
}

void Redefine(GlobalObject& global, GlobalValue::LinkageTypes linkage) {
  global.setComdat(nullptr);
  global.setLinkage(linkage);
}

// Makes a file's static variable one variable for all its parts, so that kernels see the value
// that the host's start-up code gave it. A function's statics initialise themselves.
void ShareIfFileStatic(GlobalVariable& variable, const std::string& unit) {
  const StringRef name = variable.getName();
  if (!variable.hasInternalLinkage() || variable.isConstant() || name.starts_with("_ZZ") ||
      name.starts_with("_ZGVZ")) {
    return;
  }
  const uint64_t bytes = variable.getDataLayout().getTypeAllocSize(variable.getValueType());
  variable.setName(name + "." + unit + "." + Twine(bytes));
  Redefine(variable, GlobalValue::LinkOnceODRLinkage);
  variable.setVisibility(GlobalValue::HiddenVisibility);
}

void ReplaceWithStub(Function& kernel, const CompileOptions& options, const std::string& unit) {
  Module& module = *kernel.getParent();
  const auto linkage = kernel.getLinkage();
  kernel.deleteBody();
  kernel.setLinkage(linkage);
  IRBuilder<> builder(BasicBlock::Create(module.getContext(), "", &kernel));

  std::vector<Constant*> copies;
  for (const isa::Arch arch : options.archs) {
    for (const isa::CoreKind kind : {isa::CoreKind::kCube, isa::CoreKind::kVector}) {
      copies.push_back(OptionalSymbol(module, CopySymbol(kernel, {arch, kind}, unit)));
    }
  }
  auto* copies_type = ArrayType::get(builder.getPtrTy(), copies.size());
  Constant* table = ConstantStruct::getAnon(
      {builder.CreateGlobalString(kernel.getFnAttribute(kKernelMark).getValueAsString()),
       builder.getInt64(PackBytes(kernel)), builder.getInt64(copies.size()),
       AddConstant(module, ConstantArray::get(copies_type, copies))});

  StructType* pack_type = PackType(kernel);
  Value* pack = builder.CreateAlloca(pack_type);
  for (Argument& argument : kernel.args()) {
    Value* field = builder.CreateStructGEP(pack_type, pack, argument.getArgNo());
    if (const uint64_t bytes = PointeeBytes(argument)) {
      builder.CreateMemCpy(field, Align(1), &argument, Align(1), bytes);
    } else {
      builder.CreateAlignedStore(&argument, field, Align(1));
    }
  }
  builder.CreateCall(module.getOrInsertFunction("aicsim_stage_kernel", builder.getVoidTy(),
                                                builder.getPtrTy(), builder.getPtrTy()),
                     {AddConstant(module, table), pack});
  builder.CreateRetVoid();
}

void CallAndReturn(IRBuilder<>& builder, Function& callee, ArrayRef<Value*> arguments) {
  CallInst* call = builder.CreateCall(&callee, arguments);
  call->setAttributes(callee.getAttributes().removeFnAttributes(callee.getContext()));
  builder.CreateRet(call->getType()->isVoidTy() ? nullptr : call);
}

// Unpacks the arguments into copies of the running core's own, and calls the kernel.
Function* AddEntry(Function& kernel) {
  IRBuilder<> builder(kernel.getContext());
  Function* entry =
      Function::Create(FunctionType::get(builder.getVoidTy(), {builder.getPtrTy()}, false),
                       GlobalValue::InternalLinkage, "aicsim.entry", kernel.getParent());
  builder.SetInsertPoint(BasicBlock::Create(kernel.getContext(), "", entry));
  StructType* pack_type = PackType(kernel);
  std::vector<Value*> arguments;
  for (const Argument& argument : kernel.args()) {
    Type* type = pack_type->getElementType(argument.getArgNo());
    Value* field = builder.CreateStructGEP(pack_type, entry->getArg(0), argument.getArgNo());
    if (const uint64_t bytes = PointeeBytes(argument)) {
      AllocaInst* copy = builder.CreateAlloca(type);
      copy->setAlignment(kArgumentAlignment);
      builder.CreateMemCpy(copy, kArgumentAlignment, field, Align(1), bytes);
      arguments.push_back(copy);
    } else {
      arguments.push_back(builder.CreateAlignedLoad(type, field, Align(1)));
    }
    if (kernel.getAttributes().hasParamAttr(argument.getArgNo(), kWorkspaceMark)) {
      arguments.back() = builder.CreateCall(
          kernel.getParent()->getOrInsertFunction("aicsim_enter_workspace", type, type),
          arguments.back());
    }
  }
  CallAndReturn(builder, kernel, arguments);
  return entry;
}

// Calls go to the same core's copy of the helper if an Ascend C file defines it, and otherwise
// through this weak definition to the plain symbol, as in a library.
void ImportHelper(Function& helper, Core core) {
  Function* own = Function::Create(helper.getFunctionType(), GlobalValue::LinkOnceAnyLinkage,
                                   helper.getName() + "." + core.Name(), helper.getParent());
  own->setAttributes(helper.getAttributes());
  helper.replaceAllUsesWith(own);
  IRBuilder<> builder(BasicBlock::Create(helper.getContext(), "", own));
  CallAndReturn(builder, helper, to_vector_of<Value*>(make_pointer_range(own->args())));
}

void IsolateFunctions(Module& module, Core core) {
  for (Function* function : to_vector(make_pointer_range(module))) {
    if (IsExportedHelper(*function)) {
      function->setName(function->getName() + "." + core.Name());
      Redefine(*function, function->hasExternalLinkage() ? GlobalValue::ExternalLinkage
                                                         : GlobalValue::WeakODRLinkage);
    } else if (IsImportedHelper(*function)) {
      ImportHelper(*function, core);
    } else if (!function->isDeclarationForLinker()) {
      Redefine(*function, GlobalValue::InternalLinkage);
    }
  }
  for (GlobalAlias& alias : module.aliases()) {
    const auto* target = dyn_cast<Function>(alias.getAliaseeObject());
    if (target && IsExportedHelper(*target) && alias.hasExternalLinkage()) {
      alias.setName(alias.getName() + "." + core.Name());
    } else {
      alias.setLinkage(GlobalValue::InternalLinkage);
    }
  }
}

// Constants may differ between cores, so each copy keeps its own. Variables are the host's.
void IsolateVariables(Module& module, Core core, const std::string& block_local,
                      const std::string& unit) {
  for (GlobalVariable& variable : make_early_inc_range(module.globals())) {
    if (variable.hasAppendingLinkage()) {  // Start-up code, which the host runs once.
      variable.eraseFromParent();
    } else if (variable.isConstant()) {
      if (variable.getSection() == kBlockLocalSection) variable.setSection("");
      if (!variable.isDeclarationForLinker() && !variable.hasPrivateLinkage()) {
        Redefine(variable, GlobalValue::InternalLinkage);
      }
    } else if (variable.getSection() == kBlockLocalSection) {
      variable.setSection(block_local);
      variable.setName(variable.getName() + "." + core.Name());
      variable.setComdat(nullptr);
    } else {
      ShareIfFileStatic(variable, unit);
      if (!variable.isDeclarationForLinker() && !variable.hasLocalLinkage()) {
        Redefine(variable, GlobalValue::LinkOnceODRLinkage);
      }
    }
  }
}

// Findings name the host's lines by where its calls return to.
void KeepHostLines(Module& module) {
  for (Function& function : module) {
    if (function.isDeclaration()) continue;
    function.addFnAttr("disable-tail-calls", "true");
    for (Instruction& instruction : instructions(function)) {
      auto* call = dyn_cast<CallBase>(&instruction);
      if (call && call->getIntrinsicID() == Intrinsic::not_intrinsic) call->setCannotMerge();
    }
  }
  // libbacktrace gets a path right only if it is absolute, and in this version.
  module.setModuleFlag(Module::Max, "Dwarf Version", 4);
  DebugInfoFinder finder;
  finder.processModule(module);
  SmallPtrSet<DIFile*, 32> files;
  for (const DISubprogram* function : finder.subprograms()) files.insert(function->getFile());
  for (const DIScope* scope : finder.scopes()) files.insert(scope->getFile());
  for (DIFile* file : files) {
    const std::string path = file ? PathOf(*file) : "";
    if (!path.starts_with('/')) continue;
    file->replaceOperandWith(0, MDString::get(module.getContext(), path));
    file->replaceOperandWith(1, nullptr);  // Its folder.
  }
}

}  // namespace

void KeepHostCode(Part& part, const CompileOptions& options, const std::string& unit) {
  for (Function* kernel : DefinedKernels(*part.module)) ReplaceWithStub(*kernel, options, unit);
  for (GlobalVariable& variable : part.module->globals()) ShareIfFileStatic(variable, unit);
  KeepHostLines(*part.module);
}

void KeepDeviceCode(Part& part, const KernelTypes& types, const CompileOptions& options,
                    const std::string& unit) {
  Module& module = *part.module;
  const std::string block_local = kBlockLocalSection + ("_" + part.core.Name());
  module.setModuleInlineAsm("");
  IsolateFunctions(module, part.core);
  IsolateVariables(module, part.core, block_local, unit);

  IRBuilder<> builder(module.getContext());
  for (Function* kernel : DefinedKernels(module)) {
    const models::KernelType type = types.at(kernel->getName().str());
    if (CoresPerBlock(type, part.core.kind) == 0) continue;
    Function* entry = AddEntry(*kernel);
    if (options.is_simt) entry = StartInThreads(*entry, *kernel, PackBytes(*kernel));
    // The linker defines __start_ and __stop_ around each section that has a C name.
    Constant* fields = ConstantStruct::getAnon(
        {builder.getInt64(isa::Index(part.core.arch)), builder.getInt64(isa::Index(part.core.kind)),
         builder.getInt64(isa::Index(type)), builder.getInt64(options.auto_sync),
         builder.getInt64(PackBytes(*kernel)), entry,
         OptionalSymbol(module, "__start_" + block_local),
         OptionalSymbol(module, "__stop_" + block_local),
         OptionalSymbol(module, "__start_" + TableListSection(part.core)),
         OptionalSymbol(module, "__stop_" + TableListSection(part.core))});
    GlobalVariable* copy = AddConstant(module, fields);
    copy->setName(CopySymbol(*kernel, part.core, unit));
    copy->setLinkage(GlobalValue::ExternalLinkage);
    copy->setVisibility(GlobalValue::HiddenVisibility);
  }
}

}  // namespace aicsim::driver
