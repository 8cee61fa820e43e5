// What makes a struct an instruction. Kernels include this, so it stays light.
//
// An instruction is a plain struct with three members, all defined out of line:
//   void Describe(Description&) const;   checks its limits, then names its pipe, bytes and work
//   void Execute(const Memories&) const; computes, once the model has checked those bytes
//   void Follow(const Shadow&) const;    says which bits of the result are undefined (shadow.h)
// One whose addresses depend on data is `steered`, and has a fourth:
//   void Locate(const Memories&, Places&) const;
// Mode registers are sampled into the struct at issue, so the struct is all that they need.
// Execute of a cube core's instruction may run on any host thread.
#pragma once

#include <cstddef>

namespace aicsim::isa {

class Description;
class Memories;
struct Places;
struct Shadow;

inline constexpr size_t kMaxInstructionBytes = 256;

struct InstructionType {
  size_t bytes;
  void (*describe)(const void* instruction, Description&);
  void (*execute)(const void* instruction, const Memories&);
  void (*follow)(const void* instruction, const Shadow&);
  void (*locate)(const void* instruction, const Memories&, Places&);
};

// For an instruction without Follow: one undefined bit in a source spoils every result.
void SpoilResults(const Shadow&);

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
          },
          [](const void* self, const Shadow& shadow) {
            if constexpr (requires { &Instruction::Follow; }) {
              static_cast<const Instruction*>(self)->Follow(shadow);
            } else {
              SpoilResults(shadow);
            }
          },
          [](const void* self, const Memories& memories, Places& places) {
            if constexpr (requires { &Instruction::Locate; })
              static_cast<const Instruction*>(self)->Locate(memories, places);
          }};
}

template <class Instruction>
inline constexpr InstructionType kInstructionType = TypeOf<Instruction>();

}  // namespace aicsim::isa
