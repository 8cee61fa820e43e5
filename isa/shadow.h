// Which bits are undefined, laid out like the memories themselves. An instruction that only moves
// data follows them by running its own Execute there, so the two cannot disagree.
#pragma once

#include "isa/description.h"
#include "isa/memories.h"

namespace aicsim::isa {

namespace reg {
struct Call;
struct Problem;
}  // namespace reg

struct Shadow {
  const Description& description;
  // A bit is set for each undefined bit of the description's accesses. Follow updates those that
  // the instruction writes.
  Memories bits;
  // The real bytes of its sources. Null in a timing-only run, and unless the description is
  // `steered` or Follow has asked. Without them, a result is undefined only if it is so for any
  // values.
  const Memories* values = nullptr;
  // Whether the register that the description calls `unset` counts as undefined.
  bool unset = false;
  // Whether the reductions inside a vector function are to give defined results.
  bool skips_mixing = false;
  // A race inside a vector function, whose loads are to give undefined bits.
  const reg::Problem* race = nullptr;

  // What Follow has to tell.
  mutable bool asks_for_values = false;  // Only where it overwrites no source.
  mutable bool has_undefined_address = false;
  // Inside a vector function: the first call to take such an address, and the first reduction to
  // spread undefined bits.
  mutable const reg::Call* address_call = nullptr;
  mutable const reg::Call* mixing_call = nullptr;

  bool AnyUndefined(const Operand& at, const Bursts& bursts) const;
  void Set(const Operand& at, const Bursts& bursts, bool undefined) const;
  void SetResults(bool undefined) const;
  // Names a source's real bytes, for an Execute on `bits`. GM's addresses are host pointers.
  Operand Real(const Operand& at) const {
    return {.address = reinterpret_cast<uintptr_t>(values->At(at))};
  }
};

// For want of values: the results are undefined only if the whole of some source is.
void FollowWithoutValues(const Shadow&);

// Sets the flag of each of `count` elements that has an undefined bit, and leaves the others.
void FlagUndefined(const std::byte* bits, uint32_t element_bits, size_t count, uint8_t* flags);
// Makes each element wholly undefined where its flag is set, and else defined.
void SetUndefined(std::byte* bits, uint32_t element_bits, size_t count, const uint8_t* flags);

}  // namespace aicsim::isa
