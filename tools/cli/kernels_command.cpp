// aicsim kernels: the keys of the built-ins, or of an operator.
#include <fmt/core.h>

#include "kernels/builtin/builtin.h"
#include "kernels/operator/operator.h"
#include "tools/cli/command.h"
#include "tools/operators/arguments.h"
#include "tools/operators/target.h"

namespace aicsim::cli {
namespace {

void Print(const builtin::Builtin& kernel) {
  fmt::print("{}: {}\n", kernel.name, kernel.summary);
  for (const builtin::Key& key : kernel.keys) {
    fmt::print("  {:<24} {}\n", key.name + "=" + key.fallback, key.help);
  }
}

class KernelsCommand : public Command {
 public:
  std::vector<Option> Options() override {
    std::vector<Option> options = PlatformOptions(session_);
    options.insert(options.end(),
                   {{"name", &name_, "A built-in to list alone, or an operator's folder"},
                    {"--op", &operator_name_, "The operator, where the folder has several"}});
    return options;
  }

  int Run() override {
    if (operators::NamesFolder(name_)) {
      const models::Platform platform = sim::LoadPlatform(session_.platform, session_.overrides);
      const op::Operator package(name_, operator_name_, platform);
      fmt::print("{}", operators::DescribeKeys(package.definition()));
      return sim::kExitFine;
    }
    if (!name_.empty()) {
      Print(builtin::FindBuiltin(name_));
      return sim::kExitFine;
    }
    for (const builtin::Builtin& kernel : builtin::Builtins()) {
      if (&kernel != builtin::Builtins().data()) fmt::print("\n");
      Print(kernel);
    }
    return sim::kExitFine;
  }

 private:
  std::string name_;
  std::string operator_name_;
  sim::SessionOptions session_;
};

const bool kRegistered =
    Register<KernelsCommand>("kernels", "List the keys of the built-in kernels, or of an operator");

}  // namespace
}  // namespace aicsim::cli
