// One operand's way from GM into L1. A streamed operand passes through a ring of tiles. A resident
// one has a single panel of tiles, which covers a task's range of K and outlasts the task.
#pragma once

#include "kernel_operator.h"
#include "kernels/gemm/block/slot_ring.h"
#include "kernels/gemm/plan.h"
#include "kernels/gemm/tile/tensors.h"
#include "kernels/gemm/tile/tile_copy.h"

namespace aicsim::gemm {

// A part of A or B: `x` is M for A and N for B.
struct Region {
  uint32_t x_begin;
  uint32_t k_begin;
  uint32_t x;
  uint32_t k;
};

template <class T>
class OperandFeed {
 public:
  __aicore__ OperandFeed(const OperandPlan& plan, __gm__ uint8_t* matrix, __gm__ uint8_t* scales,
                         uint32_t stages, uint32_t first_id, bool by_row)
      : plan_(plan),
        matrix_(GlobalAt<T>(matrix)),
        scales_(scales),
        ring_(stages, first_id),
        by_row_(by_row) {}

  __aicore__ bool resident() const { return plan_.resident; }

  __aicore__ L1Tile<T> Tile(uint32_t slot) const {
    return {LocalAt<T>(AscendC::TPosition::A1, plan_.l1_address + slot * plan_.l1_tile_bytes,
                       plan_.l1_tile_bytes),
            plan_.l1_pitch, plan_.transposed};
  }

  // A part of an MX tile, with its scales, into L0.
  __aicore__ void CopyScaled(const AscendC::LocalTensor<T>& dst, uint32_t slot,
                             const Window& window) const {
    if constexpr (ascendc::NarrowFloat<T>)
      CopyScaledL1ToL0(dst, Tile(slot), window, Scales(slot), window);
  }

  // A streamed tile is acquired, loaded, published, awaited and released, in this order.
  __aicore__ uint32_t Acquire() { return ring_.Acquire(); }
  __aicore__ void Load(uint32_t slot, const Region& region) const {
    const bool transposed = plan_.transposed;
    const auto src = matrix_[transposed ? plan_.layout.Offset(region.k_begin, region.x_begin)
                                        : plan_.layout.Offset(region.x_begin, region.k_begin)];
    const uint32_t rows = transposed ? region.k : region.x;
    const uint32_t cols = transposed ? region.x : region.k;
    if (by_row_) {
      CopyGmToL1ByRow(Tile(slot).data, plan_.l1_pitch, src, plan_.layout, rows, cols);
    } else {
      CopyGmToL1(Tile(slot).data, plan_.l1_pitch, src, plan_.layout, rows, cols);
    }
    if constexpr (ascendc::NarrowFloat<T>) {
      if (plan_.scaled) LoadScales(slot, region);
    }
  }
  __aicore__ void Publish(uint32_t slot) const {
    AscendC::SetFlag<AscendC::HardEvent::MTE2_MTE1>(ring_.id(slot));
  }
  __aicore__ void Await(uint32_t slot) const {
    AscendC::WaitFlag<AscendC::HardEvent::MTE2_MTE1>(ring_.id(slot));
  }
  __aicore__ void Release(uint32_t slot) { ring_.Release(slot); }

  __aicore__ bool Holds(const Region& panel) const {
    return has_panel_ && panel.x_begin == panel_.x_begin && panel.k_begin == panel_.k_begin;
  }

  // Every read of the panel before must have been issued. Slot i gets the ith tile along K.
  __aicore__ void LoadPanel(const Region& panel, uint32_t tile_k) {
    if (has_panel_) HandOver<AscendC::HardEvent::MTE1_MTE2>(ring_.id(0));
    for (uint32_t slot = 0, k = 0; k < panel.k; ++slot, k += tile_k) {
      Load(slot, {panel.x_begin, panel.k_begin + k, panel.x, Least(tile_k, panel.k - k)});
    }
    HandOver<AscendC::HardEvent::MTE2_MTE1>(ring_.id(0));
    panel_ = panel;
    has_panel_ = true;
  }

 private:
  __aicore__ L1Scales Scales(uint32_t slot) const {
    return {LocalAt<ScalePair>(AscendC::TPosition::A1,
                               plan_.l1_scale_address + slot * plan_.l1_scale_bytes,
                               plan_.l1_scale_bytes),
            plan_.l1_scale_pitch};
  }

  __aicore__ void LoadScales(uint32_t slot, const Region& region) const {
    const L1Tile<T> tile = Tile(slot);
    ZeroLastTerms({tile.data.template ReinterpretCast<uint16_t>(), tile.pitch, tile.transposed},
                  kC0<T>, region.x, region.k);
    const uint32_t pair = ScalePairs(region.k_begin);
    const Layout& layout = plan_.scale_layout;
    const uint64_t first = plan_.scales_k_innermost ? layout.Offset(region.x_begin, pair)
                                                    : layout.Offset(pair, region.x_begin);
    CopyScalesGmToL1(Scales(slot), GlobalAt<ScalePair>(scales_)[first], layout,
                     plan_.scales_k_innermost, region.x, region.k);
  }

  const OperandPlan& plan_;
  AscendC::GlobalTensor<T> matrix_;
  __gm__ uint8_t* scales_;
  SlotRing<AscendC::HardEvent::MTE1_MTE2> ring_;
  bool by_row_;
  bool has_panel_ = false;
  Region panel_{};
};

}  // namespace aicsim::gemm
