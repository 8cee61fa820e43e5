// One product of half into float through the Matmul object, with the tiling that its library picks.
#pragma once

#include <cstdint>

#include "kernels/api/matmul_object/cube_tiling.h"

namespace aicsim::validate {

// For the device that is open. Throws InputError if the library finds none.
TCubeTiling OneCoreTiling(int32_t m, int32_t n, int32_t k);

// `tiling` lies in GM.
void LaunchOneCoreMatmul(const TCubeTiling* tiling, uint8_t* a, uint8_t* b, uint8_t* c);

}  // namespace aicsim::validate
