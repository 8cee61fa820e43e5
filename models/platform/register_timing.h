// The keys of a vector unit that works on registers. platform_keys.cpp gives their meanings.
#pragma once

#include <array>
#include <cstdint>

#include "isa/target.h"

namespace aicsim::models {

// Register instructions that share a rate and a latency. They are ordered by the unit that runs
// them.
enum class RegisterOp : uint8_t {
  kUnary,  // Abs, Relu and Not.
  kLogic,  // Also shifts, comparisons, selections, Max, Min and moves.
  kMask,
  kAdd,
  kMul,
  kIntegerAdd,
  kIntegerMul,
  kFloatCast,  // Between 32-bit and 16-bit floats.
  kCast,

  kExp32,
  kExp16,
  kDiv32,  // Also Sqrt.
  kDiv16,
  kLn32,
  kLn16,

  kSum,
  kExtreme,
  kBlockSum,
  kBlockExtreme,
  kShuffle,
  kSqueeze,
  kUnsqueeze,
  kHistogram,

  kLoad,
  kGather,

  kStore,
  kScatter,
};
inline constexpr int kRegisterOpCount = isa::Index(RegisterOp::kScatter) + 1;

constexpr const char* Name(RegisterOp op) {
  constexpr const char* kNames[kRegisterOpCount] = {
      "unary",         "logic",      "mask",    "add",       "mul",       "integer_add",
      "integer_mul",   "float_cast", "cast",    "exp_b32",   "exp_b16",   "div_b32",
      "div_b16",       "ln_b32",     "ln_b16",  "sum",       "extreme",   "block_sum",
      "block_extreme", "shuffle",    "squeeze", "unsqueeze", "histogram", "load",
      "gather",        "store",      "scatter"};
  return kNames[isa::Index(op)];
}

// The data registers that code can name.
inline constexpr int kDataRegisters = 32;

struct RegisterOpTiming {
  int64_t interval = 0;
  int64_t latency = 0;
};

struct RegisterTiming {
  int64_t start_cycles = 0;
  int64_t drain_cycles = 0;
  int64_t loop_start_cycles = 0;
  int64_t loop_gap_cycles = 0;
  int64_t barrier_cycles = 0;
  int64_t dispatch_width = 0;
  int64_t dispatch_cycles = 0;
  int64_t queue_entries = 0;
  int64_t physical_registers = 0;
  int64_t release_cycles = 0;
  int64_t ports = 0;
  int64_t port_queue_entries = 0;
  int64_t port_in_flight = 0;
  int64_t ub_ports = 0;
  int64_t forward_cycles = 0;
  int64_t alu_forward_cycles = 0;
  int64_t store_forward_cycles = 0;
  std::array<RegisterOpTiming, kRegisterOpCount> ops{};
};

}  // namespace aicsim::models
