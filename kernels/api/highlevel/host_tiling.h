// The host's temporary-size queries and tiling functions, which give the vendor's results.
#pragma once

#include "kernels/api/highlevel/math_sizes.h"
#include "kernels/api/highlevel/register_sizes.h"
#include "kernels/api/highlevel/sort_config.h"
#include "kernels/api/highlevel/tiling_data.h"
#include "tiling/platform/platform_ascendc.h"

namespace AscendC {

uint32_t GetSoftMaxMaxTmpSize(const ge::Shape& srcShape, uint32_t typeSize, bool isReuseSource);
uint32_t GetSoftMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize, bool isReuseSource);
uint32_t GetLogSoftMaxMaxTmpSize(const ge::Shape& srcShape, uint32_t typeSize, bool isReuseSource);
uint32_t GetLogSoftMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize, bool isReuseSource);
uint32_t GetSoftMaxGradMaxTmpSize(const ge::Shape& srcShape, uint32_t typeSize, bool isFront,
                                  bool isReuseSource);
uint32_t GetSoftMaxGradMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize, bool isFront,
                                  bool isReuseSource);
uint32_t GetSoftMaxFlashV2MaxTmpSize(const ge::Shape& srcShape, uint32_t typeSize,
                                     uint32_t dataTypeSize2, bool isUpdate,
                                     bool isBasicBlock = false, bool isFlashOutputBrc = false);
uint32_t GetSoftMaxFlashV2MinTmpSize(const ge::Shape& srcShape, uint32_t typeSize,
                                     uint32_t dataTypeSize2, bool isUpdate,
                                     bool isBasicBlock = false, bool isFlashOutputBrc = false);
void SoftMaxTilingFunc(const ge::Shape& srcShape, uint32_t typeSize, uint32_t localWorkSpaceSize,
                       SoftMaxTiling& tiling);
void LogSoftMaxTilingFunc(const ge::Shape& srcShape, uint32_t typeSize, uint32_t localWorkSpaceSize,
                          SoftMaxTiling& tiling);
void SoftMaxGradTilingFunc(const ge::Shape& srcShape, uint32_t typeSize,
                           uint32_t localWorkSpaceSize, SoftMaxTiling& tiling,
                           bool isFront = false);
void SoftMaxFlashV2TilingFunc(const ge::Shape& srcShape, uint32_t dataTypeSize1, uint32_t typeSize,
                              uint32_t localWorkSpaceSize, SoftMaxTiling& tiling, bool isUpdate,
                              bool isBasicBlock = false, bool isFlashOutputBrc = false);
uint32_t GetSoftMaxFlashMaxTmpSize(const ge::Shape& srcShape, uint32_t dataTypeSize, bool isUpdate,
                                   bool isReuseSource);
uint32_t GetSoftMaxFlashMinTmpSize(const ge::Shape& srcShape, uint32_t dataTypeSize, bool isUpdate,
                                   bool isReuseSource);
void SoftMaxFlashTilingFunc(const ge::Shape& srcShape, uint32_t dataTypeSize,
                            uint32_t localWorkSpaceSize, SoftMaxTiling& tiling,
                            bool isUpdate = false);
void GetSoftMaxFlashV3MaxMinTmpSize(const ge::Shape& srcShape, uint32_t dataTypeSize1,
                                    uint32_t dataTypeSize2, uint32_t& maxValue, uint32_t& minValue,
                                    bool isUpdate, bool isBasicBlock = false);
void SoftMaxFlashV3TilingFunc(const ge::Shape& srcShape, uint32_t dataTypeSize1,
                              uint32_t dataTypeSize2, uint32_t localWorkSpaceSize,
                              SoftMaxTiling& tiling, bool isUpdate, bool isBasicBlock = false);
bool IsBasicBlockInSoftMax(const SoftMaxTiling& tiling, uint32_t dataTypeSize = 2);
void GetLayerNormMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize, bool isReuseSource,
                               uint32_t& maxValue, uint32_t& minValue);
void GetLayerNormMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize, bool isReuseSource,
                               bool isComputeRstd, bool isOnlyOutput, uint32_t& maxValue,
                               uint32_t& minValue);
void GetNormalizeMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSizeU, uint32_t typeSize,
                               bool isReuseSource, bool isComputeRstd, bool isOnlyOutput,
                               uint32_t& maxValue, uint32_t& minValue);
bool GetRmsNormMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize, uint32_t& maxValue,
                             uint32_t& minValue, bool isBasicBlock = false);
bool GetDeepNormMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize, bool isReuseSource,
                              bool isBasicBlock, uint32_t& maxValue, uint32_t& minValue);
void GetLayerNormGradMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize, bool isReuseSource,
                                   uint32_t& maxValue, uint32_t& minValue);
void GetLayerNormGradBetaMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize,
                                       bool isReuseSource, uint32_t& maxValue, uint32_t& minValue);
void GetLayerNormNDTilingInfo(const ge::Shape& srcShape, uint32_t stackBufferSize,
                              uint32_t typeSize, bool isReuseSource, LayerNormTiling& tiling);
void GetLayerNormGradNDTilingInfo(const ge::Shape& srcShape, uint32_t stackBufferSize,
                                  uint32_t typeSize, bool isReuseSource,
                                  LayerNormGradTiling& tiling);
void GetLayerNormGradBetaNDTilingInfo(const ge::Shape& srcShape, uint32_t stackBufferSize,
                                      uint32_t typeSize, bool isReuseSource,
                                      LayerNormGradBetaTiling& tiling);
void GetLayerNormNDTilingInfo(const ge::Shape& srcShape, uint32_t stackBufferSize,
                              uint32_t typeSize, bool isReuseSource, bool isComputeRstd,
                              LayerNormSeparateTiling& tiling);
bool GetRmsNormTilingInfo(const ge::Shape& srcShape, const ge::Shape& originSrcShape,
                          uint32_t stackBufferSize, uint32_t typeSize, RmsNormTiling& tiling,
                          bool isBasicBlock = false);
bool GetDeepNormTilingInfo(const ge::Shape& srcShape, const ge::Shape& originSrcShape,
                           uint32_t stackBufferSize, uint32_t typeSize, bool isReuseSource,
                           bool isBasicBlock, DeepNormTiling& tiling);
void GetWelfordUpdateMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSizeT,
                                   uint32_t typeSizeU, bool isReuseSource, bool isInplace,
                                   uint32_t& maxValue, uint32_t& minValue);
void GetWelfordFinalizeMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize,
                                     bool isReuseSource, uint32_t& maxValue, uint32_t& minValue);
bool GetBatchNormMaxMinTmpSize(const ge::Shape& srcShape, const ge::Shape& originSrcShape,
                               uint32_t typeSize, bool isReuseSource, uint32_t& maxValue,
                               uint32_t& minValue, bool isBasicBlock = false);
bool GetBatchNormNDTilingInfo(const ge::Shape& srcShape, const ge::Shape& originSrcShape,
                              uint32_t stackBufferByteSize, uint32_t typeSize, bool isReuseSource,
                              BatchNormTiling& tiling, bool isBasicBlock = false);
void GetGroupNormMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize, bool isReuseSource,
                               uint32_t groupNum, uint32_t& maxValue, uint32_t& minValue);
void GetGroupNormNDTilingInfo(const ge::Shape& srcShape, uint32_t stackBufferSize,
                              uint32_t typeSize, bool isReuseSource, uint32_t groupNum,
                              GroupNormTiling& tiling);
void GetReduceSumMaxMinTmpSize(const ge::Shape& srcShape, ge::DataType dataType,
                               ReducePattern pattern, bool isSrcInnerPad, bool isReuseSource,
                               uint32_t& maxValue, uint32_t& minValue);
void GetReduceMeanMaxMinTmpSize(const ge::Shape& srcShape, ge::DataType dataType,
                                ReducePattern pattern, bool isSrcInnerPad, bool isReuseSource,
                                uint32_t& maxValue, uint32_t& minValue);
void GetReduceMaxMaxMinTmpSize(const ge::Shape& srcShape, ge::DataType dataType,
                               ReducePattern pattern, bool isSrcInnerPad, bool isReuseSource,
                               uint32_t& maxValue, uint32_t& minValue);
