// The Matmul object, with the vendor's names. Each call goes straight to aicsim::mm::Object.
#pragma once

#include "kernels/api/ascendc/pipe.h"
#include "kernels/api/matmul_object/object.h"
#include "kernels/api/matmul_object/tensors.h"
#include "kernels/api/matmul_object/types.h"

namespace aicsim::mm {

template <class Tensor, class T>
concept TensorOf = std::is_same_v<Tensor, AscendC::GlobalTensor<T>> ||
                   std::is_same_v<Tensor, AscendC::LocalTensor<T>>;

template <bool kByMessage, class A, class B, class C, class Bias, const auto& kConfig,
          class Callbacks, template <const auto&, class...> class MatmulPolicy>
class Matmul {
  using Chosen = MatmulPolicy<kConfig, Matmul, A, B, C, Bias>;
  static_assert(
      requires { Chosen::kPolicy; } && std::is_empty_v<Chosen>,
      "aicsim supports only the built-in Matmul policies");

  static constexpr Traits kTraits{KindOf<A>(), KindOf<B>(), KindOf<C>(), KindOf<Bias>(),
                                  AscendC::ToMatmulConfig(kConfig), ConstantsOf(kConfig),
                                  Chosen::kPolicy, requires {B::indexPosition;
}, Callbacks::DataCopyOut, Callbacks::CopyA1, Callbacks::CopyB1
};  // namespace aicsim::mm

template <class T>
using Global = AscendC::GlobalTensor<T>;
template <class T>
using Local = AscendC::LocalTensor<T>;

public:
using AType = A;
using BType = B;
using CType = C;
using BiasType = Bias;
using SrcT = typename A::T;
using SrcAT = typename A::T;
using SrcBT = typename B::T;
using DstT = typename C::T;
using BiasT = typename Bias::T;
using ScaleT = isa::NarrowFloat<isa::ElementType::kF8E8M0>;
using L0cT = typename AscendC::GetMmDstType<SrcAT>::Type;
static constexpr bool kIsMix = kByMessage;

// The object takes its L1 from the block's TPipe, whichever is named here.
void Init(const TCubeTiling* cubeTiling, AscendC::TPipe* /*tpipe*/ = nullptr) {
  ascendc::cube::UseMatmulObject();
  object_.Init(cubeTiling);
}

void SetTensorA(const TensorOf<SrcAT> auto& a, bool isTransposeA = false) {
  object_.SetInput(Side::kA, ascendc::OperandOf(a), isTransposeA);
}
void SetTensorB(const TensorOf<SrcBT> auto& b, bool isTransposeB = false) {
  object_.SetInput(Side::kB, ascendc::OperandOf(b), isTransposeB);
}
void SetTensorA(SrcAT) __attribute__((unavailable("aicsim does not support a scalar A")));
void SetTensorB(SrcBT) __attribute__((unavailable("aicsim does not support a scalar B")));
void SetTensorScaleA(const TensorOf<ScaleT> auto& a, bool isTransposeScaleA = false) {
  object_.SetScales(Side::kA, ascendc::OperandOf(a), isTransposeScaleA);
}
void SetTensorScaleB(const TensorOf<ScaleT> auto& b, bool isTransposeScaleB = true) {
  object_.SetScales(Side::kB, ascendc::OperandOf(b), isTransposeScaleB);
}
void SetBias(const TensorOf<BiasT> auto& bias) { object_.SetBias(ascendc::OperandOf(bias)); }
void DisableBias() { object_.DisableBias(); }
void ClearBias() { object_.DisableBias(); }
void SetSparseIndex(const Global<uint8_t>& index) { object_.SetSparseIndex(index.operand()); }

void SetOrgShape(int orgM, int orgN, int orgK) { SetOrgShape(orgM, orgN, orgK, orgK); }
void SetOrgShape(int orgM, int orgN, int orgKa, int orgKb, int orgKc = 0) {
  object_.SetOrgShape(orgM, orgN, orgKa, orgKb, orgKc);
}
void SetSingleShape(int singleM, int singleN, int singleK) {
  object_.SetSingleShape("SetSingleShape", singleM, singleN, singleK);
}
void SetTail(int tailM = -1, int tailN = -1, int tailK = -1) {
  object_.SetSingleShape("SetTail", tailM, tailN, tailK);
}

void SetQuantScalar(uint64_t quantScalar) { object_.SetQuantScalar(quantScalar); }
void SetQuantVector(const TensorOf<uint64_t> auto& quantTensor) {
  object_.SetQuantVector(ascendc::OperandOf(quantTensor));
}
template <class... Arguments>
void SetAntiQuantScalar(const Arguments&...)
    __attribute__((unavailable("neither architecture 2201 nor 3510 has it")));
template <class... Arguments>
void SetAntiQuantVector(const Arguments&...)
    __attribute__((unavailable("neither architecture 2201 nor 3510 has it")));
void SetHF32(bool enableHF32 = false, int32_t transMode = 0) {
  object_.SetHf32(enableHF32, transMode);
}

void SetUserDefInfo(uint64_t tilingPtr) { object_.SetUserInfo(tilingPtr); }
void SetSelfDefineData(uint64_t dataPtr) { object_.SetUserData(dataPtr); }
template <class T>
void SetWorkspace(const Global<T>& addr) {
  object_.SetWorkspace(addr.operand());
}
template <class T>
void SetWorkspace(const T* addr, int /*size*/) {
  object_.SetWorkspace({.address = reinterpret_cast<uint64_t>(addr)});
}
// Only older architectures work in UB.
void SetLocalWorkspace(const Local<uint8_t>&) {}
void SetSubBlockIdx(uint8_t subBlockIdx) { object_.SetSubBlock(subBlockIdx); }
uint8_t GetSubBlockIdx() const { return object_.sub_block(); }

template <bool sync = true>
bool Iterate(bool enPartialSum = false) {
  return object_.Iterate(sync, enPartialSum, nullptr);
}
template <bool sync = true>
bool Iterate(bool enPartialSum, const Local<L0cT>& localCmatrix) {
  const isa::Operand l0c = ascendc::OperandOf(localCmatrix);
  return object_.Iterate(sync, enPartialSum, &l0c);
}

template <bool sync = true>
void GetTensorC(const TensorOf<DstT> auto& c, uint8_t enAtomic = 0,
                bool enSequentialWrite = false) {
  object_.GetTensorC(sync, ascendc::OperandOf(c), enAtomic, enSequentialWrite);
}
template <bool sync = true>
void GetTensorC(const Global<DstT>& gm, const Local<DstT>& co2Local, uint8_t enAtomic = 0,
                bool enSequentialWrite = false) {
  object_.GetTensorC(gm.operand(), ascendc::OperandOf(co2Local), enAtomic, enSequentialWrite);
}
template <bool sync = true>
Global<DstT> GetTensorC(uint8_t /*enAtomic*/ = 0, bool /*enSequentialWrite*/ = false) {
  return GlobalOf<DstT>(object_.NextTile());
}
void AsyncGetTensorC(const Local<DstT>& c) { GetTensorC<false>(c); }
void WaitGetTensorC() { object_.WaitForTile(); }

template <bool sync = true>
void IterateAll(const TensorOf<DstT> auto& c, uint8_t enAtomic = 0, bool enSequentialWrite = false,
                bool /*waitIterateAll*/ = false, bool fakeMsg = false) {
  object_.IterateAll(sync, ascendc::OperandOf(c), enAtomic, enSequentialWrite, fakeMsg);
}
void WaitIterateAll() { object_.Wait(); }

// A batch's matrices follow one another whatever enSequentialWrite says.
template <bool sync = true, bool waitIterateBatch = false>
  requires kByMessage
void IterateBatch(const TensorOf<DstT> auto& c, uint32_t batchA, uint32_t batchB,
                  bool /*enSequentialWrite*/, uint32_t matrixStrideA = 0,
                  uint32_t matrixStrideB = 0, uint32_t /*matrixStrideC*/ = 0,
                  bool enPartialSum = false, uint8_t enAtomic = 0) {
  object_.IterateBatch(sync, ascendc::OperandOf(c), {batchA, batchB, matrixStrideA, matrixStrideB},
                       enPartialSum, enAtomic);
}
void SetBatchNum(int32_t batchA, int32_t batchB)
  requires(!kByMessage)
{
  batch_a_ = batchA > 0 ? batchA : 0;
  batch_b_ = batchB > 0 ? batchB : 0;
}
// It only groups the stores of a batch, which aicsim makes one by one.
void SetNBatchOutNum(int32_t /*nBatchOutNum*/) {}
void IterateBatch(const TensorOf<DstT> auto& c, bool enPartialSum, uint8_t enAtomic,
                  bool /*enSequentialWrite*/, uint32_t matrixStrideA = 0,
                  uint32_t matrixStrideB = 0, uint32_t /*matrixStrideC*/ = 0)
  requires(!kByMessage)
{
  object_.IterateBatch(true, ascendc::OperandOf(c),
                       {batch_a_, batch_b_, matrixStrideA, matrixStrideB}, enPartialSum, enAtomic);
}
template <bool sync = true, bool waitIterateBatch = false>
void IterateNBatch(uint32_t batchLoop, uint32_t batchA, uint32_t batchB, bool /*enSequentialWrite*/,
                   uint32_t matrixStrideA = 0, uint32_t matrixStrideB = 0,
                   uint32_t /*matrixStrideC*/ = 0) {
  object_.IterateNBatch(sync, batchLoop, {batchA, batchB, matrixStrideA, matrixStrideB});
}
template <bool sync = true>
Global<DstT> GetBatchTensorC(uint32_t /*batchA*/, uint32_t /*batchB*/, bool = false) {
  return GlobalOf<DstT>(object_.NextBatch(nullptr));
}
template <bool sync = true>
void GetBatchTensorC(const Local<DstT>& c, uint32_t /*batchA*/, uint32_t /*batchB*/, bool = false) {
  const isa::Operand ub = ascendc::OperandOf(c);
  object_.NextBatch(&ub);
}
template <bool sync = true, class... Arguments>
auto GetBatchC(const Arguments&... arguments) {
  return GetBatchTensorC<sync>(arguments...);
}
void WaitIterateBatch() { object_.Wait(); }

void End() { object_.End(); }

Object& object() { return object_; }

private:
Object object_{kTraits, kByMessage};
uint32_t batch_a_ = 0;
uint32_t batch_b_ = 0;
}
;

// The arguments of REGIST_MATMUL_OBJ are objects, each followed by its tiling or by nothing. A
// tiling may be any pointer to one.
template <class Visit, class First, class... Rest>
void ForEachObject(const Visit& visit, First& first, const void* tiling = nullptr, Rest&&... rest) {
  visit(first, static_cast<const TCubeTiling*>(tiling));
  if constexpr (sizeof...(rest) != 0) ForEachObject(visit, rest...);
}

template <class... Arguments>
void InitEach(AscendC::TPipe* pipe, Arguments&&... arguments) {
  ForEachObject([pipe](auto& object, const TCubeTiling* tiling) { object.Init(tiling, pipe); },
                arguments...);
}

template <class... Arguments>
CrossCoreRegistration Register(AscendC::TPipe* /*pipe*/, uint8_t* workspace,
                               Arguments&&... arguments) {
  ascendc::cube::UseMatmulObject();
  CrossCoreRegistration::Entry entries[sizeof...(arguments)];
  uint32_t count = 0;
  ForEachObject(
      [&]<class Each>(Each& object, const TCubeTiling* tiling) {
        static_assert(Each::kIsMix, "a MatmulImpl takes Init, or needs ASCENDC_CUBE_ONLY");
        entries[count++] = {&object.object(), tiling};
      },
      arguments...);
  return {workspace, entries, count};
}

}  // namespace aicsim::mm

namespace AscendC {

template <class A_TYPE, class B_TYPE, class C_TYPE, class BIAS_TYPE = C_TYPE,
          const auto& MM_CFG = CFG_NORM, class MM_CB = MatmulCallBackFunc<>,
          template <const auto&, class...> class MATMUL_POLICY = Impl::Detail::MatmulPolicy>
using MatmulImpl =
    aicsim::mm::Matmul<false, A_TYPE, B_TYPE, C_TYPE, BIAS_TYPE, MM_CFG, MM_CB, MATMUL_POLICY>;

template <class A_TYPE, class B_TYPE, class C_TYPE, class BIAS_TYPE = C_TYPE,
          const auto& MM_CFG = CFG_NORM, class MM_CB = MatmulCallBackFunc<>,
          template <const auto&, class...> class MATMUL_POLICY = Impl::Detail::MatmulPolicy>
using MatmulClient =
    aicsim::mm::Matmul<true, A_TYPE, B_TYPE, C_TYPE, BIAS_TYPE, MM_CFG, MM_CB, MATMUL_POLICY>;

}  // namespace AscendC

namespace matmul = AscendC;
