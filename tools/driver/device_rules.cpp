#include "tools/driver/device_rules.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/AST/DeclTemplate.h>
#include <clang/AST/ExprCXX.h>
#include <clang/Basic/SourceManager.h>
#include <llvm/ADT/MapVector.h>
#include <llvm/Analysis/InlineCost.h>

#include "tools/driver/declaration_pass.h"

namespace aicsim::driver {
namespace {

using namespace clang;

bool IsDeviceCode(const FunctionDecl& function) {
  for (const DeclContext* scope = &function; scope != nullptr; scope = scope->getParent()) {
    const auto* enclosing = dyn_cast<FunctionDecl>(scope);
    if (enclosing == nullptr) continue;
    for (const auto* annotation : enclosing->specific_attrs<AnnotateAttr>()) {
      if (llvm::is_contained({kDeviceMark, kKernelMark}, annotation->getAnnotation())) return true;
    }
  }
  return false;
}

bool IsNamed(const CXXRecordDecl* record, StringRef name) {
  return record != nullptr && record->getIdentifier() != nullptr && record->getName() == name;
}

// As written, before any conversion that the compiler adds.
bool IsHalf(const Expr* operand) {
  const CXXRecordDecl* record =
      operand->IgnoreUnlessSpelledInSource()->getType()->getAsCXXRecordDecl();
  return IsNamed(record, "Float16") &&
         StringRef(record->getQualifiedNameAsString()).starts_with("aicsim::");
}

// A type that depends on a template's arguments is that of an element, whose bits are data.
bool IsElement(const ParmVarDecl& parameter, const FunctionDecl& function) {
  const FunctionDecl* pattern = function.getTemplateInstantiationPattern(false);
  const unsigned index = parameter.getFunctionScopeIndex();
  return pattern != nullptr && (index >= pattern->getNumParams() ||
                                pattern->getParamDecl(index)->getType()->isDependentType());
}

bool IsElement(const FieldDecl& field) {
  const CXXRecordDecl* pattern =
      cast<CXXRecordDecl>(field.getParent())->getTemplateInstantiationPattern();
  return pattern != nullptr && llvm::any_of(pattern->fields(), [&](const FieldDecl* declared) {
           return declared->getDeclName() == field.getDeclName() &&
                  declared->getType()->getBaseElementTypeUnsafe()->isDependentType();
         });
}

// The manual knows a constructor's parameter by the field that it sets.
StringRef NameOf(const ParmVarDecl& parameter, const FunctionDecl& function) {
  if (const auto* constructor = dyn_cast<CXXConstructorDecl>(&function)) {
    for (const CXXCtorInitializer* initializer : constructor->inits()) {
      const auto* source = dyn_cast<DeclRefExpr>(initializer->getInit()->IgnoreImpCasts());
      if (source != nullptr && source->getDecl() == &parameter && initializer->getAnyMember())
        return initializer->getAnyMember()->getName();
    }
  }
  const StringRef name = parameter.getName();
  return name.empty() ? "an argument" : name;
}

CastExpr* AsIntegerCast(Expr* value) {
  auto* conversion = dyn_cast<CastExpr>(value->IgnoreParens());
  return conversion != nullptr && isa::IsAnyOf(conversion->getCastKind(), CK_IntegralCast, CK_NoOp)
             ? conversion
             : nullptr;
}

// A narrow variable of the kernel, whose initial value may have been cut on its way to the API.
struct Local {
  DeclStmt* declaration = nullptr;
  bool is_in_block = false;  // Else its declaration has no room for another.
  int other_uses = 0;        // Than reads. Any of them may change it.
  std::vector<std::pair<CastExpr*, StringRef>> passes;  // Each read, and the field that takes it.
};

class DeviceRules : public DeclarationPass {
 public:
  using DeclarationPass::DeclarationPass;

