#include "isa/cube/mmad.h"

#include <fmt/core.h>

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <cstring>
#include <optional>

#include "isa/arithmetic.h"
#include "isa/cube/load_2d.h"
#include "isa/cube/product.h"
#include "isa/cube/scratch.h"
#include "isa/cube/unit_flag.h"
#include "isa/description.h"
#include "isa/memories.h"
#include "isa/shadow.h"
#include "isa/transfer/path.h"

namespace aicsim::isa {
namespace {

constexpr uint32_t kMaxSide = 4095;
constexpr int64_t kFractal = kFractalBytes;

// The three matrices, in fractals.
struct Layout {
  Layout(const Mmad& mmad, Arch arch)
      : down(CeilDiv(mmad.m, kFractalRows)),
        across(CeilDiv(mmad.n, kResultColumns)),
        deep(CeilDiv(mmad.k, C0(mmad.a_type))),
        b_deep(mmad.sparse ? CeilDiv(deep, 2) : deep),
        scale_deep(CeilDiv(uint32_t{mmad.k}, kTermsPerScaleFractal)),
        flat_a(mmad.m == 1 && mmad.gemv && !mmad.sparse) {
    if (flat_a) {
      a_steps = {.across = kBlockBytes};
    } else if (CapabilitiesOf(arch).cube.zn_l0a) {
      a_steps = {kFractal, down * kFractal};
    } else {
      const bool pairs = mmad.k_aligned_16 && mmad.a_type == ElementType::kF32;
      a_steps = {(pairs ? RoundUp(deep, 2) : deep) * kFractal, kFractal};
    }
  }