void GetReduceMinMaxMinTmpSize(const ge::Shape& srcShape, ge::DataType dataType,
                               ReducePattern pattern, bool isSrcInnerPad, bool isReuseSource,
                               uint32_t& maxValue, uint32_t& minValue);
void GetReduceAnyMaxMinTmpSize(const ge::Shape& srcShape, ge::DataType dataType,
                               ReducePattern pattern, bool isSrcInnerPad, bool isReuseSource,
                               uint32_t& maxValue, uint32_t& minValue);
void GetReduceAllMaxMinTmpSize(const ge::Shape& srcShape, ge::DataType dataType,
                               ReducePattern pattern, bool isSrcInnerPad, bool isReuseSource,
                               uint32_t& maxValue, uint32_t& minValue);
void GetReduceProdMaxMinTmpSize(const ge::Shape& srcShape, ge::DataType dataType,
                                ReducePattern pattern, bool isSrcInnerPad, bool isReuseSource,
                                uint32_t& maxValue, uint32_t& minValue);
void GetReduceXorSumMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize, bool isReuseSource,
                                  uint32_t& maxValue, uint32_t& minValue);
void GetSumMaxMinTmpSize(uint32_t n, uint32_t typeSize, bool isReuseSource, uint32_t& maxValue,
                         uint32_t& minValue);
void GetMeanMaxMinTmpSize(uint32_t n, uint32_t typeSize, uint32_t accTypeSize, bool isReuseSource,
                          uint32_t& maxValue, uint32_t& minValue);
void GetCumSumMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize, bool isLastAxis,
                            bool isReuseSource, uint32_t& maxValue, uint32_t& minValue);
void GetBroadCastMaxMinTmpSize(const platform_ascendc::PlatformAscendC& ascendcPlatform,
                               const ge::Shape& srcShape, const ge::Shape& dstShape,
                               uint32_t typeSize, bool isReuseSource, uint32_t& maxValue,
                               uint32_t& minValue);
void GetTransposeMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize,
                               uint32_t transposeTypeIn, uint32_t& maxValue, uint32_t& minValue);
void GetTransposeTilingInfo(const ge::Shape& srcShape, uint32_t stackBufferSize, uint32_t typeSize,
                            uint32_t transposeTypeIn, ConfusionTransposeTiling& tiling);
void GetConfusionTransposeOnlyTilingInfo(const ge::Shape& srcShape, uint32_t stackBufferSize,
                                         uint32_t typeSize, ConfusionTransposeTiling& tiling);
bool GetTransDataMaxMinTmpSize(const platform_ascendc::PlatformAscendC& platform,
                               const ge::Shape& srcShape, const ge::Shape& dstShape,
                               ge::DataType dataType, const TransDataConfig& config,
                               uint32_t& maxValue, uint32_t& minValue);
void GetPadMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize, uint32_t& maxValue,
                         uint32_t& minValue);
void GetAscendQuantMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize, uint32_t& maxValue,
                                 uint32_t& minValue);
void GetAscendDequantMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize, uint32_t& maxValue,
                                   uint32_t& minValue);
void GetUnPadMaxMinTmpSize(const platform_ascendc::PlatformAscendC& ascendcPlatform,
                           const ge::Shape& srcShape, uint32_t typeSize, uint32_t& maxValue,
                           uint32_t& minValue);
void PadTilingFunc(const ge::Shape& srcShape, const ge::Shape& oriSrcShape,
                   uint32_t stackBufferSize, uint32_t typeSize, tiling::PadTiling& tiling);
void UnPadTilingFunc(const ge::Shape& srcShape, uint32_t stackBufferSize, uint32_t typeSize,
                     tiling::UnPadTiling& tiling);
uint32_t GetAscendAntiQuantMaxTmpSize(const ge::Shape& srcShape, const ge::Shape& scaleShape,
                                      bool isTranspose, ge::DataType inputDataType,
                                      ge::DataType outputDataType);
uint32_t GetAscendAntiQuantMinTmpSize(const ge::Shape& srcShape, const ge::Shape& scaleShape,
                                      bool isTranspose, ge::DataType inputDataType,
                                      ge::DataType outputDataType);
