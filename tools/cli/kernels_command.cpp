// aicsim kernels: the built-ins and their keys.
#include <fmt/core.h>

#include "kernels/builtin/builtin.h"
#include "tools/cli/command.h"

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
  std::vector<Option> Options() override { return {{"name", &name_, "List this kernel alone"}}; }

  int Run() override {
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
};

const bool kRegistered =
    Register<KernelsCommand>("kernels", "List the built-in kernels, with their keys and defaults");

}  // namespace
}  // namespace aicsim::cli
