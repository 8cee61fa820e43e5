// Reductions and running sums along one axis of a matrix.
#pragma once

#include "kernels/api/highlevel/temporary.h"

namespace AscendC {

// R marks the axis that is reduced.
namespace Pattern::Reduce {
struct AR {
  static constexpr bool kAlongRows = true;
};
struct RA {
  static constexpr bool kAlongRows = false;
};
}  // namespace Pattern::Reduce

struct SumParams {
  uint32_t outter = 1;
  uint32_t inner = 0;  // `n`, padded.
  uint32_t n = 0;
};
using MeanParams = SumParams;

enum class CumSumAlgorithm : uint8_t { CUMSUM_ALGORITHM_LINEBYLINE, CUMSUM_ALGORITHM_SKLANSKY };

struct CumSumConfig {
  bool isLastAxis = true;
  bool isReuseSource = false;
  bool outputLastRow = false;
  CumSumAlgorithm algorithm = CumSumAlgorithm::CUMSUM_ALGORITHM_LINEBYLINE;
};
inline constexpr CumSumConfig defaultCumSumConfig = {.outputLastRow = true};

struct CumSumInfo {
  uint32_t outter = 0;
  uint32_t inner = 0;
};

}  // namespace AscendC

namespace aicsim::ascendc::vector {

using isa::vector::Reduction;

struct AxisReduction {
  const char* name;
  Reduction reduction;
  bool averages;
  bool along_rows;  // One result for each row; else one for each column.
  uint32_t rows;
  uint32_t columns;
  uint32_t padded_columns;  // 0 for the next multiple of a block.
  bool rows_are_padded = true;
  bool takes_half = true;
};

void ReduceAxis(const AxisReduction&, Tensor dst, Tensor src, const Temporary&);
// Takes only the name and the shape from the AxisReduction.
void MultiplyAxis(const AxisReduction&, Tensor dst, Tensor src, const Temporary&);
void SumOfXor(Tensor dst, Tensor src0, Tensor src1, uint32_t count, const Temporary&);
// Sum, and Mean, whose sums have `sum_size` bytes.
void AddRows(Tensor dst, Tensor src, const AscendC::SumParams&, bool averages, uint32_t sum_size,
             const Temporary&);
void RunningSums(Tensor dst, Tensor last_row, Tensor src, const Temporary&,
                 const AscendC::CumSumInfo&, bool along_rows);

}  // namespace aicsim::ascendc::vector

