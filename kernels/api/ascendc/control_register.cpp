#include "kernels/api/ascendc/control_register.h"

#include <bit>

#include "kernels/api/ascendc/fault.h"

namespace aicsim::ascendc {
namespace {

// Calls visit(bit, mode, is_inverted) for each bit that is simulated.
template <class Registers, class Visit>
void ForEachBit(Registers& registers, Visit visit) {
  visit(46, registers.cube.hf32, false);
  visit(47, registers.cube.hf32_ties_toward_zero, false);
  visit(48, registers.saturate_floats, true);
  if (core::Target().has().cube.narrow_floats) visit(50, registers.keep_fp8_nan, false);
  visit(51, registers.cube.mmad_walks_rows, false);
  visit(53, registers.vector.saturate_integers, false);
  visit(56, registers.vector.counter_mode, false);
  visit(59, registers.vector.wrap_casts, false);
  if (core::Target().has().vector.saturation_modes)
    visit(60, registers.vector.own_saturation, true);
}

}  // namespace

uint64_t ControlWord(const isa::Registers& registers) {
  uint64_t word = 0;
  ForEachBit(registers, [&](int bit, bool mode, bool is_inverted) {
    word |= uint64_t{mode != is_inverted} << bit;
  });
  return word;
}

void SetControlWord(isa::Registers& registers, uint64_t word) {
  ForEachBit(registers, [&](int bit, bool& mode, bool is_inverted) {
    mode = ((word >> bit & 1) != 0) != is_inverted;
  });
  if (const uint64_t others = word ^ ControlWord(registers)) {
    const int bit = std::countr_zero(others);
    Stop(isa::FaultKind::kUnsupported, "", "CTRL[{}] = {} is not supported", bit, word >> bit & 1);
  }
}

}  // namespace aicsim::ascendc
