#include "models/core/native_kernel.h"

#include <algorithm>

namespace {

constinit AicsimCore host_context;

}  // namespace

AicsimCore* aicsim_core = &host_context;

namespace aicsim::models {

void NativeKernel::Load(const Kernel& kernel, isa::CoreKind kind) {
  program_ = kind == isa::CoreKind::kCube ? &kernel.cube : &kernel.vector;
  context_ = {.tiling_key = kernel.tiling_key};
  block_local_.assign(program_->block_local.begin(), program_->block_local.end());
  landing_.signal = 0;
}

void NativeKernel::Call() {
  if (program_->entry) program_->entry();
  context_.frame = nullptr;
  DropLibraryState();
}

// A block's __BLOCK_LOCAL__ variables are in place only while it runs; their first values between.
void NativeKernel::SwapBlockLocals() {
  std::swap_ranges(block_local_.begin(), block_local_.end(), program_->block_local.begin());
}

void NativeKernel::Enter() {
  aicsim_core = &context_;
  CrashGuard::LandAt(&landing_);
  SwapBlockLocals();
}

void NativeKernel::Leave() {
  SwapBlockLocals();
  CrashGuard::LandAt(nullptr);
  aicsim_core = &host_context;
}

void* NativeKernel::LibraryState(const void* key, void* (*make)(), void (*destroy)(void*)) {
  for (const KeyedState& entry : library_states_) {
    if (entry.key == key) return entry.state.get();
  }
  void* state = make();
  library_states_.push_back({key, {state, destroy}});
  return state;
}

}  // namespace aicsim::models
