#include "tools/driver/source_files.h"

#include <llvm/Support/MemoryBuffer.h>

#include "tools/driver/installation.h"
#include "tools/driver/rewriter.h"
#include "tools/driver/tensor_api.h"

namespace aicsim::driver {
namespace {

using llvm::vfs::Status;

class OpenFile : public llvm::vfs::File {
 public:
  OpenFile(Status status, llvm::StringRef text) : status_(std::move(status)), text_(text) {}

  llvm::ErrorOr<Status> status() override { return status_; }
  llvm::ErrorOr<std::unique_ptr<llvm::MemoryBuffer>> getBuffer(const llvm::Twine& name, int64_t,
                                                               bool, bool) override {
    return llvm::MemoryBuffer::getMemBuffer(text_, name.str());
  }
  std::error_code close() override { return {}; }

 private:
  Status status_;
  llvm::StringRef text_;
};

}  // namespace

const SourceFiles::Entry& SourceFiles::Load(const std::string& path) {
  const std::lock_guard lock(mutex_);
  if (const auto known = entries_.find(path); known != entries_.end()) return known->second;
  Input input = ReadInput(path);
  Entry entry{ProxyFileSystem::status(path), input.state,
              Rewrite(std::move(input.bytes), fixed_key_, has_registers_)};
  if (entry.status && IsBesideTensorApi(path)) {
    entry.status = std::make_error_code(std::errc::no_such_file_or_directory);
  } else if (entry.status && IsFile(entry.state)) {
    entry.status = Status::copyWithNewSize(*entry.status, entry.text.size());
  } else if (entry.status && !entry.status->isDirectory()) {
    entry.status = std::make_error_code(std::errc::permission_denied);
  }
  return entries_.emplace(path, std::move(entry)).first->second;
}

llvm::ErrorOr<Status> SourceFiles::status(const llvm::Twine& path) {
  return Load(path.str()).status;
}

llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>> SourceFiles::openFileForRead(
    const llvm::Twine& path) {
  const Entry& entry = Load(path.str());
  if (!entry.status) return entry.status.getError();
  return std::make_unique<OpenFile>(*entry.status, entry.text);
}

bool SourceFiles::AnyHasDeviceCode() {
  const std::string own_headers = IncludeRoot().lexically_normal();
  const std::lock_guard lock(mutex_);
  return llvm::any_of(entries_, [&](const auto& file) {
    return !file.first.starts_with(own_headers) && HasDeviceCode(file.second.text);
  });
}

Inputs SourceFiles::inputs() const {
  Inputs inputs;
  for (const auto& [path, entry] : entries_) inputs.emplace(path, entry.state);
  return inputs;
}

}  // namespace aicsim::driver
