// Which earlier instructions an instruction must follow for its data to be right, whatever flags
// and barriers the kernel has. It errs towards a dependency: ranges are hulls, and old ones merge.
#pragma once

#include <array>
#include <vector>

#include "sim/timeline/record.h"

namespace aicsim::timeline {

// For one core.
class DataOrder {
 public:
  // The latest conflicting event of each pipe, or kLaunchStart.
  using Conflicts = std::array<EventId, isa::kPipeCount>;

  Conflicts Add(const models::Event& event);

 private:
  static constexpr size_t kRangesKept = 16;

  struct Use {
    isa::ByteRange range;
    EventId event = models::kLaunchStart;
    isa::Pipe pipe = isa::Pipe::kScalar;
  };
  struct Uses {
    std::vector<Use> recent;
    std::vector<Use> merged;  // One per pipe.

    void FindConflicts(isa::ByteRange range, Conflicts& conflicts) const;
    void Add(const Use& use);
  };

  std::array<Uses, isa::kMemoryCount> reads_;
  std::array<Uses, isa::kMemoryCount> writes_;
};

}  // namespace aicsim::timeline
