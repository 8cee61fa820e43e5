#include "isa/cube/read_ahead.h"

namespace aicsim::isa {
namespace {

// More would push the core's own buffers out of the host's second-level cache.
constexpr uint64_t kMostBytesAhead = 192 * 1024;

thread_local ReadAhead* current = nullptr;

}  // namespace

ReadAhead::ReadAhead(std::span<const Read> reads) : reads_(reads) { current = this; }

ReadAhead::~ReadAhead() { current = nullptr; }

ReadAhead* ReadAhead::OfThisThread() { return current; }

void ReadAhead::Retire() {
  if (due_ < fetching_) {
    bytes_ahead_ -= reads_[due_].bursts.bytes();
  } else {
    ++fetching_;
    bursts_started_ = 0;
    burst_end_ = 0;
  }
  ++due_;
}

bool ReadAhead::StartBurst() {
  for (; fetching_ < reads_.size() && bytes_ahead_ < kMostBytesAhead; ++fetching_) {
    const Bursts& bursts = reads_[fetching_].bursts;
    if (bursts_started_ < uint64_t{bursts.count} * bursts.outer_count) {
      const uint64_t begin = reads_[fetching_].address +
                             bursts_started_ / bursts.count * bursts.outer_stride +
                             bursts_started_ % bursts.count * bursts.stride;
      ++bursts_started_;
      line_ = begin / kLineBytes * kLineBytes;
      burst_end_ = begin + bursts.length;
      return true;
    }
    bytes_ahead_ += bursts.bytes();
    bursts_started_ = 0;
  }
  return false;
}

}  // namespace aicsim::isa
