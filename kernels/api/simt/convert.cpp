#include "kernels/api/simt/convert.h"

#include "isa/vector/conversions.h"

namespace aicsim::simt {

uint64_t ConvertBits(isa::ElementType to, isa::ElementType from, Rounding rounding, bool saturate,
                     uint64_t bits) {
  constexpr size_t kShortestRun = 16;
  alignas(64) uint64_t stored[kShortestRun] = {bits};
  alignas(64) float buffer[kShortestRun];
  const float* lanes = buffer;
  if (isa::IsFloat(from)) {
    lanes = isa::vector::Load(from, stored, buffer, kShortestRun);
  } else {
    isa::vector::IntegersToFloats(from, rounding, stored, buffer, kShortestRun);
  }
  if (to == from) {
    isa::vector::RoundToIntegers(rounding, lanes, buffer, kShortestRun);
    lanes = buffer;
  }
  alignas(64) uint64_t result[kShortestRun];
  isa::vector::Store(to, rounding, saturate || !isa::IsFloat(to), lanes, result, kShortestRun);
  return result[0];
}

}  // namespace aicsim::simt
