// The functions of AscendC::Reg that write UB.
#pragma once

#include "kernels/api/intrinsics/register/unaligned.h"
#include "kernels/api/registers/addresses.h"

namespace aicsim::registers {

using AscendC::Reg::MaskDist;
using AscendC::Reg::StoreDist;
using intrinsics::reg::FlushCarry;
using intrinsics::reg::StoreAtAr;
using isa::reg::StoreForm;

inline constexpr DistRow<StoreDist, StoreForm> kStoreDists[] = {
    {StoreDist::DIST_NORM, StoreForm::kNormal, 0},
    {StoreDist::DIST_NORM_B8, StoreForm::kNormal, 1},
    {StoreDist::DIST_NORM_B16, StoreForm::kNormal, 2},
    {StoreDist::DIST_NORM_B32, StoreForm::kNormal, 4},
    {StoreDist::DIST_FIRST_ELEMENT_B8, StoreForm::kFirstElement, 1},
    {StoreDist::DIST_FIRST_ELEMENT_B16, StoreForm::kFirstElement, 2},
    {StoreDist::DIST_FIRST_ELEMENT_B32, StoreForm::kFirstElement, 4},
    {StoreDist::DIST_PACK_B16, StoreForm::kPack, 2},
    {StoreDist::DIST_PACK_B32, StoreForm::kPack, 4},
    {StoreDist::DIST_PACK_B64, StoreForm::kPack, 8},
    {StoreDist::DIST_PACK4_B32, StoreForm::kPack4, 4},
    {StoreDist::DIST_INTLV_B8, StoreForm::kInterleave, 1},
    {StoreDist::DIST_INTLV_B16, StoreForm::kInterleave, 2},
    {StoreDist::DIST_INTLV_B32, StoreForm::kInterleave, 4},
};

template <StoreDist kDist, class R, class... Second>
void EmitStore(const char* call, uint64_t address, Mask mask, R& source, Second&... second) {
  static constexpr Operation kStore =
      OperationOf(Opcode::kStore, kStoreDists, kDist, sizeof(typename R::ActualT));
  constexpr bool kJoins = kStore.mode == Code(StoreForm::kInterleave);
  static_assert(kJoins == (sizeof...(second) == 1), "only an INTLV mode takes two registers");
  Operation operation = Masked(kStore, mask);
  operation.scalar = address;
  if constexpr (!kJoins && (kForm<R>.pair || sizeof(typename R::ActualT) == 8)) {
    wide::Store(call, operation, SourceOf(source), nullptr, kNoSource);
  } else {
    operation.sources[0] = source.reg[0].value;
    ((operation.sources[1] = second.reg[0].value), ...);
    core::Record(call, operation);
  }
}

template <class R>
void EmitStoreBlocks(const char* call, uint64_t address, R& source, uint32_t stride, Mask mask) {
  Operation operation = OnUb<R>(Opcode::kStoreBlocks, address, BlockStride(stride));
  operation.sources[0] = source.reg[0].value;
  core::Record(call, Masked(operation, mask));
}

template <MaskDist kDist>
void EmitStoreMask(const char* call, uint64_t address, Mask mask) {
  using enum isa::reg::MaskForm;
  static_assert(kDist != MaskDist::DIST_DS, "a mask is stored with DIST_NORM or DIST_PACK");
  core::Record(call, {.opcode = Opcode::kStoreMask,
                      .mode = Code(kDist == MaskDist::DIST_PACK ? kPack : kNormal),
                      .scalar = address,
                      .sources = {mask.value}});
}

template <class R>
void EmitStoreUnAlign(const char* call, uint64_t address, R& source, Carry& carry, int64_t bytes) {
  Operation operation = OnUb<R>(Opcode::kStoreUnAlign, address, bytes);
  if constexpr (kForm<R>.pair) {
    wide::Store(call, operation, SourceOf(source), &carry.value, kNoSource);
  } else {
    operation.sources[0] = source.reg[0].value;
    operation.sources[1] = carry.value;
    core::Record(call, operation, &carry.value);
  }
}

template <class T>
void EmitStoreMaskUnAlign(const char* call, T*& pointer, Mask mask, Carry& carry) {
  constexpr int32_t kBytes = isa::reg::kMaskBytes / sizeof(T);
  core::Record(call,
               {.opcode = Opcode::kStoreMaskUnAlign,
                .type = UnsignedOfBytes(sizeof(T)),
                .count = kBytes,
                .scalar = Advance<PostLiteral::POST_MODE_UPDATE>(pointer, kBytes),
                .sources = {mask.value, carry.value}},
               &carry.value);
}

template <class R, class Indices>
void EmitScatter(const char* call, uint64_t address, R& source, Indices& indices, Mask mask) {
  Operation operation = Masked(OnUb<R>(Opcode::kScatter, address), mask);
  if constexpr (sizeof(typename R::ActualT) == 8) {
    wide::Store(call, operation, SourceOf(source), nullptr, SourceOf(indices));
  } else {
    operation.source_type = kType<Indices>;
    operation.sources[0] = source.reg[0].value;
    operation.sources[1] = indices.reg[0].value;
    core::Record(call, operation);
  }
}

}  // namespace aicsim::registers

