// Issues the cube core's instructions under its mode registers, for Ascend C and the intrinsics.
#pragma once

#include "isa/cube/fixpipe.h"
#include "isa/cube/load_3d.h"
#include "isa/cube/mmad.h"
#include "kernels/api/ascendc/cube/fixpipe_params.h"

namespace aicsim::ascendc::cube {

struct Elements {
  isa::Operand at;
  isa::ElementType type;
};

// The ninth bit of a filter's side travels apart from the others.
constexpr uint16_t FilterSide(uint8_t low_bits, bool large) { return low_bits + (large ? 256 : 0); }

// These two fill in what the registers say.
isa::Load3d WithImageModes(isa::Load3d load, bool right_map);
isa::Fixpipe ResultOf(const char* call, const Elements& dst, const Elements& src,
                      const AscendC::DataCopyCO12DstParams& params);

void IssueMmad(isa::Mmad mmad);

}  // namespace aicsim::ascendc::cube