 private:
  void Visit(Decl& declaration) override {
    if (llvm::isa<NamespaceDecl, LinkageSpecDecl>(declaration)) {
      for (Decl* member : cast<DeclContext>(declaration).decls()) Visit(*member);
    }
    auto* function = dyn_cast<FunctionDecl>(&declaration);
    if (function == nullptr || !function->doesThisDeclarationHaveABody() ||
        function->isDependentContext() || function->isInvalidDecl() || !IsDeviceCode(*function) ||
        IsOurs(*function)) {
      return;
    }
    if (auto* constructor = dyn_cast<CXXConstructorDecl>(function)) {
      for (CXXCtorInitializer* initializer : constructor->inits()) Visit(initializer->getInit());
    }
    Visit(function->getBody());
    CheckLocals();
  }

  void Visit(Stmt* statement) {
    // An instantiation may share parts with its template, and so with other instantiations.
    if (statement == nullptr || !visited_.insert(statement).second) return;
    if (auto* lambda = dyn_cast<LambdaExpr>(statement); lambda && lambda->isGenericLambda()) return;
    if (auto* branch = dyn_cast<IfStmt>(statement); branch && branch->isConstexpr()) {
      Visit(branch->getInit());
      return Visit(branch->getNondiscardedCase(*context_).value_or(nullptr));
    }
    for (Stmt* child : statement->children()) Visit(child);

    NoteLocals(*statement);
    if (auto* binary = dyn_cast<BinaryOperator>(statement)) {
      CheckOperands(*binary, binary->getOpcode(), binary->getLHS(), binary->getRHS());
      if (binary->isAssignmentOp()) CheckAssignment(*binary);
    } else if (auto* overloaded = dyn_cast<CXXOperatorCallExpr>(statement)) {
      const FunctionDecl* callee = overloaded->getDirectCallee();
      if (overloaded->isInfixBinaryOp() && callee != nullptr && IsOurs(*callee)) {
        CheckOperands(*overloaded, BinaryOperator::getOverloadedOpcode(overloaded->getOperator()),
                      overloaded->getArg(0), overloaded->getArg(1));
      }
    } else if (auto* call = dyn_cast<CallExpr>(statement)) {
      CheckArguments(call->getDirectCallee(), {call->getArgs(), call->getNumArgs()});
    } else if (auto* construction = dyn_cast<CXXConstructExpr>(statement)) {
      CheckArguments(construction->getConstructor(),
                     {construction->getArgs(), construction->getNumArgs()});
    } else if (auto* list = dyn_cast<InitListExpr>(statement)) {
      const CXXRecordDecl* record = list->getType()->getAsCXXRecordDecl();
      if (record == nullptr || record->getNumBases() != 0 || list->isTransparent()) return;
      for (auto [field, value] : llvm::zip(record->fields(), list->inits()))
        CheckField(*field, value);
    }
  }

  void CheckOperands(const Expr& operation, BinaryOperatorKind kind, Expr* left, Expr* right) {
    if (isa::CapabilitiesOf(part_.core.arch).scalar.half_arithmetic) return;
    if (BinaryOperator::isCompoundAssignmentOp(kind))
      kind = BinaryOperator::getOpForCompoundAssignment(kind);
    const bool computes = BinaryOperator::isAdditiveOp(kind) ||
                          BinaryOperator::isMultiplicativeOp(kind) ||
                          BinaryOperator::isComparisonOp(kind);
    if (!computes || (!IsHalf(left) && !IsHalf(right))) return;
    DiagnosticsEngine& engine = context_->getDiagnostics();
    engine.Report(operation.getExprLoc(),
                  engine.getCustomDiagID(DiagnosticsEngine::Error,
                                         "on architecture %0 the scalar unit cannot compute with "
                                         "or compare half or bfloat16_t; convert to float first"))
        << isa::Index(part_.core.arch) << operation.getSourceRange();
  }

