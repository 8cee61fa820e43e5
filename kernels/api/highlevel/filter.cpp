#include "kernels/api/highlevel/filter.h"

#include "isa/vector/compare_select.h"
#include "isa/vector/modes.h"
#include "kernels/api/highlevel/formula.h"

namespace aicsim::ascendc::vector {
namespace {

using enum isa::ElementType;

struct Masked {
  View dst;
  View src;
  View mask;
  bool mask_is_padded;

  // Where the mask has no padding, all rows form one.
  Masked(const Call& call, Tensor to, Tensor from, Tensor bytes,
         const AscendC::DropOutShapeInfo& shape, uint32_t per_byte)
      : mask_is_padded(shape.maskLastAxis * per_byte != shape.srcLastAxis) {
    call.RequireType(from.type, WithRegisters({kF16, kF32}, {kBf16}));
    call.Require(shape.maskLastAxis * per_byte >= shape.srcLastAxis,
                 "the mask's rows are too short");
    const uint32_t joined = mask_is_padded ? 1 : shape.firstAxis;
    const uint32_t rows = joined == 0 ? 0 : shape.firstAxis / joined;
    dst = View::Of(to, rows, shape.srcLastAxis * joined);
    src = View::Of(from, rows, dst.columns);
    mask = View::Of(bytes, rows, shape.maskLastAxis * joined);
    // Only whether an element is zero matters, and 2201 casts no wide unsigned type.
    if (Bits(mask.type) > 8) mask.type = Bits(mask.type) == 16 ? kI16 : kI32;
    call.RequireAlignedRows(src);
    call.RequireAlignedRows(mask);
    call.CheckOverlap(dst, src, InPlace::kAllowed);
  }

  uint64_t count() const { return uint64_t{src.rows} * src.columns; }

  // A memory-based unit first squeezes the padding out of the mask.
  void SpoilPaddedMask(Call& call) const {
    if (mask_is_padded && mask.rows > 1 && call.follows_memory_based())
      call.Spoil(mask, "a padded mask, which the call may overwrite", {dst});
  }

  Condition Test(Chunk& chunk, bool for_zero) const {
    const Value values = Converted(Bits(mask.type) == 8 ? kF16 : kF32, chunk.Load(mask));
    return vector::Test(for_zero ? isa::vector::Comparison::kEq : isa::vector::Comparison::kNe,
                        values, 0);
  }
};

// A memory-based unit takes the scalar from the compare mask register, which loads from UB.
isa::vector::Input ScalarForSelect(Call& call, ElementType type, uint64_t bits) {
  if (!call.follows_memory_based()) return isa::vector::Input::Scalar(bits);
  const View copies =
      View::Dense(call.Take(isa::kBlockBytes), type, 1, isa::kBlockBytes / Bytes(type));
  FillStep(copies, bits);
  core::Issue(isa::vector::MoveCompareMask{"SetCmpMask", isa::vector::kCompareMask, copies.at});
  AwaitSteps();
  return isa::vector::Input::Element(isa::vector::kCompareMask);
}

}  // namespace

void SelectByBytes(Tensor dst, Tensor src, const Source& scalar, Tensor mask,
                   bool zero_takes_tensor, const AscendC::DropOutShapeInfo& shape,
                   const Temporary& temporary) {
  if (OnCubeCore()) return;
  Call call("Select", temporary);
  call.Require(Bits(mask.type) <= 32, "the mask's elements may have at most 32 bits");
  const Masked rows(call, dst, src, mask, shape, 1);
  const bool copies_mask = rows.mask_is_padded && !call.reuses_source();
  call.Advise(shape.maskLastAxis % 16 == 0, "maskLastAxis is not a multiple of 16");
  call.UseScratch(
      SelectScratch(rows.count(), copies_mask ? Bytes(mask.type) : 0).OnlyInMemory(Unit()),
      {rows.dst, rows.src, rows.mask});
  if (call.reuses_source()) rows.SpoilPaddedMask(call);
  const isa::vector::Input otherwise = ScalarForSelect(call, rows.dst.type, scalar.bits);
  Chunk::ForEach(
      call, rows.dst.rows, rows.dst.columns,
      [&](Chunk& chunk) {
        chunk.Store(rows.dst, WhereElse(rows.Test(chunk, zero_takes_tensor), chunk.Load(rows.src),
                                        otherwise));
      },
      Chunk::LengthFor(call, Bytes(kF16), isa::vector::kRepeatBytes));
}

void Drop(Tensor dst, Tensor src, Tensor mask, float keep_probability, uint32_t mode,
          const AscendC::DropOutShapeInfo& shape, const Temporary& temporary) {
  if (OnCubeCore()) return;
  Call call("DropOut", temporary);
  call.Require(keep_probability > 0 && keep_probability <= 1, "keepProb must lie between 0 and 1");
  call.Advise(keep_probability < 1, "keepProb is 1, and the manual asks for less");
  call.Require(mode <= AscendC::DROPOUT_MODE_BIT_MISALIGN, "dropOutMode must be 0 to 4");
  const bool by_bits =
      mode == 0 ? shape.maskLastAxis < shape.srcLastAxis : mode >= AscendC::DROPOUT_MODE_BIT_ALIGN;
  const Masked rows(call, dst, src, mask, shape, by_bits ? 8 : 1);
  if (by_bits) {
    for (uint32_t row = 0; row < rows.dst.rows; ++row)
      SelectStep(rows.dst.Rows(row, 1), rows.mask.Rows(row, 1).at, rows.src.Rows(row, 1),
                 isa::vector::Input::Scalar(0));
  } else {
    call.UseScratch(DropOutScratch(rows.count()).OnlyInMemory(Unit()),
                    {rows.dst, rows.src, rows.mask});
    rows.SpoilPaddedMask(call);
    Chunk::ForEach(call, rows.dst.rows, rows.dst.columns, [&](Chunk& chunk) {
      chunk.Store(rows.dst, Where(rows.Test(chunk, false), chunk.Load(rows.src), 0));
    });
  }
  Step(Function::kMuls, rows.dst, rows.dst, 1 / keep_probability);
}

// Puts the zero that dropped elements get into the compare mask register.
void PrepareDropByBits(const Temporary& temporary) {
  if (OnCubeCore()) return;
  Call call("DropOutBitModeInit", temporary);
  constexpr uint64_t kBytes = isa::vector::kRepeatBytes;
  call.UseScratch(ScratchSize{kBytes, kBytes}.OnlyInMemory(Unit()), {});
  ScalarForSelect(call, kF16, 0);
}

}  // namespace aicsim::ascendc::vector
