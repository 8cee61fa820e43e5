// Cycles as pure functions of the platform and the work.
#pragma once

#include "isa/work.h"
#include "models/kernel_type.h"
#include "models/platform/platform.h"
#include "models/timing/cost.h"
#include "models/timing/scalar_operations.h"
#include "models/timing/ub_banks.h"

namespace aicsim::models {

// Without the misses. Inline, as every call into the API comes here.
inline Cycles ScalarCost(const ScalarTiming& scalar, const ScalarOperations& operations) {
  // The host converts a signed number sooner.
  const auto times = [](uint64_t count) {
    return static_cast<double>(static_cast<int64_t>(count));
  };
  Cycles cycles = times(operations.ordinary) * scalar.operation_cycles +
                  times(operations.branches) * scalar.branch_cycles +
                  times(operations.loads) * scalar.cache_hit_cycles +
                  times(operations.accesses) * scalar.cache_access_cycles;
  if ((operations.multiplies | operations.divides | operations.floats) != 0) {
    cycles += times(operations.multiplies) * scalar.multiply_cycles +
              times(operations.divides) * scalar.divide_cycles +
              times(operations.floats) * scalar.float_cycles;
  }
  return cycles;
}

// An instruction that a zero count has emptied still takes its turn in the pipe.
inline constexpr Cost kEmptyInstructionCost{.occupancy = 1};

// A transfer that does not touch GM, split evenly over `copies` of its target memory.
Cost TransferCost(const Platform& platform, const isa::TransferWork& work, int copies = 1);

// `idle` is how long the cube had stood free.
Cost CubeCost(const CubeTiming& cube, const isa::CubeWork& work, Cycles idle);

Cost VectorCost(const Platform& platform, const isa::VectorWork& work, const BankTime& banks);

// From the start of a launch until a block that has a core of its own begins.
Cycles BlockStart(const Platform& platform, KernelType type, uint32_t block);

// Between two blocks that run on the same core.
Cycles BlockTurnaround(const Platform& platform);

// From the end of the last block until the task counts as done.
Cycles LaunchTail(const Platform& platform, KernelType type, uint32_t concurrent_blocks);

// Multiply-adds per cycle of one cube core at its best; 0 for a type that it lacks.
double PeakCubeRate(const Platform& platform, isa::ElementType type, bool hf32 = false);

// Bytes per cycle that HBM gives the whole chip.
double PeakHbmRate(const Platform& platform);

}  // namespace aicsim::models
