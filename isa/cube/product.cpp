// Both inputs are first widened to 32-bit words: a float, or two 16-bit integers that follow each
// other in k. A becomes rows of words and B becomes panels with one row of columns per word, so
// that a tile of C stays in registers while a word of A, broadcast, meets a row of the panel.
#include "isa/cube/product.h"

#include <bit>
#include <cstring>

#include "isa/arithmetic.h"
#include "isa/cube/read_ahead.h"
#include "isa/cube/scaled_product.h"
#include "isa/cube/scratch.h"
#include "isa/narrow_float.h"
#include "isa/simd/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "isa/cube/product.cpp"
#include <hwy/foreach_target.h>

#include "isa/cube/transpose-inl.h"

HWY_BEFORE_NAMESPACE();
namespace aicsim::isa::HWY_NAMESPACE {

namespace lanes = simd::HWY_NAMESPACE;

constexpr hn::ScalableTag<float> kFloats;
constexpr hn::ScalableTag<int32_t> kIntegers;
constexpr size_t kLanes = hn::MaxLanes(kFloats);
// Fractals across a panel of B. Only 32 wide registers hold a tile of more than one.
constexpr size_t kWidestPanel = kLanes == kResultColumns ? 4 : 1;
// Every target pads m to this, so that even the padding of C gets the same bytes.
constexpr size_t kTallestTile = 8;

struct FloatSums {
  using Word = float;
  using Vector = hn::Vec<decltype(kFloats)>;

  static HWY_INLINE Vector Start(const float* initial) { return hn::LoadU(kFloats, initial); }
  static HWY_INLINE Vector Add(Vector a, Vector b, Vector sum) {
    return lanes::FusedMulAdd(kFloats, a, b, sum);
  }
  static HWY_INLINE Vector Finish(Vector sum, const float*) {
    return lanes::CanonicalNan(kFloats, sum);
  }
};

// The sum of 4095 products of bytes cannot overflow.
struct IntegerSums {
  using Word = int32_t;
  using Vector = hn::Vec<decltype(kIntegers)>;

  static HWY_INLINE Vector Start(const int32_t*) { return hn::Zero(kIntegers); }
  static HWY_INLINE Vector Add(Vector a, Vector b, Vector sum) {
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX2
    // On x86 both products of a pair go to the first sum.
    const hn::Repartition<int16_t, decltype(kIntegers)> pairs;
    Vector unused = hn::Zero(kIntegers);
    return hn::ReorderWidenMulAccumulate(kIntegers, hn::BitCast(pairs, a), hn::BitCast(pairs, b),
                                         sum, unused);
#else
    const auto low = [](Vector pair) { return hn::ShiftRight<16>(hn::ShiftLeft<16>(pair)); };
    return hn::Add(sum, hn::Add(hn::Mul(low(a), low(b)),
                                hn::Mul(hn::ShiftRight<16>(a), hn::ShiftRight<16>(b))));
#endif
  }
  static HWY_INLINE Vector Finish(Vector sum, const int32_t* initial) {
    const Vector zero = hn::Zero(kIntegers);
    const Vector most = hn::Sub(hn::Set(kIntegers, INT32_MAX), hn::Max(sum, zero));
    const Vector least = hn::Sub(hn::Set(kIntegers, INT32_MIN), hn::Min(sum, zero));
    return hn::Add(hn::Max(hn::Min(hn::LoadU(kIntegers, initial), most), least), sum);
  }
};

// A format widens 32 bytes of input. Its Unit is as many bytes of input as make one word.
template <bool kIsF16>
struct HalfFormat {
  using Sums = FloatSums;
  using Unit = uint16_t;

  HWY_INLINE void Widen(float* to, const std::byte* from) const {
    for (size_t i = 0; i < kBlockBytes / sizeof(Unit); i += kLanes) {
      const auto* bits = reinterpret_cast<const uint16_t*>(from) + i;
      hn::StoreU(kIsF16 ? lanes::LoadF16(kFloats, bits) : lanes::LoadBf16(kFloats, bits), kFloats,
                 to + i);
    }
  }
};

struct FloatFormat {
  using Sums = FloatSums;
  using Unit = uint32_t;

