// atvoss's broadcasts need a checkout of opbase. Tilings for other chips include this header too,
// and rely on what it brings.
#pragma once

#include "op_common/op_host/util/platform_util.h"
#include "op_common/op_host/util/shape_util.h"

namespace Ops::Base {

struct BroadcastCompileInfo {
  bool isAscendC = false;
  uint64_t coreNum = 0;
  uint64_t ubSize = 0;
};

// As in tiling_base_util.h, whose other names would clash with those of operator libraries.
const gert::Shape& EnsureNotScalar(const gert::Shape& inShape);

}  // namespace Ops::Base
