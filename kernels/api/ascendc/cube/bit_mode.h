// The parameters of 3510's loads and products, packed as the instructions take them.
#pragma once

#include <cstdint>

#include "kernels/api/ascendc/cube/load_2d.h"
#include "kernels/api/ascendc/cube/load_3d.h"
#include "kernels/api/ascendc/cube/mmad.h"

namespace aicsim::ascendc {

class PackedWords {
 public:
  void SetConfig0(uint64_t config) { words_[0] = config; }
  void SetConfig1(uint64_t config) { words_[1] = config; }
  uint64_t GetConfig0() const { return words_[0]; }
  uint64_t GetConfig1() const { return words_[1]; }

 protected:
  // The second word's bits are numbered from 64.
  uint64_t Read(int first, int bits) const {
    return words_[first / 64] >> first % 64 & ((uint64_t{1} << bits) - 1);
  }
  void Write(int first, int bits, uint64_t value) {
    words_[first / 64] ^= ((Read(first, bits) ^ value) & ((uint64_t{1} << bits) - 1)) << first % 64;
  }

 private:
  uint64_t words_[2] = {};
};

}  // namespace aicsim::ascendc

namespace AscendC {

#define AICSIM_FIELD(Name, Type, first, bits)               \
  void Set##Name(Type value) { Write(first, bits, value); } \
  Type Get##Name() const { return static_cast<Type>(Read(first, bits)); }

class Load2DBitModeParam : public aicsim::ascendc::PackedWords {
 public:
  Load2DBitModeParam() = default;
  Load2DBitModeParam(const LoadData2DParamsV2& params) : transpose_(params.ifTranspose) {
    SetMStartPosition(params.mStartPosition);
    SetKStartPosition(params.kStartPosition);
    SetMStep(params.mStep);
    SetKStep(params.kStep);
    SetSrcStride(params.srcStride);
    SetDstStride(params.dstStride);
  }

  AICSIM_FIELD(MStartPosition, uint32_t, 0, 16)
  AICSIM_FIELD(KStartPosition, uint32_t, 16, 16)
  AICSIM_FIELD(MStep, uint16_t, 32, 8)
  AICSIM_FIELD(KStep, uint16_t, 40, 8)
  AICSIM_FIELD(SrcStride, int32_t, 64, 16)
  AICSIM_FIELD(DstStride, uint16_t, 80, 16)
  void SetIfTranspose(bool transpose) { transpose_ = transpose; }
  uint64_t GetIfTranspose() const { return transpose_; }

 private:
  bool transpose_ = false;
};

class Load3DBitModeParam : public aicsim::ascendc::PackedWords {
 public:
  Load3DBitModeParam() = default;
  template <class T>
  Load3DBitModeParam(const LoadData3DParamsV2<T>& params) {
    SetKExtension(params.kExtension);
    SetMExtension(params.mExtension);
    SetKStartPt(params.kStartPt);
    SetMStartPt(params.mStartPt);
    SetStrideW(params.strideW);
    SetStrideH(params.strideH);
    SetFilterW(params.filterW);
    SetFilterH(params.filterH);
    SetDilationFilterW(params.dilationFilterW);
    SetDilationFilterH(params.dilationFilterH);
    SetFilterSizeW(params.filterSizeW);
    SetFilterSizeH(params.filterSizeH);
    SetTranspose(params.enTranspose);
    SetFMatrixCtrl(params.fMatrixCtrl);
    SetChannelSize(params.channelSize);
  }

  AICSIM_FIELD(KExtension, uint16_t, 0, 16)
  AICSIM_FIELD(MExtension, uint16_t, 16, 16)
  AICSIM_FIELD(KStartPt, uint16_t, 32, 16)
  AICSIM_FIELD(MStartPt, uint16_t, 48, 16)
  AICSIM_FIELD(StrideW, uint8_t, 64, 6)
  AICSIM_FIELD(StrideH, uint8_t, 70, 6)
  AICSIM_FIELD(FilterW, uint8_t, 76, 8)
  AICSIM_FIELD(FilterH, uint8_t, 84, 8)
  AICSIM_FIELD(DilationFilterW, uint8_t, 92, 8)
  AICSIM_FIELD(DilationFilterH, uint8_t, 100, 8)
  AICSIM_FIELD(FilterSizeW, bool, 108, 1)
  AICSIM_FIELD(FilterSizeH, bool, 109, 1)
  AICSIM_FIELD(Transpose, bool, 110, 1)
  AICSIM_FIELD(FMatrixCtrl, bool, 111, 1)
  AICSIM_FIELD(ChannelSize, uint16_t, 112, 16)
};

// As in the vendor's, l1H lies where the register has the width, and padList is not taken over.
class SetFMatrixBitModeParams : public aicsim::ascendc::PackedWords {
 public:
  SetFMatrixBitModeParams() = default;
  template <class T>
  SetFMatrixBitModeParams(const LoadData3DParamsV2<T>& params) {
    SetL1H(params.l1H);
    SetL1W(params.l1W);
  }

