// The parameters of Fixpipe and of DataCopy from L0C, with the manual's names, widths and order.
#pragma once

#include <cstdint>
#include <type_traits>

#include "kernels/api/intrinsics/fixpipe.h"

namespace AscendC {

using ::QuantMode_t;

enum class CO2Layout : uint8_t { NZ, ROW_MAJOR, COLUMN_MAJOR };

struct FixpipeConfig {
  CO2Layout format;
  bool isToUB = false;
};
inline constexpr FixpipeConfig CFG_NZ = {CO2Layout::NZ};
inline constexpr FixpipeConfig CFG_ROW_MAJOR = {CO2Layout::ROW_MAJOR};
inline constexpr FixpipeConfig CFG_COLUMN_MAJOR = {CO2Layout::COLUMN_MAJOR};

struct FixpipeParamsV220 {
  FixpipeParamsV220() = default;
  FixpipeParamsV220(uint16_t n, uint16_t m, uint16_t src_stride, uint32_t dst_stride, bool relu,
                    QuantMode_t mode = NoQuant, int64_t word = 0, uint16_t matrices = 1,
                    uint16_t src_matrix = 0, uint16_t dst_matrix = 0, uint8_t unit_flag = 0,
                    bool split = false)
      : nSize(n),
        mSize(m),
        srcStride(src_stride),
        dstStride(dst_stride),
        quantPre(mode),
        deqScalar(word),
        ndNum(matrices),
        srcNdStride(src_matrix),
        dstNdStride(dst_matrix),
        reluEn(relu),
        unitFlag(unit_flag),
        isChannelSplit(split) {}

  uint16_t nSize = 0;
  uint16_t mSize = 0;
  uint16_t srcStride = 0;
  uint32_t dstStride = 0;  // Elements for ND, 32 bytes for NZ.
  QuantMode_t quantPre = NoQuant;
  uint64_t deqScalar = 0;
  uint16_t ndNum = 1;
  uint16_t srcNdStride = 0;  // Fractals.
  uint16_t dstNdStride = 0;
  bool reluEn = false;
  uint8_t unitFlag = 0;
  bool isChannelSplit = false;
};
using FixpipeParamsM300 = FixpipeParamsV220;
using FixpipeParamsM310 = FixpipeParamsV220;

struct Nz2NdParams {
  Nz2NdParams() = default;
  Nz2NdParams(uint16_t matrices, uint16_t src_matrix, uint32_t dst_matrix)
      : ndNum(matrices), srcNdStride(src_matrix), dstNdStride(dst_matrix) {}

  uint16_t ndNum = 1;
  uint16_t srcNdStride = 0;  // Rows of 16 values.
  uint32_t dstNdStride = 0;
};

struct Nz2DnParams {
  Nz2DnParams() = default;
  Nz2DnParams(uint16_t matrices, uint16_t src_matrix, uint32_t dst_matrix, uint16_t src_row)
      : dnNum(matrices),
        srcNzMatrixStride(src_matrix),
        dstDnMatrixStride(dst_matrix),
        srcNzC0Stride(src_row) {}

  uint16_t dnNum = 1;
  uint16_t srcNzMatrixStride = 0;
  uint32_t dstDnMatrixStride = 0;
  uint16_t srcNzC0Stride = 0;
};

template <CO2Layout format = CO2Layout::ROW_MAJOR>
struct FixpipeParamsArch3510 {
  FixpipeParamsArch3510() = default;
  FixpipeParamsArch3510(uint16_t n, uint16_t m, uint16_t src_stride, uint32_t dst_stride)
      : nSize(n), mSize(m), srcStride(src_stride), dstStride(dst_stride) {}

  uint16_t nSize = 0;
  uint16_t mSize = 0;
  uint16_t srcStride = 0;
  uint32_t dstStride = 0;  // Elements.
  QuantMode_t quantPre = NoQuant;
  uint64_t deqScalar = 0;
  bool reluEn = false;
  uint8_t unitFlag = 0;
  uint8_t dualDstCtl = 0;
  bool subBlockId = false;
  std::conditional_t<format == CO2Layout::NZ, uint8_t,
                     std::conditional_t<format == CO2Layout::ROW_MAJOR, Nz2NdParams, Nz2DnParams>>
      params{};
  bool isChannelSplit = false;
};

template <CO2Layout format = CO2Layout::ROW_MAJOR>
struct FixpipeParamsC310 : FixpipeParamsArch3510<format> {
  using FixpipeParamsArch3510<format>::FixpipeParamsArch3510;
};

struct DataCopyCO12DstParams {
  DataCopyCO12DstParams() = default;
  DataCopyCO12DstParams(uint16_t n, uint16_t m, uint32_t dst_stride, uint16_t src_stride,
                        QuantMode_t mode, uint8_t relu, bool split, bool rows)
      : nSize(n),
        mSize(m),
        dstStride(dst_stride),
        srcStride(src_stride),
        quantPre(mode),
        reluPre(relu),
        channelSplit(split),
        nz2ndEn(rows) {}

  uint8_t sid = 0;
  uint16_t nSize = 0;
  uint16_t mSize = 0;
  uint32_t dstStride = 0;  // Elements for ND, 32 bytes for NZ.
  uint16_t srcStride = 0;
  uint8_t unitFlag = 0;
  uint8_t clipReluPre = 0;
  uint8_t eltWiseOp = 0;
  QuantMode_t quantPre = NoQuant;
  uint8_t reluPre = 0;
  bool channelSplit = false;
  bool nz2ndEn = false;
};

}  // namespace AscendC
