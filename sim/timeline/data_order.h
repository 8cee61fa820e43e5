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
  struct Conflict {
    EventId event = models::kLaunchStart;
    bool is_certain = false;
  };
  // The latest of each pipe.
  using Conflicts = std::array<Conflict, isa::kPipeCount>;

  Conflicts Add(const models::Event& event);

 private:
  static constexpr size_t kRangesKept = 16;

  struct Use {
    isa::ByteRange range;
    EventId event = models::kLaunchStart;
    isa::Pipe pipe = isa::Pipe::kScalar;
    bool is_dense = false;  // It has no holes into which another use could fit.
  };
  struct Uses {
    std::vector<Use> recent;
    std::vector<Use> merged;  // One per pipe.

    void FindConflicts(const Use& later, Conflicts& conflicts) const;
    void Add(const Use& use);
  };

  std::array<Uses, isa::kMemoryCount> reads_;
  std::array<Uses, isa::kMemoryCount> writes_;
};

}  // namespace aicsim::timeline
