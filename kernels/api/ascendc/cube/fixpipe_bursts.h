// Fixpipe's first form of parameters, which counts bursts. Operators for 2201 still use it.
#pragma once

#include "isa/arithmetic.h"
#include "kernels/api/ascendc/cube/fixpipe.h"

namespace AscendC {

template <class T = int32_t>
struct FixpipeParams {
  FixpipeParams() = default;
  FixpipeParams(uint16_t count, uint16_t length, uint16_t src_gap, uint32_t dst_gap)
      : cburstNum(count), burstLen(length), dstStride(dst_gap), srcStride(src_gap) {}

  uint16_t cburstNum = 1;  // Of 16 columns each.
  uint16_t burstLen = 1;   // Blocks of L0C.
  uint32_t dstStride = 0;  // Elements from row to row for ND, a gap in blocks for NZ.
  uint16_t srcStride = 0;  // A gap in fractals.
  struct Quantization {
    QuantMode_t quantPre = NoQuant;
    uint64_t deqScalar = 0;
  } quantParams;
  bool reluEn = false;
  struct ToRows {
    bool nz2ndEn = false;
    uint16_t ndNum = 1;
    uint16_t srcNdStride = 0;
    uint16_t dstNdStride = 0;
    uint16_t originalNSize = 0;
  } nz2ndParams;
  uint8_t unitFlag = 0;
};

}  // namespace AscendC

namespace aicsim::ascendc {

template <class T>
void FixpipeBursts(const AnyTensor& dst, const AnyTensor& src, const AnyTensor* table,
                   const AscendC::FixpipeParams<T>& bursts) {
  using namespace AscendC;
  const auto& nd = bursts.nz2ndParams;
  const uint32_t rows = bursts.burstLen * ONE_BLK_SIZE / B32_BYTE_SIZE / BLOCK_CUBE;
  const uint32_t written = bursts.burstLen * isa::Bits(dst.type()) / 32;
  cube::Fixpipe(
      dst, src, table, nd.nz2ndEn ? CFG_ROW_MAJOR : CFG_NZ,
      FixpipeParamsV220(nd.nz2ndEn ? nd.originalNSize : bursts.cburstNum * BLOCK_CUBE, rows,
                        bursts.srcStride * BLOCK_CUBE + RoundUp(rows, uint32_t{BLOCK_CUBE}),
                        bursts.dstStride + (nd.nz2ndEn ? 0 : written), bursts.reluEn,
                        bursts.quantParams.quantPre, bursts.quantParams.deqScalar, nd.ndNum,
                        nd.srcNdStride, nd.dstNdStride, bursts.unitFlag));
}

}  // namespace aicsim::ascendc

namespace AscendC {

template <class T, class U, template <class> class Tensor>
void Fixpipe(const Tensor<T>& dst, const LocalTensor<U>& src, const FixpipeParams<U>& params) {
  aicsim::ascendc::FixpipeBursts(dst, src, nullptr, params);
}
template <class T, class U, template <class> class Tensor>
void Fixpipe(const Tensor<T>& dst, const LocalTensor<U>& src,
             const LocalTensor<uint64_t>& cbufWorkspace, const FixpipeParams<U>& params) {
  const aicsim::ascendc::AnyTensor table = cbufWorkspace;
  aicsim::ascendc::FixpipeBursts(dst, src, &table, params);
}

}  // namespace AscendC
