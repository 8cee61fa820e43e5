// The functions of AscendC::Reg that read UB.
#pragma once

#include "kernels/api/intrinsics/register/unaligned.h"
#include "kernels/api/registers/addresses.h"

namespace aicsim::registers {

using AscendC::Reg::LoadDist;
using AscendC::Reg::MaskDist;
using intrinsics::reg::PrimeCarry;
using isa::reg::LoadForm;

inline constexpr DistRow<LoadDist, LoadForm> kLoadDists[] = {
    {LoadDist::DIST_NORM, LoadForm::kNormal, 0},
    {LoadDist::DIST_BRC_B8, LoadForm::kBroadcast, 1},
    {LoadDist::DIST_BRC_B16, LoadForm::kBroadcast, 2},
    {LoadDist::DIST_BRC_B32, LoadForm::kBroadcast, 4},
    {LoadDist::DIST_US_B8, LoadForm::kUpsample, 1},
    {LoadDist::DIST_US_B16, LoadForm::kUpsample, 2},
    {LoadDist::DIST_DS_B8, LoadForm::kDownsample, 1},
    {LoadDist::DIST_DS_B16, LoadForm::kDownsample, 2},
    {LoadDist::DIST_BLK, LoadForm::kBlock, 0},
    {LoadDist::DIST_E2B_B16, LoadForm::kElementToBlock, 2},
    {LoadDist::DIST_E2B_B32, LoadForm::kElementToBlock, 4},
    {LoadDist::DIST_UNPACK_B8, LoadForm::kUnPack, 1},
    {LoadDist::DIST_UNPACK_B16, LoadForm::kUnPack, 2},
    {LoadDist::DIST_UNPACK_B32, LoadForm::kUnPack, 4},
    {LoadDist::DIST_UNPACK4_B8, LoadForm::kUnPack4, 1},
    {LoadDist::DIST_BDINTLV, LoadForm::kDeInterleaveBlocks, 0},
    {LoadDist::DIST_DINTLV_B8, LoadForm::kDeInterleave, 1},
    {LoadDist::DIST_DINTLV_B16, LoadForm::kDeInterleave, 2},
    {LoadDist::DIST_DINTLV_B32, LoadForm::kDeInterleave, 4},
};

template <LoadDist kDist, class R, class... Second>
void EmitLoad(const char* call, uint64_t address, R& target, Second&... second) {
  static constexpr Operation kLoad =
      OperationOf(Opcode::kLoad, kLoadDists, kDist, sizeof(typename R::ActualT));
  constexpr bool kSplits = kLoad.mode >= Code(LoadForm::kDeInterleave);
  static_assert(kSplits == (sizeof...(second) == 1), "only a DINTLV mode fills two registers");
  Operation operation = kLoad;
  operation.scalar = address;
  if constexpr (kForm<R>.pair) {
    static_assert(!kSplits, "a DINTLV mode takes no RegTraitNumTwo");
    wide::Load(call, operation, TargetOf(target), nullptr, kNoSource);
  } else {
    core::Record(call, operation, &target.reg[0].value, &second.reg[0].value...);
  }
}

template <class R>
void EmitLoadBlocks(const char* call, uint64_t address, R& target, uint32_t stride, Mask mask) {
  core::Record(call, Masked(OnUb<R>(Opcode::kLoadBlocks, address, BlockStride(stride)), mask),
               &target.reg[0].value);
}

inline void EmitLoadMask(const char* call, MaskDist dist, uint64_t address, Mask& mask) {
  // MaskForm begins in the order of MaskDist.
  core::Record(call, {.opcode = Opcode::kLoadMask, .mode = Code(dist), .scalar = address},
               &mask.value);
}

template <class R>
void EmitLoadUnAlign(const char* call, uint64_t address, R& target, Carry& carry,
                     int64_t step = isa::reg::kRegisterBytes * (kForm<R>.pair ? 2 : 1)) {
  Operation operation = OnUb<R>(Opcode::kLoadUnAlign, address, step);
  if constexpr (kForm<R>.pair) {
    wide::Load(call, operation, TargetOf(target), &carry.value, kNoSource);
  } else {
    operation.sources[0] = carry.value;
    core::Record(call, operation, &target.reg[0].value, &carry.value);
  }
}

template <class R, class Indices>
void EmitGather(const char* call, Opcode opcode, const auto* base, R& target, Indices& indices,
                Mask mask) {
  Operation operation = Masked(OnUb<R>(opcode, AddressOf(base)), mask);
  operation.source_type = kType<Indices>;
  if (opcode == Opcode::kGather) {
    if (sizeof(*base) == 8) {
      return wide::Load(call, operation, TargetOf(target), nullptr, SourceOf(indices));
    }
    operation.mode = sizeof(*base);
  }
  operation.sources[0] = indices.reg[0].value;
  core::Record(call, operation, &target.reg[0].value);
}

}  // namespace aicsim::registers

