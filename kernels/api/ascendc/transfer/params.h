// The parameters of DataCopy and DataCopyPad, with the manual's names, widths and order.
#pragma once

#include <cstdint>
#include <type_traits>

#include "isa/architecture.h"
#include "kernels/api/intrinsics/transfer.h"

namespace aicsim::ascendc {

// The type of a field whose width depends on the architecture.
template <class Narrow, class Wide>
using Field =
    std::conditional_t<isa::CapabilitiesOf(isa::kCompiledArch).copy.wide_strides, Wide, Narrow>;

}  // namespace aicsim::ascendc

namespace AscendC {

enum class PaddingMode : uint8_t { Normal, Compact };
enum class DataCopyMVType : uint8_t { UB_TO_OUT, OUT_TO_UB };
enum class DeqScale : uint8_t { DEQ_NONE, DEQ, VDEQ, DEQ8, VDEQ8, DEQ16, VDEQ16 };
enum class BlockMode : uint8_t {
  BLOCK_MODE_NORMAL,
  BLOCK_MODE_MATRIX,
  BLOCK_MODE_VECTOR,
  BLOCK_MODE_SMALL_CHANNEL,
  BLOCK_MODE_DEPTHWISE,
};

inline constexpr uint16_t DEFAULT_DATA_COPY_NBURST = 1;
inline constexpr uint16_t DEFAULT_DATA_COPY_STRIDE = 0;

struct DataCopyParams {
  DataCopyParams() = default;
  DataCopyParams(uint16_t count, uint16_t length, uint16_t src_gap, uint16_t dst_gap)
      : blockCount(count), blockLen(length), srcGap(src_gap), dstGap(dst_gap) {}

  uint16_t blockCount = 1;
  uint16_t blockLen = 0;
  // Under either name these are gaps, from the end of one block to the start of the next.
  union {
    uint16_t srcGap = 0;
    uint16_t srcStride;
  };
  union {
    uint16_t dstGap = 0;
    uint16_t dstStride;
  };
};

struct DataCopyExtParams {
  using Gap = aicsim::ascendc::Field<uint32_t, int64_t>;

  DataCopyExtParams() = default;
  DataCopyExtParams(uint16_t count, uint32_t bytes, Gap src_gap, Gap dst_gap, uint32_t reserved)
      : blockCount(count), blockLen(bytes), srcStride(src_gap), dstStride(dst_gap), rsv(reserved) {}

  uint16_t blockCount = 1;
  uint32_t blockLen = 0;
  Gap srcStride = 0;
  Gap dstStride = 0;
  uint32_t rsv = 0;
};

template <class T>
struct DataCopyPadExtParams {
  DataCopyPadExtParams() = default;
  DataCopyPadExtParams(bool pad, uint8_t left, uint8_t right, T value)
      : isPad(pad), leftPadding(left), rightPadding(right), paddingValue(value) {}

  bool isPad = false;
  uint8_t leftPadding = 0;
  uint8_t rightPadding = 0;
  T paddingValue{};
};

// Its value is the element's bits.
struct DataCopyPadParams : DataCopyPadExtParams<uint64_t> {
  using DataCopyPadExtParams::DataCopyPadExtParams;
};

// Only paths of older architectures read these.
struct DataCopyEnhancedParams {
  DataCopyEnhancedParams() = default;
  DataCopyEnhancedParams(BlockMode block, DeqScale scale, uint64_t scale_value, uint8_t store,
                         bool relu, pad_t pad, uint64_t pad_value)
      : blockMode(block),
        deqScale(scale),
        deqValue(scale_value),
        sidStoreMode(store),
        isRelu(relu),
        padMode(pad),
        padValue(pad_value) {}

  BlockMode blockMode = BlockMode::BLOCK_MODE_NORMAL;
  DeqScale deqScale = DeqScale::DEQ_NONE;
  uint64_t deqValue = 0;
  uint8_t sidStoreMode = 0;
  bool isRelu = false;
  pad_t padMode = PAD_NONE;
  uint64_t padValue = 0;
  uint64_t deqTensorAddr = 0;
};

struct Nd2NzParams {
  using Size = aicsim::ascendc::Field<uint16_t, uint32_t>;
  using Stride = aicsim::ascendc::Field<uint16_t, uint64_t>;

  Nd2NzParams() = default;
  Nd2NzParams(uint16_t matrices, uint16_t rows, Size columns, Stride src_matrix, Stride src_row,
              uint16_t dst_c0, uint16_t dst_row, Size dst_matrix)
      : ndNum(matrices),
        nValue(rows),
        dValue(columns),
        srcNdMatrixStride(src_matrix),
        srcDValue(src_row),
        dstNzC0Stride(dst_c0),
        dstNzNStride(dst_row),
        dstNzMatrixStride(dst_matrix) {}

