// What the vector kernels share: buffers that go from load through compute to store, and GELU.
#pragma once

#include "kernel_operator.h"
#include "kernels/gemm/block/slot_ring.h"
#include "kernels/gemm/tile/tensors.h"
#include "tools/validate/families/extent.h"

namespace aicsim::validate {

template <class T>
__aicore__ inline AscendC::LocalTensor<T> UbAt(uint32_t address, uint32_t count) {
  return AscendC::LocalTensor<T>(AscendC::TPosition::VECCALC, address, count);
}

// Rows are packed in UB, each rounded up to 32 bytes. The pitch in GM counts elements.
template <class T>
__aicore__ inline void LoadRows(const AscendC::LocalTensor<T>& dst,
                                const AscendC::GlobalTensor<T>& src, Extent tile, uint32_t pitch) {
  const AscendC::DataCopyExtParams rows(tile.rows, tile.cols * sizeof(T),
                                        (pitch - tile.cols) * sizeof(T), 0, 0);
  AscendC::DataCopyPad(dst, src, rows, AscendC::DataCopyPadExtParams<T>(false, 0, 0, 0));
}

template <class T>
__aicore__ inline void StoreRows(const AscendC::GlobalTensor<T>& dst,
                                 const AscendC::LocalTensor<T>& src, Extent tile, uint32_t pitch,
                                 uint32_t ub_gap_blocks = 0) {
  AscendC::DataCopyPad(dst, src,
                       AscendC::DataCopyExtParams(tile.rows, tile.cols * sizeof(T), ub_gap_blocks,
                                                  (pitch - tile.cols) * sizeof(T), 0));
}

// Slots whose flags are all set at the start, as in the measured kernels. Unlike a SlotRing, it has
// nothing to test at each turn.
template <AscendC::HardEvent kFreed>
class PrimedRing {
 public:
  __aicore__ explicit PrimedRing(uint32_t depth) : depth_(depth) {
    for (uint32_t slot = 0; slot < depth_; ++slot) Release(slot);
  }
  PrimedRing(const PrimedRing&) = delete;
  __aicore__ ~PrimedRing() {
    for (uint32_t slot = 0; slot < depth_; ++slot) Acquire();
  }

  __aicore__ uint32_t Acquire() {
    const uint32_t slot = next_;
    next_ = depth_ == 1 || slot + 1 == depth_ ? 0 : slot + 1;
    AscendC::WaitFlag<kFreed>(slot);
    return slot;
  }
  __aicore__ void Release(uint32_t slot) { AscendC::SetFlag<kFreed>(slot); }

 private:
  uint32_t depth_;
  uint32_t next_ = 0;
};

// A load waits for its slot's last compute. A compute waits for its load and its slot's last store.
class VectorStream {
 public:
  __aicore__ explicit VectorStream(uint32_t buffers) : VectorStream(buffers, buffers) {}
  __aicore__ VectorStream(uint32_t input_buffers, uint32_t output_buffers)
      : inputs_(input_buffers), outputs_(output_buffers) {}

  // Calls load(input slot), compute(output slot, input slot) and store(output slot).
  template <class Load, class Compute, class Store>
  __aicore__ void Step(const Load& load, const Compute& compute, const Store& store) {
    const uint32_t slot = inputs_.Acquire();
    load(slot);
    gemm::HandOver<AscendC::HardEvent::MTE2_V>(slot);
    const uint32_t output = outputs_.Acquire();
    compute(output, slot);
    inputs_.Release(slot);
    gemm::HandOver<AscendC::HardEvent::V_MTE3>(output);
    store(output);
    outputs_.Release(output);
  }

 private:
  PrimedRing<AscendC::HardEvent::V_MTE2> inputs_;
  PrimedRing<AscendC::HardEvent::MTE3_V> outputs_;
};

// GELU(x) is x / (1 + exp(-kGeluSlope (x + kGeluCubic x^3))).
inline constexpr float kGeluCubic = 0.044715F;
inline constexpr float kGeluSlope = 1.595769F;

// y = x / (1 + exp(-slope gate)), computed in `gate`.
__aicore__ inline void GatedBySigmoid(const AscendC::LocalTensor<float>& y,
                                      const AscendC::LocalTensor<float>& x,
                                      const AscendC::LocalTensor<float>& gate, float slope,
                                      uint32_t count) {
  AscendC::Muls(gate, gate, -slope, count);
  AscendC::PipeBarrier<PIPE_V>();
  AscendC::Exp(gate, gate, count);
  AscendC::PipeBarrier<PIPE_V>();
  AscendC::Adds(gate, gate, 1.0F, count);
  AscendC::PipeBarrier<PIPE_V>();
  AscendC::Div(y, x, gate, count);
}

// The eight instructions of the measured kernels, in their order.
__aicore__ inline void GeluChain(const AscendC::LocalTensor<float>& y,
                                 const AscendC::LocalTensor<float>& x, uint32_t count) {
  AscendC::Mul(y, x, x, count);
  AscendC::PipeBarrier<PIPE_V>();
  AscendC::Mul(y, y, x, count);
  AscendC::PipeBarrier<PIPE_V>();
  AscendC::Muls(y, y, kGeluCubic, count);
  AscendC::PipeBarrier<PIPE_V>();
  AscendC::Add(y, y, x, count);
  AscendC::PipeBarrier<PIPE_V>();
  GatedBySigmoid(y, x, y, kGeluSlope, count);
}

}  // namespace aicsim::validate
