// The data paths of each architecture, and the pipe that serves each.
#pragma once

#include <optional>

#include "isa/operand.h"
#include "isa/work.h"

namespace aicsim::isa {

// Empty where the architecture has no such path.
constexpr std::optional<Pipe> PipeOf(const OptionalPaths& has, Memory from, Memory to) {
  using enum Memory;
  const bool to_cube_input = to == kL0a || to == kL0b;
  switch (from) {
    case kGm:
      if (to == kUb || to == kL1 || (to_cube_input && has.gm_to_l0)) return Pipe::kMte2;
      break;
    case kUb:
      if (to == kGm || (to == kL1 && has.cube_vector)) return Pipe::kMte3;
      if (to == kUb) return Pipe::kVector;
      break;
    case kL1:
      if (to_cube_input || to == kBt || (to == kUb && has.cube_vector)) return Pipe::kMte1;
      if (IsScaleBuffer(to)) return Pipe::kMte1;
      if (to == kFb) return Pipe::kFixpipe;
      if (to == kGm && has.l1_to_gm) return Pipe::kMte3;
      break;
    case kL0c:
      if (to == kGm || to == kL1 || (to == kUb && has.cube_vector)) return Pipe::kFixpipe;
      break;
    default:
      break;
  }
  return std::nullopt;
}

constexpr std::optional<Pipe> PipeOf(Arch arch, Memory from, Memory to) {
  return PipeOf(CapabilitiesOf(arch).paths, from, to);
}

// The kind of core that issues a transfer.
constexpr CoreKind Issuer(Memory from, Memory to) { return Owner(from == Memory::kGm ? to : from); }

// Of an operand's first byte.
constexpr uint32_t StartAlignment(Memory memory) {
  switch (memory) {
    case Memory::kGm:
      return 1;
    case Memory::kL0a:
    case Memory::kL0b:
      return kFractalBytes;
    case Memory::kL0c:
    case Memory::kBt:
      return 64;
    case Memory::kFb:
      return 128;
    default:
      return kBlockBytes;
  }
}

class Description;

// Names the pipe and checks both start addresses. `served` says whether this instruction has a
// form for the two memories; the architecture must have the path as well.
void DescribePath(Description& description, const Operand& dst, const Operand& src, bool served);

// Call it after the accesses are declared. The bursts of one transfer land in any order, so they
// may share no byte.
void RequireDistinctTargets(const Description& description);

// Refuses `feature` where the architecture lacks it.
void RequireCapability(const Description& description, bool present, const char* feature);

void RequireMultiple(const Description& description, const char* parameter, uint64_t value,
                     uint32_t multiple);

}  // namespace aicsim::isa
