// A pass that sees each declaration before the consumers behind it do, and so may still change it.
#pragma once

#include <clang/AST/Decl.h>
#include <clang/Frontend/MultiplexConsumer.h>

#include "tools/driver/part.h"

namespace aicsim::driver {

class DeclarationPass : public clang::MultiplexConsumer {
 public:
  DeclarationPass(std::vector<std::unique_ptr<clang::ASTConsumer>> next, Part& part)
      : MultiplexConsumer(std::move(next)), part_(part) {}

  void Initialize(clang::ASTContext& context) override {
    context_ = &context;
    MultiplexConsumer::Initialize(context);
  }
  bool HandleTopLevelDecl(clang::DeclGroupRef group) override {
    for (clang::Decl* declaration : group) Visit(*declaration);
    return MultiplexConsumer::HandleTopLevelDecl(group);
  }
  void HandleInlineFunctionDefinition(clang::FunctionDecl* function) override {
    Visit(*function);
    MultiplexConsumer::HandleInlineFunctionDefinition(function);
  }

 protected:
  virtual void Visit(clang::Decl& declaration) = 0;

  Part& part_;
  clang::ASTContext* context_ = nullptr;
};

}  // namespace aicsim::driver
