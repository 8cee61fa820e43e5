// What a launch compiles to: `kernel<<<blocks, x, stream>>>(arguments)` becomes
// `(Configure(blocks, x, stream), kernel(arguments), Submit())`, where the host's `kernel` is a
// stub that hands over its arguments. Every source includes this, so it includes nothing.
#pragma once

namespace aicsim::program {

// The second item is a control pointer or a size of dynamic UB, and neither changes the run.
struct UnusedLaunchItem {
  UnusedLaunchItem() = default;
  template <class T>
  UnusedLaunchItem(const T&) {}
};

void Configure(unsigned blocks, UnusedLaunchItem item = {}, const void* stream = nullptr);
void Submit();
// For ICPU_RUN_KF, which returns when the kernel has ended.
void SubmitAndWait();

}  // namespace aicsim::program
