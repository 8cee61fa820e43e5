// The one loop over masks, strides and repeats. Kernels see only unbroken runs of elements.
#pragma once

#include <array>
#include <cstddef>

#include "isa/memories.h"
#include "isa/vector/repeats.h"

namespace aicsim::isa::vector {

// Runs are multiples of kRunStep elements and never longer than kMaxRun.
inline constexpr size_t kRunStep = 16;
inline constexpr size_t kMaxRun = 1024;

using Sources = std::array<Stream, 3>;

struct Run {
  std::byte* dst;                       // Holds the old values.
  std::array<const std::byte*, 3> src;  // Null for an absent source.
  size_t count;
  size_t first;  // The first element's number, counting every lane of the earlier repeats.
};

void ForEachRun(const Memories&, const Schedule&, const Stream& dst, const Sources&,
                void (*kernel)(void* context, const Run&), void* context);

template <class Kernel>
void ForEachRun(const Memories& memories, const Schedule& schedule, const Stream& dst,
                const Sources& sources, Kernel kernel) {
  const auto call = [](void* context, const Run& run) { (*static_cast<Kernel*>(context))(run); };
  ForEachRun(memories, schedule, dst, sources, call, &kernel);
}

// The first `lanes` elements of a repeat, in one run: in place if they lie so, else in `staging`,
// which holds kRepeatBytes.
const std::byte* ReadRepeat(const Memories&, const Stream&, uint32_t repeat, uint32_t lanes,
                            std::byte* staging);
// The same for `count` whole repeats, which `staging` must hold with a block to spare.
const std::byte* ReadRepeats(const Memories&, const Stream&, const Schedule&, uint32_t first,
                             uint32_t count, std::byte* staging);
// Stores the lanes of `mask` from one run.
void WriteRepeat(const Memories&, const Stream&, uint32_t repeat, const LaneMask& mask,
                 const std::byte* values);

}  // namespace aicsim::isa::vector
