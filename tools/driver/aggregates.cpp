#include "tools/driver/aggregates.h"

#include <clang/AST/DeclCXX.h>
#include <clang/AST/DeclTemplate.h>
#include <clang/Frontend/MultiplexConsumer.h>

namespace aicsim::driver {
namespace {

using clang::CXXRecordDecl;

// clang has neither an option nor a setter for this. An explicit instantiation may name a private
// member, and its friend can then use it.
void MakeAggregate(CXXRecordDecl& record);

template <auto kData>
struct DefinitionAccess {
  friend void MakeAggregate(CXXRecordDecl& record) { (record.*kData)().Aggregate = true; }
};
template struct DefinitionAccess<&CXXRecordDecl::data>;

bool AllowsAggregate(const clang::Decl* member) {
  const auto* constructor =
      llvm::dyn_cast_or_null<clang::CXXConstructorDecl>(member->getAsFunction());
  return !constructor || (!constructor->isUserProvided() && !constructor->isExplicit());
}

bool IsPublicPlainBase(const clang::CXXBaseSpecifier& base) {
  return !base.isVirtual() && base.getAccessSpecifier() == clang::AS_public;
}

bool WasAggregate(const CXXRecordDecl& record) {
  return record.hasUserDeclaredConstructor() && !record.isPolymorphic() &&
         !record.hasPrivateFields() && !record.hasProtectedFields() &&
         !record.hasInheritedConstructor() && llvm::all_of(record.bases(), IsPublicPlainBase) &&
         llvm::all_of(record.decls(), AllowsAggregate);
}

class AggregateRestorer : public clang::MultiplexConsumer {
 public:
  using MultiplexConsumer::MultiplexConsumer;

  void HandleTagDeclDefinition(clang::TagDecl* tag) override {
    auto* record = llvm::dyn_cast<CXXRecordDecl>(tag);
    if (record && record->hasDefinition() && !record->isInStdNamespace() && WasAggregate(*record)) {
      MakeAggregate(*record);
    }
    MultiplexConsumer::HandleTagDeclDefinition(tag);
  }
};

}  // namespace

std::unique_ptr<clang::ASTConsumer> WithOldAggregates(std::unique_ptr<clang::ASTConsumer> next) {
  std::vector<std::unique_ptr<clang::ASTConsumer>> consumers;
  consumers.push_back(std::move(next));
  return std::make_unique<AggregateRestorer>(std::move(consumers));
}

}  // namespace aicsim::driver