  HWY_INLINE void Widen(float* to, const std::byte* from) const {
    constexpr size_t kCount = kBlockBytes / sizeof(Unit);
    if (rounding.dropped_bits == 0) {
      std::memcpy(to, from, kBlockBytes);
      return;
    }
    const hn::CappedTag<float, kCount> d;
    const hn::RebindToUnsigned<decltype(d)> du;
    const uint32_t step = 1U << rounding.dropped_bits;
    for (size_t i = 0; i < kCount; i += hn::Lanes(d)) {
      const auto value = hn::LoadU(d, reinterpret_cast<const float*>(from) + i);
      const auto bits = hn::BitCast(du, value);
      const auto tie_goes_up = hn::And(hn::ShiftRightSame(bits, rounding.dropped_bits),
                                       hn::Set(du, rounding.ties_toward_zero ? 0 : 1));
      const auto raised = hn::Add(hn::Add(bits, hn::Set(du, step / 2 - 1)), tie_goes_up);
      const auto rounded = hn::BitCast(d, hn::And(raised, hn::Set(du, ~(step - 1))));
      hn::StoreU(hn::IfThenElse(hn::IsNaN(value), value, rounded), d, to + i);
    }
  }

  InputRounding rounding;
};

struct ByteFormat {
  using Sums = IntegerSums;
  using Unit = uint16_t;

  HWY_INLINE void Widen(int32_t* to, const std::byte* from) const {
    const hn::ScalableTag<int16_t> wide;
    const hn::Rebind<int8_t, decltype(wide)> narrow;
    for (size_t i = 0; i < kBlockBytes; i += hn::Lanes(wide)) {
      hn::StoreU(hn::PromoteTo(wide, hn::LoadU(narrow, reinterpret_cast<const int8_t*>(from) + i)),
                 wide, reinterpret_cast<int16_t*>(to) + i);
    }
  }
};

// The rows of A, and the columns of B, through a format that treats all of them alike.
template <class Format>
struct Plain {
  using Sums = typename Format::Sums;
  using Word = typename Sums::Word;
  using Unit = typename Format::Unit;
  static constexpr size_t kWords = kBlockBytes / sizeof(Unit);

  HWY_INLINE void WidenRow(Word* to, const std::byte* from, size_t, size_t) const {
    format.Widen(to, from);
  }

  // One fractal, into rows of the panel that are `kColumns` apart.
  template <size_t kColumns>
  HWY_INLINE void WidenColumns(Word* to, const std::byte* from, size_t, size_t) const {
    alignas(64) std::byte turned[kFractalBytes];
    Transpose<Unit, kFractalRows, kWords>(turned, from);
    HWY_UNROLL(16)
    for (size_t i = 0; i < kFractalRows * kWords; i += kWords) {
      format.Widen(to + i / kResultColumns * kColumns + i % kResultColumns,
                   turned + i * sizeof(Unit));
    }
  }

  Format format;
};

// Gives the values of the codes in the low bits of each lane. Gathers are slow, so registers of 16
// lanes hold the table instead.
template <size_t kBits>
class CodeTable {
  using Codes = IntegerSums::Vector;
  static constexpr size_t kPairs = 128;

 public:
  explicit CodeTable(ElementType type) : values_(NarrowValues(type)) {
    for (size_t code = 0; kBits == 8 && kLanes == 16 && code < kPairs; ++code) {
      pairs_[code] =
          std::bit_cast<float>(std::bit_cast<uint32_t>(values_[code]) >> 16 |
                               (std::bit_cast<uint32_t>(values_[kPairs + code]) & 0xffff0000));
    }
  }

