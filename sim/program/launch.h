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

// A launch runs to its end inside Submit, which keeps the order of every stream.
void Configure(unsigned blocks, UnusedLaunchItem item = {}, const void* stream = nullptr);
void Submit();

}  // namespace aicsim::program