  void CheckAssignment(BinaryOperator& assignment) {
    Expr* target = assignment.getLHS()->IgnoreParens();
    if (auto* element = dyn_cast<ArraySubscriptExpr>(target))
      target = element->getBase()->IgnoreParenImpCasts();
    const auto* member = dyn_cast<MemberExpr>(target);
    const auto* field = member ? dyn_cast<FieldDecl>(member->getMemberDecl()) : nullptr;
    if (field == nullptr) return;
    auto* update = dyn_cast<CompoundAssignOperator>(&assignment);
    update != nullptr ? CheckUpdate(*field, *update) : CheckField(*field, assignment.getRHS());
  }

  // `a += b` becomes `a += (checked a + b, b)`.
  void CheckUpdate(const FieldDecl& field, CompoundAssignOperator& update) {
    Expr* left = update.getLHS();
    Expr* right = update.getRHS();
    const QualType wide = update.getComputationResultType();
    if (!IsOurs(field) || !wide->isIntegerType() || left->HasSideEffects(*context_) ||
        right->HasSideEffects(*context_)) {
      return;
    }
    const auto combine = [&](Expr* a, BinaryOperatorKind kind, Expr* b, QualType type) {
      return BinaryOperator::Create(*context_, a, b, kind, type, VK_PRValue, OK_Ordinary,
                                    update.getOperatorLoc(), {});
    };
    Expr* old = Convert(Convert(left, left->getType(), CK_LValueToRValue), wide, CK_IntegralCast);
    const auto kind = BinaryOperator::getOpForCompoundAssignment(update.getOpcode());
    Expr* result = Convert(combine(old, kind, right, wide), left->getType(), CK_IntegralCast);
    CheckField(field, result);
    update.setRHS(combine(result, BO_Comma, right, right->getType()));
  }

  Expr* Convert(Expr* from, QualType to, CastKind kind) {
    return ImplicitCastExpr::Create(*context_, to, kind, from, nullptr, VK_PRValue, {});
  }

  void CheckField(const FieldDecl& field, Expr* value) {
    if (IsOurs(field) && !IsElement(field)) CheckValue(value, field.getName());
  }

  void CheckArguments(const FunctionDecl* callee, ArrayRef<Expr*> arguments) {
    if (callee == nullptr || callee == check_ || !IsOurs(*callee)) return;
    for (auto [parameter, value] : llvm::zip(callee->parameters(), arguments)) {
      if (IsNamed(parameter->getType()->getAsCXXRecordDecl(), "Narrowed")) {
        // It checks what it is given, which a cast may have cut already.
        auto* wrapper = dyn_cast<CXXConstructExpr>(value->IgnoreImplicit());
        StringRef name = parameter->getName();
        name.consume_back("In");
        if (wrapper != nullptr) CheckValue(wrapper->getArg(0), name);
      } else if (!IsElement(*parameter, *callee)) {
        CheckValue(value, NameOf(*parameter, *callee));
      }
    }
  }

  // Casts that are written out count too: braces demand them.
  void CheckValue(Expr* value, StringRef name) {
    if (auto* temporary = dyn_cast<MaterializeTemporaryExpr>(value))
      return CheckValue(temporary->getSubExpr(), name);
    if (auto* list = dyn_cast<InitListExpr>(value); list && list->getType()->isArrayType()) {
      for (Expr* element : list->inits()) CheckValue(element, name);
      return;
    }
    if (Local* local = LocalReadBy(*value->IgnoreParens()))
      return local->passes.push_back({cast<CastExpr>(value->IgnoreParens()), name});
    CastExpr* conversion = AsIntegerCast(value);
    if (conversion == nullptr) return;
    CheckValue(conversion->getSubExpr(), name);
    if (MayNarrow(*conversion))
      conversion->setSubExpr(Checked(conversion->getSubExpr(), conversion->getType(), name));
  }

