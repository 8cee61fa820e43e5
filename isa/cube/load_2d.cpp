#include "isa/cube/load_2d.h"

#include <cstdlib>
#include <cstring>

#include "isa/cube/transpose.h"
#include "isa/description.h"
#include "isa/memories.h"
#include "isa/shadow.h"
#include "isa/transfer/path.h"

namespace aicsim::isa {
namespace {

constexpr int64_t kFractal = kFractalBytes;
constexpr int64_t kIndicesPerByte = 4;
constexpr int64_t kIndexFractal = kFractal / kIndicesPerByte;

bool IsCubeInput(const Operand& at) {
  return at.memory == Memory::kL0a || at.memory == Memory::kL0b;
}

// `count` runs of `length` bytes. The first is `first` bytes into the tensor; `step` may be
// negative.
struct Runs {
  int64_t first;
  int64_t step;
  uint32_t count;
  uint64_t length;
};

int64_t LowestOf(const Description& description, const Runs& runs) {
  const int64_t lowest = runs.first + std::min<int64_t>(0, runs.step * (runs.count - 1));
  if (lowest < 0)
    description.Fail(FaultKind::kOutOfBounds, "the source index falls below the start of src");
  return lowest;
}

void ReadRuns(Description& description, const Operand& src, const Runs& runs) {
  description.Read("src", src + LowestOf(description, runs),
                   {runs.length, runs.count, static_cast<uint64_t>(std::abs(runs.step))});
}

void CopyRuns(std::byte* to, int64_t to_step, const std::byte* from, const Runs& runs) {
  for (int64_t i = 0; i < runs.count; ++i)
    std::memcpy(to + i * to_step, from + runs.first + i * runs.step, runs.length);
}

TransferWork WorkOf(const Operand& dst, const Operand& src, bool transpose, uint64_t bytes) {
  return {src.memory, dst.memory, transpose ? TransferForm::kTransposed : TransferForm::kPlain,
          bytes, bytes};
}

void RequireCubeType(const Description& description, ElementType type) {
  if (Bits(type) > 32) description.Fail(FaultKind::kUnsupported, "fractals hold no 64-bit types");
}

// Of a LoadTransposed, the first fractal of each square.
template <class Load>
Runs SourceOf(const Load& load) {
  return {load.start * kFractal, (load.backwards ? -kFractal : kFractal) * load.src_stride,
          load.repeats, kFractal};
}

// Where there is a V2 load, this is one row of it, and its transpose is one dense column.
int64_t TargetStepOf(const Load2d& load, Arch arch) {
  return load.transpose && CapabilitiesOf(arch).cube.window_loads ? kFractal
                                                                  : (load.dst_gap + 1) * kFractal;
}

Runs SourceOf(const Load2dV2& load) {
  return {(load.k_start * std::abs(int64_t{load.src_stride}) + load.m_start) * kFractal,
          load.src_stride * kFractal, load.k_step, uint64_t{load.m_step} * kFractal};
}

}  // namespace

void Load2d::Describe(Description& description) const {
  description.name = name;
  const bool from_gm = src.memory == Memory::kGm;
  DescribePath(description, dst, src, IsCubeInput(dst) || (from_gm && dst.memory == Memory::kL1));
  RequireCubeType(description, type);
  if (transpose && (from_gm || Bits(type) != 16))
    description.Fail(FaultKind::kParameter, "ifTranspose needs a 16-bit src in L1");
  if (repeats == 0) return;
  ReadRuns(description, src, SourceOf(*this));
  const Bursts to = {kFractal, repeats,
                     static_cast<uint64_t>(TargetStepOf(*this, description.target().arch))};
  description.Write("dst", dst, to);
  description.work = WorkOf(dst, src, transpose, to.bytes());
}

void Load2d::Execute(const Memories& memories) const {
  const Runs from = SourceOf(*this);
  const int64_t to_step = TargetStepOf(*this, memories.target.arch);
  if (transpose) {
    TransposeMatrix(type, memories.At(dst), {.down = to_step}, memories.At(src) + from.first,
                    {.across = from.step}, 1, repeats);
  } else {
    CopyRuns(memories.At(dst), to_step, memories.At(src), from);
  }
}

void Load2d::Follow(const Shadow& shadow) const { Execute(shadow.bits); }

void Load2dV2::Describe(Description& description) const {
  description.name = name;
  RequireCapability(description, description.has().cube.window_loads, "LoadData2DParamsV2");
  const bool from_gm = src.memory == Memory::kGm;
  DescribePath(description, dst, src, IsCubeInput(dst) || (from_gm && dst.memory == Memory::kL1));
  RequireCubeType(description, type);
  description.RequireRange("mStep", m_step, 0, from_gm ? UINT16_MAX : UINT8_MAX);
  description.RequireRange("kStep", k_step, 0, from_gm ? UINT16_MAX : UINT8_MAX);
  description.RequireRange("srcStride", src_stride, -(1 << 22), 1 << 22);
  uint32_t down = m_step;
  uint32_t across = k_step;
  if (transpose) {
    description.RequireMemory("a transposed src", src, Memory::kL1);
    const Square square = SquareOf(type);
    RequireMultiple(description, "a transposed mStep", m_step, square.down);
    RequireMultiple(description, "a transposed kStep", k_step, square.across);
    down = k_step / square.across * square.down;
    across = m_step / square.down * square.across;
  }
  if (m_step == 0 || k_step == 0) return;
  ReadRuns(description, src, SourceOf(*this));
  const Bursts to = {uint64_t{down} * kFractal, across, uint64_t{dst_stride} * kFractal};
  description.Write("dst", dst, to);
  description.work = WorkOf(dst, src, transpose, to.bytes());
}

void Load2dV2::Execute(const Memories& memories) const {
  const Runs from = SourceOf(*this);
  if (transpose) {
    TransposeMatrix(type, memories.At(dst), {kFractal, dst_stride * kFractal},
                    memories.At(src) + from.first, {kFractal, from.step}, m_step, k_step);
  } else {
    CopyRuns(memories.At(dst), dst_stride * kFractal, memories.At(src), from);
  }
}

void Load2dV2::Follow(const Shadow& shadow) const { Execute(shadow.bits); }

void LoadTransposed::Describe(Description& description) const {
  description.name = name;
  DescribePath(description, dst, src, src.memory == Memory::kL1 && IsCubeInput(dst));
  RequireCubeType(description, type);
  if (dst.memory == Memory::kL0a)
    RequireCapability(description, !description.has().cube.zn_l0a, "this load into L0A");
  if (Bits(type) == 4) description.RequireMemory("a 4-bit dst", dst, Memory::kL0b);
  if (repeats == 0) return;
  const uint32_t fractals = SquareOf(type).fractals();
  const auto step = [](uint64_t gap) { return (gap + 1) * kFractal; };
  description.Read(
      "src", src + LowestOf(description, SourceOf(*this)),
      {kFractal, fractals, step(src_fractal_gap), repeats, uint64_t{src_stride} * kFractal});
  const Bursts to = {kFractal, fractals, step(dst_fractal_gap), repeats, step(dst_gap)};
  description.Write("dst", dst, to);
  RequireDistinctTargets(description);
  description.work = WorkOf(dst, src, true, to.bytes());
}

void LoadTransposed::Execute(const Memories& memories) const {
  const Runs from = SourceOf(*this);
  for (int64_t i = 0; i < repeats; ++i) {
    TransposeSquare(type, memories.At(dst) + i * (dst_gap + 1) * kFractal,
                    (dst_fractal_gap + 1) * kFractal, memories.At(src) + from.first + i * from.step,
                    (src_fractal_gap + 1) * kFractal);
  }
}

void LoadTransposed::Follow(const Shadow& shadow) const { Execute(shadow.bits); }

void LoadSparse::Describe(Description& description) const {
  description.name = name;
  RequireCapability(description, description.has().cube.sparse, "sparse matrices");
  DescribePath(description, dst, src, src.memory == Memory::kL1 && dst.memory == Memory::kL0b);
  description.RequireMemory("idx", index, Memory::kL1);
  description.RequireAligned("idx", index, kBlockBytes);
  if (repeats == 0) return;
  const uint64_t bytes = repeats * kFractal;
  description.Read("src", src + start * kFractal, {bytes});
  description.Read("idx", index + start * kIndexFractal, {bytes / kIndicesPerByte});
  description.Write("dst", dst, {bytes});
  description.work = WorkOf(dst, src, false, bytes);
}

void LoadSparse::Execute(const Memories& memories) const {
  std::memcpy(memories.At(dst), memories.At(src) + start * kFractal, repeats * kFractal);
  std::memcpy(SparseIndexOf(memories, dst), memories.At(index) + start * kIndexFractal,
              repeats * kIndexFractal);
}

// An element whose index is undefined counts as undefined itself.
void LoadSparse::Follow(const Shadow& shadow) const {
  std::byte* kept = shadow.bits.At(dst);
  std::memcpy(kept, shadow.bits.At(src) + start * kFractal, repeats * kFractal);
  std::vector<uint8_t> flags(repeats * kFractal);
  FlagUndefined(kept, 8, flags.size(), flags.data());
  FlagUndefined(shadow.bits.At(index) + start * kIndexFractal, 8 / kIndicesPerByte, flags.size(),
                flags.data());
  SetUndefined(kept, 8, flags.size(), flags.data());
}

std::byte* SparseIndexOf(const Memories& memories, const Operand& in_l0b) {
  return memories.At({.address = memories.target.memory_bytes[Index(Memory::kL0b)] +
                                 in_l0b.address / kIndicesPerByte,
                      .memory = Memory::kL0b});
}

}  // namespace aicsim::isa