  uint16_t ndNum = 0;
  uint16_t nValue = 0;
  Size dValue = 0;
  Stride srcNdMatrixStride = 0;
  Stride srcDValue = 0;
  uint16_t dstNzC0Stride = 0;
  uint16_t dstNzNStride = 0;
  Size dstNzMatrixStride = 0;
};

struct Dn2NzParams {
  Dn2NzParams() = default;
  Dn2NzParams(uint16_t matrices, uint16_t rows, uint32_t columns, uint64_t src_matrix,
              uint64_t src_column, uint16_t dst_c0, uint16_t dst_row, uint32_t dst_matrix)
      : dnNum(matrices),
        nValue(rows),
        dValue(columns),
        srcDnMatrixStride(src_matrix),
        srcDValue(src_column),
        dstNzC0Stride(dst_c0),
        dstNzNStride(dst_row),
        dstNzMatrixStride(dst_matrix) {}

  uint16_t dnNum = 0;
  uint16_t nValue = 0;
  uint32_t dValue = 0;
  uint64_t srcDnMatrixStride = 0;
  uint64_t srcDValue = 0;
  uint16_t dstNzC0Stride = 0;
  uint16_t dstNzNStride = 0;
  uint32_t dstNzMatrixStride = 0;
};

struct Nz2NdParamsFull {
  Nz2NdParamsFull() = default;
  Nz2NdParamsFull(uint16_t matrices, uint16_t rows, uint16_t columns, uint16_t src_matrix,
                  uint16_t src_column, uint16_t dst_row, uint16_t dst_matrix)
      : ndNum(matrices),
        nValue(rows),
        dValue(columns),
        srcNdMatrixStride(src_matrix),
        srcNStride(src_column),
        dstDStride(dst_row),
        dstNdMatrixStride(dst_matrix) {}

  uint16_t ndNum = 1;
  uint16_t nValue = 0;
  uint16_t dValue = 0;
  uint16_t srcNdMatrixStride = 1;
  uint16_t srcNStride = 0;
  uint16_t dstDStride = 0;
  uint16_t dstNdMatrixStride = 1;
};

struct SliceInfo {
  SliceInfo() = default;
  SliceInfo(uint32_t first, uint32_t last, uint32_t gap, uint32_t blocks, uint32_t shape = 0)
      : startIndex(first), endIndex(last), stride(gap), burstLen(blocks), shapeValue(shape) {}

  uint32_t startIndex = 0;
  uint32_t endIndex = 31;
  uint32_t stride = 0;
  uint32_t burstLen = 32;
  uint32_t shapeValue = 0;
};

struct LoopModeParams {
  LoopModeParams() = default;
  LoopModeParams(uint32_t inner, uint32_t outer, uint64_t inner_src, uint64_t inner_dst,
                 uint64_t outer_src, uint64_t outer_dst)
      : loop1Size(inner),
        loop2Size(outer),
        loop1SrcStride(inner_src),
        loop1DstStride(inner_dst),
        loop2SrcStride(outer_src),
        loop2DstStride(outer_dst) {}

  uint32_t loop1Size = 0;
  uint32_t loop2Size = 0;
  uint64_t loop1SrcStride = 0;
  uint64_t loop1DstStride = 0;
  uint64_t loop2SrcStride = 0;
  uint64_t loop2DstStride = 0;
};

struct NdDmaConfig {
  static constexpr uint16_t unsetPad = UINT16_MAX;

  bool isNearestValueMode = false;
  uint16_t loopLpSize = unsetPad;
  uint16_t loopRpSize = unsetPad;
  bool ascOptimize = false;
};
inline constexpr NdDmaConfig kDefaultNdDmaConfig;

template <uint8_t dim>
struct NdDmaLoopInfo {
  static_assert(dim >= 1 && dim <= 5, "NdDmaParams takes 1 to 5 dimensions");

  uint64_t loopSrcStride[dim] = {};
  uint32_t loopDstStride[dim] = {};
  uint32_t loopSize[dim] = {};
  uint8_t loopLpSize[dim] = {};
  uint8_t loopRpSize[dim] = {};
};

template <class T, uint8_t dim>
struct NdDmaParams {
  NdDmaLoopInfo<dim> loopInfo;
  T constantValue;
};

// Their earlier names.
using MultiCopyConfig = NdDmaConfig;
inline constexpr NdDmaConfig kDefaultMultiCopyConfig;
template <uint8_t dim>
using MultiCopyLoopInfo = NdDmaLoopInfo<dim>;
template <class T, uint8_t dim>
using MultiCopyParams = NdDmaParams<T, dim>;

}  // namespace AscendC
