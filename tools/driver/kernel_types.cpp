#include "tools/driver/kernel_types.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>

#include "tools/driver/compile.h"

namespace aicsim::driver {
namespace {

using isa::CoreKind;
using llvm::Function;
using models::KernelType;

enum class Role : uint8_t { kOther, kCube, kVector, kMove, kSignal };

// As sim/uses.h declares it.
Role RoleOf(const Function& function) {
  const auto uses = [&](const char* unit) {
    return function.hasFnAttribute(std::string(kUsesMark) + unit);
  };
  if (uses("cube")) return Role::kCube;
  if (uses("vector")) return Role::kVector;
  if (uses("move")) return Role::kMove;
  if (uses("signal")) return Role::kSignal;
  return Role::kOther;
}

// Also follows addresses that are only taken, and tables such as a class's virtual functions.
std::vector<const Function*> ReachedFrom(const Function& kernel) {
  std::vector<const Function*> functions;
  llvm::SetVector<const llvm::Constant*> reached;
  const auto follow = [&](const llvm::User& user) {
    for (const llvm::Value* operand : user.operand_values()) {
      if (const auto* constant = llvm::dyn_cast<llvm::Constant>(operand)) reached.insert(constant);
    }
  };
  reached.insert(&kernel);
  for (size_t i = 0; i < reached.size(); ++i) {
    if (const auto* function = llvm::dyn_cast<Function>(reached[i])) {
      functions.push_back(function);
      for (const llvm::Instruction& instruction : instructions(function)) follow(instruction);
    } else {
      follow(*reached[i]);
    }
  }
  return functions;
}

const Function* CalleeOf(const llvm::Instruction& instruction) {
  const auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction);
  return call ? call->getCalledFunction() : nullptr;
}

// Variables, reference parameters and `this` are taken not to be in device memory.
bool MayPointToDevice(const llvm::Value* pointer, const llvm::DataLayout& layout,
                      llvm::SmallPtrSetImpl<const llvm::Value*>& seen) {
  if (!pointer->getType()->isPointerTy()) return true;
  pointer = pointer->stripInBoundsOffsets();
  bool can_be_null = false;
  bool can_be_freed = false;
  if (!seen.insert(pointer).second || llvm::isa<llvm::AllocaInst, llvm::Constant>(pointer) ||
      pointer->getPointerDereferenceableBytes(layout, can_be_null, can_be_freed) != 0) {
    return false;
  }
  // Unoptimised code loads each pointer from the variable that holds it.
  const auto* load = llvm::dyn_cast<llvm::LoadInst>(pointer);
  if (!load || !llvm::isa<llvm::AllocaInst>(load->getPointerOperand())) return true;
  return llvm::any_of(load->getPointerOperand()->users(), [&](const llvm::User* user) {
    const auto* store = llvm::dyn_cast<llvm::StoreInst>(user);
    return store && MayPointToDevice(store->getValueOperand(), layout, seen);
  });
}

bool StoresThroughPointer(const llvm::Instruction& instruction) {
  const auto* store = llvm::dyn_cast<llvm::StoreInst>(&instruction);
  llvm::SmallPtrSet<const llvm::Value*, 8> seen;
  return store && MayPointToDevice(store->getPointerOperand(), store->getDataLayout(), seen);
}

// The calls that KERNEL_TASK_TYPE_DEFAULT and KERNEL_TASK_TYPE leave in some code. As in the
// vendor's build, the last one counts, and the types of other chips are passed over.
class Declarations {
 public:
  void Note(const llvm::Instruction& instruction) {
    const Function* callee = CalleeOf(instruction);
    const bool keyed = callee && callee->getName() == "aicsim_declare_keyed_type";
    if (!keyed && (!callee || callee->getName() != "aicsim_declare_kernel_type")) return;
    const auto* value = llvm::dyn_cast<llvm::ConstantInt>(instruction.getOperand(0));
    is_valid_ &= value && value->getZExtValue() <= kLastOfAnyChip;
    if (!is_valid_ || value->getZExtValue() > isa::Index(KernelType::kMix1To2)) return;
    const auto type = static_cast<KernelType>(value->getZExtValue());
    if (!keyed) {
      default_ = type;
    } else if (const auto* applies = llvm::dyn_cast<llvm::ConstantInt>(instruction.getOperand(1))) {
      if (applies->isOne()) for_the_key_ = type;
    } else {
      for_some_key_.insert(type);
    }
  }

  // None where it depends on a key that only the launch knows.
  std::optional<KernelType> Type(const Evidence& kernel) const {
    if (!is_valid_) {
      throw CompileError(kernel.place + ": error: kernel " + kernel.name +
                         " must give KERNEL_TASK_TYPE_DEFAULT one constant KERNEL_TYPE_ value\n");
    }
    const std::optional<KernelType> type = for_the_key_ ? for_the_key_ : default_;
    const auto agrees = [&](KernelType other) { return other == type; };
    return llvm::all_of(for_some_key_, agrees) ? type : std::nullopt;
  }

 private:
  static constexpr uint64_t kLastOfAnyChip = 9;  // KERNEL_TYPE_MIX_VECTOR_CORE.

  bool is_valid_ = true;
  std::optional<KernelType> default_;
  std::optional<KernelType> for_the_key_;
  std::set<KernelType> for_some_key_;
};

class Gatherer {
 public:
  explicit Gatherer(Part& part) : part_(part) {
    for (const Function& function : *part.module) {
      const Role role = roles_[&function] = RoleOf(function);
      if (role == Role::kMove || role == Role::kSignal) working_.insert(&function);
      if (!function.getName().starts_with("__cxx_global_var_init")) continue;
      for (const llvm::Instruction& instruction : instructions(function))
        of_file_.Note(instruction);
    }
    for (size_t i = 0; i < working_.size(); ++i) {
      for (const llvm::User* user : working_[i]->users()) {
        const auto* call = llvm::dyn_cast<llvm::CallBase>(user);
        if (call) working_.insert(call->getFunction());
      }
    }
  }