  uint32_t down;
  uint32_t across;
  uint32_t deep;
  uint32_t b_deep;
  uint32_t scale_deep;
  bool flat_a;
  FractalSteps a_steps;
};

// The scales of a flat row are flat too.
Scales ScalesIn(const Memories& memories, const Operand& matrix, const Layout& layout) {
  const bool flat = layout.flat_a && matrix.memory == Memory::kL0a;
  return {memories.At<uint8_t>(ScalesOf(matrix)), size_t{layout.scale_deep} * kScaleFractalBytes,
          flat ? kScalesPerFractalLine : kScaleFractalBytes};
}

bool TakesInputs(const Mmad& mmad) {
  using enum ElementType;
  const auto both = [&](auto... types) {
    return IsAnyOf(mmad.a_type, types...) && IsAnyOf(mmad.b_type, types...);
  };
  if (both(kF8E4M3, kF8E5M2)) return true;
  if (mmad.scaled) return both(kF4E2M1, kF4E1M2);
  return mmad.a_type == mmad.b_type && both(kI4, kI8, kHiF8, kF16, kBf16, kF32);
}

void CheckTypes(const Description& description, const Mmad& mmad) {
  using enum ElementType;
  if (mmad.scaled)
    RequireCapability(description, description.has().cube.narrow_floats, "MX scales");
  if (!TakesInputs(mmad) || mmad.c_type != (IsFloat(mmad.a_type) ? kF32 : kI32)) {
    description.Fail(
        FaultKind::kUnsupported,
        fmt::format("the cube does not multiply {} by {} into {}{}", Name(mmad.a_type),
                    Name(mmad.b_type), Name(mmad.c_type), mmad.scaled ? " with scales" : ""));
  }
  if (IsNarrowFloat(mmad.a_type))
    RequireCapability(description, description.has().cube.narrow_floats, "narrow floats");
  if (mmad.a_type == kI4)
    RequireCapability(description, description.has().cube.int4, "4-bit products");
  if (mmad.sparse) RequireCapability(description, description.has().cube.sparse, "sparse matrices");
}

void DescribeScales(Description& description, const Mmad& mmad, const Layout& layout) {
  RequireMultiple(description, "k", mmad.k, kTermsPerScaleFractal);
  const uint64_t line_bytes = uint64_t{layout.scale_deep} * kScalesPerFractalLine;
  description.Read("the scales of fm", ScalesOf(mmad.a),
                   {line_bytes * (layout.flat_a ? 1 : layout.down * kFractalRows)});
  description.Read("the scales of filter", ScalesOf(mmad.b),
                   {line_bytes * layout.across * kFractalRows});
}

// Makes a dense zN matrix of bytes from `rows` rows of 4-bit elements.
const std::byte* UnpackNibbles(Scratch& scratch, const std::byte* from, FractalSteps steps,
                               uint32_t rows, uint32_t deep) {
  const size_t column_bytes = size_t{RoundUp(rows, kFractalRows)} * kBlockBytes;
  auto* to = scratch.Reserve<int8_t>(2 * column_bytes * deep);
  for (size_t half = 0; half < size_t{2} * deep; ++half) {
    for (size_t row = 0; row < rows; ++row) {
      const auto* pairs = reinterpret_cast<const int8_t*>(
          from + steps.At(row / kFractalRows, half / 2) + row % kFractalRows * kBlockBytes +
          half % 2 * kBlockBytes / 2);
      int8_t* __restrict elements = to + half * column_bytes + row * kBlockBytes;
      for (size_t i = 0; i < kBlockBytes / 2; ++i) {
        elements[2 * i] = static_cast<int8_t>(static_cast<int8_t>(pairs[i] << 4) >> 4);
        elements[2 * i + 1] = static_cast<int8_t>(pairs[i] >> 4);
      }
    }
  }
  return reinterpret_cast<const std::byte*>(to);
}

void MultiplyNibbles(Product product, const Layout& layout) {
  thread_local Scratch a_bytes;
  thread_local Scratch b_bytes;
  product.type = ElementType::kI8;
  product.a = UnpackNibbles(a_bytes, product.a, product.a_steps,
                            product.m == 1 ? 1 : layout.down * kFractalRows, layout.deep);
  product.a_steps = {kFractal, layout.down * kFractal};
  product.b = UnpackNibbles(b_bytes, product.b, {kFractal, layout.across * kFractal},
                            layout.across * kFractalRows, layout.deep);
  Multiply(product);
}

void ContinueFromC(Product& product) {
  product.initial = product.c;
  product.initial_row_step = kResultRowBytes;
  product.initial_column_step = product.c_column_step;
}

// Of four terms, the first kept one stood at its index and the second one place after its index.
// They may name the same place, so each has a dense matrix of its own.
void MultiplySparse(Product product, const Layout& layout, const std::byte* indices) {
  thread_local Scratch scratch;
  const std::byte* kept = product.b;
  const size_t column_bytes = product.b_k_step;
  const size_t kept_bytes = layout.b_deep * column_bytes;
  std::byte* dense = scratch.Reserve(2 * kept_bytes);
  product.b = dense;
  for (size_t which = 0; which < 2; ++which) {
    std::memset(dense, 0, 2 * kept_bytes);
    for (size_t column = 0; column < layout.b_deep; ++column) {
      for (size_t i = which; i < column_bytes; i += 2) {
        const size_t at = column * column_bytes + i;
        const size_t place = (std::to_integer<size_t>(indices[at / 4] >> (at % 4 * 2)) + which) % 4;
        const size_t term = i % kBlockBytes / 2 * 4 + place;
        dense[(2 * column + term / kBlockBytes) * column_bytes + i / kBlockBytes * kBlockBytes +
              term % kBlockBytes] = kept[at];
      }
    }
    Multiply(product);
    ContinueFromC(product);
  }
}

// The rows of A or the columns of B, as lines of `terms` elements with a flag for each.
struct Lines {
  Lines(const Mmad& mmad, const std::byte* from, FractalSteps steps, uint32_t count,
        uint32_t length)
      : terms(length), flags(size_t{count} * length) {
    const uint32_t c0 = C0(mmad.a_type);
    for (uint32_t line = 0; line < count; ++line) {
      for (uint32_t term = 0; term < terms; term += c0) {
        FlagUndefined(from + steps.At(line / kFractalRows, term / c0) +
                          size_t{line % kFractalRows} * kBlockBytes,
                      Bits(mmad.a_type), std::min(c0, terms - term),
                      &flags[size_t{line} * terms + term]);
      }
    }
  }

  // A scale may be NaN, so it spoils its whole line.
  void FlagScales(const Scales& scales) {
    for (size_t at = 0; at < flags.size(); at += kTermsPerScale) {
      if (scales.At(at / terms, at % terms / kTermsPerScale) != 0)
        std::fill_n(&flags[at / terms * terms], terms, 1);
    }
  }

  const uint8_t* operator[](size_t line) const { return &flags[line * terms]; }
  size_t Count(size_t line) const { return std::count((*this)[line], (*this)[line] + terms, 1); }

