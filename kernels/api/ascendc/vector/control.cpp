#include "kernels/api/ascendc/vector/control.h"

#include "isa/registers.h"
#include "kernels/api/ascendc/control_register.h"
#include "kernels/api/ascendc/vector/issue.h"
#include "kernels/api/intrinsics/scalar.h"

namespace aicsim::ascendc {
namespace {

using AscendC::SaturationMode;
using isa::FaultKind;

// The bits of the CTRL register that have a meaning here.
enum ControlBit : uint8_t {
  kKeepInfinity = 48,
  kKeepFp8Nan = 50,
  kSaturateIntegers = 53,
  kWrapCasts = 59,
  kGlobal = 60
};

ControlBit CheckedBit(int first, int last) {
  const bool known =
      first == kKeepInfinity ||
      (vector::Unit().saturation_modes && (first == kKeepFp8Nan || first == kSaturateIntegers ||
                                           first == kWrapCasts || first == kGlobal));
  if (first != last || !known) {
    Stop(FaultKind::kUnsupported, "",
         "CTRL[{}:{}] is not supported; only single saturation bits are", last, first);
  }
  return static_cast<ControlBit>(first);
}

SaturationMode ModeOf(ControlBit bit) {
  return bit == kKeepInfinity ? SaturationMode::FLOAT
         : bit == kKeepFp8Nan ? SaturationMode::FLOAT8
         : bit == kWrapCasts  ? SaturationMode::CAST
                              : SaturationMode::INT;
}

int64_t BitOf(const isa::Registers& registers, ControlBit bit) {
  return static_cast<int64_t>(ControlWord(registers) >> bit & 1);
}

ControlBit BitFor(SaturationMode mode) {
  if (mode == SaturationMode::FLOAT8) return CheckedBit(kKeepFp8Nan, kKeepFp8Nan);
  return mode == SaturationMode::FLOAT  ? kKeepInfinity
         : mode == SaturationMode::CAST ? kWrapCasts
                                        : kSaturateIntegers;
}

}  // namespace

void SetMaskBits(uint64_t high, uint64_t low) {
  if (!vector::OnCubeCore()) core::WriteMask(high, low);
}

void SetLeadingMask(int64_t lanes, isa::ElementType type) {
  if (vector::OnCubeCore()) return;
  vector::RequireRange("SetVectorMask", "mask", lanes, 0, INT32_MAX);
  // The vendor's API takes as many lanes as the type has for all lanes.
  if (lanes != 64 && lanes == isa::vector::LanesOf(type)) lanes = 128;
  const auto leading = isa::vector::Repeats::Leading(lanes, 1);
  SetMaskBits(leading.mask[1], leading.mask[0]);
}

void SetSaturation(SaturationMode mode, bool on) {
  const ControlBit bit = BitFor(mode);
  isa::Registers& registers = core::WriteRegisters();
  const uint64_t word = ControlWord(registers);
  SetControlWord(registers,
                 on == (bit == kSaturateIntegers) ? sbitset1(word, bit) : sbitset0(word, bit));
}

bool Saturates(SaturationMode mode) {
  return (BitOf(core::Registers(), BitFor(mode)) != 0) == (mode == SaturationMode::INT);
}

void SetControlBits(int first, int last, int64_t value) {
  const ControlBit bit = CheckedBit(first, last);
  vector::RequireRange("SetCtrlSpr", "value", value, 0, 1);
  if (bit != kGlobal) return SetSaturation(ModeOf(bit), (value != 0) == (bit == kSaturateIntegers));
  core::WriteRegisters().vector.own_saturation = value == 0;
}

int64_t GetControlBits(int first, int last) {
  return BitOf(core::Registers(), CheckedBit(first, last));
}

void ResetControlBits(int first, int last) {
  // The manual gives bit 48 a default of 0, although a launch starts with it set.
  const ControlBit bit = CheckedBit(first, last);
  SetControlBits(first, last, bit == kGlobal ? 1 : 0);
}

}  // namespace aicsim::ascendc

namespace AscendC {

void SetMaskCount() { aicsim::core::WriteRegisters().vector.counter_mode = true; }
void SetMaskNorm() { aicsim::core::WriteRegisters().vector.counter_mode = false; }
void ResetMask() { aicsim::ascendc::SetMaskBits(UINT64_MAX, UINT64_MAX); }

}  // namespace AscendC
