#include "op_common/op_host/util/math_util.h"

namespace Ops::Base {
namespace {

SplitResult Pieces(int64_t length, int64_t piece) {
  const int64_t count = CeilDiv(length, piece);
  return {static_cast<int32_t>(count), piece, length - (count - 1) * piece};
}

}  // namespace

bool SplitIntoEqualByParts(int64_t splitLen, int32_t parts, SplitResult& splitResult) {
  if (splitLen <= 0 || parts <= 0) return false;
  splitResult = Pieces(splitLen, CeilDiv<int64_t>(splitLen, parts));
  return true;
}

bool SplitIntoEqualByFactor(int64_t splitLen, int32_t factor, SplitResult& splitResult) {
  if (splitLen <= 0 || factor <= 0) return false;
  splitResult = Pieces(splitLen, factor);
  if (splitResult.splitCount == 1) splitResult.splitFactor = 0;
  return true;
}

}  // namespace Ops::Base