  uint32_t terms;
  std::vector<uint8_t> flags;
};

// Which results have an undefined term in their sum.
class UndefinedSums {
 public:
  UndefinedSums(const Mmad& mmad, const Layout& layout, const Shadow& shadow)
      : rows_(layout.flat_a ? 1 : layout.down * kFractalRows),
        columns_(layout.across * kResultColumns),
        a_(A(mmad, layout, shadow.bits)),
        b_(B(mmad, layout, shadow.bits)) {
    if (mmad.scaled) {
      a_.FlagScales(ScalesIn(shadow.bits, mmad.a, layout));
      b_.FlagScales(ScalesIn(shadow.bits, mmad.b, layout));
    }
    for (uint32_t row = 0; row < rows_; ++row) in_row_.push_back(a_.Count(row));
    for (uint32_t column = 0; column < columns_; ++column) in_column_.push_back(b_.Count(column));
    // Kernels pad k with zeros on one side only, which is enough for types that have no NaN.
    const auto has_tail = [&](size_t count) { return count != 0 && count < mmad.k; };
    zeros_count_ =
        (!IsFloat(mmad.a_type) || Bits(mmad.a_type) == 4) && !mmad.sparse &&
        (std::ranges::any_of(in_row_, has_tail) || std::ranges::any_of(in_column_, has_tail));
    shadow.asks_for_values = zeros_count_;
    if (!zeros_count_ || shadow.values == nullptr) return;
    a_not_zero_ = A(mmad, layout, *shadow.values);
    b_not_zero_ = B(mmad, layout, *shadow.values);
  }

  // Gives the flags of one row of a fractal.
  void Flag(uint32_t row, uint32_t first_column, uint8_t* flags) const {
    row = std::min(row, rows_ - 1);
    const size_t in_row = in_row_[row];
    const size_t* in_column = &in_column_[first_column];
    for (uint32_t i = 0; i < kResultColumns; ++i) flags[i] = (in_row | in_column[i]) != 0;
    for (uint32_t i = 0; zeros_count_ && i < kResultColumns; ++i)
      flags[i] = flags[i] != 0 && SurvivesZeros(row, first_column + i);
  }

 private:
  bool SurvivesZeros(uint32_t row, uint32_t column) const {
    if (in_row_[row] == a_.terms || in_column_[column] == b_.terms) return true;
    const uint8_t* a = a_[row];
    const uint8_t* b = b_[column];
    const uint8_t* a_counts = a_not_zero_ ? (*a_not_zero_)[row] : a;
    const uint8_t* b_counts = b_not_zero_ ? (*b_not_zero_)[column] : b;
    int any = 0;
    for (uint32_t i = 0; i < a_.terms; ++i)
      any |= (a[i] & (b[i] | b_counts[i])) | (b[i] & a_counts[i]);
    return any != 0;
  }

  Lines A(const Mmad& mmad, const Layout& layout, const Memories& memories) const {
    return {mmad, memories.At(mmad.a), layout.a_steps, rows_, mmad.k};
  }
  Lines B(const Mmad& mmad, const Layout& layout, const Memories& memories) const {
    return {mmad,
            memories.At(mmad.b),
            {kFractal, layout.across * kFractal},
            columns_,
            mmad.sparse ? CeilDiv(uint32_t{mmad.k}, 2) : mmad.k};
  }