  Evidence Gather(const Function& kernel) {
    Evidence evidence{kernel.getFnAttribute(kKernelMark).getValueAsString().str(),
                      part_.module->getSourceFileName()};
    if (const llvm::DISubprogram* source = kernel.getSubprogram()) {
      evidence.place = PathOf(*source->getFile()) + ":" + std::to_string(source->getLine());
    }
    Declarations declarations = of_file_;
    const Role own = part_.core.kind == CoreKind::kCube ? Role::kCube : Role::kVector;
    for (const Function* function : ReachedFrom(kernel)) {
      const Role role = roles_[function];
      evidence.computes |= role == own;
      evidence.signals |= role == Role::kSignal;
      if (IsImportedHelper(*function)) {
        evidence.unseen_helper = llvm::demangle(function->getName());
      }
      for (const llvm::Instruction& instruction : instructions(function)) {
        declarations.Note(instruction);
        NoteWork(instruction, evidence);
      }
    }
    evidence.declared =
        kernel.hasFnAttribute(kTypeMark)
            ? static_cast<KernelType>(kernel.getFnAttributeAsParsedInteger(kTypeMark))
            : declarations.Type(evidence);
    return evidence;
  }

 private:
  void NoteWork(const llvm::Instruction& instruction, Evidence& evidence) {
    const llvm::DILocation* at = instruction.getDebugLoc();
    if (!at || (!working_.contains(CalleeOf(instruction)) && !StoresThroughPointer(instruction)))
      return;
    if (part_.origins.Of(*at->getFile()) != Origin::kUser) return;
    evidence.work.insert(PathOf(*at->getFile()) + ":" + std::to_string(at->getLine()) + ":" +
                         std::to_string(at->getColumn()));
  }

  Part& part_;
  Declarations of_file_;
  llvm::DenseMap<const Function*, Role> roles_;
  llvm::SetVector<const Function*> working_;
};

// Both copies reach a call that serves either core, such as DataCopy, so that alone proves nothing.
bool HasWork(const Evidence& own, const Evidence& other) {
  return own.computes || !std::ranges::includes(other.work, own.work);
}

KernelType Infer(const Evidence& cube, const Evidence& vector) {
  if (!HasWork(cube, vector)) return KernelType::kVector;
  return HasWork(vector, cube) || vector.signals ? KernelType::kMix1To2 : KernelType::kCube;
}

// Either copy may be missing.
KernelType Decide(const Evidence* cube, const Evidence* vector) {
  const Evidence& any = cube ? *cube : *vector;
  const auto refuse = [&](const std::string& reason) {
    throw CompileError(any.place + ": error: kernel " + any.name + " " + reason + "\n");
  };
  std::optional<KernelType> declared;
  for (const Evidence* copy : {cube, vector}) {
    if (!copy || !copy->declared) continue;
    if (declared && declared != copy->declared) refuse("declares a different type on each core");
    declared = copy->declared;
  }
  if (!declared) declared = any.by_default;
  for (const CoreKind kind : {CoreKind::kCube, CoreKind::kVector}) {
    const Evidence* copy = kind == CoreKind::kCube ? cube : vector;
    if (!copy && (!declared || CoresPerBlock(*declared, kind) != 0)) {
      refuse(std::string("is missing when the file is compiled for the ") + Name(kind) +
             " core; its name and template arguments must not depend on the kind of core");
    }
    if (!declared && !copy->unseen_helper.empty()) {
      refuse("calls " + copy->unseen_helper +
             " in another file, so its type cannot be inferred; declare it __vector__, __cube__ "
             "or __mix__(1, 2)");
    }
  }
  const KernelType type = declared ? *declared : Infer(*cube, *vector);
  // Cores of one kind that signal each other need the cross-core hardware.
  if (type == KernelType::kVector && vector->signals) return KernelType::kMixVector;
  if (type == KernelType::kCube && cube->signals) return KernelType::kMixCube;
  return type;
}

}  // namespace

KernelEvidence GatherEvidence(Part& part, std::optional<KernelType> by_default) {
  KernelEvidence evidence;
  Gatherer gatherer(part);
  for (const Function* kernel : DefinedKernels(*part.module)) {
    evidence.emplace(kernel->getName(), gatherer.Gather(*kernel)).first->second.by_default =
        by_default;
  }
  return evidence;
}

bool MayNeed(const KernelEvidence& kernels, CoreKind kind) {
  return llvm::any_of(llvm::make_second_range(kernels), [&](const Evidence& kernel) {
    const auto type = kernel.declared ? kernel.declared : kernel.by_default;
    return !type || CoresPerBlock(*type, kind) != 0;
  });
}

KernelTypes DecideTypes(const KernelEvidence& cube, const KernelEvidence& vector) {
  const auto find = [](const KernelEvidence& side, const std::string& symbol) {
    const auto found = side.find(symbol);
    return found == side.end() ? nullptr : &found->second;
  };
  KernelTypes types;
  for (const KernelEvidence* side : {&vector, &cube}) {
    for (const std::string& symbol : llvm::make_first_range(*side)) {
      types.emplace(symbol, Decide(find(cube, symbol), find(vector, symbol)));
    }
  }
  return types;
}

}  // namespace aicsim::driver
