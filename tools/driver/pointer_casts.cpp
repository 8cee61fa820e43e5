#include "tools/driver/pointer_casts.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/DeclCXX.h>
#include <clang/AST/ExprCXX.h>
#include <clang/Basic/SourceManager.h>

#include "sim/program/literal_stack.h"
#include "tools/driver/declaration_pass.h"
#include "tools/driver/on_chip_pointers.h"

namespace aicsim::driver {
namespace {

using namespace clang;

class PointerCasts : public DeclarationPass {
 public:
  using DeclarationPass::DeclarationPass;

 private:
  void Visit(Decl& declaration) override {
    if (!IsUsers(declaration)) return;
    if (llvm::isa<NamespaceDecl, LinkageSpecDecl>(declaration)) {
      for (Decl* member : cast<DeclContext>(declaration).decls()) Visit(*member);
    }
    auto* function = dyn_cast<FunctionDecl>(&declaration);
    if (function == nullptr || !function->doesThisDeclarationHaveABody() ||
        function->isDependentContext() || function->isInvalidDecl()) {
      return;
    }
    // A lambda is constexpr only because it can be.
    const auto* method = dyn_cast<CXXMethodDecl>(function);
    is_constexpr_ =
        function->isConstexpr() && (method == nullptr || !method->getParent()->isLambda());
    VisitInitializers(*function);
    Visit(function->getBody());
  }

  void VisitInitializers(FunctionDecl& function) {
    if (auto* constructor = dyn_cast<CXXConstructorDecl>(&function)) {
      for (CXXCtorInitializer* initializer : constructor->inits()) Visit(initializer->getInit());
    }
  }

  void Visit(Stmt* statement) {
    if (statement == nullptr || llvm::isa<ConstantExpr>(statement) ||
        !visited_.insert(statement).second)
      return;
    if (auto* lambda = dyn_cast<LambdaExpr>(statement); lambda && lambda->isGenericLambda()) return;
    if (auto* initial = dyn_cast<CXXDefaultInitExpr>(statement)) return Visit(initial->getExpr());
    if (auto* initial = dyn_cast<CXXDefaultArgExpr>(statement)) return Visit(initial->getExpr());
    if (auto* declarations = dyn_cast<DeclStmt>(statement);
        declarations && llvm::any_of(declarations->decls(), IsSetBeforeTheRun))
      return;
    // No consumer is told of the constructors that the compiler writes.
    if (auto* construction = dyn_cast<CXXConstructExpr>(statement)) {
      CXXConstructorDecl& constructor = *construction->getConstructor();
      if (constructor.isDefaulted() && IsUsers(constructor)) VisitInitializers(constructor);
    }
    for (Stmt* child : statement->children()) Visit(child);

    auto* conversion = dyn_cast<CastExpr>(statement);
    if (conversion == nullptr) return;
    CastExpr* from_number = FromNumber(conversion);
    // A mark is no constant, so there it may only replace what is none either.
    if (is_constexpr_ && (!from_number || from_number->getCastKind() != CK_IntegralToPointer))
      return;
    const auto read = [&] {
      return Convert(conversion->getSubExpr(), conversion->getType(), CK_LValueToRValue);
    };
    if (from_number != nullptr) {
      Mark(kOnChipMark, *from_number, from_number->getSubExpr(), CK_IntegralCast);
    } else if (ReadsConstantFromNumber(*conversion)) {
      Mark(kOnChipMark, *conversion, read(), CK_PointerToIntegral);
    } else if (ReadsGmPointer(*conversion)) {
      Mark(kGmMark, *conversion, read(), CK_BitCast);
    }
  }

  // Of a variable or a member that is declared as `__gm__ T* name` or `GM_ADDR name`.
  bool ReadsGmPointer(CastExpr& read) const {
    if (read.getCastKind() != CK_LValueToRValue || !read.getType()->isObjectPointerType())
      return false;
    const Expr* place = read.getSubExpr()->IgnoreParens();
    const ValueDecl* declaration = nullptr;
    if (const auto* variable = dyn_cast<DeclRefExpr>(place)) declaration = variable->getDecl();
    if (const auto* member = dyn_cast<MemberExpr>(place)) declaration = member->getMemberDecl();
    if (declaration == nullptr || !declaration->getLocation().isFileID() ||
        declaration->getLocation().isInvalid())
      return false;
    const SourceManager& sources = context_->getSourceManager();
    const auto [file, offset] = sources.getDecomposedLoc(declaration->getLocation());
    const StringRef before = sources.getBufferData(file).take_front(offset);
    const StringRef type = before.substr(before.find_last_of(";,({}/\n") + 1);
    return NamesGm(type) && type.count('*') == (type.contains("GM_ADDR") ? 0 : 1);
  }

  static bool IsSetBeforeTheRun(const Decl* declaration) {
    const auto* variable = dyn_cast<VarDecl>(declaration);
    return variable != nullptr && (variable->isConstexpr() || !variable->hasLocalStorage());
  }