namespace AscendC::Reg {

#define AICSIM_LOAD_ALIGN(Name)                                                                  \
  template <class T = DefaultType, LoadDist dist = LoadDist::DIST_NORM, face::TensorOf<T> U>     \
  void Name(U& dstReg, T* srcAddr, AddrReg offset = {}) {                                        \
    face::EmitLoad<dist>(#Name, face::AddressOf(srcAddr, offset.bytes), dstReg);                 \
  }                                                                                              \
  template <class T = DefaultType, PostLiteral postMode, LoadDist dist = LoadDist::DIST_NORM,    \
            face::TensorOf<T> U>                                                                 \
  void Name(U& dstReg, T*& srcAddr, int32_t postUpdateStride) {                                  \
    face::EmitLoad<dist>(                                                                        \
        #Name, face::Advance<postMode>(srcAddr, face::BytesIn<T>(postUpdateStride)), dstReg);    \
  }                                                                                              \
  template <class T = DefaultType, LoadDist dist, face::TensorOf<T> U>                           \
  void Name(U& dstReg0, U& dstReg1, T* srcAddr, AddrReg offset = {}) {                           \
    face::EmitLoad<dist>(#Name, face::AddressOf(srcAddr, offset.bytes), dstReg0, dstReg1);       \
  }                                                                                              \
  template <class T = DefaultType, PostLiteral postMode, LoadDist dist, face::TensorOf<T> U>     \
  void Name(U& dstReg0, U& dstReg1, T*& srcAddr, int32_t postUpdateStride) {                     \
    face::EmitLoad<dist>(#Name,                                                                  \
                         face::Advance<postMode>(srcAddr, face::BytesIn<T>(postUpdateStride)),   \
                         dstReg0, dstReg1);                                                      \
  }                                                                                              \
  template <class T = DefaultType, DataCopyMode dataMode, face::TensorOf<T> U>                   \
  void Name(U& dstReg, T* srcAddr, uint32_t dataBlockStride, MaskReg mask) {                     \
    face::EmitLoadBlocks(#Name, face::AddressOf(srcAddr), dstReg, dataBlockStride, mask);        \
  }                                                                                              \
  template <class T = DefaultType, DataCopyMode dataMode, PostLiteral postMode,                  \
            face::TensorOf<T> U>                                                                 \
  void Name(U& dstReg, T*& srcAddr, uint32_t dataBlockStride, uint32_t repeatStride,             \
            MaskReg mask) {                                                                      \
    const int64_t step = face::BlockStride(repeatStride) * face::kBlockBytes;                    \
    face::EmitLoadBlocks(#Name, face::Advance<postMode>(srcAddr, step), dstReg, dataBlockStride, \
                         mask);                                                                  \
  }                                                                                              \
  template <class T, MaskDist dist = MaskDist::DIST_NORM>                                        \
  void Name(MaskReg& mask, T* srcAddr, AddrReg offset = {}) {                                    \
    face::EmitLoadMask(#Name, dist, face::AddressOf(srcAddr, offset.bytes), mask);               \
  }                                                                                              \
  template <class T, PostLiteral postMode, MaskDist dist = MaskDist::DIST_NORM>                  \
  void Name(MaskReg& mask, T*& srcAddr, int32_t offset) {                                        \
    face::EmitLoadMask(#Name, dist, face::Advance<postMode>(srcAddr, offset), mask);             \
  }
AICSIM_LOAD_ALIGN(LoadAlign)
AICSIM_LOAD_ALIGN(DataCopy)
#undef AICSIM_LOAD_ALIGN

#define AICSIM_LOAD_UNALIGN(Name)                                                                  \
  template <class T>                                                                               \
  void Name##Pre(UnalignReg& ureg, T* srcAddr, AddrReg areg = {}) {                                \
    face::PrimeCarry(#Name "Pre", ureg, face::AddressOf(srcAddr, areg.bytes));                     \
  }                                                                                                \
  template <class T = DefaultType, face::TensorOf<T> U>                                            \
  void Name(U& dstReg, UnalignReg& ureg, T* srcAddr) {                                             \
    face::EmitLoadUnAlign(#Name, face::AddressOf(srcAddr), dstReg, ureg);                          \
  }                                                                                                \
  template <class T = DefaultType, PostLiteral postMode = PostLiteral::POST_MODE_UPDATE,           \
            face::TensorOf<T> U>                                                                   \
  void Name(U& dstReg, UnalignReg& ureg, T*& srcAddr, uint32_t postUpdateStride) {                 \
    static_assert(postMode == PostLiteral::POST_MODE_UPDATE, #Name " always updates its pointer"); \
    const int64_t step = face::BytesIn<T>(static_cast<int32_t>(postUpdateStride));                 \
    face::EmitLoadUnAlign(#Name, face::Advance<postMode>(srcAddr, step), dstReg, ureg, step);      \
  }                                                                                                \
  template <class T = DefaultType, face::TensorOf<T> U>                                            \
  void Name(U& dstReg, UnalignReg& ureg, T*& srcAddr, AddrReg& areg, uint32_t inc) {               \
    const int64_t step = face::BytesIn<T>(inc);                                                    \
    face::EmitLoadUnAlign(#Name, face::AddressOf(srcAddr, areg.bytes), dstReg, ureg, step);        \
    areg.bytes += step;                                                                            \
  }
AICSIM_LOAD_UNALIGN(LoadUnAlign)
AICSIM_LOAD_UNALIGN(DataCopyUnAlign)
#undef AICSIM_LOAD_UNALIGN

template <class T = DefaultType, face::TensorOf<T> U>
void Load(U& dstReg, T* srcAddr) {
  UnalignReg carry;
  face::PrimeCarry("Load", carry, face::AddressOf(srcAddr));
  face::EmitLoadUnAlign("Load", face::AddressOf(srcAddr), dstReg, carry);
}

#define AICSIM_GATHER(Name)                                                                  \
  template <class T0 = DefaultType, class T1, class T2 = DefaultType, face::TensorOf<T0> T3, \
            face::TensorOf<T2> T4>                                                           \
  void Name(T3& dstReg, T1* baseAddr, T4& index, MaskReg mask) {                             \
    face::EmitGather(#Name, face::Opcode::kGather, baseAddr, dstReg, index, mask);           \
  }                                                                                          \
  template <class T = DefaultType, face::TensorOf<T> U, face::Tensor S>                      \
  void Name##B(U& dstReg, T* baseAddr, S& index, MaskReg mask) {                             \
    face::EmitGather(#Name "B", face::Opcode::kGatherBlocks, baseAddr, dstReg, index, mask); \
  }
AICSIM_GATHER(Gather)
AICSIM_GATHER(DataCopyGather)
#undef AICSIM_GATHER

}  // namespace AscendC::Reg
