#include "tools/driver/chips.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Regex.h>
#include <llvm/Support/raw_ostream.h>

#include <set>

#include "isa/errors.h"
#include "tools/driver/installation.h"

namespace aicsim::driver {
namespace {

struct Meaning {
  const char* pattern;
  const char* name;
};

// A bare Ascend910B is of the first generation.
constexpr Meaning kFamilies[] = {{"^ascend910b[0-9]", "Ascend910B1"},
                                 {"^ascend910_93", "Ascend910_9392"},
                                 {"^ascend(950|910_95)", "Ascend950PR_9599"}};
constexpr Meaning kCores[] = {{"^dav-c220(-vec|-cube)?$", "dav-2201"},
                              {"^dav-c310(-vec|-cube)?$", "dav-3510"}};

const char* Find(llvm::ArrayRef<Meaning> meanings, llvm::StringRef text) {
  for (const auto& [pattern, name] : meanings) {
    if (llvm::Regex(pattern, llvm::Regex::IgnoreCase).match(text)) return name;
  }
  return nullptr;
}

}  // namespace

std::string PlatformOfChip(llvm::StringRef chip) {
  std::set<std::string> platforms;
  for (const auto& file : std::filesystem::directory_iterator(PlatformFolder())) {
    if (file.path().extension() == ".yaml") platforms.insert(file.path().stem());
  }
  for (const std::string& platform : platforms) {
    if (chip.equals_insensitive(platform)) return platform;
  }
  const char* relative = Find(kFamilies, chip);
  if (relative == nullptr) {
    throw InputError("aicsim does not simulate the chip '" + chip.str() + "'; choose one of " +
                     llvm::join(platforms, ", "));
  }
  llvm::errs() << "aicsim cc: warning: there is no platform " << chip << ", so " << relative
               << " stands in for it\n";
  return relative;
}

std::string ArchitectureOfCore(llvm::StringRef core) {
  if (const char* architecture = Find(kCores, core)) return architecture;
  throw InputError("aicsim does not simulate the core '" + core.str() +
                   "'; choose dav-c220 or dav-c310");
}

models::KernelType KernelTypeOfCore(llvm::StringRef core) {
  if (core.ends_with_insensitive("-vec")) return models::KernelType::kVector;
  if (core.ends_with_insensitive("-cube")) return models::KernelType::kCube;
  return models::KernelType::kMix1To2;
}

}  // namespace aicsim::driver
