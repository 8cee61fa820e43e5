// Decides which cores each kernel runs on, from its declaration or else from what its code reaches.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>

#include "models/kernel_type.h"
#include "tools/driver/part.h"

namespace aicsim::driver {

// What one core's copy of a kernel says about its type.
struct Evidence {
  std::string name;
  std::string place;  // "file:line".
  std::optional<models::KernelType> declared = {};
  std::optional<models::KernelType> by_default = {};  // From the flags.
  bool computes = false;  // It reaches an instruction that only its kind of core has.
  bool signals = false;   // It reaches a cross-core flag.
  // The places in the user's code that lead to a copy, a scalar store or a cross-core flag.
  std::set<std::string> work = {};
  std::string unseen_helper = {};  // One that another file defines.
};

// Both by the kernel's symbol.
using KernelEvidence = std::map<std::string, Evidence>;
using KernelTypes = std::map<std::string, models::KernelType>;

KernelEvidence GatherEvidence(Part& part, std::optional<models::KernelType> by_default);

// Whether these kernels may run on `kind`, as far as the other kind's copy shows.
bool MayNeed(const KernelEvidence& kernels, isa::CoreKind kind);

// A side that MayNeed ruled out is empty. Throws CompileError.
KernelTypes DecideTypes(const KernelEvidence& cube, const KernelEvidence& vector);

}  // namespace aicsim::driver
