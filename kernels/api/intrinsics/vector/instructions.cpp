// Each vector intrinsic as its one instruction.
#include <algorithm>

#include "isa/registers.h"
#include "isa/vector/cast.h"
#include "isa/vector/compare_select.h"
#include "isa/vector/gather.h"
#include "isa/vector/reduce.h"
#include "isa/vector/sort.h"
#include "isa/vector/transpose.h"
#include "kernels/api/ascendc/vector/issue.h"
#include "kernels/api/intrinsics/vector.h"
#include "kernels/api/intrinsics/vector/issue.h"

namespace aicsim::intrinsics::vector {
namespace {

using ascendc::Stop;
using ascendc::vector::CurrentCount;
using ascendc::vector::CurrentMask;
using ascendc::vector::RequireRange;
using ascendc::vector::SampleSaturation;
using isa::FaultKind;
using isa::vector::Input;
using isa::vector::kCompareMask;
using isa::vector::Repeats;
using isa::vector::Stream;

Input InputOf(Elements elements, Strides strides) { return Input::Of(StreamOf(elements, strides)); }

// For an instruction with at most one stream as its source, whose repeat strides have 12 bits.
bool BeginUnary(const char* name, const Walk& walk) {
  constexpr int kLongestStride = 4095;
  if (!Begin(name, walk)) return false;
  RequireRange(name, "dstRepeatStride", walk.dst.repeat, 0, kLongestStride);
  RequireRange(name, "srcRepeatStride", walk.src0.repeat, 0, kLongestStride);
  return true;
}

isa::vector::Elementwise Elementwise(const char* name, Function function, Elements dst,
                                     isa::ElementType src_type, const Input& src0,
                                     const Input& src1, const Walk& walk) {
  return {.function = function,
          .dst_type = dst.type,
          .src_type = src_type,
          .saturation = SampleSaturation(),
          .repeats = CurrentMask(walk.repeats),
          .dst = StreamOf(dst, walk.dst),
          .src0 = src0,
          .src1 = src1,
          .name = name};
}

void IssueDequantize(const char* name, bool per_lane, isa::ElementType dst_type, const Stream& dst,
                     Elements src0, const Stream& src1, const Walk& walk) {
  const isa::Registers& registers = core::Registers();
  Issue(isa::vector::Dequantize{name, dst_type, src0.type, registers.saturate_floats, per_lane,
                                registers.vector.deq_scale, CurrentMask(walk.repeats), dst,
                                StreamOf(src0, walk.src0), src1, registers.is_set.deq_scale});
}

}  // namespace

void Unary(const char* name, Function function, Elements dst, Elements src, const Walk& walk) {
  if (!BeginUnary(name, walk)) return;
  Issue(Elementwise(name, function, dst, src.type, InputOf(src, walk.src0), {}, walk));
}

void Binary(const char* name, Function function, Elements dst, Elements src0, Elements src1,
            const Walk& walk, bool high_half) {
  if (!Begin(name, walk)) return;
  if (high_half) Stop(FaultKind::kUnsupported, "", "{}: h must be false", name);
  Issue(Elementwise(name, function, dst, src0.type, InputOf(src0, walk.src0),
                    InputOf(src1, walk.src1), walk));
}

void WithScalar(const char* name, Function function, Elements dst, Elements src, uint64_t scalar,
                const Walk& walk) {
  if (!BeginUnary(name, walk)) return;
  Issue(Elementwise(name, function, dst, src.type, InputOf(src, walk.src0), Input::Scalar(scalar),
                    walk));
}

void Duplicate(Elements dst, uint64_t scalar, const Walk& walk) {
  constexpr const char* kName = "vector_dup";
  if (!BeginUnary(kName, walk)) return;
  Issue(Elementwise(kName, Function::kDuplicate, dst, dst.type, Input::Scalar(scalar), {}, walk));
}

void Convert(const char* name, Rounding rounding, Elements dst, Elements src, const Walk& walk) {
  if (!BeginUnary(name, walk)) return;
  Issue(isa::vector::Cast{dst.type, src.type, rounding, SampleSaturation(),
                          CurrentMask(walk.repeats), StreamOf(dst, walk.dst),
                          StreamOf(src, walk.src0), false, name});
}

void Dequantize(const char* name, bool per_lane, bool high_half, Elements dst, Elements src,
                const Walk& walk) {
  if (!BeginUnary(name, walk)) return;
  Stream target = StreamOf(dst, walk.dst);
  if (Bits(dst.type) == 8) target = ascendc::vector::HalfBlocks(target, high_half);
  IssueDequantize(name, per_lane, dst.type, target, src, {}, walk);
}

void AddDeqRelu(Elements dst, Elements src0, Elements src1, const Walk& walk) {
  constexpr const char* kName = "vadddeqrelu";
  if (!Begin(kName, walk)) return;
  IssueDequantize(kName, false, dst.type, StreamOf(dst, walk.dst), src0, StreamOf(src1, walk.src1),
                  walk);
}

void CompareIntoRegister(const char* name, Comparison comparison, Elements src0, Elements src1,
                         const Walk& walk) {
  if (!Begin(name, walk)) return;
  Issue(isa::vector::Compare{src0.type, comparison, CurrentMask(walk.repeats), kCompareMask,
                             InputOf(src0, walk.src0), InputOf(src1, walk.src1), name});
}

void Compare(const char* name, Comparison comparison, void* dst, Elements src0, Elements src1,
             const Walk& walk) {
  if (!Begin(name, walk)) return;
  Issue(isa::vector::Compare{src0.type, comparison, CurrentCount(walk.repeats), UbAt(dst),
                             InputOf(src0, walk.src0), InputOf(src1, walk.src1), name});
}

void CompareScalar(const char* name, Comparison comparison, void* dst, Elements src,
                   uint64_t scalar, const Walk& walk) {
  if (!BeginUnary(name, walk)) return;
  Issue(isa::vector::Compare{src.type, comparison, CurrentCount(walk.repeats), UbAt(dst),
                             InputOf(src, walk.src0), Input::Scalar(scalar), name});
}

void Select(Elements dst, Elements src0, const void* src1, const Walk& walk, uint8_t mode) {
  using enum isa::vector::Select::Bits;
  constexpr const char* kName = "vsel";
  constexpr isa::vector::Select::Bits kByMode[] = {kSameEachRepeat, kConsecutive, kIndirect};
  if (!Begin(kName, walk)) return;
  RequireRange(kName, "mode", mode, 0, std::size(kByMode) - 1);
  const bool has_scalar = kByMode[mode] == kConsecutive;
  Elements others = src0;
  others.pointer = src1;
  Issue(isa::vector::Select{
      dst.type, kByMode[mode], CurrentMask(walk.repeats), has_scalar ? UbAt(src1) : kCompareMask,
      StreamOf(dst, walk.dst), InputOf(src0, walk.src0),
      has_scalar ? Input::Element(kCompareMask) : InputOf(others, walk.src1), kName});
}

void Reduce(const char* name, Reduction reduction, Group group, void* dst, Elements src,
            const Walk& walk, Order_t order, bool accumulates) {
  if (!Begin(name, walk)) return;
  Issue(isa::vector::Reduce{name, src.type, reduction, group,
                            static_cast<isa::vector::ExtremeOrder>(order),
                            SampleSaturation().floats, CurrentMask(walk.repeats),
                            accumulates ? isa::vector::kAccumulator : UbAt(dst), walk.dst.repeat,
                            StreamOf(src, walk.src0)});
}

void Copy(Elements dst, Elements src, const Walk& walk) {
  constexpr const char* kName = "vcopy";
  if (!BeginUnary(kName, walk)) return;
  ascendc::vector::IssueCopy(
      Elementwise(kName, Function::kCopy, dst, src.type, InputOf(src, walk.src0), {}, walk),
      core::Route::kPointer);
}

void FillBlocks(Elements dst, Elements src, const Walk& walk) {
  constexpr const char* kName = "vbrcb";
  if (!BeginUnary(kName, walk)) return;
  Issue(
      isa::vector::Brcb{dst.type, walk.repeats, StreamOf(dst, walk.dst), UbAt(src.pointer), kName});
}

void GatherElements(Elements dst, const void* offsets, uint32_t base, const Walk& walk) {
  constexpr const char* kName = "vgather";
  if (!BeginUnary(kName, walk)) return;
  Issue(isa::vector::Gather{isa::vector::Gather::Form::kElements, dst.type,
                            CurrentMask(walk.repeats), StreamOf(dst, walk.dst), UbAt(base),
                            UbAt(offsets), kName});
}

void GatherBlocks(Elements dst, const void* offsets, uint32_t base, const Walk& walk) {
  constexpr const char* kName = "vgatherb";
  if (!BeginUnary(kName, walk)) return;
  const Strides strides = {std::max<uint16_t>(walk.dst.block, 1), walk.dst.repeat};
  Issue(isa::vector::Gather{isa::vector::Gather::Form::kBlocks, dst.type,
                            Repeats::Whole(walk.repeats), StreamOf(dst, strides), UbAt(base),
                            UbAt(offsets), kName});
}

void GatherByBits(bool is_v2, Elements dst, Elements src0, const void* src1, const Walk& walk) {
  const char* name = is_v2 ? "vreducev2" : "vreduce";
  if (!Begin(name, walk)) return;
  const Repeats mask = CurrentMask();
  if (mask.counter_mode) {
    RequireRange(name, "the count in the mask register", static_cast<int64_t>(mask.mask[0]), 0,
                 INT32_MAX);
    if (!is_v2 && walk.repeats != 1)
      Stop(FaultKind::kUnsupported, "use vreducev2", "vreduce: in counter mode, repeat must be 1");
  }
  const auto fixed_pattern = static_cast<uint8_t>(walk.src1.block);
  Issue(isa::vector::GatherMask{
      src0.type, fixed_pattern,
      mask.counter_mode ? static_cast<uint32_t>(mask.mask[0]) : isa::vector::LanesOf(src0.type),
      walk.repeats, UbAt(dst.pointer), StreamOf(src0, walk.src0),
      fixed_pattern == 0 ? Stream::Strided(UbAt(src1), 1, 1, walk.src1.repeat) : Stream{}, name});
}

// Both architectures have the transpositions and the sorts.
void Transpose(Elements dst, Elements src) {
  constexpr const char* kName = "vtranspose";
  if (ascendc::vector::OnCubeCore()) return;
  Issue(isa::vector::Transpose{
      .type = dst.type, .dst = UbAt(dst.pointer), .src = UbAt(src.pointer), .name = kName});
}

void TransposeBlocks(const char* name, isa::ElementType type, ub_addr8_t dst, ub_addr8_t src,
                     const Walk& walk, bool dst_high_half, bool src_high_half) {
  if (ascendc::vector::OnCubeCore()) return;
  isa::vector::TransDataTo5Hd op = {type,         dst_high_half,   src_high_half,
                                    walk.repeats, walk.dst.repeat, walk.src0.repeat};
  op.name = name;
  std::copy_n(AddressList(name, dst), std::size(op.dst), op.dst);
  std::copy_n(AddressList(name, src), std::size(op.src), op.src);
  Issue(op);
}

void SortGroups(Elements dst, const void* scores, const void* indices, uint8_t repeats) {
  constexpr const char* kName = "vbitsort";
  if (ascendc::vector::OnCubeCore()) return;
  Issue(isa::vector::Sort32{dst.type, repeats, UbAt(dst.pointer), UbAt(scores), UbAt(indices),
                            kName});
}

void Merge(Elements dst, const void* const* lists, uint64_t lengths, uint8_t repeats,
           uint8_t valid_bits, bool stop_when_exhausted) {
  isa::vector::MergeSort op = {dst.type, stop_when_exhausted, valid_bits, {},
                               repeats,  UbAt(dst.pointer)};
  op.name = "vmrgsort4";
  if (ascendc::vector::OnCubeCore()) return;
  for (uint32_t i = 0; i < isa::vector::MergeSort::kLists; ++i) {
    if ((valid_bits >> i & 1) == 0) continue;
    op.lengths[i] = static_cast<uint16_t>(lengths >> 16 * i);
    op.lists[i] = UbAt(lists[i]);
  }
  Issue(op);
}

}  // namespace aicsim::intrinsics::vector
