// What the library's side of every vector call needs. Kernels do not include this.
#pragma once

#include <optional>
#include <string>

#include "isa/vector/elementwise.h"
#include "kernels/api/ascendc/event_ids.h"
#include "kernels/api/ascendc/fault.h"
#include "kernels/api/ascendc/vector/calls.h"

namespace aicsim::ascendc::vector {

inline bool OnCubeCore() { return core::Target().core == isa::CoreKind::kCube; }
inline const isa::VectorCapabilities& Unit() { return core::Target().has().vector; }
inline bool HasApiScratch() { return core::Target().has().library.ub_scratch_bytes != 0; }

void Warn(const std::string& message);
void RequireRange(const char* call, const char* parameter, int64_t value, int64_t least,
                  int64_t most);

inline isa::Operand At(Tensor tensor) { return OperandOf(*tensor.address); }

// In a call whose widest type has `lanes` to a repeat.
isa::vector::Stream StreamOf(Tensor, const Walk&, Strides, uint32_t lanes);
isa::vector::Input InputOf(const Source&, const Walk&, Strides, uint32_t lanes);
// One source must be a tensor. On a memory-based unit it is the first, and a scalar is a plain
// value.
void RequireScalarForm(const char* call, const Source& src0, const Source& src1);
isa::vector::Saturation SampleSaturation();

// For calls that the vendor builds from masked instructions, without leaving the counter mode.
void RequireNormalMask(const char* call);
// The mask registers as they are.
isa::vector::Repeats CurrentMask(int64_t times = 1);
// For a comparison into the UB, which on a memory-based unit follows a count but no mask of bits.
isa::vector::Repeats CurrentCount(int64_t times);

void WriteDeqScale(uint64_t scale);
// A target of 8-bit elements, where each block of the source fills half a block.
isa::vector::Stream HalfBlocks(isa::vector::Stream whole, bool high_half);
// In counter mode, each of its `times` repeats moves the whole count.
void IssueCopy(isa::vector::Elementwise copy, core::Route = core::Route::kTensor);

// Sets the mask registers as the vendor's API does for a call, and samples them. After a call that
// takes a count, they return to their defaults.
class MaskScope {
 public:
  MaskScope(const char* call, const Walk&, isa::ElementType widest);
  MaskScope(const MaskScope&) = delete;
  ~MaskScope();

  const isa::vector::Repeats& repeats() const { return repeats_; }
  // With shared masks: ends with the mask of this step, in place of the default.
  void Leave(const isa::vector::Repeats& last_step) { left_ = last_step; }

 private:
  isa::vector::Repeats repeats_;
  std::optional<isa::vector::Repeats> left_;
  bool resets_ = false;
};

}  // namespace aicsim::ascendc::vector
