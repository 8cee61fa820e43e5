// Transposes squares of fractals, as the paths from L1 to L0A and L0B do.
#pragma once

#include <cstddef>

#include "isa/cube/fractal.h"

namespace aicsim::isa {

// The steps are bytes between the fractals of the square.
void TransposeSquare(ElementType type, std::byte* to, int64_t to_step, const std::byte* from,
                     int64_t from_step);

// A matrix of `down` by `across` fractals, which must make whole squares.
void TransposeMatrix(ElementType type, std::byte* to, FractalSteps to_steps, const std::byte* from,
                     FractalSteps from_steps, uint32_t down, uint32_t across);

}  // namespace aicsim::isa