  bool MayNarrow(const CastExpr& conversion) {
    const Expr* source = conversion.getSubExpr();
    const QualType type = conversion.getType();
    if (conversion.getCastKind() == CK_NoOp || !type->isBuiltinType() ||
        !source->getType()->isBuiltinType()) {
      return false;
    }
    const unsigned bits = context_->getIntWidth(type);
    const unsigned source_bits = context_->getIntWidth(source->getType());
    if (bits >= source_bits || source_bits > 64 || Check() == nullptr) return false;
    const auto known = source->getIntegerConstantExpr(*context_);
    return !known || !llvm::APSInt::isSameValue(
                         *known, llvm::APSInt(known->trunc(bits), !type->isSignedIntegerType()));
  }

  void NoteLocals(Stmt& statement) {
    if (auto* declaration = dyn_cast<DeclStmt>(&statement)) {
      for (Decl* each : declaration->decls()) {
        auto* variable = dyn_cast<VarDecl>(each);
        // Only counts and strides are this narrow. A wider variable is mostly cut on purpose.
        if (variable != nullptr && variable->hasLocalStorage() && variable->hasInit() &&
            variable->getType()->isIntegerType() &&
            context_->getIntWidth(variable->getType()) <= 16) {
          locals_[variable].declaration = declaration;
        }
      }
    } else if (auto* block = dyn_cast<CompoundStmt>(&statement)) {
      for (Stmt* child : block->body()) {
        for (auto& [variable, local] : locals_) local.is_in_block |= local.declaration == child;
      }
    } else if (auto* reference = dyn_cast<DeclRefExpr>(&statement)) {
      if (Local* local = LocalOf(*reference)) ++local->other_uses;
    } else if (Local* local = LocalReadBy(statement)) {
      --local->other_uses;
    }
  }

  Local* LocalOf(DeclRefExpr& reference) {
    const auto found = locals_.find(dyn_cast<VarDecl>(reference.getDecl()));
    return found != locals_.end() ? &found->second : nullptr;
  }

  Local* LocalReadBy(Stmt& statement) {
    auto* read = dyn_cast<ImplicitCastExpr>(&statement);
    if (read == nullptr || read->getCastKind() != CK_LValueToRValue) return nullptr;
    auto* reference = dyn_cast<DeclRefExpr>(read->getSubExpr()->IgnoreParens());
    // A constant is not read from its variable, and a lambda would not capture the wide one.
    return reference != nullptr && reference->isNonOdrUse() == NOUR_None &&
                   !reference->refersToEnclosingVariableOrCapture()
               ? LocalOf(*reference)
               : nullptr;
  }

  void CheckLocals() {
    for (auto& [variable, local] : locals_) {
      if (!local.is_in_block || local.other_uses != 0 || local.passes.empty()) continue;
      Expr* initial = variable->getInit();
      if (auto* list = dyn_cast<InitListExpr>(initial); list && list->getNumInits() == 1)
        initial = list->getInit(0);
      CastExpr* conversion = AsIntegerCast(initial);
      while (conversion != nullptr && !MayNarrow(*conversion))
        conversion = AsIntegerCast(conversion->getSubExpr());
      if (conversion != nullptr) CheckPasses(*variable, local, *conversion);
    }
    locals_.clear();
  }

  // `T a = b; Call(a);` becomes `auto wide = b; T a = wide; Call((checked wide, a));`. So a
  // variable is not reported where the kernel passes it only if it fits.
  void CheckPasses(VarDecl& variable, const Local& local, CastExpr& conversion) {
    const QualType type = conversion.getSubExpr()->getType();
    const SourceLocation at = variable.getLocation();
    auto* wide = VarDecl::Create(*context_, variable.getDeclContext(), at, at,
                                 variable.getIdentifier(), type, nullptr, SC_None);
    wide->setImplicit();
    wide->setIsUsed();
    wide->setInit(conversion.getSubExpr());
    const auto read_wide = [&](SourceLocation place) {
      return Convert(DeclRefExpr::Create(*context_, {}, {}, wide, false, place, type, VK_LValue),
                     type, CK_LValueToRValue);
    };
    conversion.setSubExpr(read_wide(at));
    llvm::SmallVector<Decl*> group(local.declaration->decls());
    group.insert(llvm::find(group, &variable), wide);
    local.declaration->setDeclGroup(DeclGroupRef::Create(*context_, group.data(), group.size()));
    for (const auto& [read, name] : local.passes) {
      Expr* narrow = read->getSubExpr();
      const SourceLocation place = narrow->getExprLoc();
      read->setSubExpr(BinaryOperator::Create(
          *context_, Checked(read_wide(place), conversion.getType(), name), narrow, BO_Comma,
          narrow->getType(), VK_LValue, OK_Ordinary, place, {}));
    }
  }

