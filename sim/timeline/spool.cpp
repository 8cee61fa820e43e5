#include "sim/timeline/spool.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>

#include "isa/errors.h"

namespace aicsim::timeline {

Spool::~Spool() {
  if (descriptor_ >= 0) close(descriptor_);
}

void Spool::Flush() {
  if (descriptor_ < 0 && failure_.empty()) {
    std::error_code ignored;  // Making the file reports it.
    if (folder_.empty()) folder_ = std::filesystem::temp_directory_path(ignored);
    std::filesystem::create_directories(folder_, ignored);
    std::string name = folder_ / ".aicsim-events-XXXXXX";
    descriptor_ = mkostemp(name.data(), O_CLOEXEC);
    if (descriptor_ < 0) failure_ = std::strerror(errno);
    if (descriptor_ >= 0) unlink(name.c_str());
  }
  auto bytes = std::as_bytes(std::span(tail_));
  while (!bytes.empty() && failure_.empty()) {
    const ssize_t written = write(descriptor_, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) failure_ = std::strerror(errno);
    if (written > 0) bytes = bytes.subspan(written);
  }
  flushed_ += tail_.size();
  tail_.clear();
  tail_limit_ = kPageRecords;
}

Spool::Page Spool::PageAt(uint64_t index) const {
  if (!failure_.empty()) {
    throw InputError(
        fmt::format("cannot keep the run's events in {}: {}", folder_.string(), failure_));
  }
  if (index >= flushed_) return {flushed_, tail_};
  const uint64_t first = index / kPageRecords * kPageRecords;
  if (first != page_first_) {
    constexpr ssize_t kBytes = kPageRecords * sizeof(Record);
    page_.resize(kPageRecords);
    if (pread(descriptor_, page_.data(), kBytes, static_cast<off_t>(first * sizeof(Record))) !=
        kBytes) {
      throw InputError(fmt::format("cannot read the run's events back from {}: {}",
                                   folder_.string(), std::strerror(errno)));
    }
    page_first_ = first;
  }
  return {first, page_};
}

}  // namespace aicsim::timeline
