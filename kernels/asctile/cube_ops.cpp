#include "kernels/asctile/cube_ops.h"

#include "isa/transfer/fill.h"
#include "kernels/api/ascendc/fault.h"
#include "kernels/gemm/tile/tile_copy.h"

namespace aicsim::asctile {
namespace {

using AscendC::TPosition;
using isa::Arch;
using isa::kFractalRows;

TPosition PositionOf(Memory memory) {
  switch (memory) {
    case Memory::kL1:
      return TPosition::A1;
    case Memory::kL0a:
      return TPosition::A2;
    case Memory::kL0b:
      return TPosition::B2;
    case Memory::kL0c:
      return TPosition::CO1;
    case Memory::kBt:
      return TPosition::C2;
    default:
      return TPosition::VECCALC;
  }
}

template <class T>
AscendC::LocalTensor<T> Local(const isa::Operand& at) {
  return gemm::LocalAt<T>(PositionOf(at.memory), at.address, at.extent);
}

template <class T>
AscendC::GlobalTensor<T> Global(const isa::Operand& at) {
  auto tensor = gemm::GlobalAt<T>(reinterpret_cast<uint8_t*>(at.address));
  if (at.bypass_l2) tensor.SetL2CacheHint(AscendC::CacheMode::CACHE_MODE_DISABLE);
  return tensor;
}

// Calls visit.operator()<architecture, element type>().
template <class Visit>
void Dispatch(ElementType type, Visit&& visit) {
  const auto with_type = [&]<Arch kArch> {
    if (type == ElementType::kF16) return visit.template operator()<kArch, half>();
    if (type == ElementType::kBf16) return visit.template operator()<kArch, bfloat16_t>();
    visit.template operator()<kArch, float>();
  };
  isa::WithArch(core::Target().arch, with_type);
}

// The same for an operand, which may be a narrow float too.
template <class Visit>
void DispatchOperand(ElementType type, Visit&& visit) {
  if (!IsNarrowFloat(type)) return Dispatch(type, visit);
  if (!core::Target().has().cube.narrow_floats) {
    ascendc::Stop(isa::FaultKind::kUnsupported, "", "the cube takes {} only on architecture 3510",
                  Name(type));
  }
  isa::WithArch(core::Target().arch, [&]<Arch kArch> {
    if constexpr (CapabilitiesOf(kArch).cube.narrow_floats) {
      if (Bits(type) == 4) return visit.template operator()<kArch, gemm::Float4>();
      visit.template operator()<kArch, gemm::Float8>();
    }
  });
}

void RequireStrip(uint32_t start, uint32_t width) {
  if (start % width == 0) return;
  ascendc::Stop(isa::FaultKind::kMisaligned, "",
                "copy: a slice of this tile must start at a multiple of {} along the axis that is "
                "stored last, not at {}",
                width, start);
}

void ZeroBlocks(const isa::Operand& at, uint32_t repeats, uint32_t blocks, uint32_t gap) {
  if (repeats != 0 && blocks != 0)
    core::Issue(isa::Fill{.dst = at, .repeats = repeats, .blocks = blocks, .gap = gap});
}

template <class Out>
gemm::Conversion ConversionOf(const Tile& src) {
  return {.mode = gemm::detail::Narrowing<Out, float>(), .relu = src.relu};
}

gemm::L0cTile<float> Sums(const Tile& src, const Part& part) {
  RequireStrip(part.column, kFractalRows);
  const uint32_t start = part.column * src.pitch() + part.row * kFractalRows;
  return {Local<float>(src.at)[start], src.pitch(), part.rows, part.columns};
}

// Whether a tile in L0A or L0B came through a transposing load.
bool IsTurned(Memory memory, bool transposed) { return transposed == (memory == Memory::kL0a); }

// What a load into L0A or L0B takes from `src`.
gemm::Window WindowOf(Memory to, const Tile& src, const Part& part) {
  RequireStrip(src.transposed ? part.row : part.column, isa::C0(src.type));
  const auto padded = [&](uint32_t lines) {
    return gemm::PaddedExtent(lines, Bits(src.type), IsTurned(to, src.transposed));
  };
  if (to != Memory::kL0a) return {part.column, part.row, padded(part.columns), part.rows};
  // More rows would change the pitch of the accumulator.
  if (padded(part.rows) != RoundUp(part.rows, kFractalRows)) {
    ascendc::Stop(isa::FaultKind::kUnsupported, "",
                  "a transposed left operand of {} needs a multiple of {} rows, not {}",
                  Name(src.type), padded(1), part.rows);
  }
  return {part.row, part.column, padded(part.rows), part.columns};
}

template <class T>
gemm::L1Tile<T> SourceOf(Memory to, const Tile& src) {
  return {Local<T>(src.at), src.pitch(), IsTurned(to, src.transposed)};
}

void LoadScalesToL1(const Tile& dst, const Region& from) {
  if (from.strides[1] != isa::kScaleFractalBytes || from.strides[2] != isa::kScalesPerFractalLine ||
      (!from.empty() && !IsScaleShape(from.sizes))) {
    ascendc::Stop(
        isa::FaultKind::kParameter, "",
        "copy_in: scales go to L1 in whole fractals, from a tensor whose last axes are [16, 2]");
  }
  const uint32_t pitch = (*dst.shape)[1];
  const uint32_t lines = from.empty() ? 0 : from.sizes[0];
  const uint32_t pairs = from.sizes[1];
  ZeroBlocks(dst.at + uint64_t{pairs} * isa::kBlockBytes, lines, pitch - pairs, pairs);
  ZeroBlocks(dst.at + uint64_t{lines} * pitch * isa::kBlockBytes, (*dst.shape)[0] - lines, pitch,
             0);
  if (from.empty()) return;
  AscendC::DataCopy(Local<int8_t>(dst.at), Global<int8_t>(from.at),
                    AscendC::DataCopyParams(
                        lines, pairs, from.strides[0] / isa::kBlockBytes - pairs, pitch - pairs));
}

}  // namespace

void LoadL1(const Tile& dst, const Region& from) {
  if (IsScaleShape(*dst.shape)) return LoadScalesToL1(dst, from);
  const uint32_t width = isa::C0(dst.type);
  const uint32_t strips = from.empty() ? 0 : CeilDiv(from.columns(), width);
  const uint32_t missing_rows = dst.rows() - from.rows();
  ZeroBlocks(dst.at + uint64_t{from.rows()} * isa::kBlockBytes, strips, missing_rows,
             dst.pitch() - missing_rows);
  ZeroBlocks(dst.at + uint64_t{strips} * dst.pitch() * isa::kBlockBytes, 1,
             (CeilDiv(dst.columns(), width) - strips) * dst.pitch(), 0);
  if (from.empty()) return;
  DispatchOperand(dst.type, [&]<Arch, class T> {
    gemm::CopyGmToL1(Local<T>(dst.at), dst.pitch(), Global<T>(from.at),
                     gemm::Layout::Nd(8 * from.pitch() / gemm::kBits<T>), from.rows(),
                     from.columns());
  });
}

void CopyFromL1(const Tile& dst, const Tile& src, const Part& part) {
  const Memory to = dst.at.memory;
  const gemm::Window window = WindowOf(to, src, part);
  DispatchOperand(src.type, [&]<Arch kArch, class T> {
    if (to == Memory::kBt) {
      gemm::CopyL1ToBiasTable<kArch>(Local<float>(dst.at), Local<T>(src.at)[part.column],
                                     part.columns);
    } else if (to == Memory::kL0a) {
      gemm::CopyL1ToL0A<kArch>(Local<T>(dst.at), SourceOf<T>(to, src), window);
    } else {
      gemm::CopyL1ToL0B<kArch>(Local<T>(dst.at), SourceOf<T>(to, src), window);
    }
  });
}

void CopyScaledFromL1(const Tile& dst, const Tile& src, const Part& part, const Tile& scales,
                      const Shape& first) {
  const Memory to = dst.at.memory;
  const gemm::Window window = WindowOf(to, src, part);
  const gemm::Window scaled{static_cast<uint32_t>(first[0] * kFractalRows),
                            static_cast<uint32_t>(first[1] * gemm::kTermsPerScalePair),
                            to == Memory::kL0a ? part.rows : part.columns, window.k};
  DispatchOperand(src.type, [&]<Arch, class T> {
    if constexpr (ascendc::NarrowFloat<T>) {
      gemm::CopyScaledL1ToL0(
          Local<T>(dst.at), SourceOf<T>(to, src), window,
          {Local<gemm::ScalePair>(scales.at), static_cast<uint32_t>((*scales.shape)[1])}, scaled);
    }
  });
}

void Multiply(const Tile& c, const Tile& a, const Tile& b, bool first, const Tile* bias,
              bool hf32) {
  if (a.scaled != b.scaled || (Bits(a.type) == 4 && !a.scaled)) {
    ascendc::Stop(isa::FaultKind::kUnsupported, "", "matmul: {} needs bind_scale on both operands",
                  Bits(a.type) == 4 ? "fp4" : "a product with scales");
  }
  const uint32_t n =
      gemm::PaddedExtent(c.columns(), Bits(b.type), IsTurned(Memory::kL0b, b.transposed));
  const gemm::MmadTile tile{{RoundUp(c.rows(), kFractalRows), n, a.columns()}, a.transposed, first};
  if (hf32) AscendC::SetHF32Mode(true);
  DispatchOperand(a.type, [&]<Arch kArch, class T> {
    const AscendC::LocalTensor<float> sums = Local<float>(c.at);
    const auto multiply = [&](const auto& left, const auto& right) {
      if (first && bias != nullptr) {
        gemm::TileMmad<kArch>(sums, left, right, Local<float>(bias->at), tile);
      } else {
        gemm::TileMmad<kArch>(sums, left, right, tile);
      }
    };
    gemm::WithFactors(a.type, a.scaled, Local<T>(a.at), Local<T>(b.at), multiply);
  });
  if (hf32) AscendC::SetHF32Mode(false);
}

void StoreL0c(const Region& to, const Tile& src) {
  Dispatch(src.type, [&]<Arch kArch, class T> {
    gemm::CopyL0COut<kArch>(Global<T>(to.at), gemm::Layout::Nd(to.pitch() / sizeof(T)),
                            Sums(src, {0, 0, to.rows(), to.columns()}), ConversionOf<T>(src));
  });
}

void CopyFromL0c(const Tile& dst, const Tile& src, const Part& part, int vector_core) {
  Dispatch(src.type, [&]<Arch kArch, class T> {
    const bool to_l1 = dst.at.memory == Memory::kL1;
    gemm::Conversion conversion = ConversionOf<T>(src);
    conversion.channel_split = to_l1 && sizeof(T) == sizeof(float);
    conversion.sub_block = vector_core != 0;
    gemm::CopyL0COut<kArch>(
        Local<T>(dst.at),
        to_l1 ? gemm::Layout::Nz(dst.rows(), gemm::kC0<T>) : gemm::Layout::Nd(dst.columns()),
        Sums(src, part), conversion);
  });
}

}  // namespace aicsim::asctile
