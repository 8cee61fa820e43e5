#include "isa/cube/unit_flag.h"

#include "isa/description.h"

namespace aicsim::isa {

void DescribeUnitFlag(Description& description, uint8_t mode) {
  if (mode == 1 || mode > 3) description.Fail(FaultKind::kParameter, "unitFlag must be 0, 2 or 3");
  description.unit_flag = static_cast<UnitFlag>(mode);
}

void ResetUnitFlags::Describe(Description& description) const {
  description.name = "SetFixPipeConfig";
  description.pipe = Pipe::kFixpipe;
  description.unit_flag = UnitFlag::kReset;
}

}  // namespace aicsim::isa
