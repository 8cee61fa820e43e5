// The vendor's names for chips and their cores. Unknown ones throw InputError.
#pragma once

#include <llvm/ADT/StringRef.h>

#include <string>

#include "models/kernel_type.h"

namespace aicsim::driver {

// The platform of that name, or else, with a warning, one of the same family.
std::string PlatformOfChip(llvm::StringRef chip);

// From a core such as dav-c220-vec to its architecture, as --npu-arch spells it.
std::string ArchitectureOfCore(llvm::StringRef core);
models::KernelType KernelTypeOfCore(llvm::StringRef core);

}  // namespace aicsim::driver
