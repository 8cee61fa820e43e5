// Orders one pipe after another with a few flags, however many buffers are in flight.
#pragma once

#include <array>
#include <cstdint>

#include "kernels/api/ascendc/event_ids.h"
#include "kernels/api/ascendc/sync.h"

namespace aicsim::mm {

// A point in the source pipe's work. Zero is before all of it.
using Ticket = uint64_t;

class Fence {
 public:
  explicit Fence(AscendC::HardEvent event) : event_(event), ids_(ascendc::BlockEventIds()) {}

  Ticket Signal() {
    // Waiting early for the oldest frees its flag, and seldom holds anything up.
    if (signalled_ - awaited_ == kFlags) Await(awaited_ + 1);
    const int id = flags_[signalled_ % kFlags] = ids_.Take(event_);
    ascendc::SetEvent(event_, id);
    return ++signalled_;
  }

  void Await(Ticket ticket) {
    for (; awaited_ < ticket; ++awaited_) {
      const int id = flags_[awaited_ % kFlags];
      ascendc::WaitEvent(event_, id);
      ids_.Release(event_, id);
    }
  }

  void Order() { Await(Signal()); }
  void Drain() { Await(signalled_); }

 private:
  // Leaves the kernel's own queues a share of the eight.
  static constexpr uint64_t kFlags = 4;

  AscendC::HardEvent event_;
  ascendc::EventIds& ids_;
  std::array<AscendC::TEventID, kFlags> flags_{};
  Ticket signalled_ = 0;
  Ticket awaited_ = 0;
};

// Of a cube core. The second of each pair frees the buffer that the first has filled.
struct Fences {
  using enum AscendC::HardEvent;

  Fence l1_filled{MTE2_MTE1};
  Fence l1_read{MTE1_MTE2};
  Fence l0_filled{MTE1_M};
  Fence l0_read{M_MTE1};
  Fence l0c_filled{M_FIX};
  Fence l0c_read{FIX_M};
  Fence words_filled{MTE2_FIX};
  Fence words_read{FIX_MTE2};

  void Drain() {
    for (Fence* fence : {&l1_filled, &l1_read, &l0_filled, &l0_read, &l0c_filled, &l0c_read,
                         &words_filled, &words_read}) {
      fence->Drain();
    }
  }
};

}  // namespace aicsim::mm
