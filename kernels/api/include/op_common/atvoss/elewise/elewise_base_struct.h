// What atvoss would tell an elementwise kernel. Operators' own tiling structures hold these.
#pragma once

#include <cstdint>

namespace Ops::Base {

struct EleBaseTilingData16B {
  int64_t dim0;
  int32_t coreNum, ubFormer;
};

struct EleBaseTilingData {
  int64_t dim0;
  int32_t coreNum, ubFormer;
  int64_t blockFormer, blockNum;
  int64_t ubLoopOfFormerBlock, ubLoopOfTailBlock, ubTailOfFormerBlock, ubTailOfTailBlock;
  int64_t elemNum;
  uint64_t scheMode;
};
using EleBaseTilingDataV2 = EleBaseTilingData;

}  // namespace Ops::Base
