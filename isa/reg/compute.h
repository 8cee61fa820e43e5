// The operations that touch no memory (IsComputed), on the bytes of registers.
#pragma once

#include <cstddef>

#include "isa/description.h"
#include "isa/reg/program.h"
#include "isa/registers.h"

namespace aicsim::isa::reg {

// The same step for several rounds of a loop at once. Each pointer leads to `registers` registers
// laid end to end: kRegisterBytes each for data, and kMaskBytes for a mask. They are aligned to 32
// bytes, may be read 64 bytes past their end, and no result overlaps anything else.
struct Operands {
  size_t registers = 1;
  // Never null: an operand that the step lacks leads to zeros. The source of kMaskFromSpr holds the
  // low and then the high mask register in its first 16 bytes.
  const std::byte* sources[3] = {};
  const std::byte* mask = nullptr;    // Null where every lane is active.
  const std::byte* merged = nullptr;  // What the target held. Null without kMerges.
  std::byte* results[2] = {};         // As KindOfResult says. All their bytes are to be written.
};

// Fails if the chip has no such operation for these types and modes. It is called once for each
// Call, with the description named after it.
void CheckTypes(const Step& step, Description& description);

// The step's flags once CTRL has had its say on saturation. Compute needs these.
uint8_t FlagsUnder(const Step& step, const Registers& registers);

// What the step reads in `sources[which]`.
RegisterKind KindOfSource(const Step& step, uint32_t which);

// Of the step's Results it only asks whether there is a carry.
void Compute(const Step& step, const Operands& operands);

// Says which bits of the results are undefined. `bits` has a bit set for each undefined bit of the
// operands. `values` holds the real operands; without `has_values` only those that are masks are
// real, and a bit is marked only if it is undefined for any data.
void FollowUndefined(const Step& step, const Operands& bits, const Operands& values,
                     bool has_values);
// Of the first register.
bool HasUndefinedOperand(const Step& step, const Operands& bits);
// Whether only the values of the step's results depend on its scalar, so that calls of a function
// that differ in it can share a plan, and what is known of their undefined bits.
bool TakesArgument(const Step& step);
// Whether the data of its sources can change what FollowUndefined finds.
bool FollowsValues(const Step& step);

}  // namespace aicsim::isa::reg
