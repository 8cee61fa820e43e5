// A recorded vector function: its operations in program order, with every loop unrolled.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "isa/reg/operation.h"
#include "isa/target.h"

namespace aicsim::isa::reg {

// Names the first or the second result of an earlier step.
using Result = uint32_t;
inline constexpr Result kNoResult = UINT32_MAX;
constexpr Result ResultOf(uint32_t step, uint32_t which = 0) { return step * 2 + which; }
constexpr uint32_t StepOf(Result result) { return result / 2; }

// A step's operands: its three sources, and then these two.
using Slot = uint32_t;
inline constexpr Slot kMaskSlot = 3;
inline constexpr Slot kMergedSlot = 4;
inline constexpr Slot kSlots = 5;

// An Operation whose values are resolved.
struct Step {
  Opcode opcode = Opcode::kMove;
  ElementType type = ElementType::kU8;
  ElementType source_type = type;
  uint8_t mode = 0;
  uint8_t part = 0;
  uint8_t flags = 0;
  // Into Program::calls(). Steps with the same one agree in all the fields above, so a loop shows
  // as a repeating run of these.
  uint16_t call = 0;
  uint64_t scalar = 0;  // Where it is a pointer: a byte offset into UB.
  int32_t count = 0;
  // kNoResult where the operation has no such operand, or where it was never written.
  Result sources[3] = {kNoResult, kNoResult, kNoResult};
  Result mask = kNoResult;
  Result merged = kNoResult;  // With kMerges: what the target held.
  // Numbers for the kernel's variables that it writes or, if it is a store, that it reads.
  uint16_t variables[2] = {};
  uint16_t foreign = 0;  // A bit for each Slot whose value another vector function wrote.
  // Not zero if the step computes nothing, and only names a register of Program::given().
  uint16_t is_given = 0;

  constexpr bool Has(Flag flag) const { return (flags & flag) != 0; }
  constexpr Result operand(Slot slot) const {
    return slot < kMaskSlot ? sources[slot] : slot == kMaskSlot ? mask : merged;
  }
};

// One place in the kernel that records steps.
struct Call {
  const char* name = "";  // As the user wrote it.
  uint32_t site = 0;      // As core::CurrentSite gives it.

  bool operator==(const Call&) const = default;
};

constexpr bool ReadsUb(Opcode opcode) {
  using enum Opcode;
  return IsAnyOf(opcode, kLoad, kLoadBlocks, kGather, kGatherBlocks, kLoadMask, kLoadUnAlignPre,
                 kLoadUnAlign);
}

constexpr bool WritesUb(Opcode opcode) {
  using enum Opcode;
  return IsAnyOf(opcode, kStore, kStoreBlocks, kScatter, kStoreMask, kStoreUnAlign,
                 kStoreMaskUnAlign, kStoreUnAlignPost, kStoreAr);
}

// Whether compute.h gives its results. The others touch UB or AR, or only order.
constexpr bool IsComputed(Opcode opcode) { return opcode < Opcode::kLoad; }

enum class RegisterKind : uint8_t { kNone, kData, kMask, kCarry };

// Where a step's first (`which` 0) or second result goes.
constexpr RegisterKind KindOfResult(const Step& step, uint32_t which) {
  using enum Opcode;
  using enum RegisterKind;
  const auto of = [which](RegisterKind first, RegisterKind second = kNone) {
    return which == 0 ? first : second;
  };
  switch (step.opcode) {
    case kMull:
    case kInterleave:
    case kDeInterleave:
      return kData;
    case kAddCarry:
    case kSubCarry:
      return of(kData, kMask);
    case kMaskInterleave:
    case kMaskDeInterleave:
      return kMask;
    case kCompare:
    case kMaskPattern:
    case kMaskLeading:
    case kMaskLogic:
    case kMaskPack:
    case kMaskUnPack:
    case kMaskFromBits:
    case kMaskFromSpr:
    case kLoadMask:
      return of(kMask);
    case kLoad:
      return IsAnyOf(static_cast<LoadForm>(step.mode), LoadForm::kDeInterleave,
                     LoadForm::kDeInterleaveBlocks)
                 ? kData
                 : of(kData);
    case kLoadUnAlign:
      return of(kData, kCarry);
    case kLoadUnAlignPre:
    case kStoreUnAlign:
    case kStoreMaskUnAlign:
      return of(kCarry);
    case kStore:
    case kStoreBlocks:
    case kScatter:
    case kStoreMask:
    case kStoreUnAlignPost:
    case kClearAr:
    case kStoreAr:
    case kBarrier:
      return kNone;
    default:
      return of(kData);
  }
}

using RegisterBytes = std::array<std::byte, kRegisterBytes>;

class Program {
 public:
  std::span<const Step> steps() const { return steps_; }
  std::span<const Call> calls() const { return calls_; }
  const Call& CallOf(const Step& step) const { return calls_[step.call]; }
  // Registers whose bytes were known while recording. The step's `scalar` says which.
  std::span<const RegisterBytes> given() const { return given_; }

  Step& AddStep() { return steps_.emplace_back(); }
  uint16_t AddCall(const Call& call) {
    calls_.push_back(call);
    return static_cast<uint16_t>(calls_.size() - 1);
  }
  uint64_t AddGiven(const RegisterBytes& bytes) {
    given_.push_back(bytes);
    return given_.size() - 1;
  }
  void Clear() {
    steps_.clear();
    calls_.clear();
    given_.clear();
  }

 private:
  std::vector<Step> steps_;
  std::vector<Call> calls_;
  std::vector<RegisterBytes> given_;
};

}  // namespace aicsim::isa::reg
