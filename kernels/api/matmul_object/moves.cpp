#include "kernels/api/matmul_object/moves.h"

#include "isa/cube/load_scales.h"
#include "kernels/api/ascendc/fault.h"
#include "kernels/api/matmul_object/tensors.h"
#include "kernels/gemm/tile/copy_ub.h"
#include "kernels/gemm/tile/tile_copy.h"

namespace aicsim::mm {
namespace {

using isa::Arch;
using isa::ElementType;
using isa::Memory;
using isa::Operand;

using E4M3 = isa::NarrowFloat<ElementType::kF8E4M3>;
using E5M2 = isa::NarrowFloat<ElementType::kF8E5M2>;
using HiF8 = isa::NarrowFloat<ElementType::kHiF8>;
using MxE4M3 = isa::NarrowFloat<ElementType::kF8E4M3, ascendc::Mx>;
using MxE5M2 = isa::NarrowFloat<ElementType::kF8E5M2, ascendc::Mx>;
using E2M1 = isa::NarrowFloat<ElementType::kF4E2M1>;
using E1M2 = isa::NarrowFloat<ElementType::kF4E1M2>;

// Calls `body.operator()<kArch, T>()` for the running architecture and the one of Types that
// matches.
template <class... Types, class Body>
void Dispatch(ElementType type, Body&& body) {
  const auto attempt = [&]<class T>() {
    if (type != ascendc::kElementType<T>) return false;
    isa::WithArch(core::Target().arch, [&]<Arch kArch> { body.template operator()<kArch, T>(); });
    return true;
  };
  if (!(attempt.template operator()<Types>() || ...)) {
    ascendc::Stop(isa::FaultKind::kUnsupported, "", "the Matmul object takes no {} here",
                  Name(type));
  }
}

// Loads move 8-bit floats as they do any bytes.
ElementType MovedAs(ElementType type) { return Bits(type) == 8 ? ElementType::kI8 : type; }

template <Arch kArch, class A, class B>
void MultiplyAs(const Product& product, const gemm::MmadTile& tile) {
  using Sum = gemm::Accumulator<A>;
  const auto c = LocalOf<Sum>(product.c);
  const auto a = LocalOf<A>(product.a);
  const auto b = LocalOf<B>(product.b);
  if (product.from_bias) {
    gemm::TileMmad<kArch>(c, a, b, LocalOf<Sum>({.memory = Memory::kBt}), tile);
  } else {
    gemm::TileMmad<kArch>(c, a, b, tile);
  }
}

// A and B are each any of Types.
template <class... Types>
void MultiplyMixed(const Traits& traits, const Product& product, const gemm::MmadTile& tile) {
  Dispatch<Types...>(traits.a.type, [&]<Arch, class A>() {
    Dispatch<Types...>(traits.b.type,
                       [&]<Arch kArch, class B>() { MultiplyAs<kArch, A, B>(product, tile); });
  });
}

template <class Sum, class... Outs>
void StoreAs(ElementType type, const Operand& dst, const gemm::Layout& layout, const Sums& sums,
             const gemm::Conversion& conversion) {
  const gemm::L0cTile<Sum> tile{LocalOf<Sum>(sums.at), sums.pitch, sums.rows, sums.cols,
                                sums.unit_flag ? gemm::UnitFlag::kHandOver : gemm::UnitFlag::kOff};
  Dispatch<Outs...>(type, [&]<Arch kArch, class Out>() {
    if (dst.memory == Memory::kGm) {
      gemm::CopyL0COut<kArch>(GlobalOf<Out>(dst), layout, tile, conversion);
    } else {
      gemm::CopyL0COut<kArch>(LocalOf<Out>(dst), layout, tile, conversion);
    }
  });
}

}  // namespace

void LoadL1(ElementType type, const L1Matrix& dst, const Operand& src, const gemm::Layout& layout,
            uint32_t rows, uint32_t cols) {
  const ElementType moved = Bits(type) == 4 ? ElementType::kI4 : MovedAs(type);
  Dispatch<half, bfloat16_t, float, int8_t, int4b_t>(moved, [&]<Arch, class T>() {
    gemm::CopyGmToL1(LocalOf<T>(dst.at), dst.pitch, GlobalOf<T>(src), layout, rows, cols);
  });
}

void LoadSparseIndex(const L1Matrix& dst, const Operand& src, uint32_t src_rows, uint32_t cols) {
  // Four rows of a strip's indices fill one block.
  constexpr uint32_t kRowsPerBlock = 4;
  gemm::CopyGmToL1(LocalOf<int8_t>(dst.sparse_index), dst.pitch / kRowsPerBlock,
                   GlobalOf<int8_t>(src), {gemm::Format::kNz, src_rows / kRowsPerBlock},
                   dst.pitch / kRowsPerBlock, cols);
}

void ZeroLastTerms(const L1Matrix& matrix, const Fractals& fractals, const Region& chunk) {
  gemm::ZeroLastTerms({LocalOf<uint16_t>(matrix.at), matrix.pitch, matrix.k_major}, fractals.c0(),
                      chunk.x, chunk.k);
}

void LoadL1Scales(const L1Matrix& dst, const Operand& src, const ScaleLayout& layout,
                  const Region& chunk) {
  using gemm::ScalePair;
  const uint32_t pair = chunk.k_begin / gemm::kTermsPerScalePair;
  const uint64_t first = layout.by_columns ? layout.pairs.Offset(chunk.x_begin, pair)
                                           : layout.pairs.Offset(pair, chunk.x_begin);
  gemm::CopyScalesGmToL1({LocalOf<ScalePair>(dst.at), dst.pitch},
                         GlobalOf<ScalePair>(src + first * sizeof(ScalePair)), layout.pairs,
                         layout.by_columns, chunk.x, chunk.k);
}

void LoadL0Scales(const Operand& elements, const L1Matrix& src, const Region& window) {
  const auto groups = static_cast<uint8_t>(CeilDiv(window.k, isa::kTermsPerScaleFractal));
  core::Issue(
      isa::LoadScales{.dst = ScalesOf(elements),
                      .src = src.at,
                      .x_start = static_cast<uint16_t>(window.x_begin / isa::kFractalRows),
                      .y_start = static_cast<uint16_t>(window.k_begin / isa::kTermsPerScaleFractal),
                      .x_step = static_cast<uint8_t>(CeilDiv(window.x, isa::kFractalRows)),
                      .y_step = groups,
                      .src_stride = static_cast<uint16_t>(src.pitch),
                      .dst_stride = groups});
}

void LoadL1Vector(const Operand& dst, const Operand& src, uint32_t bytes) {
  gemm::CopyVectorGmToL1(LocalOf<int8_t>(dst), GlobalOf<int8_t>(src), bytes);
}

void LoadL0(ElementType type, const Operand& dst, const L1Matrix& src, const Region& window) {
  const gemm::Window part{window.x_begin, window.k_begin, window.x, window.k};
  if (src.sparse_index.memory == Memory::kL1) {
    gemm::CopySparseL1ToL0B(LocalOf<int8_t>(dst), {LocalOf<int8_t>(src.at), src.pitch},
                            LocalOf<uint8_t>(src.sparse_index), part);
    return;
  }
  Dispatch<half, bfloat16_t, float, int8_t, int4b_t, E2M1, E1M2>(
      MovedAs(type), [&]<Arch kArch, class T>() {
        const gemm::L1Tile<T> tile{LocalOf<T>(src.at), src.pitch, src.k_major};
        if constexpr (!CapabilitiesOf(kArch).cube.window_loads &&
                      Bits(ascendc::kElementType<T>) >= 8) {
          // As the library does. 2D loads would fill MTE1's queue, and hold the next copy to L1
          // back.
          const bool to_a = dst.memory == Memory::kL0a;
          if (src.k_major ? sizeof(T) > 1 : to_a) {
            return gemm::CopyL1ToL0AsImage(LocalOf<T>(dst), tile, part, to_a);
          }
        }
        if (dst.memory == Memory::kL0a) {
          gemm::CopyL1ToL0A<kArch>(LocalOf<T>(dst), tile, part);
        } else {
          gemm::CopyL1ToL0B<kArch>(LocalOf<T>(dst), tile, part);
        }
      });
}

void LoadBiasTable(ElementType type, const Operand& src, uint32_t count) {
  Dispatch<half, bfloat16_t, float, int32_t>(type, [&]<Arch kArch, class T>() {
    gemm::CopyL1ToBiasTable<kArch>(LocalOf<gemm::Accumulator<T>>({.memory = Memory::kBt}),
                                   LocalOf<T>(src), count);
  });
}

void Multiply(const Traits& traits, const Product& product) {
  const gemm::MmadTile tile{product.shape, product.a_transposed, product.from_zero,
                            static_cast<gemm::UnitFlag>(product.unit_flag)};
  if (traits.sparse) {
    gemm::TileMmadSparse(LocalOf<int32_t>(product.c), LocalOf<int8_t>(product.a),
                         LocalOf<int8_t>(product.b), tile, product.from_bias);
    return;
  }
  const ElementType type = traits.a.type;
  if (traits.is_mx()) {
    return Bits(type) == 4 ? MultiplyMixed<E2M1, E1M2>(traits, product, tile)
                           : MultiplyMixed<MxE4M3, MxE5M2>(traits, product, tile);
  }
  if (type == ElementType::kF8E4M3 || type == ElementType::kF8E5M2) {
    return MultiplyMixed<E4M3, E5M2>(traits, product, tile);
  }
  Dispatch<half, bfloat16_t, float, int8_t, int4b_t, HiF8>(
      type, [&]<Arch kArch, class T>() { MultiplyAs<kArch, T, T>(product, tile); });
}

uint8_t QuantModeOf(const Job& job) {
  using enum ElementType;
  const ElementType to = job.traits->c.type;
  const bool from_float = job.traits->sum() == kF32;
  if (job.scaling == Scaling::kNone || to == kI32) {
    return !from_float || to == kF32 ? NoQuant : to == kF16 ? F322F16 : F322BF16;
  }
  const QuantMode_t one_word = to == kF8E4M3   ? QF322FP8_PRE
                               : to == kHiF8   ? QF322HIF8_PRE
                               : Bits(to) == 8 ? (from_float ? QF322B8_PRE : REQ8)
                               : to == kF16    ? (from_float ? QF322F16_PRE : DEQF16)
                               : to == kBf16   ? (from_float ? QF322BF16_PRE : QS322BF16_PRE)
                                               : QF322F32_PRE;
  // Each mode follows its form with a word per column.
  return one_word - (job.scaling == Scaling::kPerColumn);
}

void StoreSums(const Job& job, const Operand& dst, const gemm::Layout& layout, const Sums& sums,
               const Operand& words) {
  const Traits& traits = *job.traits;
  const auto table = LocalOf<uint64_t>(words);
  using enum gemm::Halves;
  const gemm::Halves halves = !SplitsC(traits) || dst.memory != Memory::kUb ? kNone
                              : traits.policy == Policy::kSplitN            ? kColumns
                                                                            : kRows;
  const gemm::Conversion conversion{.mode = static_cast<QuantMode_t>(QuantModeOf(job)),
                                    .relu = traits.config.enableRelu,
                                    .channel_split = traits.config.isEnableChannelSplit,
                                    .column_major = traits.c.format == CubeFormat::COLUMN_MAJOR,
                                    .sub_block = job.sub_block != 0,
                                    .halves = halves,
                                    .quant_word = job.quant_word,
                                    .words = job.scaling == Scaling::kPerColumn ? &table : nullptr};
  if (traits.sum() == ElementType::kF32) {
    StoreAs<float, float, half, bfloat16_t, int8_t, uint8_t, E4M3, HiF8>(traits.c.type, dst, layout,
                                                                         sums, conversion);
  } else {
    StoreAs<int32_t, int32_t, half, bfloat16_t, int8_t, uint8_t>(traits.c.type, dst, layout, sums,
                                                                 conversion);
  }
}

void CopyRows(const Operand& dst, const Operand& src, uint32_t rows, uint32_t row_bytes,
              uint32_t pitch) {
  const gemm::RowCopy copy{rows, row_bytes, pitch, pitch};
  if (dst.memory == Memory::kUb) {
    gemm::CopyGmToUb(LocalOf<uint8_t>(dst), reinterpret_cast<uint8_t*>(src.address), copy);
  } else {
    gemm::CopyUbToGm(reinterpret_cast<uint8_t*>(dst.address), LocalOf<uint8_t>(src), copy);
  }
}

}  // namespace aicsim::mm
