#include "sim/atomic_file.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <random>
#include <utility>

#include "isa/errors.h"

namespace aicsim::sim {

namespace fs = std::filesystem;

AtomicFile::AtomicFile(const fs::path& path) : path_(path) {
  std::error_code error;
  if (fs::exists(path, error) && !fs::is_regular_file(path, error)) {
    descriptor_ = open(path.c_str(), O_WRONLY | O_CLOEXEC);
    if (descriptor_ < 0) Fail();
    return;
  }
  // Through symbolic links, so that the link stays and its target is replaced.
  const fs::path target = fs::weakly_canonical(fs::absolute(path), error);
  if (!error) fs::create_directories(target.parent_path(), error);
  if (error) {
    errno = error.value();
    Fail();
  }
  path_ = target;
  std::random_device random;
  draft_ = target.parent_path() / fmt::format(".aicsim-{:08x}{:08x}", random(), random());
  // A file without a name vanishes if the process is killed. NFS has no such files.
  descriptor_ = open(target.parent_path().c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
  if (descriptor_ >= 0) return;
  descriptor_ = open(draft_.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, 0666);
  if (descriptor_ < 0) Fail();
  draft_has_name_ = true;
}

AtomicFile::~AtomicFile() {
  if (descriptor_ >= 0) close(descriptor_);
  if (draft_has_name_) unlink(draft_.c_str());
}

void AtomicFile::Write(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = write(descriptor_, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) Fail();
    if (written > 0) bytes.remove_prefix(written);
  }
}

void AtomicFile::Commit() {
  if (draft_.empty()) return;
  if (!draft_has_name_) {
    const std::string handle = fmt::format("/proc/self/fd/{}", descriptor_);
    if (linkat(AT_FDCWD, handle.c_str(), AT_FDCWD, draft_.c_str(), AT_SYMLINK_FOLLOW) != 0) Fail();
    draft_has_name_ = true;
  }
  if (close(std::exchange(descriptor_, -1)) != 0) Fail();
  if (rename(draft_.c_str(), path_.c_str()) != 0) Fail();
  draft_has_name_ = false;
}

void AtomicFile::Fail() const {
  throw InputError(fmt::format("cannot write {}: {}", path_.string(), std::strerror(errno)));
}

void WriteFileAtomically(const fs::path& path, std::string_view bytes) {
  AtomicFile file(path);
  file.Write(bytes);
  file.Commit();
}

}  // namespace aicsim::sim
