// The registers of 3510 that hold what an intrinsic's own arguments have no room for. Ascend C
// passes these values with each call. For the .cpp files only.
#pragma once

#include <cstdint>
#include <optional>

#include "kernels/api/ascendc/fault.h"

namespace aicsim::intrinsics {

// Each is empty until the running block sets it.
struct OperandWords {
  using Word = std::optional<uint64_t>;

  Word nz_layout;
  Word gm_fractal_stride;
  Word nd_dma_strides[5];
  Word nd_dma_paddings;
  Word nd_dma_pad_value;
  Word result_row_stride;
  Word window_repeats[2];  // Left, right.
  Word right_window_padding;
};

// Costs one register write.
inline OperandWords& WriteWords() {
  core::WriteRegisters();
  return core::BlockState<OperandWords>();
}

inline uint64_t Sample(const char* name, const char* setter, const OperandWords::Word& word) {
  if (word) return *word;
  ascendc::Stop(isa::FaultKind::kState, "the register holds what an earlier kernel left in it",
                "{}: this block has not called {}", name, setter);
}

}  // namespace aicsim::intrinsics
