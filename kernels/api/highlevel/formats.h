// What TransData converts between. The host's query and the kernel's call both go by this.
#pragma once

#include <cstdint>

namespace AscendC {

enum class DataFormat : uint8_t;

struct TransDataConfig {
  DataFormat srcFormat;
  DataFormat dstFormat;
};

}  // namespace AscendC

namespace aicsim::ascendc::vector {

// The shape in NCDHW.
struct Volume {
  uint32_t batches;
  uint32_t channels;
  uint32_t depth;
  uint32_t area;  // H x W.
};

struct FormatChange {
  explicit FormatChange(const AscendC::TransDataConfig&);

  bool packs;       // From NCDHW; else to it.
  bool is_fractal;  // The other is FRACTAL_Z_3D; else NDC1HWC0.
  bool is_valid;
};

}  // namespace aicsim::ascendc::vector