  bool ReadsConstantFromNumber(CastExpr& read) const {
    auto* reference = dyn_cast<DeclRefExpr>(read.getSubExpr()->IgnoreParens());
    if (read.getCastKind() != CK_LValueToRValue || reference == nullptr ||
        !IsSetBeforeTheRun(reference->getDecl()))
      return false;
    auto* variable = cast<VarDecl>(reference->getDecl());
    return variable->hasInit() && FromNumber(variable->getInit()->IgnoreParenImpCasts()) != nullptr;
  }

  // The step of a written cast that turns a number into a pointer to data, or null.
  CastExpr* FromNumber(Expr* value) const {
    auto* written = dyn_cast<ExplicitCastExpr>(value);
    if (written == nullptr || !written->getType()->isPointerType() ||
        written->getType()->isFunctionPointerType())
      return nullptr;
    CastExpr* step = written;
    if (step->getCastKind() == CK_NoOp) step = dyn_cast<ImplicitCastExpr>(step->getSubExpr());
    const bool converts =
        step != nullptr &&
        isa::IsAnyOf(step->getCastKind(), CK_IntegralToPointer, CK_NullToPointer) &&
        step->getSubExpr()->getType()->isIntegralOrEnumerationType() &&
        !llvm::isa<GNUNullExpr>(step->getSubExpr()->IgnoreParens());
    if (!converts) return nullptr;
    const StringRef type = TypeText(*written);
    if (NamesGm(type)) return nullptr;
    if (type.contains("__ssbuf__")) {
      DiagnosticsEngine& diagnostics = context_->getDiagnostics();
      diagnostics.Report(written->getBeginLoc(),
                         diagnostics.getCustomDiagID(DiagnosticsEngine::Error,
                                                     "aicsim does not support __ssbuf__"));
    }
    if (!type.contains("__ubuf__") && IsInStack(*step->getSubExpr()))
      part_.has_stack_literals = true;
    return step;
  }

  bool IsInStack(const Expr& number) const {
    Expr::EvalResult value;
    return !number.isValueDependent() && number.EvaluateAsInt(value, *context_) &&
           value.Val.getInt().getLimitedValue() - kAicsimStackBase < kAicsimStackBytes;
  }

  // A memory's qualifier is an empty macro, so only the text has it.
  StringRef TypeText(const ExplicitCastExpr& written) const {
    const SourceManager& sources = context_->getSourceManager();
    const char* text = sources.getCharacterData(sources.getSpellingLoc(written.getBeginLoc()));
    return {text, std::strcspn(text, "*);")};
  }
  static bool NamesGm(StringRef type) {
    return type.contains("__gm__") || type.contains("GM_ADDR");
  }

  void Mark(const char* name, CastExpr& conversion, Expr* source, CastKind to_parameter) {
    const ASTContext& context = *context_;
    auto* mark = context.getTranslationUnitDecl()
                     ->lookup(&context.Idents.get(name))
                     .find_first<FunctionDecl>();
    const SourceLocation at = conversion.getExprLoc();
    Expr* callee =
        DeclRefExpr::Create(context, {}, {}, mark, false, at, mark->getType(), VK_LValue);
    conversion.setSubExpr(CallExpr::Create(
        context,
        Convert(callee, context.getPointerType(mark->getType()), CK_FunctionToPointerDecay),
        {Convert(source, mark->getParamDecl(0)->getType(), to_parameter)}, mark->getReturnType(),
        VK_PRValue, at, {}));
    conversion.setCastKind(CK_BitCast);
  }

  Expr* Convert(Expr* from, QualType to, CastKind kind) const {
    return ImplicitCastExpr::Create(*context_, to, kind, from, nullptr, VK_PRValue, {});
  }

  bool IsUsers(const Decl& declaration) {
    const SourceManager& sources = context_->getSourceManager();
    const FileID file = sources.getFileID(sources.getExpansionLoc(declaration.getLocation()));
    const auto [known, is_new] = users_.try_emplace(file, false);
    // A library of kernels may come through -isystem.
    if (const auto entry = is_new ? sources.getFileEntryRefForID(file) : std::nullopt)
      known->second = part_.origins.Of(entry->getName().str()) != Origin::kAicsim;
    return known->second;
  }

  bool is_constexpr_ = false;  // The function being visited.
  llvm::DenseMap<FileID, bool> users_;
  llvm::DenseSet<const Stmt*> visited_;
};

}  // namespace

std::unique_ptr<ASTConsumer> WithMarkedPointerCasts(std::unique_ptr<ASTConsumer> next, Part& part) {
  std::vector<std::unique_ptr<ASTConsumer>> consumers;
  consumers.push_back(std::move(next));
  return std::make_unique<PointerCasts>(std::move(consumers), part);
}

}  // namespace aicsim::driver
