// The file system as the compiler sees it: each file is read once and rewritten, so all passes
// see the same text, and all that they looked for is on record.
#pragma once

#include <llvm/Support/VirtualFileSystem.h>

#include <mutex>

#include "tools/driver/inputs.h"

namespace aicsim::driver {

class SourceFiles : public llvm::vfs::ProxyFileSystem {
 public:
  // See Rewrite for both.
  SourceFiles(bool fixed_key, bool has_registers)
      : ProxyFileSystem(llvm::vfs::getRealFileSystem()),
        fixed_key_(fixed_key),
        has_registers_(has_registers) {}

  llvm::ErrorOr<llvm::vfs::Status> status(const llvm::Twine& path) override;
  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>> openFileForRead(const llvm::Twine& path) override;

  Inputs inputs() const;
  // Of the files read so far, other than aicsim's own.
  bool AnyHasDeviceCode();

 private:
  struct Entry {
    llvm::ErrorOr<llvm::vfs::Status> status;
    std::string state;
    std::string text;
  };
  const Entry& Load(const std::string& path);

  bool fixed_key_;
  bool has_registers_;
  std::mutex mutex_;
  std::map<std::string, Entry> entries_;
};

}  // namespace aicsim::driver
