// A recorded program, compiled for one platform.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "kernels/asctile/passes.h"
#include "models/kernel.h"

namespace aicsim::asctile {

struct Options {
  int cv_ratio = 1;  // Vector cores beside each cube core, where a kernel needs both kinds.
  Reuse reuse = Reuse::kNone;
  bool insert_sync = true;
  std::string cores = {};  // "cube", "vector" or "mix"; empty for those that it has work for.
  bool fuses = false;      // Elementwise operations in a row become one loop over registers.
};

class CompiledKernel {
 public:
  // Rewrites the program, which must outlive this. Throws InputError.
  CompiledKernel(Program& program, const models::Platform& platform, const Options& options);

  // `arguments` has the bits of each. The result must not outlive this.
  models::Kernel Bind(const std::string& name, const std::vector<uint64_t>& arguments) const;

  const Program& program;
  const Options options;
  Allocation allocation;
  models::KernelType type = models::KernelType::kVector;
  std::array<std::vector<bool>, 2> work;  // By kind of core, as WorkOf gives it.
};

}  // namespace aicsim::asctile
