// Parses one source with clang, once for each core that it is needed on.
#pragma once

#include <atomic>
#include <mutex>
#include <set>

#include "tools/driver/part.h"
#include "tools/driver/source_files.h"

namespace aicsim::driver {

class Frontend {
 public:
  Frontend(const std::string& source, const CompileOptions& options);

  // Unoptimised IR, with the marks of part.h. Threads may call this together.
  Part Parse(Core core) { return Parse(core, /*for_host=*/false); }
  // Without the device's macros, and so without the bodies of device functions.
  Part ParseForHost(isa::Arch arch) {
    return Parse({arch, isa::CoreKind::kVector}, /*for_host=*/true);
  }

  // Of all parses so far, each said once.
  const std::string& warnings() const { return warnings_; }
  Inputs inputs() const;

 private:
  Part Parse(Core core, bool for_host);
  const llvm::IntrusiveRefCntPtr<SourceFiles>& FilesOf(isa::Arch arch) const {
    return files_[CapabilitiesOf(arch).vector.memory_based() ? 0 : 1];
  }
  Strings Command(Core core, bool for_host, bool with_built_ins) const;

  const std::string& source_;
  const CompileOptions& options_;
  // The text differs with whether an architecture has registers.
  llvm::IntrusiveRefCntPtr<SourceFiles> files_[2] = {
      llvm::makeIntrusiveRefCnt<SourceFiles>(options_.side == Side::kDevice, false),
      llvm::makeIntrusiveRefCnt<SourceFiles>(options_.side == Side::kDevice, true)};
  std::atomic<bool> skips_unused_templates_ = false;  // Once a parse has failed without it.
  // A host source keeps their names for itself. Device code in a header shows as a parse fails.
  std::atomic<bool> with_built_ins_ = false;
  std::mutex mutex_;
  std::set<std::string> said_;
  std::string warnings_;
};

}  // namespace aicsim::driver
