// What a launch compiles to: `kernel<<<blocks, x, stream>>>(arguments)` becomes
// `(Configure(blocks, x, stream), kernel(arguments), Submit())`, where the host's `kernel` is a
// stub that hands over its arguments. Every source includes this, so it stays light.
#pragma once

#ifdef __NPU_COMPILER_INTERNAL_PURE_SIMT__
#include "isa/simt/shape.h"
#endif

namespace aicsim::program {

// The second item is a size of dynamic UB, or a control pointer, which does not change the run.
struct LaunchItem {
  LaunchItem() = default;
  template <class T>
  LaunchItem([[maybe_unused]] const T& item) {
    if constexpr (__is_integral(T) || __is_enum(T)) ub_bytes = static_cast<unsigned long>(item);
  }

  unsigned long ub_bytes = 0;
};

#ifdef __NPU_COMPILER_INTERNAL_PURE_SIMT__
void Configure(isa::simt::Dim3 blocks, isa::simt::Dim3 threads, unsigned long ub_bytes = 0,
               const void* stream = nullptr);
#else
void Configure(unsigned blocks, LaunchItem item = {}, const void* stream = nullptr);
template <class Grid, class... Items>
  requires(sizeof...(Items) == 3 || requires(Grid grid) { grid.z; })
void Configure(Grid /*grid*/, Items... /*items*/) {
  static_assert(sizeof(Grid) == 0,
                "<<<grid, block, bytes, stream>>> launches a pure SIMT kernel; compile it with "
                "--npu-arch=dav-3510 --enable-simt");
}
#endif
void Submit();
// For ICPU_RUN_KF, which returns when the kernel has ended.
void SubmitAndWait();

}  // namespace aicsim::program
