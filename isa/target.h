// The parts of an AI Core that an instruction can name: architecture, core kind, pipe and memory.
#pragma once

#include <cstdint>

#include "isa/architecture.h"

namespace aicsim::isa {

enum class CoreKind : uint8_t { kCube, kVector };

// In the order that data flows.
enum class Pipe : uint8_t { kScalar, kMte2, kMte1, kCube, kFixpipe, kVector, kMte3 };
inline constexpr int kPipeCount = 7;

// kSpr holds the result registers that the vector pipe writes and the scalar unit reads, such as
// the compare mask. As a memory, they are ordered and checked like any other data.
// The last two hold the scales of MX matrices.
enum class Memory : uint8_t { kGm, kL1, kL0a, kL0b, kL0c, kUb, kBt, kFb, kSpr, kL0aMx, kL0bMx };
inline constexpr int kMemoryCount = 11;

inline constexpr uint32_t kSprBytes = 256;
inline constexpr uint32_t kBlockBytes = 32;
inline constexpr uint32_t kFractalBytes = 512;
inline constexpr uint32_t kFractalRows = 16;

template <class Enum>
constexpr int Index(Enum value) {
  return static_cast<int>(value);
}

template <class Enum, class... Others>
constexpr bool IsAnyOf(Enum value, Others... others) {
  return ((value == others) || ...);
}

constexpr const char* Name(CoreKind kind) { return kind == CoreKind::kCube ? "cube" : "vector"; }

// Lower case, as in summary.json and platform keys.
constexpr const char* Name(Pipe pipe) {
  constexpr const char* kNames[kPipeCount] = {"scalar",  "mte2",   "mte1", "cube",
                                              "fixpipe", "vector", "mte3"};
  return kNames[Index(pipe)];
}

constexpr const char* Name(Memory memory) {
  constexpr const char* kNames[kMemoryCount] = {"gm", "l1", "l0a", "l0b",    "l0c",   "ub",
                                                "bt", "fb", "spr", "l0a_mx", "l0b_mx"};
  return kNames[Index(memory)];
}

// As the vendor's manual spells them in events such as MTE2_V, for messages.
constexpr const char* ManualName(Pipe pipe) {
  constexpr const char* kNames[kPipeCount] = {"S", "MTE2", "MTE1", "M", "FIX", "V", "MTE3"};
  return kNames[Index(pipe)];
}

constexpr const char* ManualName(Memory memory) {
  constexpr const char* kNames[kMemoryCount] = {"GM", "L1", "L0A", "L0B",    "L0C",   "UB",
                                                "BT", "FB", "SPR", "L0A_MX", "L0B_MX"};
  return kNames[Index(memory)];
}

constexpr bool IsScaleBuffer(Memory memory) {
  return IsAnyOf(memory, Memory::kL0aMx, Memory::kL0bMx);
}

// The kind of core that an on-chip memory belongs to.
constexpr CoreKind Owner(Memory memory) {
  return memory == Memory::kUb || memory == Memory::kSpr ? CoreKind::kVector : CoreKind::kCube;
}

constexpr bool HasPipe(Arch arch, CoreKind kind, Pipe pipe) {
  switch (pipe) {
    case Pipe::kScalar:
    case Pipe::kMte2:
      return true;
    case Pipe::kVector:
      return kind == CoreKind::kVector;
    case Pipe::kMte3:
      return kind == CoreKind::kVector || CapabilitiesOf(arch).paths.l1_to_gm;
    default:
      return kind == CoreKind::kCube;
  }
}

// What an instruction needs to know about the core that it is issued on.
struct Target {
  Arch arch = kDefaultArch;
  CoreKind core = CoreKind::kVector;
  uint32_t memory_bytes[kMemoryCount] = {};  // On-chip memories, of either kind of core.

  constexpr const Capabilities& has() const { return CapabilitiesOf(arch); }
};

}  // namespace aicsim::isa
