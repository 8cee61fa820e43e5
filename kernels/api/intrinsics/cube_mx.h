// The intrinsics that load the scales of MX matrices.
#pragma once

#include <cstdint>

#include "kernels/api/intrinsics/fields.h"
#include "sim/uses.h"

namespace aicsim::intrinsics {

// In fractals of 32 bytes.
struct ScaleWindow {
  uint16_t x_start;
  uint16_t y_start;
  uint8_t x_step;
  uint8_t y_step;
  uint16_t src_stride;
  uint16_t dst_stride;
};

// `dst` is an offset into the scale buffer.
AICSIM_USES(cube)
void LoadScales(const char* name, isa::Memory buffer, uint64_t dst, const void* src, ScaleWindow);

}  // namespace aicsim::intrinsics

#define AICSIM_LOAD_SCALES(name, buffer)                                                      \
  inline void name(uint64_t dst, const void* src, uint16_t xStartPosition,                    \
                   uint16_t yStartPosition, uint8_t xStep, uint8_t yStep, uint16_t srcStride, \
                   uint16_t dstStride) {                                                      \
    aicsim::intrinsics::LoadScales(                                                           \
        #name, aicsim::isa::Memory::buffer, dst, src,                                         \
        {xStartPosition, yStartPosition, xStep, yStep, srcStride, dstStride});                \
  }
AICSIM_LOAD_SCALES(load_cbuf_to_ca_mx, kL0aMx)
AICSIM_LOAD_SCALES(load_cbuf_to_cb_mx, kL0bMx)
#undef AICSIM_LOAD_SCALES