  AICSIM_FIELD(L1H, uint16_t, 0, 16)
  AICSIM_FIELD(L1W, uint16_t, 16, 16)
  void SetPadList(const uint8_t padList[PAD_SIZE]) {
    for (int i = 0; i < PAD_SIZE; ++i) Write(32 + 8 * i, 8, padList[i]);
  }
};

class MmadBitModeParams : public aicsim::ascendc::PackedWords {
 public:
  MmadBitModeParams() = default;
  MmadBitModeParams(const MmadParams& params) {
    SetM(params.m);
    SetK(params.k);
    SetN(params.n);
    SetUnitFlag(params.unitFlag);
    SetDisableGemv(params.disableGemv);
    SetCmatrixSource(params.cmatrixSource);
    SetCmatrixInitVal(params.cmatrixInitVal);
  }

  AICSIM_FIELD(M, uint16_t, 0, 12)
  AICSIM_FIELD(K, uint16_t, 12, 12)
  AICSIM_FIELD(N, uint16_t, 24, 12)
  AICSIM_FIELD(UnitFlag, uint8_t, 55, 2)
  AICSIM_FIELD(DisableGemv, bool, 61, 1)
  AICSIM_FIELD(CmatrixSource, bool, 62, 1)
  AICSIM_FIELD(CmatrixInitVal, bool, 63, 1)

  // So that Mmad and MmadMx take it.
  operator MmadParams() const {
    MmadParams params(GetM(), GetN(), GetK(), GetUnitFlag(), GetCmatrixSource(),
                      GetCmatrixInitVal());
    params.disableGemv = GetDisableGemv();
    return params;
  }
};
#undef AICSIM_FIELD

template <TPosition DstPos, TPosition SrcPos, class T>
void LoadData(const LocalTensor<T>& dst, const LocalTensor<T>& src, const Load2DBitModeParam& p) {
  LoadData(dst, src,
           LoadData2DParamsV2(p.GetMStartPosition(), p.GetKStartPosition(), p.GetMStep(),
                              p.GetKStep(), static_cast<int16_t>(p.GetSrcStride()),
                              p.GetDstStride(), p.GetIfTranspose() != 0, 0));
}

template <TPosition DstPos, TPosition SrcPos, class T>
void LoadData(const LocalTensor<T>& dst, const LocalTensor<T>& src, const Load3DBitModeParam& p) {
  const uint8_t filter[] = {p.GetStrideW(), p.GetStrideH(),         p.GetFilterW(),
                            p.GetFilterH(), p.GetDilationFilterW(), p.GetDilationFilterH()};
  LoadData(dst, src,
           LoadData3DParamsV2Pro(p.GetChannelSize(), p.GetTranspose(), false, p.GetFilterSizeW(),
                                 p.GetFilterSizeH(), p.GetFMatrixCtrl(), p.GetConfig0(),
                                 aicsim::ascendc::BitPatternOf(filter)));
}

inline void SetFmatrix(const SetFMatrixBitModeParams& params, const FmatrixMode& fmatrixMode) {
  aicsim::intrinsics::SetFeatureMap(fmatrixMode == FmatrixMode::FMATRIX_RIGHT, params.GetConfig0());
}

// With a bias, these forms clear cmatrixInitVal themselves.
template <class T, class U, class S, class V>
void Mmad(const LocalTensor<T>& dst, const LocalTensor<U>& fm, const LocalTensor<S>& filter,
          const LocalTensor<V>& bias, MmadBitModeParams& params) {
  params.SetCmatrixInitVal(false);
  Mmad(dst, fm, filter, bias, MmadParams(params));
}
template <class T, class U, class S, class V>
void MmadMx(const LocalTensor<T>& dst, const LocalTensor<U>& fm, const LocalTensor<S>& filter,
            const LocalTensor<V>& bias, MmadBitModeParams& params) {
  params.SetCmatrixInitVal(false);
  MmadMx(dst, fm, filter, bias, MmadParams(params));
}

}  // namespace AscendC
