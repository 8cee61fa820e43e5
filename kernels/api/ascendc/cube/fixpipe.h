// Fixpipe and DataCopy from L0C, and the registers that they read.
#pragma once

#include "kernels/api/ascendc/config_value.h"
#include "kernels/api/ascendc/cube/fixpipe_params.h"
#include "kernels/api/ascendc/transfer/any_tensor.h"

namespace aicsim::ascendc {

void SetQuantTable(const AnyTensor& table);
void ResetUnitFlags();

// `table` holds a quantisation word per column, in L1. It may be null.
namespace cube {

void Fixpipe(const AnyTensor& dst, const AnyTensor& src, const AnyTensor* table,
             AscendC::FixpipeConfig config, const AscendC::FixpipeParamsV220& params);
template <AscendC::CO2Layout kLayout>
void Fixpipe(const AnyTensor& dst, const AnyTensor& src, const AnyTensor* table,
             AscendC::FixpipeConfig, const AscendC::FixpipeParamsArch3510<kLayout>& params);
void CopyResult(const AnyTensor& dst, const AnyTensor& src,
                const AscendC::DataCopyCO12DstParams& params);

AscendC::TBuffAddr PlaceUnsetTarget(uint64_t offset, bool to_ub);

}  // namespace cube

// On 3510 the config picks the memory, so even a tensor that was never given one is written.
template <class T>
AscendC::LocalTensor<T> FixpipeTarget(const AscendC::LocalTensor<T>& dst, bool to_ub) {
  if (dst.GetPosition() != static_cast<int32_t>(AscendC::TPosition::MAX)) return dst;
  return AscendC::LocalTensor<T>(cube::PlaceUnsetTarget(dst.GetPhyAddr(), to_ub));
}
template <class T>
const AscendC::GlobalTensor<T>& FixpipeTarget(const AscendC::GlobalTensor<T>& dst, bool /*to_ub*/) {
  return dst;
}

template <class S, class Params>
void FixpipeWithTable(const AnyTensor& dst, const AnyTensor& src,
                      const AscendC::LocalTensor<S>& words, AscendC::FixpipeConfig config,
                      const Params& params) {
  static_assert(std::is_same_v<AscendC::PrimT<S>, uint64_t>, "cbufWorkspace holds uint64_t");
  const AnyTensor table = words;
  cube::Fixpipe(dst, src, &table, config, params);
}

}  // namespace aicsim::ascendc

namespace AscendC {

// `Tensor` is LocalTensor or GlobalTensor.
template <class T, class U, const FixpipeConfig& config = CFG_ROW_MAJOR,
          template <class> class Tensor>
void Fixpipe(const Tensor<T>& dst, const LocalTensor<U>& src, const FixpipeParamsV220& params) {
  aicsim::ascendc::cube::Fixpipe(dst, src, nullptr, aicsim::ValueOf(config), params);
}
template <class T, class U, const FixpipeConfig& config = CFG_ROW_MAJOR,
          template <class> class Tensor>
void Fixpipe(const Tensor<T>& dst, const LocalTensor<U>& src,
             const FixpipeParamsArch3510<config.format>& params) {
  aicsim::ascendc::cube::Fixpipe(aicsim::ascendc::FixpipeTarget(dst, config.isToUB), src, nullptr,
                                 aicsim::ValueOf(config), params);
}

template <class T, class U, const FixpipeConfig& config = CFG_ROW_MAJOR, class S = uint64_t,
          template <class> class Tensor>
void Fixpipe(const Tensor<T>& dst, const LocalTensor<U>& src, const LocalTensor<S>& cbufWorkspace,
             const FixpipeParamsV220& params) {
  aicsim::ascendc::FixpipeWithTable(dst, src, cbufWorkspace, aicsim::ValueOf(config), params);
}
template <class T, class U, const FixpipeConfig& config = CFG_ROW_MAJOR,
          template <class> class Tensor>
void Fixpipe(const Tensor<T>& dst, const LocalTensor<U>& src,
             const LocalTensor<uint64_t>& cbufWorkspace,
             const FixpipeParamsArch3510<config.format>& params) {
  aicsim::ascendc::FixpipeWithTable(aicsim::ascendc::FixpipeTarget(dst, config.isToUB), src,
                                    cbufWorkspace, aicsim::ValueOf(config), params);
}

template <class T, class U, template <class> class Tensor>
void DataCopy(const Tensor<T>& dst, const LocalTensor<U>& src,
              const DataCopyCO12DstParams& params) {
  aicsim::ascendc::cube::CopyResult(dst, src, params);
}

// Only other architectures have a ReLU table.
template <class T, bool setRelu = false>
void SetFixPipeConfig(const LocalTensor<T>& preData, bool isUnitFlag = false) {
  if (isUnitFlag) aicsim::ascendc::ResetUnitFlags();
  if (!setRelu) aicsim::ascendc::SetQuantTable(preData);
}
template <class T>
void SetFixPipeConfig(const LocalTensor<T>&, const LocalTensor<T>& quantPre,
                      bool isUnitFlag = false) {
  SetFixPipeConfig(quantPre, isUnitFlag);
}

void SetFixpipeNz2ndFlag(uint16_t ndNum, uint16_t srcNdStride, uint32_t dstNdStride);
void SetFixpipePreQuantFlag(uint64_t config);

}  // namespace AscendC