  // aicsim_check_narrowing(source, bits, is_signed, name)
  Expr* Checked(Expr* source, QualType narrow, StringRef name) {
    const ASTContext& context = *context_;
    const SourceLocation at = source->getExprLoc();
    const QualType wide = check_->getReturnType();
    const auto number = [&](uint64_t value) -> Expr* {
      return IntegerLiteral::Create(context, llvm::APInt(64, value), wide, at);
    };
    Expr* text =
        StringLiteral::Create(context, name, StringLiteralKind::Ordinary, false,
                              context.getStringLiteralArrayType(context.CharTy, name.size()), at);
    Expr* callee =
        DeclRefExpr::Create(context, {}, {}, check_, false, at, check_->getType(), VK_LValue);
    return CallExpr::Create(
        context,
        Convert(callee, context.getPointerType(check_->getType()), CK_FunctionToPointerDecay),
        {Convert(source, wide, CK_IntegralCast), number(context.getIntWidth(narrow)),
         number(narrow->isSignedIntegerType() ? 1 : 0),
         Convert(text, check_->getParamDecl(3)->getType(), CK_ArrayToPointerDecay)},
        wide, VK_PRValue, at, {});
  }

  // Null until the source has included its header.
  FunctionDecl* Check() {
    if (check_ == nullptr) {
      check_ = context_->getTranslationUnitDecl()
                   ->lookup(&context_->Idents.get("aicsim_check_narrowing"))
                   .find_first<FunctionDecl>();
    }
    return check_;
  }

  bool IsOurs(const Decl& declaration) {
    const SourceManager& sources = context_->getSourceManager();
    const FileID file = sources.getFileID(sources.getExpansionLoc(declaration.getLocation()));
    const auto [known, is_new] = ours_.try_emplace(file, false);
    if (const auto entry = is_new ? sources.getFileEntryRefForID(file) : std::nullopt)
      known->second = part_.origins.Of(entry->getName().str()) == Origin::kAicsim;
    return known->second;
  }

  FunctionDecl* check_ = nullptr;
  llvm::DenseMap<FileID, bool> ours_;
  llvm::DenseSet<const Stmt*> visited_;
  llvm::MapVector<VarDecl*, Local> locals_;
};

}  // namespace

std::unique_ptr<ASTConsumer> WithDeviceRules(std::unique_ptr<ASTConsumer> next, Part& part) {
  std::vector<std::unique_ptr<ASTConsumer>> consumers;
  consumers.push_back(std::move(next));
  return std::make_unique<DeviceRules>(std::move(consumers), part);
}

void DescribeNarrowingReport(llvm::Module& module) {
  if (llvm::Function* report = module.getFunction("aicsim_report_narrowing")) {
    report->setMemoryEffects(llvm::MemoryEffects::inaccessibleMemOnly() |
                             llvm::MemoryEffects::argMemOnly(llvm::ModRefInfo::Ref));
    report->setWillReturn();
    // A check must not decide what is inlined, which would change the kernel's cycles. So the call
    // counts for nothing, and pays back the test and the two branches around it.
    report->addFnAttr("call-inline-cost",
                      std::to_string(-3 * llvm::InlineConstants::getInstrCost()));
  }
}

}  // namespace aicsim::driver
