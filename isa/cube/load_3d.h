// The load that turns an image in L1 into a matrix (image to column) and takes a tile of that.
#pragma once

#include "isa/cube/modes.h"
#include "isa/element_type.h"
#include "isa/instruction.h"
#include "isa/operand.h"

namespace aicsim::isa {

// The image is planes of 32-byte pixels, then one narrower plane of any channels that are left.
// The matrix has a row for each position of the filter, and its columns run through the planes,
// within a plane through the filter's taps, and within a tap through the channels.
struct Load3d {
  struct Axis {
    uint16_t filter = 1;
    uint8_t stride = 1;
    uint8_t dilation = 1;
  };

  Operand dst;
  Operand src;
  ElementType type = ElementType::kF16;
  bool transpose = false;  // A load into L0B always does.
  uint16_t channels = 0;
  uint16_t m_start = 0;
  uint16_t k_start = 0;
  uint16_t m_extension = 0;
  uint16_t k_extension = 0;
  Axis along_width;
  Axis along_height;
  FeatureMap image;
  uint32_t pad_value = 0;
  uint32_t l1_boundary = 0;  // Addresses from here on wrap to the start of L1. Zero is none.
  Load3dRepeat repeat;
  bool image_is_set = true;
  bool pad_value_is_set = true;
  const char* name = "LoadData";

  void Describe(Description& description) const;
  void Execute(const Memories& memories) const;
  void Follow(const Shadow& shadow) const;
};

}  // namespace aicsim::isa
