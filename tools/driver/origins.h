// Whose code a source file holds.
#pragma once

#include <map>

#include "tools/driver/files.h"

namespace llvm {
class DIFile;
}

namespace aicsim::driver {

enum class Origin : uint8_t { kUser, kAicsim, kSystem };

std::string PathOf(const llvm::DIFile& file);

class Origins {
 public:
  Origins() = default;
  Origins(const Strings& system_folders, PrefixMap prefix_map);

  Origin Of(const llvm::DIFile& file);
  Origin Of(const std::string& path) const;

 private:
  // Real paths. The first folder that holds a file decides.
  std::vector<std::pair<std::string, Origin>> folders_;
  PrefixMap prefix_map_;
  std::map<const llvm::DIFile*, Origin> known_;
};

}  // namespace aicsim::driver
