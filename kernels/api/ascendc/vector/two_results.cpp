#include "kernels/api/ascendc/vector/two_results.h"

#include "isa/vector/two_results.h"
#include "kernels/api/ascendc/vector/issue.h"

namespace aicsim::ascendc::vector {

void ApplyTwice(TwoResultForm form, Tensor dst0, Tensor dst1, Tensor src0, Tensor src1,
                int64_t count) {
  if (OnCubeCore()) return;
  const bool has_src1 = src1.address != nullptr;
  if (!has_src1 && count % 2 != 0)
    Stop(isa::FaultKind::kParameter, "", "DeInterleave: srcCount is {}, but must be even", count);
  core::Issue(isa::vector::TwoResults{form, dst0.type, has_src1 ? count : count / 2, has_src1,
                                      At(dst0), At(dst1), At(src0),
                                      has_src1 ? At(src1) : isa::Operand{}});
}

}  // namespace aicsim::ascendc::vector
