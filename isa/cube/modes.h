// Mode registers that LoadData, Mmad and Fixpipe sample at issue.
#pragma once

#include <cstdint>

namespace aicsim::isa {

// The image that a 3D LoadData slides its filter over.
struct FeatureMap {
  uint16_t height = 0;
  uint16_t width = 0;
  uint8_t pad_left = 0;
  uint8_t pad_right = 0;
  uint8_t pad_top = 0;
  uint8_t pad_bottom = 0;
};

// Makes one 3D LoadData fetch several tiles, which it lays out as one matrix.
struct Load3dRepeat {
  uint16_t stride = 0;  // In fractals, start to start.
  uint8_t count = 1;
  bool along_k = false;
  uint16_t dst_stride = 0;  // 3510: fractals between the columns of the result.
};

// The matrices that one Fixpipe turns into rows.
struct FixpipeBatch {
  uint32_t count = 1;
  uint32_t src_stride = 0;  // Fractals on 2201, 16-element rows on 3510.
  uint32_t dst_stride = 0;  // Elements.
};

struct CubeModes {
  bool hf32 = false;
  bool hf32_ties_toward_zero = false;
  bool mmad_walks_rows = false;  // The order of fractals, which changes no result.

  FeatureMap feature_maps[2];  // Left, right.
  uint32_t pad_value = 0;
  uint32_t l1_boundary = 0;
  Load3dRepeat repeat;

  FixpipeBatch batch;
  uint64_t quant_word = 0;
  uint32_t quant_table = 0;  // The address in FB of one word per column.
  // The rest of that register, which a kernel may read back.
  uint8_t relu_table = 0;
  bool resets_unit_flags = false;
};

}  // namespace aicsim::isa
