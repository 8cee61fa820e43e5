#include "isa/shadow.h"

#include <algorithm>
#include <cstring>

#include "isa/cube/fixpipe.h"
#include "isa/cube/load_2d.h"
#include "isa/cube/load_3d.h"
#include "isa/cube/mmad.h"
#include "isa/instruction.h"
#include "isa/transfer/data_copy.h"
#include "isa/transfer/fill.h"
#include "isa/transfer/nd2nz.h"
#include "isa/transfer/nd_dma.h"
#include "isa/vector/cast.h"
#include "isa/vector/compare_select.h"
#include "isa/vector/elementwise.h"
#include "isa/vector/gather.h"
#include "isa/vector/reduce.h"
#include "isa/vector/sort.h"
#include "isa/vector/transpose.h"
#include "isa/vector/two_results.h"

namespace aicsim::isa {

bool Shadow::AnyUndefined(const Operand& at, const Bursts& bursts) const {
  std::byte any{};
  ForEachBurst(0, bursts, [&](uint64_t offset, uint64_t length) {
    const std::byte* from = bits.At(at) + offset;
    for (uint64_t i = 0; i < length; ++i) any |= from[i];
  });
  return any != std::byte{};
}

void Shadow::Set(const Operand& at, const Bursts& bursts, bool undefined) const {
  ForEachBurst(0, bursts, [&](uint64_t offset, uint64_t length) {
    std::memset(bits.At(at) + offset, undefined ? 0xff : 0, length);
  });
}

void SpoilResults(const Shadow& shadow) {
  const std::vector<Access>& accesses = shadow.description.accesses;
  const bool undefined = shadow.unset || std::ranges::any_of(accesses, [&](const Access& access) {
                           return access.reads() && shadow.AnyUndefined(access.at, access.bursts);
                         });
  for (const Access& access : accesses) {
    if (access.writes()) shadow.Set(access.at, access.bursts, undefined);
  }
}

void Fixpipe::Follow(const Shadow& shadow) const { SpoilResults(shadow); }
void Load2d::Follow(const Shadow& shadow) const { SpoilResults(shadow); }
void Load2dV2::Follow(const Shadow& shadow) const { SpoilResults(shadow); }
void LoadTransposed::Follow(const Shadow& shadow) const { SpoilResults(shadow); }
void LoadSparse::Follow(const Shadow& shadow) const { SpoilResults(shadow); }
void Load3d::Follow(const Shadow& shadow) const { SpoilResults(shadow); }
void Mmad::Follow(const Shadow& shadow) const { SpoilResults(shadow); }
void DataCopy::Follow(const Shadow& shadow) const { SpoilResults(shadow); }
void DataCopyPad::Follow(const Shadow& shadow) const { SpoilResults(shadow); }
void Fill::Follow(const Shadow& shadow) const { SpoilResults(shadow); }
void Nd2Nz::Follow(const Shadow& shadow) const { SpoilResults(shadow); }
void NdDma::Follow(const Shadow& shadow) const { SpoilResults(shadow); }
void vector::Cast::Follow(const Shadow& shadow) const { SpoilResults(shadow); }
void vector::Dequantize::Follow(const Shadow& shadow) const { SpoilResults(shadow); }
void vector::Compare::Follow(const Shadow& shadow) const { SpoilResults(shadow); }
void vector::Select::Follow(const Shadow& shadow) const { SpoilResults(shadow); }
void vector::MoveCompareMask::Follow(const Shadow& shadow) const { SpoilResults(shadow); }
void vector::Elementwise::Follow(const Shadow& shadow) const { SpoilResults(shadow); }
void vector::CreateIndex::Follow(const Shadow& shadow) const { SpoilResults(shadow); }
void vector::Brcb::Follow(const Shadow& shadow) const { SpoilResults(shadow); }
void vector::Gather::Follow(const Shadow& shadow) const { SpoilResults(shadow); }
void vector::GatherMask::Follow(const Shadow& shadow) const { SpoilResults(shadow); }
void vector::Reduce::Follow(const Shadow& shadow) const { SpoilResults(shadow); }
void vector::Sort32::Follow(const Shadow& shadow) const { SpoilResults(shadow); }
void vector::MergeSort::Follow(const Shadow& shadow) const { SpoilResults(shadow); }
void vector::Transpose::Follow(const Shadow& shadow) const { SpoilResults(shadow); }
void vector::TransDataTo5Hd::Follow(const Shadow& shadow) const { SpoilResults(shadow); }
void vector::TwoResults::Follow(const Shadow& shadow) const { SpoilResults(shadow); }

}  // namespace aicsim::isa
