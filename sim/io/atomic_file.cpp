#include "sim/io/atomic_file.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstring>
#include <utility>

#include "isa/errors.h"
#include "sim/io/scratch_file.h"

namespace aicsim::sim {

namespace fs = std::filesystem;

// The new contents of a file, in the same folder.
class DraftFile {
 public:
  explicit DraftFile(const fs::path& path) : path_(path) {
    std::error_code error;
    if (fs::exists(path, error) && !fs::is_regular_file(path, error)) {
      descriptor_ = open(path.c_str(), O_WRONLY | O_CLOEXEC);
      Require(descriptor_ >= 0);
      return;
    }
    // Through symbolic links, so that the link stays and its target is replaced.
    target_ = fs::weakly_canonical(fs::absolute(path), error);
    const fs::path folder = target_.parent_path();
    if (!error) fs::create_directories(folder, error);
    errno = error.value();
    Require(!error);
    name_ = folder / ScratchName();
    // A file without a name vanishes if the process is killed. NFS has no such files.
    descriptor_ = open(folder.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
    if (descriptor_ >= 0) return;
    descriptor_ = open(name_.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, 0666);
    Require(descriptor_ >= 0);
    named_ = true;
  }

  ~DraftFile() {
    if (descriptor_ >= 0) close(descriptor_);
    if (named_) unlink(name_.c_str());
  }

  void Write(std::string_view bytes) {
    while (!bytes.empty()) {
      const ssize_t written = write(descriptor_, bytes.data(), bytes.size());
      Require(written >= 0 || errno == EINTR);
      if (written > 0) bytes.remove_prefix(written);
    }
  }

  // The last step that needs space on the disk.
  void Close() {
    if (descriptor_ < 0 || target_.empty()) return;
    if (!named_) {
      const std::string handle = fmt::format("/proc/self/fd/{}", descriptor_);
      Require(linkat(AT_FDCWD, handle.c_str(), AT_FDCWD, name_.c_str(), AT_SYMLINK_FOLLOW) == 0);
      named_ = true;
    }
    Require(close(std::exchange(descriptor_, -1)) == 0);
  }

  void Publish() {
    Close();
    if (named_) Require(rename(name_.c_str(), target_.c_str()) == 0);
    named_ = false;
  }

 private:
  void Require(bool succeeded) const {
    if (succeeded) return;
    throw InputError(fmt::format("cannot write {}: {}", path_.string(), std::strerror(errno)));
  }

  fs::path path_;
  fs::path target_;  // Empty for a pipe or device, which is written in place.
  fs::path name_;
  bool named_ = false;
  int descriptor_ = -1;
};

namespace {

// Well below the usual limit of 1024 descriptors.
constexpr size_t kMostOpenDrafts = 256;

thread_local AtomicFileGroup* current_group = nullptr;

class InterruptsHeld {
 public:
  InterruptsHeld() {
    sigset_t interrupts;
    sigemptyset(&interrupts);
    sigaddset(&interrupts, SIGINT);
    sigaddset(&interrupts, SIGTERM);
    pthread_sigmask(SIG_BLOCK, &interrupts, &before_);
  }
  ~InterruptsHeld() { pthread_sigmask(SIG_SETMASK, &before_, nullptr); }

 private:
  sigset_t before_;
};

}  // namespace

AtomicFile::AtomicFile(const fs::path& path) : draft_(std::make_unique<DraftFile>(path)) {}

AtomicFile::~AtomicFile() = default;

void AtomicFile::Write(std::string_view bytes) { draft_->Write(bytes); }

void AtomicFile::Commit() {
  if (!current_group) return draft_->Publish();
  if (current_group->drafts_.size() >= kMostOpenDrafts) draft_->Close();
  current_group->drafts_.push_back(std::move(draft_));
}

void WriteFileAtomically(const fs::path& path, std::string_view bytes) {
  AtomicFile file(path);
  file.Write(bytes);
  file.Commit();
}

void RequireWritable(const fs::path& path) {
  std::error_code error;
  // Opening a pipe twice would end it for its reader.
  if (!fs::is_fifo(path, error)) const AtomicFile uncommitted(path);
}

void ReplaceEarlierFile(const fs::path& path, std::string_view bytes) {
  std::error_code absent;
  if (fs::is_regular_file(path, absent)) WriteFileAtomically(path, bytes);
}

AtomicFileGroup::AtomicFileGroup() { current_group = this; }

AtomicFileGroup::~AtomicFileGroup() { current_group = nullptr; }

void AtomicFileGroup::Commit() {
  const InterruptsHeld held;
  for (const auto& draft : drafts_) draft->Close();
  for (const auto& draft : drafts_) draft->Publish();
  drafts_.clear();
}

}  // namespace aicsim::sim
