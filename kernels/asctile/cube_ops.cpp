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

// The same for an operand, which may be an 8-bit float too.
template <class Visit>
void DispatchOperand(ElementType type, Visit&& visit) {
  if (!IsNarrowFloat(type)) return Dispatch(type, visit);
  if (!core::Target().has().cube.narrow_floats) {
    ascendc::Stop(isa::FaultKind::kUnsupported, "", "the cube takes {} only on architecture 3510",
                  Name(type));
  }
  using enum ElementType;
  isa::WithArch(core::Target().arch, [&]<Arch kArch> {
    if (type == kF8E4M3) return visit.template operator()<kArch, isa::NarrowFloat<kF8E4M3>>();
    visit.template operator()<kArch, isa::NarrowFloat<kF8E5M2>>();
  });
}

uint32_t StripWidth(ElementType type) { return isa::kBlockBytes / Bytes(type); }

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

}  // namespace

void LoadL1(const Tile& dst, const Region& from) {
  const uint32_t width = StripWidth(dst.type);
  const uint32_t strips = from.empty() ? 0 : CeilDiv(from.columns(), width);
  const uint32_t missing_rows = dst.rows() - from.rows();
  ZeroBlocks(dst.at + uint64_t{from.rows()} * isa::kBlockBytes, strips, missing_rows,
             dst.pitch() - missing_rows);
  ZeroBlocks(dst.at + uint64_t{strips} * dst.pitch() * isa::kBlockBytes, 1,
             (CeilDiv(dst.columns(), width) - strips) * dst.pitch(), 0);
  if (from.empty()) return;
  DispatchOperand(dst.type, [&]<Arch, class T> {
    gemm::CopyGmToL1(Local<T>(dst.at), dst.pitch(), Global<T>(from.at),
                     gemm::Layout::Nd(from.pitch() / sizeof(T)), from.rows(), from.columns());
  });
}

void CopyFromL1(const Tile& dst, const Tile& src, const Part& part) {
  RequireStrip(src.transposed ? part.row : part.column, StripWidth(src.type));
  DispatchOperand(src.type, [&]<Arch kArch, class T> {
    const AscendC::LocalTensor<T> from = Local<T>(src.at);
    if (dst.at.memory == Memory::kBt) {
      gemm::CopyL1ToBiasTable<kArch>(Local<float>(dst.at), from[part.column], part.columns);
    } else if (dst.at.memory == Memory::kL0a) {
      gemm::CopyL1ToL0A<kArch>(
          Local<T>(dst.at), gemm::L1Tile<T>{from, src.pitch(), src.transposed},
          {part.row, part.column, RoundUp(part.rows, kFractalRows), part.columns});
    } else {
      gemm::CopyL1ToL0B<kArch>(
          Local<T>(dst.at), gemm::L1Tile<T>{from, src.pitch(), !src.transposed},
          {part.column, part.row, RoundUp(part.columns, kFractalRows), part.rows});
    }
  });
}

void Multiply(const Tile& c, const Tile& a, const Tile& b, bool first, const Tile* bias,
              bool hf32) {
  const gemm::MmadTile tile{
      {RoundUp(c.rows(), kFractalRows), RoundUp(c.columns(), kFractalRows), a.columns()},
      a.transposed,
      first};
  if (hf32) AscendC::SetHF32Mode(true);
  DispatchOperand(a.type, [&]<Arch kArch, class T> {
    const AscendC::LocalTensor<float> sums = Local<float>(c.at);
    if (first && bias != nullptr) {
      gemm::TileMmad<kArch>(sums, Local<T>(a.at), Local<T>(b.at), Local<float>(bias->at), tile);
    } else {
      gemm::TileMmad<kArch>(sums, Local<T>(a.at), Local<T>(b.at), tile);
    }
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
