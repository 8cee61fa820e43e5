#include "isa/cube/fixpipe.h"

#include <fmt/core.h>

#include <cstring>

#include "isa/arithmetic.h"
#include "isa/cube/fractal.h"
#include "isa/cube/quantizer.h"
#include "isa/cube/unit_flag.h"
#include "isa/description.h"
#include "isa/memories.h"
#include "isa/shadow.h"
#include "isa/transfer/path.h"

namespace aicsim::isa {
namespace {

using Layout = Fixpipe::Layout;
using Split = Fixpipe::Split;

constexpr uint32_t kMaxColumns = 4095;

// Fractals are written whole, and rows and columns to the element.
uint32_t WrittenColumns(const Fixpipe& fixpipe) {
  if (fixpipe.layout != Layout::kFractals || fixpipe.channel_split) return fixpipe.n;
  return RoundUp(fixpipe.n, kResultColumns);
}

// Calls visit with the whole instruction, or with the half that goes to each UB.
template <class Visit>
void ForEachTarget(const Fixpipe& whole, Visit visit) {
  if (whole.split == Split::kNone) return visit(whole);
  const bool by_rows = whole.split == Split::kRows;
  Fixpipe half = whole;
  (by_rows ? half.m : half.n) /= 2;
  half.dst.sub_block = 0;
  visit(half);
  half.dst.sub_block = 1;
  half.src = half.src + uint64_t{by_rows ? half.m : half.n / kResultColumns * half.src_stride} *
                            kResultRowBytes;
  visit(half);
}

void CheckConversion(const Description& description, const Fixpipe& fixpipe) {
  using enum ElementType;
  const ElementType from = fixpipe.src_type;
  const ElementType to = fixpipe.dst_type;
  const bool scaled = fixpipe.scaling != Fixpipe::Scaling::kNone;
  const FixpipeCapabilities& has = description.has().fixpipe;
  const bool scalable = IsAnyOf(to, kI8, kU8) ||
                        (from == kI32 && (to == kF16 || (to == kI16 && has.shifts_sums))) ||
                        (has.scales_to_floats && IsFloat(to) && (from == kF32 || to == kBf16));
  if ((from != kF32 && from != kI32) ||
      !(scaled ? scalable : to == from || (from == kF32 && IsFloat(to)))) {
    description.Fail(
        FaultKind::kUnsupported,
        fmt::format("architecture {} does not {} {} to {}", Index(description.target().arch),
                    scaled ? "quantise" : "convert", Name(from), Name(to)));
  }
  if (fixpipe.dst.memory == Memory::kL1 && (to == from || fixpipe.layout != Layout::kFractals))
    RequireCapability(description, has.any_result_in_l1, "an unconverted or ND result in L1");
  if (fixpipe.split != Split::kNone &&
      (to != from || scaled || fixpipe.relu || fixpipe.layout == Layout::kColumns)) {
    description.Fail(FaultKind::kParameter, "dualDstCtl allows no conversion, ReLU or NZ2DN");
  }
}

void CheckShape(const Description& description, const Fixpipe& fixpipe) {
  const uint32_t most_rows =
      fixpipe.layout == Layout::kRows ? description.has().fixpipe.most_nd_rows : UINT16_MAX;
  description.RequireRange("nSize", fixpipe.n, 0, kMaxColumns);
  description.RequireRange("mSize", fixpipe.m, 0, most_rows);
  if (fixpipe.layout != Layout::kRows) description.RequireAligned("dst", fixpipe.dst, kBlockBytes);
  if (fixpipe.layout == Layout::kColumns) {
    RequireCapability(description, description.has().copy.column_major, "NZ2DN");
    description.RequireRange("srcNzC0Stride", fixpipe.src_row_stride, 1,
                             fixpipe.unit_flag != 0 ? 1 : UINT16_MAX);
  }
  if (fixpipe.channel_split) {
    if (fixpipe.layout != Layout::kFractals || fixpipe.src_type != ElementType::kF32 ||
        fixpipe.dst_type != ElementType::kF32 || fixpipe.unit_flag != 0) {
      description.Fail(FaultKind::kParameter,
                       "channel split needs an fp32 result in NZ layout, without the unit flag");
    }
    RequireMultiple(description, "nSize", fixpipe.n, fixpipe.FractalWidth());
  }
  if (fixpipe.split != Split::kNone) {
    description.RequireMemory("a dst with dualDstCtl", fixpipe.dst, Memory::kUb);
    if (fixpipe.split == Split::kRows) RequireMultiple(description, "mSize", fixpipe.m, 2);
    if (fixpipe.split == Split::kColumns) RequireMultiple(description, "nSize", fixpipe.n, 32);
  }
}

void DescribeTarget(Description& description, const Fixpipe& fixpipe) {
  const uint64_t size = Bytes(fixpipe.dst_type);
  const uint64_t step = fixpipe.dst_stride * size;
  const auto write = [&](uint64_t offset, uint64_t elements, uint32_t count) {
    if (elements == 0 || count == 0) return;
    fixpipe.store.Describe(
        description, fixpipe.dst + offset,
        {elements * size, count, step, fixpipe.matrices, fixpipe.dst_matrix_stride * size});
  };
  if (fixpipe.layout == Layout::kRows) return write(0, fixpipe.n, fixpipe.m);
  if (fixpipe.layout == Layout::kColumns) return write(0, fixpipe.m, fixpipe.n);
  // Bytes merge into fractals 32 wide, and an odd last one stays 16 wide.
  const uint32_t columns = WrittenColumns(fixpipe);
  const uint32_t width = fixpipe.FractalWidth();
  write(0, uint64_t{fixpipe.m} * width, columns / width);
  write(columns / width * step, uint64_t{fixpipe.m} * (columns % width), 1);
}

// Puts row `row` of a converted matrix where the layout wants it.
void Place(const Fixpipe& fixpipe, std::byte* matrix, size_t row, const std::byte* converted) {
  const size_t size = Bytes(fixpipe.dst_type);
  const size_t step = fixpipe.dst_stride * size;
  const size_t bytes = WrittenColumns(fixpipe) * size;
  if (fixpipe.layout == Layout::kRows)
    return fixpipe.store.Store(matrix + row * step, converted, bytes);
  const size_t piece = fixpipe.layout == Layout::kColumns ? size : fixpipe.FractalWidth() * size;
  for (size_t done = 0; done < bytes; done += piece, matrix += step) {
    const size_t length = std::min(piece, bytes - done);
    fixpipe.store.Store(matrix + row * length, converted + done, length);
  }
}

// convert(to, values) turns one row of accumulators into the target's type.
template <class Convert>
void Move(const Fixpipe& fixpipe, const Memories& memories, Convert convert) {
  alignas(64) float values[kMaxColumns + 1];
  alignas(64) std::byte converted[sizeof(values)];
  const size_t fractals = CeilDiv(fixpipe.n, kResultColumns);
  const size_t src_step = size_t{fixpipe.src_stride} * kResultRowBytes;
  for (size_t matrix = 0; matrix < fixpipe.matrices; ++matrix) {
    std::byte* to =
        memories.At(fixpipe.dst) + matrix * fixpipe.dst_matrix_stride * Bytes(fixpipe.dst_type);
    for (size_t row = 0; row < fixpipe.m; ++row) {
      const std::byte* from =
          memories.At(fixpipe.src) +
          (matrix * fixpipe.src_matrix_stride + row * fixpipe.src_row_stride) * kResultRowBytes;
      for (size_t f = 0; f < fractals; ++f)
        std::memcpy(values + f * kResultColumns, from + f * src_step, kResultRowBytes);
      convert(converted, values);
      Place(fixpipe, to, row, converted);
    }
  }
}

}  // namespace

Fixpipe Fixpipe::Columns(uint32_t first, uint32_t count) const {
  const uint64_t elements = layout == Layout::kRows      ? first
                            : layout == Layout::kColumns ? first * dst_stride
                                                         : first / FractalWidth() * dst_stride;
  Fixpipe part = *this;
  part.n = count;
  part.src = src + uint64_t{first} / kResultColumns * src_stride * kResultRowBytes;
  part.dst = dst + elements * Bytes(dst_type);
  return part;
}

void Fixpipe::Describe(Description& description) const {
  description.name = name;
  description.RequireMemory("src", src, Memory::kL0c);
  DescribePath(description, dst, src, true);
  CheckConversion(description, *this);
  CheckShape(description, *this);
  if (m == 0 || n == 0 || matrices == 0) return;
  if (dst_stride == 0) description.Fail(FaultKind::kParameter, "dstStride must not be 0");
  DescribeUnitFlag(description, unit_flag);
  description.unset = unset;

  // The hardware reads whole fractals. Only the unit flags of the dropped rows show that.
  const uint64_t rows = unit_flag != 0 ? RoundUp(m, kFractalRows) : m;
  const Bursts from = {((rows - 1) * src_row_stride + 1) * kResultRowBytes,
                       CeilDiv(n, kResultColumns), uint64_t{src_stride} * kResultRowBytes, matrices,
                       uint64_t{src_matrix_stride} * kResultRowBytes};
  description.Touch(AccessKind::kRead, "src", src, from, src_row_stride == 1);
  const uint32_t columns = WrittenColumns(*this);
  if (scaling == Scaling::kPerColumn)
    description.Read("quantPre", quant_table, {columns * sizeof(uint64_t)});
  ForEachTarget(*this, [&](const Fixpipe& part) { DescribeTarget(description, part); });
  RequireDistinctTargets(description);
  const uint64_t elements = uint64_t{matrices} * m * columns;
  description.work =
      TransferWork{src.memory, dst.memory,
                   layout == Layout::kFractals ? TransferForm::kPlain : TransferForm::kNz2Nd,
                   Bytes(src_type, elements), Bytes(dst_type, elements)};
}

void Fixpipe::Execute(const Memories& memories) const {
  if (m == 0 || n == 0 || matrices == 0) return;
  ForEachTarget(*this, [&](const Fixpipe& part) {
    thread_local Quantizer for_thread;
    Quantizer& quantizer = for_thread;
    quantizer.Prepare(part, memories, WrittenColumns(part));
    Move(part, memories, [&](std::byte* to, float* values) { quantizer.Convert(to, values); });
  });
}

void Fixpipe::Follow(const Shadow& shadow) const {
  if (shadow.unset) return shadow.SetResults(true);
  ForEachTarget(*this, [&](Fixpipe part) {
    part.store = store.OfShadow();
    const uint32_t columns = WrittenColumns(part);
    uint8_t words[kMaxColumns + 1] = {};
    if (scaling == Scaling::kPerColumn)
      FlagUndefined(shadow.bits.At(quant_table), 64, columns, words);
    Move(part, shadow.bits, [&](std::byte* to, const float* values) {
      uint8_t flags[kMaxColumns + 1];
      std::copy_n(words, columns, flags);
      FlagUndefined(reinterpret_cast<const std::byte*>(values), Bits(src_type), columns, flags);
      SetUndefined(to, Bits(dst_type), columns, flags);
    });
  });
}

}  // namespace aicsim::isa
