// What makes a struct an instruction. Kernels include this, so it stays light.
//
// An instruction is a plain struct with two members, both defined out of line:
//   void Describe(Description&) const;   checks its limits, then names its pipe, bytes and work
//   void Execute(const Memories&) const; computes, once the model has checked those bytes
// Mode registers are sampled into the struct at issue, so the struct is all that either needs.
// Execute of a cube core's instruction may run on any host thread.
#pragma once

#include <cstddef>

namespace aicsim::isa {

class Description;
class Memories;

inline constexpr size_t kMaxInstructionBytes = 256;

struct InstructionType {
  size_t bytes;
  void (*describe)(const void* instruction, Description&);
  void (*execute)(const void* instruction, const Memories&);
};

template <class Instruction>
constexpr InstructionType TypeOf() {
  static_assert(__is_trivially_copyable(Instruction) &&
                sizeof(Instruction) <= kMaxInstructionBytes && alignof(Instruction) <= 8);
  return {sizeof(Instruction),
          [](const void* self, Description& description) {
            static_cast<const Instruction*>(self)->Describe(description);
          },
          [](const void* self, const Memories& memories) {
            static_cast<const Instruction*>(self)->Execute(memories);
          }};
}

template <class Instruction>
inline constexpr InstructionType kInstructionType = TypeOf<Instruction>();

}  // namespace aicsim::isa