  HWY_INLINE FloatSums::Vector operator[](Codes codes) const {
    if constexpr (kLanes != 16) {
      return hn::GatherIndex(kFloats, values_,
                             hn::And(codes, hn::Set(kIntegers, (1 << kBits) - 1)));
    } else {
      const auto lanes = hn::IndicesFromVec(kFloats, hn::And(codes, hn::Set(kIntegers, 15)));
      if constexpr (kBits == 4) return hn::TableLookupLanes(hn::LoadU(kFloats, values_), lanes);
      const auto pair = hn::BitCast(kIntegers, Pair<kPairs>(0, codes, lanes));
      return hn::BitCast(kFloats, hn::IfThenElse(hn::TestBit(codes, hn::Set(kIntegers, kPairs)),
                                                 hn::And(pair, hn::Set(kIntegers, ~0xffff)),
                                                 hn::ShiftLeft<16>(pair)));
    }
  }

 private:
  template <size_t kCount, class Lanes>
  HWY_INLINE FloatSums::Vector Pair(size_t first, Codes codes, Lanes lanes) const {
    if constexpr (kCount == 16) {
      return hn::TableLookupLanes(hn::LoadU(kFloats, pairs_ + first), lanes);
    } else {
      const auto upper = hn::TestBit(codes, hn::Set(kIntegers, kCount / 2));
      return hn::IfThenElse(hn::RebindMask(kFloats, upper),
                            Pair<kCount / 2>(first + kCount / 2, codes, lanes),
                            Pair<kCount / 2>(first, codes, lanes));
    }
  }

  const float* values_;
  float pairs_[kPairs];  // Every value is a bfloat16, so a word holds those of both signs.
};

// Narrow floats, each times its scale. `depth` counts fractals along k.
template <size_t kBits>
struct NarrowFloats {
  using Sums = FloatSums;
  static constexpr size_t kWords = kBlockBytes * 8 / kBits;
  static constexpr size_t kGroups = kWords / kTermsPerScale;

  explicit NarrowFloats(const Product& product)
      : a_values(product.type),
        b_values(product.b_type),
        a_scales(product.a_scales),
        b_scales(product.b_scales) {}

  HWY_INLINE float Scale(const Scales& scales, size_t line, size_t group) const {
    return scales.codes != nullptr ? scale_values[scales.At(line, group)] : 1;
  }

  HWY_INLINE void WidenRow(float* to, const std::byte* from, size_t row, size_t depth) const {
    const auto* codes = reinterpret_cast<const uint8_t*>(from);
    [[maybe_unused]] uint16_t pairs[kBlockBytes];
    if constexpr (kBits == 4) {
      for (size_t i = 0; i < kBlockBytes; ++i) pairs[i] = codes[i] | codes[i] >> 4 << 8;
      codes = reinterpret_cast<const uint8_t*>(pairs);
    }
    const hn::Rebind<uint8_t, decltype(kIntegers)> bytes;
    for (size_t group = 0; group < kGroups; ++group) {
      const auto scale = hn::Set(kFloats, Scale(a_scales, row, depth * kGroups + group));
      for (size_t i = group * kTermsPerScale; i < (group + 1) * kTermsPerScale; i += kLanes) {
        const auto value = a_values[hn::PromoteTo(kIntegers, hn::LoadU(bytes, codes + i))];
        hn::StoreU(hn::Mul(value, scale), kFloats, to + i);
      }
    }
  }

  template <size_t kColumns>
  HWY_INLINE void WidenColumns(float* to, const std::byte* from, size_t first, size_t depth) const {
    constexpr size_t kTermsPerUnit = 16 / kBits;
    alignas(64) uint16_t turned[kFractalBytes / 2];
    Transpose<uint16_t, kFractalRows, kBlockBytes / 2>(reinterpret_cast<std::byte*>(turned), from);
    float scales[kGroups][kResultColumns];
    for (size_t group = 0; group < kGroups; ++group) {
      for (size_t column = 0; column < kResultColumns; ++column)
        scales[group][column] = Scale(b_scales, first + column, depth * kGroups + group);
    }
    const hn::Rebind<uint16_t, decltype(kIntegers)> units;
    for (size_t term = 0; term < kWords; term += kTermsPerUnit) {
      for (size_t column = 0; column < kResultColumns; column += kLanes) {
        const auto scale = hn::LoadU(kFloats, scales[term / kTermsPerScale] + column);
        auto codes = hn::PromoteTo(
            kIntegers, hn::LoadU(units, turned + term / kTermsPerUnit * kResultColumns + column));
        HWY_UNROLL(4)
        for (size_t i = 0; i < kTermsPerUnit; ++i, codes = hn::ShiftRight<kBits>(codes)) {
          hn::StoreU(hn::Mul(b_values[codes], scale), kFloats, to + (term + i) * kColumns + column);
        }
      }
    }
  }