namespace AscendC {

template <class T, class pattern, bool isReuseSource = false>
void ReduceSum(const LocalTensor<T>& dst, const LocalTensor<T>& src,
               const LocalTensor<uint8_t>& sharedTmpBuffer, const uint32_t srcShape[],
               bool srcInnerPad) {
  aiv::ReduceAxis({"ReduceSum", aiv::Reduction::kSum, false, pattern::kAlongRows, srcShape[0],
                   srcShape[1], 0, srcInnerPad, false},
                  dst, src, {sharedTmpBuffer, isReuseSource});
}
template <class T, class pattern, bool isReuseSource = false>
void ReduceSum(const LocalTensor<T>& dst, const LocalTensor<T>& src, const uint32_t srcShape[],
               bool srcInnerPad) {
  aiv::ReduceAxis({"ReduceSum", aiv::Reduction::kSum, false, pattern::kAlongRows, srcShape[0],
                   srcShape[1], 0, srcInnerPad, false},
                  dst, src, {{}, isReuseSource});
}

template <class T, class pattern, bool isReuseSource = false>
void ReduceMean(const LocalTensor<T>& dst, const LocalTensor<T>& src,
                const LocalTensor<uint8_t>& sharedTmpBuffer, const uint32_t srcShape[],
                bool srcInnerPad) {
  aiv::ReduceAxis({"ReduceMean", aiv::Reduction::kSum, true, pattern::kAlongRows, srcShape[0],
                   srcShape[1], 0, srcInnerPad, false},
                  dst, src, {sharedTmpBuffer, isReuseSource});
}
template <class T, class pattern, bool isReuseSource = false>
void ReduceMean(const LocalTensor<T>& dst, const LocalTensor<T>& src, const uint32_t srcShape[],
                bool srcInnerPad) {
  aiv::ReduceAxis({"ReduceMean", aiv::Reduction::kSum, true, pattern::kAlongRows, srcShape[0],
                   srcShape[1], 0, srcInnerPad, false},
                  dst, src, {{}, isReuseSource});
}

template <class T, class pattern, bool isReuseSource = false>
void ReduceMax(const LocalTensor<T>& dst, const LocalTensor<T>& src,
               const LocalTensor<uint8_t>& sharedTmpBuffer, const uint32_t srcShape[],
               bool srcInnerPad) {
  aiv::ReduceAxis({"ReduceMax", aiv::Reduction::kMax, false, pattern::kAlongRows, srcShape[0],
                   srcShape[1], 0, srcInnerPad},
                  dst, src, {sharedTmpBuffer, isReuseSource});
}
template <class T, class pattern, bool isReuseSource = false>
void ReduceMax(const LocalTensor<T>& dst, const LocalTensor<T>& src, const uint32_t srcShape[],
               bool srcInnerPad) {
  aiv::ReduceAxis({"ReduceMax", aiv::Reduction::kMax, false, pattern::kAlongRows, srcShape[0],
                   srcShape[1], 0, srcInnerPad},
                  dst, src, {{}, isReuseSource});
}

template <class T, class pattern, bool isReuseSource = false>
void ReduceMin(const LocalTensor<T>& dst, const LocalTensor<T>& src,
               const LocalTensor<uint8_t>& sharedTmpBuffer, const uint32_t srcShape[],
               bool srcInnerPad) {
  aiv::ReduceAxis({"ReduceMin", aiv::Reduction::kMin, false, pattern::kAlongRows, srcShape[0],
                   srcShape[1], 0, srcInnerPad},
                  dst, src, {sharedTmpBuffer, isReuseSource});
}
template <class T, class pattern, bool isReuseSource = false>
void ReduceMin(const LocalTensor<T>& dst, const LocalTensor<T>& src, const uint32_t srcShape[],
               bool srcInnerPad) {
  aiv::ReduceAxis({"ReduceMin", aiv::Reduction::kMin, false, pattern::kAlongRows, srcShape[0],
                   srcShape[1], 0, srcInnerPad},
                  dst, src, {{}, isReuseSource});
}

template <class T, class pattern, bool isReuseSource = false>
void ReduceProd(const LocalTensor<T>& dst, const LocalTensor<T>& src,
                aiv::SharedSpace sharedTmpBuffer, const uint32_t srcShape[], bool srcInnerPad) {
  aiv::MultiplyAxis({"ReduceProd",
                     {},
                     false,
                     pattern::kAlongRows,
                     srcShape[0],
                     srcShape[1],
                     0,
                     srcInnerPad,
                     false},
                    dst, src, {sharedTmpBuffer, isReuseSource});
}
template <class T, class pattern, bool isReuseSource = false>
void ReduceProd(const LocalTensor<T>& dst, const LocalTensor<T>& src, const uint32_t srcShape[],
                bool srcInnerPad) {
  ReduceProd<T, pattern, isReuseSource>(dst, src, aiv::SharedSpace(), srcShape, srcInnerPad);
}

template <class T, bool isReuseSource = false>
void ReduceXorSum(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1,
                  aiv::SharedSpace sharedTmpBuffer, uint32_t calCount) {
  aiv::SumOfXor(dst, src0, src1, calCount, {sharedTmpBuffer, isReuseSource});
}
template <class T, bool isReuseSource = false>
void ReduceXorSum(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1,
                  uint32_t calCount) {
  aiv::SumOfXor(dst, src0, src1, calCount, {{}, isReuseSource});
}

template <class T, class pattern, bool isReuseSource = false>
void ReduceAny(const LocalTensor<T>& dst, const LocalTensor<T>& src,
               const LocalTensor<uint8_t>& sharedTmpBuffer, const uint32_t srcShape[],
               bool srcInnerPad) {
  aiv::ReduceAxis({"ReduceAny", aiv::Reduction::kMax, false, pattern::kAlongRows, srcShape[0],
                   srcShape[1], 0, srcInnerPad, false},
                  dst, src, {sharedTmpBuffer, isReuseSource});
}
template <class T, class pattern, bool isReuseSource = false>
void ReduceAny(const LocalTensor<T>& dst, const LocalTensor<T>& src, const uint32_t srcShape[],
               bool srcInnerPad) {
  aiv::ReduceAxis({"ReduceAny", aiv::Reduction::kMax, false, pattern::kAlongRows, srcShape[0],
                   srcShape[1], 0, srcInnerPad, false},
                  dst, src, {{}, isReuseSource});
}

template <class T, class pattern, bool isReuseSource = false>
void ReduceAll(const LocalTensor<T>& dst, const LocalTensor<T>& src,
               const LocalTensor<uint8_t>& sharedTmpBuffer, const uint32_t srcShape[],
               bool srcInnerPad) {
  aiv::ReduceAxis({"ReduceAll", aiv::Reduction::kMin, false, pattern::kAlongRows, srcShape[0],
                   srcShape[1], 0, srcInnerPad, false},
                  dst, src, {sharedTmpBuffer, isReuseSource});
}
template <class T, class pattern, bool isReuseSource = false>
void ReduceAll(const LocalTensor<T>& dst, const LocalTensor<T>& src, const uint32_t srcShape[],
               bool srcInnerPad) {
  aiv::ReduceAxis({"ReduceAll", aiv::Reduction::kMin, false, pattern::kAlongRows, srcShape[0],
                   srcShape[1], 0, srcInnerPad, false},
                  dst, src, {{}, isReuseSource});
}

template <class T, int32_t reduceDim = -1, bool isReuseSource = false, bool isBasicBlock = false>
void Sum(const LocalTensor<T>& dst, const LocalTensor<T>& src,
         const LocalTensor<uint8_t>& sharedTmpBuffer, const SumParams& params) {
  aiv::AddRows(dst, src, params, false, sizeof(T), {sharedTmpBuffer});
}
template <class T, int32_t reduceDim = -1, bool isReuseSource = false, bool isBasicBlock = false>
void Sum(const LocalTensor<T>& dst, const LocalTensor<T>& src, const SumParams& params) {
  aiv::AddRows(dst, src, params, false, sizeof(T), {});
}

template <class T, class accType = T, bool isReuseSource = false, bool isBasicBlock = false,
          int32_t reduceDim = -1>
void Mean(const LocalTensor<T>& dst, const LocalTensor<T>& src,
          const LocalTensor<uint8_t>& sharedTmpBuffer, const MeanParams& params) {
  aiv::AddRows(dst, src, params, true, sizeof(accType), {sharedTmpBuffer});
}
template <class T, class accType = T, bool isReuseSource = false, bool isBasicBlock = false,
          int32_t reduceDim = -1>
void Mean(const LocalTensor<T>& dst, const LocalTensor<T>& src, const MeanParams& params) {
  aiv::AddRows(dst, src, params, true, sizeof(accType), {});
}

template <class T, const CumSumConfig& config = defaultCumSumConfig>
void CumSum(const LocalTensor<T>& dst, const LocalTensor<T>& lastRow, const LocalTensor<T>& src,
            const LocalTensor<uint8_t>& sharedTmpBuffer, const CumSumInfo& cumSumInfo) {
  aiv::RunningSums(dst, aiv::Unless(!config.outputLastRow, lastRow), src, {sharedTmpBuffer},
                   cumSumInfo, config.isLastAxis);
}
template <class T, const CumSumConfig& config = defaultCumSumConfig>
void CumSum(const LocalTensor<T>& dst, const LocalTensor<T>& lastRow, const LocalTensor<T>& src,
            const CumSumInfo& cumSumInfo) {
  aiv::RunningSums(dst, aiv::Unless(!config.outputLastRow, lastRow), src, {}, cumSumInfo,
                   config.isLastAxis);
}

}  // namespace AscendC
