// The vendor's names for chips and their cores. Unknown ones throw InputError.
#pragma once

#include <llvm/ADT/StringRef.h>

#include <string>

namespace aicsim::driver {

// The platform of that name, or else, with a warning, one of the same family.
std::string PlatformOfChip(llvm::StringRef chip);

// From a core such as dav-c220-vec to its architecture, as --npu-arch spells it.
std::string ArchitectureOfCore(llvm::StringRef core);

}  // namespace aicsim::driver
