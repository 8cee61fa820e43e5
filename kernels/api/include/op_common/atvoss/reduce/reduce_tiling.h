// aicsim does not support atvoss's reductions. Tilings for other chips include this header too, and
// rely on what it brings.
#pragma once

#include "ascendc/host_api/tiling/template_argument.h"
#include "op_common/atvoss/util/dag.h"
#include "op_common/op_host/util/platform_util.h"
#include "register/tilingdata_base.h"
