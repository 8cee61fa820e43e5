// A tile's way out of L0C.
#include "kernels/api/ascendc/fault.h"
#include "kernels/api/ascendc/transfer/settings.h"
#include "kernels/api/matmul_object/chores.h"
#include "kernels/api/matmul_object/engine.h"
#include "kernels/api/matmul_object/tensors.h"

namespace aicsim::mm {
namespace {

using ascendc::Stop;
using isa::FaultKind;
using isa::Memory;

void CallCopyOut(const Job& job, const isa::Operand& dst, const gemm::Layout& layout,
                 const Tile& tile, const Sums& sums, const isa::Operand& words) {
  constexpr uint32_t kBlocksPerRow = 2;  // Of a strip of 16 sums.
  const uint64_t gap = Bytes(job.traits->c.type, (layout.pitch - sums.rows) * layout.width);
  const AscendC::DataCopyOutParams params{
      .quantMode = QuantModeOf(job),
      .cBurstNum = static_cast<uint16_t>(CeilDiv(sums.cols, isa::kFractalRows)),
      .burstLen = static_cast<uint16_t>(sums.rows * kBlocksPerRow),
      .srcStride = static_cast<uint16_t>((sums.pitch - RoundUp(sums.rows, isa::kFractalRows)) *
                                         kBlocksPerRow),
      .dstStride = static_cast<uint32_t>(layout.format == gemm::Format::kNz ? gap / isa::kBlockBytes
                                                                            : layout.pitch),
      .oriNSize = static_cast<uint16_t>(sums.cols),
      .enUnitFlag = sums.unit_flag,
      .quantScalar = job.quant_word,
      .curM = static_cast<int>(tile.row / job.tiling.baseM),
      .curN = static_cast<int>(tile.col / job.tiling.baseN),
      .cbufWorkspaceAddr = words.address};
  job.traits->copy_out(reinterpret_cast<const void*>(dst.address), LocalOf<int8_t>(sums.at),
                       &params, job.user_info, job.user_data);
}

// Where a vector core's half of a tile lies. The strips of an NZ C keep their full distance.
Placement HalfOf(const Job& job, const Output& output, const Tile& tile) {
  Placement place = PlacementOf(job, output, tile);
  const bool in_place = output.arrangement == Arrangement::kInPlace;
  if (job.traits->policy == Policy::kSplitN) {
    place.offset =
        in_place ? (tile.row * place.layout.pitch / 2 + uint64_t{tile.col} * tile.rows) / 2 : 0;
    place.layout.pitch /= 2;
  } else if (place.layout.format == gemm::Format::kNz) {
    place.offset /= 2;
  } else if (in_place) {
    place.offset = place.layout.Offset(tile.row / 2, tile.col);
  }
  return place;
}

}  // namespace

void Engine::StoreHeld(const Job& job, const Output& output) {
  L0Results::Result* result = results_.Held(job.owner());
  if (result == nullptr) {
    Stop(FaultKind::kState, "", "GetTensorC: no Iterate has left a result in L0C");
  }
  Store(job, output, {result->tile, result->sums});
  results_.Stored(*result);
}

void Engine::Store(const Job& job, const Output& output, const Target& target) {
  const Traits& traits = *job.traits;
  const auto& [tile, sums] = target;
  Do(Chore::kStore, traits);
  isa::Operand words;
  const bool loads_words =
      job.scaling == Scaling::kPerColumn && job.quant_words.memory == Memory::kGm;
  if (job.scaling == Scaling::kPerColumn) words = job.quant_words + uint64_t{tile.col} * kWordBytes;
  if (loads_words) {
    const isa::Operand slot = word_slots_.Next(fences_.words_read);
    LoadL1Vector(slot, words, tile.cols * kWordBytes);
    words = slot;
  }
  if (job.scaling == Scaling::kPerColumn) fences_.words_filled.Order();
  if (!sums.unit_flag) fences_.l0c_filled.Order();

  const Placement place = SplitsC(traits) && output.is_local ? HalfOf(job, output, tile)
                                                             : PlacementOf(job, output, tile);
  const isa::Operand dst = output.at + Bytes(traits.c.type, place.offset);
  using enum isa::AtomicOp;
  if (output.atomic != 0) {
    ascendc::SetAtomicMode({output.atomic == 1   ? kAdd
                            : output.atomic == 2 ? kMax
                                                 : kMin,
                            traits.c.type});
  }
  if (dst.memory == Memory::kL1) ascendc::OrderPipes(AscendC::HardEvent::MTE1_FIX);
  if (traits.copy_out) {
    CallCopyOut(job, dst, place.layout, tile, sums, words);
  } else {
    StoreSums(job, dst, place.layout, sums, words);
  }
  if (dst.memory == Memory::kL1) ascendc::OrderPipes(AscendC::HardEvent::FIX_MTE1);
  if (output.atomic != 0) ascendc::SetAtomicMode({});
  if (loads_words) word_slots_.read[word_slots_.last] = fences_.words_read.Signal();
}

}  // namespace aicsim::mm