  CodeTable<kBits> a_values;
  CodeTable<kBits> b_values;
  const float* scale_values = NarrowValues(ElementType::kF8E8M0);
  Scales a_scales;
  Scales b_scales;
};

template <class Word>
struct Widened {
  const Word* a;
  size_t rows;
  size_t a_pitch;
  const Word* panel;
  size_t words;
};

// All rows of `kFractals` columns of fractals, `kRows` at a time.
template <class Sums, size_t kRows, size_t kFractals>
HWY_NOINLINE void MultiplyPanel(const Product& product, size_t first_fractal,
                                const Widened<typename Sums::Word> in) {
  using Word = typename Sums::Word;
  constexpr hn::ScalableTag<Word> d;
  constexpr size_t kColumns = kFractals * kResultColumns;
  constexpr size_t kVectors = kColumns / kLanes;
  const size_t c_step = product.c_column_step;
  const size_t initial_row_step = product.initial_row_step;
  const size_t initial_step = product.initial_column_step;
  std::byte* c = product.c + first_fractal * c_step;
  const std::byte* initial = product.initial + first_fractal * initial_step;
  const auto initial_at = [&](size_t row, size_t column) {
    return reinterpret_cast<const Word*>(initial + row * initial_row_step +
                                         column / kResultColumns * initial_step) +
           column % kResultColumns;
  };
  const auto c_at = [&](size_t row, size_t column) {
    return reinterpret_cast<Word*>(c + row * kResultRowBytes + column / kResultColumns * c_step) +
           column % kResultColumns;
  };

  // One line for this many vector operations is a rate that the host's memory keeps up with.
  constexpr size_t kOperationsPerLine = 128;
  ReadAhead* read_ahead = ReadAhead::OfThisThread();

  const Word* a = in.a;
  for (size_t done = 0; done < in.rows; done += kRows) {
    if (read_ahead) read_ahead->Fetch(in.words * kRows * kVectors / kOperationsPerLine);
    typename Sums::Vector sums[kRows][kVectors];
    HWY_UNROLL(8)
    for (size_t r = 0; r < kRows; ++r) {
      HWY_UNROLL(16)
      for (size_t v = 0; v < kVectors; ++v) {
        sums[r][v] = Sums::Start(initial_at(r, v * kLanes));
        if (v * kLanes % kResultColumns == 0) __builtin_prefetch(c_at(kRows + r, v * kLanes), 1);
      }
    }
    HWY_UNROLL(2)
    for (size_t w = 0; w < in.words; ++w) {
      typename Sums::Vector b[kVectors];
      HWY_UNROLL(16)
      for (size_t v = 0; v < kVectors; ++v)
        b[v] = hn::LoadU(d, in.panel + w * kColumns + v * kLanes);
      HWY_UNROLL(8)
      for (size_t r = 0; r < kRows; ++r) {
        const auto word = hn::Set(d, a[r * in.a_pitch + w]);
        HWY_UNROLL(16)
        for (size_t v = 0; v < kVectors; ++v) sums[r][v] = Sums::Add(word, b[v], sums[r][v]);
      }
    }
    HWY_UNROLL(8)
    for (size_t r = 0; r < kRows; ++r) {
      HWY_UNROLL(16)
      for (size_t v = 0; v < kVectors; ++v)
        hn::StoreU(Sums::Finish(sums[r][v], initial_at(r, v * kLanes)), d, c_at(r, v * kLanes));
    }
    a += kRows * in.a_pitch;
    c += kRows * kResultRowBytes;
    initial += kRows * initial_row_step;
  }
}

// Multiplies by as many panels of `kFractals` as fit, then by narrower ones.
template <class Format, size_t kFractals>
void MultiplyPanels(const Product& product, Format format, size_t first,
                    typename Format::Sums::Word* panel,
                    const Widened<typename Format::Sums::Word>& in) {
  using Sums = typename Format::Sums;
  constexpr size_t kWords = Format::kWords;
  constexpr size_t kColumns = kFractals * kResultColumns;
  constexpr size_t kRows = kFractals == kWidestPanel ? 4 : kTallestTile;
  for (; first + kFractals <= CeilDiv(product.n, kResultColumns); first += kFractals) {
    for (size_t depth = 0; depth * kWords < in.words; ++depth) {
      for (size_t f = 0; f < kFractals; ++f) {
        format.template WidenColumns<kColumns>(
            panel + depth * kWords * kColumns + f * kResultColumns,
            product.b + depth * product.b_k_step + (first + f) * kFractalBytes,
            (first + f) * kResultColumns, depth);
      }
    }
    if (product.m == 1) {
      MultiplyPanel<Sums, 1, kFractals>(product, first, in);
    } else {
      MultiplyPanel<Sums, kRows, kFractals>(product, first, in);
    }
  }
  if constexpr (kFractals > 1)
    MultiplyPanels<Format, kFractals / 2>(product, format, first, panel, in);
}

template <class Format>
void MultiplyAs(const Product& product, Format format, Scratch& scratch) {
  using Word = typename Format::Sums::Word;
  constexpr size_t kWords = Format::kWords;
  const size_t words = CeilDiv(size_t{product.k}, C0(product.type) / kWords);
  const size_t pitch = RoundUp(words, kWords);
  const size_t rows = product.m == 1 ? 1 : RoundUp(product.m, kTallestTile);
  const size_t panel_words = pitch * kWidestPanel * kResultColumns;
  Word* panel = scratch.Reserve<Word>(panel_words + rows * pitch);
  Word* a = panel + panel_words;

  const FractalSteps steps = product.a_steps;
  for (size_t row = 0; row < rows; ++row) {
    const std::byte* from =
        product.a + row / kFractalRows * steps.down + row % kFractalRows * kBlockBytes;
    for (size_t w = 0; w < words; w += kWords, from += steps.across)
      format.WidenRow(a + row * pitch + w, from, row, w / kWords);
    if constexpr (std::is_integral_v<Word>) {
      // The padding beside the last of an odd number of terms must not count.
      if (product.k % 2 != 0) reinterpret_cast<int16_t*>(a + row * pitch)[product.k] = 0;
    }
  }
  MultiplyPanels<Format, kWidestPanel>(product, format, 0, panel, {a, rows, pitch, panel, words});
}

void MultiplyOnTarget(const Product& product, Scratch& scratch) {
  switch (product.type) {
    case ElementType::kF16:
      return MultiplyAs(product, Plain<HalfFormat<true>>(), scratch);
    case ElementType::kBf16:
      return MultiplyAs(product, Plain<HalfFormat<false>>(), scratch);
    case ElementType::kF32:
      return MultiplyAs(product, Plain<FloatFormat>{{product.rounding}}, scratch);
    case ElementType::kI8:
      return MultiplyAs(product, Plain<ByteFormat>(), scratch);
    default:
      if (Bits(product.type) == 4) return MultiplyAs(product, NarrowFloats<4>(product), scratch);
      return MultiplyAs(product, NarrowFloats<8>(product), scratch);
  }
}

}  // namespace aicsim::isa::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace aicsim::isa {

HWY_EXPORT(MultiplyOnTarget);

void Multiply(const Product& product) {
  if (product.a_scales.codes != nullptr && !ScalesFitFloats(product))
    return MultiplyInDoubles(product);
  thread_local Scratch scratch;
  HWY_DYNAMIC_DISPATCH(MultiplyOnTarget)(product, scratch);
}

}  // namespace aicsim::isa
#endif
