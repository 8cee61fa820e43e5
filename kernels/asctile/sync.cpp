#include "kernels/asctile/sync.h"

#include <algorithm>
#include <bit>

#include "sim/core_api.h"

namespace aicsim::asctile {
namespace {

using isa::Pipe;

Pipe PipeAt(ptrdiff_t index) { return static_cast<Pipe>(index); }

// Auto-sync orders the vector pipe, and TileMmad the cube.
bool OrdersItself(Pipe pipe) {
  return pipe != Pipe::kMte2 && pipe != Pipe::kMte3 && pipe != Pipe::kFixpipe;
}

}  // namespace

Sync::Sync(const std::vector<Buffer>& buffers, bool enabled)
    : buffers_(buffers),
      enabled_(enabled),
      uses_flags_(enabled && !core::Target().has().sync.mutexes),
      flag_ids_(core::Platform().sync.flag_ids),
      histories_(buffers.size()) {}

void Sync::Before(Pipe pipe, std::span<const Use> uses) {
  if (!enabled_) return;
  if (pipe != locking_pipe_) Unlock();
  locking_pipe_ = pipe;
  for (const Use& use : uses) {
    const History& history = histories_[use.buffer];
    if (use.writes) {
      for (int other = 0; other < isa::kPipeCount; ++other)
        Order(PipeAt(other), pipe, history.open[other]);
    } else {
      Order(history.writer, pipe, history.written);
    }
    if (const int lock = buffers_[use.buffer].lock; !uses_flags_ && (locked_ >> lock & 1) == 0) {
      core::Lock(pipe, lock);
      locked_ |= 1U << lock;
    }
  }
  ++turn_;
  for (const Use& use : uses) {
    History& history = histories_[use.buffer];
    if (use.writes) history = {.writer = pipe, .written = turn_};
    // Whoever waits for this reader has waited for the writer too.
    if (Turn& write = history.open[Index(history.writer)]; write == history.written) write = 0;
    history.open[Index(pipe)] = turn_;
  }
}

void Sync::Order(Pipe from, Pipe to, Turn turn) {
  Channel& channel = channels_[Index(from)][Index(to)];
  if (turn <= channel.passed) return;
  if (from == to) {
    if (!OrdersItself(to)) core::Barrier(to);
    channel.passed = turn_;
  } else if (uses_flags_) {
    Set(from, to, turn);
    while (channel.passed < turn) WaitOldest(from, to);
  }
}

void Sync::Set(Pipe from, Pipe to, Turn turn) {
  Channel& channel = channels_[Index(from)][Index(to)];
  if (from == to || turn <= (channel.sets.empty() ? channel.passed : channel.sets.back())) return;
  if (channel.sets.size() == flag_ids_) WaitOldest(from, to);
  core::SetFlag(from, to, static_cast<int>((channel.waits + channel.sets.size()) % flag_ids_));
  channel.sets.push_back(turn_);
}

void Sync::WaitOldest(Pipe from, Pipe to) {
  Channel& channel = channels_[Index(from)][Index(to)];
  core::WaitFlag(from, to, static_cast<int>(channel.waits++ % flag_ids_));
  channel.passed = channel.sets.front();
  channel.sets.pop_front();
}

void Sync::Filled(int buffer, std::span<const Pipe> readers) {
  if (!uses_flags_) return;
  const History& history = histories_[buffer];
  for (const Pipe reader : readers) Set(history.writer, reader, history.written);
}

void Sync::Emptied(int buffer, Pipe next_writer) {
  for (int pipe = 0; uses_flags_ && pipe < isa::kPipeCount; ++pipe)
    Set(PipeAt(pipe), next_writer, histories_[buffer].open[pipe]);
}

Pipe Sync::LastUser(int buffer) const {
  const auto& open = histories_[buffer].open;
  return PipeAt(std::ranges::max_element(open) - open.begin());
}

void Sync::Unlock() {
  for (; locked_ != 0; locked_ &= locked_ - 1)
    core::Unlock(locking_pipe_, std::countr_zero(locked_));
}

void Sync::Finish() {
  Unlock();
  for (int from = 0; from < isa::kPipeCount; ++from) {
    for (int to = 0; to < isa::kPipeCount; ++to) {
      while (!channels_[from][to].sets.empty()) WaitOldest(PipeAt(from), PipeAt(to));
    }
  }
}

}  // namespace aicsim::asctile
