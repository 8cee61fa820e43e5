// atvoss's elementwise tiling, which fails by name. An operator that has it for one chip still
// compiles for the others.
#pragma once

#include "exe_graph/runtime/tiling_context.h"
#include "op_common/atvoss/elewise/elewise_base_struct.h"
#include "op_common/log/log.h"
#include "register/tilingdata_base.h"

namespace Ops::Base {

class ElewiseBaseTiling {
 public:
  explicit ElewiseBaseTiling(gert::TilingContext* /*context*/) {}

  template <class OpDag, bool kCheckShape = true, class... Arguments>
  ge::graphStatus DoTiling(Arguments&&...) {
    aicsim::op::LogText(DLOG_ERROR, {}, "atvoss needs a 3510 platform and a checkout of opbase");
    return ge::GRAPH_FAILED;
  }
  int64_t GetBlockDim() const { return 0; }
  int64_t GetNumBlocks() const { return 0; }
};

}  // namespace Ops::Base