void GetAscendAntiQuantMaxMinTmpSize(const ge::Shape& srcShape, const ge::Shape& scaleShape,
                                     bool isTranspose, ge::DataType inputDataType,
                                     ge::DataType outputDataType, uint32_t& maxValue,
                                     uint32_t& minValue);
uint32_t GetDropOutMaxTmpSize(const ge::Shape& srcShape, uint32_t typeSize, bool isReuseSource);
uint32_t GetDropOutMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize, bool isReuseSource);
void GetDropOutMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize, bool isReuseSource,
                             uint32_t& maxValue, uint32_t& minValue);
uint32_t GetSelectMaxTmpSize(const ge::Shape& src0Shape, const ge::Shape& src1Shape,
                             uint32_t srcTypeSize, const ge::Shape& maskShape,
                             uint32_t maskTypeSize, bool isReuseMask);
uint32_t GetSelectMinTmpSize(const ge::Shape& src0Shape, const ge::Shape& src1Shape,
                             uint32_t srcTypeSize, const ge::Shape& maskShape,
                             uint32_t maskTypeSize, bool isReuseMask);
void GetSelectMaxMinTmpSize(const ge::Shape& src0Shape, const ge::Shape& src1Shape,
                            uint32_t srcTypeSize, const ge::Shape& maskShape, uint32_t maskTypeSize,
                            bool isReuseMask, uint32_t& maxValue, uint32_t& minValue);
bool GetTopKMaxMinTmpSize(const platform_ascendc::PlatformAscendC& ascendcPlatform, int32_t inner,
                          int32_t outter, bool isReuseSource, bool isInitIndex, TopKMode mode,
                          bool isLargest, uint32_t dataTypeSize, uint32_t& maxValue,
                          uint32_t& minValue);
bool GetTopKMaxMinTmpSize(int32_t inner, int32_t outter, int32_t k, bool isReuseSource,
                          bool isInitIndex, TopKMode mode, bool isLargest, ge::DataType dataType,
                          const TopKConfig& config, uint32_t& maxValue, uint32_t& minValue);
bool TopKTilingFunc(const platform_ascendc::PlatformAscendC& ascendcPlatform, int32_t inner,
                    int32_t outter, int32_t k, uint32_t dataTypeSize, bool isInitIndex,
                    TopKMode mode, bool isLargest, TopkTiling& tiling);
uint32_t GetSortTmpSize(const platform_ascendc::PlatformAscendC& ascendcPlatform,
                        uint32_t elemCount, uint32_t dataTypeSize);
void GetSortMaxMinTmpSize(const ge::Shape& srcShape, ge::DataType valueType, ge::DataType indexType,
                          bool isReuseSource, const SortConfig& config, uint32_t& maxValue,
                          uint32_t& minValue);
uint32_t GetConcatTmpSize(const platform_ascendc::PlatformAscendC& ascendcPlatform,
                          uint32_t elemCount, uint32_t dataTypeSize);

// The other names that the vendor has for them.
inline constexpr auto& GetQuantizeMaxMinTmpSize = GetAscendQuantMaxMinTmpSize;
inline constexpr auto& GetDequantizeMaxMinTmpSize = GetAscendDequantMaxMinTmpSize;
inline constexpr auto& GetAscendQuantTmpBufferFactorSize = GetQuantizeTmpBufferFactorSize;
inline constexpr auto& GetAscendDequantTmpBufferFactorSize = GetDequantizeTmpBufferFactorSize;
inline constexpr auto& GetConfusionTransposeMaxMinTmpSize = GetTransposeMaxMinTmpSize;
inline constexpr auto& GetConfusionTransposeTilingInfo = GetTransposeTilingInfo;
inline constexpr auto& GetSelectWithBytesMaskMaxMinTmpSize = GetSelectMaxMinTmpSize;
inline constexpr auto& GetSelectWithBytesMaskMaxTmpSize = GetSelectMaxTmpSize;
inline constexpr auto& GetSelectWithBytesMaskMinTmpSize = GetSelectMinTmpSize;

}  // namespace AscendC