  uint32_t rows_;
  uint32_t columns_;
  Lines a_;
  Lines b_;
  std::vector<size_t> in_row_;
  std::vector<size_t> in_column_;
  bool zeros_count_ = false;
  std::optional<Lines> a_not_zero_;
  std::optional<Lines> b_not_zero_;
};

}  // namespace

void Mmad::Describe(Description& description) const {
  description.name = name;
  description.pipe = Pipe::kCube;
  CheckTypes(description, *this);
  description.RequireMemory("dst", c, Memory::kL0c);
  description.RequireMemory("fm", a, Memory::kL0a);
  description.RequireMemory("filter", b, Memory::kL0b);
  description.RequireAligned("dst", c, kResultFractalBytes);
  const uint32_t alignment =
      scaled ? kFractalRows * Bytes(a_type, kTermsPerScaleFractal) : kFractalBytes;
  description.RequireAligned("fm", a, alignment);
  description.RequireAligned("filter", b, alignment);
  description.RequireRange("m", m, 0, kMaxSide);
  description.RequireRange("n", n, 0, kMaxSide);
  description.RequireRange("k", k, 0, kMaxSide);
  if (m == 0 || n == 0 || k == 0) return;
  DescribeUnitFlag(description, unit_flag);

  const Layout layout(*this, description.target().arch);
  const uint64_t row_bytes = layout.deep * kFractal;
  if (layout.flat_a) {
    description.Read("fm", a, {Bytes(a_type, k)});
  } else if (layout.a_steps.down > static_cast<int64_t>(row_bytes)) {
    description.Read("fm", a, {row_bytes, layout.down, static_cast<uint64_t>(layout.a_steps.down)});
  } else {
    description.Read("fm", a, {row_bytes * layout.down});
  }
  description.Read("filter", b, {uint64_t{layout.b_deep} * layout.across * kFractal});
  if (scaled) DescribeScales(description, *this, layout);
  if (initial == Initial::kBias) {
    description.RequireMemory("bias", bias, Memory::kBt);
    description.RequireAligned("bias", bias, StartAlignment(Memory::kBt));
    description.Read("bias", bias, {uint64_t{layout.across} * kResultRowBytes});
  }
  description.Touch(initial == Initial::kC ? AccessKind::kUpdate : AccessKind::kWrite, "dst", c,
                    {uint64_t{layout.down} * layout.across * kResultFractalBytes});
  description.work = CubeWork{a_type, m, n, k, hf32 && a_type == ElementType::kF32, sparse};
}

void Mmad::Execute(const Memories& memories) const {
  if (m == 0 || n == 0 || k == 0) return;
  alignas(64) static constexpr std::byte kZeros[kResultRowBytes] = {};
  const Layout layout(*this, memories.target.arch);
  Product product = {.type = a_type,
                     .b_type = b_type,
                     .m = m,
                     .n = n,
                     .k = k,
                     .a = memories.At(a),
                     .a_steps = layout.a_steps,
                     .b = memories.At(b),
                     .b_k_step = size_t{layout.across} * kFractalBytes,
                     .c = memories.At(c),
                     .c_column_step = size_t{layout.down} * kResultFractalBytes,
                     .initial = kZeros};
  if (scaled) {
    product.a_scales = ScalesIn(memories, a, layout);
    product.b_scales = ScalesIn(memories, b, layout);
  }
  if (hf32) {
    constexpr int kF32MantissaBits = 23;
    product.rounding = {
        static_cast<uint8_t>(kF32MantissaBits - memories.target.has().cube.hf32_mantissa_bits),
        hf32_ties_toward_zero};
  }
  if (initial == Initial::kC) {
    ContinueFromC(product);
  } else if (initial == Initial::kBias) {
    product.initial = memories.At(bias);
    product.initial_column_step = kResultRowBytes;
  }

  if (sparse) {
    MultiplySparse(product, layout, SparseIndexOf(memories, b));
  } else if (a_type == ElementType::kI4) {
    MultiplyNibbles(product, layout);
  } else {
    Multiply(product);
  }

  if (saturate_floats && c_type == ElementType::kF32) {
    auto* values = memories.At<float>(c);
    for (size_t i = 0; i < layout.across * product.c_column_step / sizeof(float); ++i)
      values[i] = std::isnan(values[i]) ? 0 : std::clamp(values[i], -FLT_MAX, FLT_MAX);
  }
}

void Mmad::Follow(const Shadow& shadow) const {
  const Layout layout(*this, shadow.bits.target.arch);
  const UndefinedSums sums(*this, layout, shadow);
  std::byte* result = shadow.bits.At(c);
  for (uint32_t across = 0; across < layout.across; ++across) {
    for (uint32_t row = 0; row < layout.down * kFractalRows; ++row, result += kResultRowBytes) {
      uint8_t flags[kResultColumns];
      sums.Flag(row, across * kResultColumns, flags);
      if (initial != Initial::kZero) {
        FlagUndefined(initial == Initial::kC
                          ? result
                          : shadow.bits.At(bias) + size_t{across} * kResultRowBytes,
                      Bits(c_type), kResultColumns, flags);
      }
      SetUndefined(result, Bits(c_type), kResultColumns, flags);
    }
  }
}

}  // namespace aicsim::isa
