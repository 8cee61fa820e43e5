// Orders the pipes of one core around the buffers that they share: with a mutex for each buffer on
// 3510, and with flags on 2201.
#pragma once

#include <array>
#include <deque>
#include <span>
#include <vector>

#include "kernels/asctile/passes.h"

namespace aicsim::asctile {

class Sync {
 public:
  struct Use {
    int buffer;
    bool writes = false;
  };

  // A disabled one issues nothing.
  Sync(const std::vector<Buffer>& buffers, bool enabled);

  // Comes before the instructions that make these uses.
  void Before(isa::Pipe pipe, std::span<const Use> uses);
  void Before(isa::Pipe pipe, std::initializer_list<Use> uses) { Before(pipe, std::span(uses)); }

  // A flag that is set only once it is needed would also wait for later work. These set it early:
  // when a buffer has been filled, and when it has been read for the last time.
  void Filled(int buffer, std::span<const isa::Pipe> readers);
  void Emptied(int buffer, isa::Pipe next_writer);

  // The pipe that touched the buffer last.
  isa::Pipe LastUser(int buffer) const;

  // Neighbours on one pipe share their locks. This ends such a run.
  void Unlock();
  // Leaves no flag set and no mutex locked.
  void Finish();

 private:
  using Turn = uint64_t;  // Counts the calls of Before.

  struct History {
    std::array<Turn, isa::kPipeCount> open = {};  // What the next write must wait for, by pipe.
    isa::Pipe writer = isa::Pipe::kScalar;
    Turn written = 0;
  };

  // The flags from one pipe to another.
  struct Channel {
    std::deque<Turn> sets;  // Not yet waited for. Each covers the turns up to its own.
    Turn passed = 0;
    uint32_t waits = 0;
  };

  void Order(isa::Pipe from, isa::Pipe to, Turn turn);
  void Set(isa::Pipe from, isa::Pipe to, Turn turn);
  void WaitOldest(isa::Pipe from, isa::Pipe to);

  const std::vector<Buffer>& buffers_;
  bool enabled_;
  bool uses_flags_;
  uint32_t flag_ids_;
  Turn turn_ = 0;
  std::vector<History> histories_;
  std::array<std::array<Channel, isa::kPipeCount>, isa::kPipeCount> channels_;
  isa::Pipe locking_pipe_ = isa::Pipe::kScalar;
  uint32_t locked_ = 0;  // One bit for each mutex.
};

}  // namespace aicsim::asctile