namespace AscendC::Reg {

#define AICSIM_STORE_ALIGN(Name)                                                                  \
  template <class T = DefaultType, StoreDist dist = StoreDist::DIST_NORM, face::TensorOf<T> U>    \
  void Name(T* dstAddr, U& srcReg, MaskReg mask) {                                                \
    face::EmitStore<dist>(#Name, face::AddressOf(dstAddr), mask, srcReg);                         \
  }                                                                                               \
  template <class T = DefaultType, StoreDist dist = StoreDist::DIST_NORM, face::TensorOf<T> U>    \
  void Name(T* dstAddr, U& srcReg, AddrReg offset, MaskReg mask) {                                \
    face::EmitStore<dist>(#Name, face::AddressOf(dstAddr, offset.bytes), mask, srcReg);           \
  }                                                                                               \
  template <class T = DefaultType, PostLiteral postMode, StoreDist dist = StoreDist::DIST_NORM,   \
            face::TensorOf<T> U>                                                                  \
  void Name(T*& dstAddr, U& srcReg, int32_t postUpdateStride, MaskReg mask) {                     \
    face::EmitStore<dist>(#Name,                                                                  \
                          face::Advance<postMode>(dstAddr, face::BytesIn<T>(postUpdateStride)),   \
                          mask, srcReg);                                                          \
  }                                                                                               \
  template <class T = DefaultType, StoreDist dist, face::TensorOf<T> U>                           \
  void Name(T* dstAddr, U& srcReg0, U& srcReg1, MaskReg mask) {                                   \
    face::EmitStore<dist>(#Name, face::AddressOf(dstAddr), mask, srcReg0, srcReg1);               \
  }                                                                                               \
  template <class T = DefaultType, StoreDist dist, face::TensorOf<T> U>                           \
  void Name(T* dstAddr, U& srcReg0, U& srcReg1, AddrReg offset, MaskReg mask) {                   \
    face::EmitStore<dist>(#Name, face::AddressOf(dstAddr, offset.bytes), mask, srcReg0, srcReg1); \
  }                                                                                               \
  template <class T = DefaultType, DataCopyMode dataMode, face::TensorOf<T> U>                    \
  void Name(T* dstAddr, U& srcReg, uint32_t dataBlockStride, MaskReg mask) {                      \
    face::EmitStoreBlocks(#Name, face::AddressOf(dstAddr), srcReg, dataBlockStride, mask);        \
  }                                                                                               \
  template <class T = DefaultType, DataCopyMode dataMode, PostLiteral postMode,                   \
            face::TensorOf<T> U>                                                                  \
  void Name(T*& dstAddr, U& srcReg, uint32_t dataBlockStride, uint32_t repeatStride,              \
            MaskReg mask) {                                                                       \
    const int64_t step = face::BlockStride(repeatStride) * face::kBlockBytes;                     \
    face::EmitStoreBlocks(#Name, face::Advance<postMode>(dstAddr, step), srcReg, dataBlockStride, \
                          mask);                                                                  \
  }                                                                                               \
  template <class T, MaskDist dist = MaskDist::DIST_NORM>                                         \
  void Name(T* dstAddr, MaskReg mask, AddrReg offset = {}) {                                      \
    face::EmitStoreMask<dist>(#Name, face::AddressOf(dstAddr, offset.bytes), mask);               \
  }                                                                                               \
  template <class T, PostLiteral postMode, MaskDist dist = MaskDist::DIST_NORM>                   \
  void Name(T*& dstAddr, MaskReg mask, int32_t offset) {                                          \
    face::EmitStoreMask<dist>(#Name, face::Advance<postMode>(dstAddr, offset), mask);             \
  }
AICSIM_STORE_ALIGN(StoreAlign)
AICSIM_STORE_ALIGN(DataCopy)
#undef AICSIM_STORE_ALIGN

#define AICSIM_STORE_UNALIGN(Name)                                                                 \
  template <class T = DefaultType, PostLiteral postMode = PostLiteral::POST_MODE_UPDATE,           \
            face::TensorOf<T> U>                                                                   \
  void Name(T*& dstAddr, U& srcReg, UnalignReg& ureg, uint32_t postUpdateStride) {                 \
    static_assert(postMode == PostLiteral::POST_MODE_UPDATE, #Name " always updates its pointer"); \
    const int64_t bytes = face::BytesIn<T>(postUpdateStride);                                      \
    face::EmitStoreUnAlign(#Name, face::Advance<postMode>(dstAddr, bytes), srcReg, ureg, bytes);   \
  }                                                                                                \
  template <class T = DefaultType, PostLiteral postMode = PostLiteral::POST_MODE_UPDATE,           \
            face::TensorOf<T> U>                                                                   \
  void Name(T*& dstAddr, U& srcReg, UnalignReg& ureg, AddrReg& areg) {                             \
    constexpr int64_t kBytes = aicsim::isa::reg::kRegisterBytes;                                   \
    face::EmitStoreUnAlign(#Name, face::AddressOf(dstAddr, areg.bytes), srcReg, ureg, kBytes);     \
    areg.bytes += kBytes;                                                                          \
  }                                                                                                \
  template <class T = DefaultType, PostLiteral postMode = PostLiteral::POST_MODE_UPDATE,           \
            face::TensorOf<T> U>                                                                   \
  void Name(T* dstAddr, U& srcReg, UnalignReg& ureg) {                                             \
    static_assert(!face::kForm<U>.pair, #Name " at AR takes no RegTraitNumTwo");                   \
    face::StoreAtAr(#Name, srcReg.reg[0], ureg, face::AddressOf(dstAddr),                          \
                    postMode == PostLiteral::POST_MODE_UPDATE);                                    \
  }                                                                                                \
  template <class T>                                                                               \
  void Name(T*& dstAddr, MaskReg mask, UnalignReg& ureg) {                                         \
    face::EmitStoreMaskUnAlign(#Name, dstAddr, mask, ureg);                                        \
  }                                                                                                \
  template <class T, PostLiteral postMode = PostLiteral::POST_MODE_UPDATE>                         \
  void Name##Post(T*& dstAddr, UnalignReg& ureg, int32_t postUpdateStride) {                       \
    face::FlushCarry(#Name "Post", ureg,                                                           \
                     face::Advance<postMode>(dstAddr, face::BytesIn<T>(postUpdateStride)));        \
  }                                                                                                \
  template <class T>                                                                               \
  void Name##Post(T*& dstAddr, UnalignReg& ureg, AddrReg areg) {                                   \
    face::FlushCarry(#Name "Post", ureg, face::AddressOf(dstAddr, areg.bytes));                    \
  }                                                                                                \
  template <class T>                                                                               \
  void Name##Post(T* dstAddr, UnalignReg& ureg) {                                                  \
    face::FlushCarry(#Name "Post", ureg, face::AddressOf(dstAddr), aicsim::isa::reg::kUsesAr);     \
  }
AICSIM_STORE_UNALIGN(StoreUnAlign)
AICSIM_STORE_UNALIGN(DataCopyUnAlign)
#undef AICSIM_STORE_UNALIGN

template <class T = DefaultType, face::TensorOf<T> U>
void Store(T* dstAddr, U& srcReg, uint32_t count = aicsim::isa::reg::kRegisterBytes / sizeof(T)) {
  UnalignReg carry;
  const int64_t bytes = face::BytesIn<T>(count);
  face::EmitStoreUnAlign("Store", face::AddressOf(dstAddr), srcReg, carry, bytes);
  face::FlushCarry("Store", carry, face::AddressOf(dstAddr, bytes));
}

#define AICSIM_SCATTER(Name)                                                   \
  template <class T = DefaultType, class U = DefaultType, face::TensorOf<T> S, \
            face::TensorOf<U> V>                                               \
  void Name(T* baseAddr, S& srcReg, V& index, MaskReg mask) {                  \
    face::EmitScatter(#Name, face::AddressOf(baseAddr), srcReg, index, mask);  \
  }
AICSIM_SCATTER(Scatter)
AICSIM_SCATTER(DataCopyScatter)
#undef AICSIM_SCATTER

}  // namespace AscendC::Reg
