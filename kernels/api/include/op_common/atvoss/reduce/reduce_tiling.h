// atvoss's reductions need a checkout of opbase. Tilings for other chips include this header too,
// and rely on what it brings.
#pragma once

#include "ascendc/host_api/tiling/template_argument.h"
#include "op_common/atvoss/util/dag.h"
#include "op_common/op_host/util/platform_util.h"
#include "register/tilingdata_base.h"

// An operator's structures for all chips hold these.
namespace Ops::Base {

inline constexpr uint64_t CACHE_BUF_SIZE = 16 << 10;

struct ReduceOpCompileInfo {
  uint64_t vectorCoreNum = 0;
  uint64_t ubSize = 0;
  uint64_t cacheLineSize = 0;
  uint64_t ubBlockSize = 0;
  uint64_t vRegSize = 0;
};

struct ReduceOpInputParam {
  uint32_t reservedSize = 0;
  uint32_t reservedNode = 0;
  bool isTailAOne = false;
  ge::DataType inputDtype = ge::DT_UNDEFINED;
  ge::DataType promoteDtpye = ge::DT_UNDEFINED;
  std::vector<int64_t> axes;
  std::vector<int64_t> shape;
  std::vector<int64_t> dimStrides;
};

struct ReduceTilingKey {
  uint32_t patternID = 0;
  uint32_t loopARCount = 0;
  uint32_t loopInnerARCount = 0;
  bool isContiguous = true;
  bool batchInvariant = false;
};

}  // namespace Ops::Base
