// AscendC::Reg on 64-bit and complex elements, in one register and in pairs, against plain C++.
#include <algorithm>
#include <complex>

#include "tests/kernels/registers/reg_bench.h"

namespace aicsim::test {
namespace {

using AscendC::CMPMODE;
using Reg::MaskReg;
using Reg::RegTensor;

template <class Element, const Reg::RegTrait& kOwnTrait>
struct Holding {
  using T = Element;
  static constexpr const Reg::RegTrait& kTrait = kOwnTrait;
  static constexpr uint32_t kLanes = 256 * kOwnTrait.REG_NUM / sizeof(T);
  static constexpr uint32_t kActive = kLanes - 5;
};

template <class H>
class RegIntegers : public RegBench {
 protected:
  using T = typename H::T;

  // With some elements whose high words tie, some equal ones and some small divisors.
  RegIntegers() {
    Fill<T>(Real{std::numeric_limits<T>::min()} / 2, std::numeric_limits<T>::max());
    for (size_t i = 0; i < H::kLanes; i += 4) {
      bench_.Set(b_, i, static_cast<T>(A(i)) ^ (i % 8 == 0 ? 0x80000001U : 0U));
      bench_.Set(b_, i + 1, 7 + i);
    }
  }

  void Zeroing(T (*expected)(T d, T a, T b), auto call) {
    Check(
        H::kLanes, [&](size_t i) { return i < H::kActive ? expected(D(i), A(i), B(i)) : T{0}; },
        OnRegisters<T, H::kTrait>(H::kActive, call));
  }
};
using IntegerHoldings =
    testing::Types<Holding<int64_t, Reg::RegTraitNumOne>, Holding<int64_t, Reg::RegTraitNumTwo>,
                   Holding<uint64_t, Reg::RegTraitNumTwo>>;
TYPED_TEST_SUITE(RegIntegers, IntegerHoldings);

#define EXPECT_LANES(value, ...)                                   \
  {                                                                \
    SCOPED_TRACE(#__VA_ARGS__);                                    \
    using T = typename TypeParam::T;                               \
    this->Zeroing([]([[maybe_unused]] T d, [[maybe_unused]] T a,   \
                     [[maybe_unused]] T b) -> T { return value; }, \
                  AICSIM_CALLING(__VA_ARGS__));                    \
  }

TYPED_TEST(RegIntegers, Arithmetic) {
  EXPECT_LANES(uint64_t(a) + b, Reg::Add(d, a, b, m))
  EXPECT_LANES(uint64_t(a) - b, Reg::Sub(d, a, b, m))
  EXPECT_LANES(uint64_t(a) * b, Reg::Mul(d, a, b, m))
  EXPECT_LANES(uint64_t(a) * b + d, Reg::MulAddDst(d, a, b, m))
  EXPECT_LANES(a / b, Reg::Div(d, a, b, m))
  EXPECT_LANES(std::max(a, b), Reg::Max(d, a, b, m))
  EXPECT_LANES(std::min(a, b), Reg::Min(d, a, b, m))
  EXPECT_LANES(uint64_t(a) - 3, Reg::Adds(d, a, -3, m))
  EXPECT_LANES(a ^ b, Reg::Xor(d, a, b, m))
  EXPECT_LANES(~a, Reg::Not(d, a, m))
  EXPECT_LANES(0x123456789a, Reg::Duplicate(d, 0x123456789a, m))
  if constexpr (std::is_signed_v<typename TypeParam::T>) {
    EXPECT_LANES(std::abs(a), Reg::Abs(d, a, m))
    EXPECT_LANES(-a, Reg::Neg(d, a, m))
    EXPECT_LANES(std::max<T>(a, 0), Reg::Relu(d, a, m))
  }
}

TYPED_TEST(RegIntegers, ShiftsCrossTheWords) {
  using T = typename TypeParam::T;
  constexpr uint32_t kLanes = TypeParam::kLanes;
  for (const int16_t count : {0, 1, 31, 32, 33, 63}) {
    SCOPED_TRACE(count);
    this->Check(
        kLanes, [&](size_t i) { return static_cast<T>(static_cast<T>(this->A(i)) << count); },
        this->template OnRegisters<T, TypeParam::kTrait>(
            kLanes, [=](auto& d, auto& a, auto&, MaskReg m) { Reg::ShiftLefts(d, a, count, m); }));
    this->Check(
        kLanes, [&](size_t i) { return static_cast<T>(this->A(i)) >> count; },
        this->template OnRegisters<T, TypeParam::kTrait>(
            kLanes, [=](auto& d, auto& a, auto&, MaskReg m) { Reg::ShiftRights(d, a, count, m); }));
  }
}

template <CMPMODE kMode>
void MarkWhere(auto& d, auto& a, auto& b, MaskReg mask) {
  Reg::Compare<Reg::DefaultType, kMode>(mask, a, b, mask);
  Reg::Duplicate(d, 1, mask);
}

TYPED_TEST(RegIntegers,
           Comparisons){EXPECT_LANES(a == b, MarkWhere<CMPMODE::EQ>(d, a, b, m))
                            EXPECT_LANES(a != b, MarkWhere<CMPMODE::NE>(d, a, b, m))
                                EXPECT_LANES(a < b, MarkWhere<CMPMODE::LT>(d, a, b, m))
                                    EXPECT_LANES(a >= b, MarkWhere<CMPMODE::GE>(d, a, b, m))}

TYPED_TEST(RegIntegers, MergingAndReductions) {
  using T = typename TypeParam::T;
  using H = TypeParam;
  const auto on = [](auto call) { return RegBench::OnRegisters<T, H::kTrait>(H::kActive, call); };
  this->Check(
      H::kActive, [&](size_t i) { return this->A(i); }, on(AICSIM_CALLING(Reg::Move(d, a, m))));

  const std::vector<Real> values = this->bench_.Values(this->a_, H::kActive);
  uint64_t sum = 0;
  for (const Real value : values) sum += static_cast<T>(value);
  this->Check(
      H::kLanes, [&](size_t i) { return i == 0 ? static_cast<T>(sum) : 0; },
      on(AICSIM_CALLING(Reg::ReduceSum(d, a, m))));
  const auto best = std::ranges::max_element(values);
  this->Check(
      H::kLanes, [&](size_t i) { return i == 0   ? *best
                                        : i == 1 ? best - values.begin()
                                                 : 0; },
      on(AICSIM_CALLING(Reg::ReduceMax(d, a, m))));
}

TYPED_TEST(RegIntegers, IndexedAndUnalignedAccesses) {
  using T = typename TypeParam::T;
  using H = TypeParam;
  this->Check(
      H::kActive + 2, [&](size_t i) { return i < 2 ? this->D(i) : this->A(3 * (i - 2)); },
      [] {
        uint32_t remaining = H::kActive;
        const MaskReg mask = Reg::UpdateMask<T, H::kTrait>(remaining);
        RegTensor<int32_t> counts;
        RegTensor<T, H::kTrait> value;
        auto& indices = reinterpret_cast<RegTensor<uint32_t>&>(counts);
        Reg::Arange(counts, 0);
        Reg::Muls(counts, counts, 3, Reg::CreateMask<int32_t>());
        Reg::Gather(value, PointerTo<T>(1), indices, mask);
        Reg::Arange(counts, 2);
        Reg::Scatter(PointerTo<T>(0), value, indices, mask);
      });
  this->Check(
      1 + 2 * H::kActive, [&](size_t i) { return i == 0 ? this->D(0) : this->B(i + 2); },
      [] {
        auto* from = PointerTo<T>(2) + 3;
        auto* to = PointerTo<T>(0) + 1;
        Reg::UnalignReg in;
        Reg::UnalignReg out;
        Reg::LoadUnAlignPre(in, from);
        for (int i = 0; i < 2; ++i) {
          RegTensor<T, H::kTrait> value;
          Reg::LoadUnAlign(value, in, from, H::kActive);
          Reg::StoreUnAlign(to, value, out, H::kActive);
        }
        Reg::StoreUnAlignPost(to, out, 0);
      });
}

using RegPairs = RegBench;
using Pair = RegTensor<int64_t, Reg::RegTraitNumTwo>;
constexpr Reg::CastTrait kNearest = {Reg::RegLayout::ZERO, Reg::SatMode::NO_SAT,
                                     Reg::MaskMergeMode::ZEROING, AscendC::RoundMode::CAST_RINT};

TEST_F(RegPairs, ConvertWithoutGaps) {
  const auto widen = [](auto convert) {
    return [=] {
      RegTensor<int32_t> narrow;
      Pair wide;
      Reg::LoadAlign(narrow, PointerTo<int32_t>(1));
      convert(wide, narrow, narrow, Reg::CreateMask<int32_t>());
      Reg::StoreAlign(PointerTo<int64_t>(0), wide, Reg::CreateMask<int32_t>());
    };
  };
  Fill<int64_t, int32_t>(-2e9, 2e9);
  Check(64, [&](size_t i) { return A(i); }, widen(AICSIM_CALLING(Reg::UnPack(d, a))));
  Check(
      64, [&](size_t i) { return A(i); },
      widen(AICSIM_CALLING(Reg::Cast<int64_t, int32_t, kNearest>(d, a, m))));
  Check(
      64, [](size_t i) { return 0xfffffff0LL + i; },
      widen(AICSIM_CALLING(Reg::Arange(d, 0xfffffff0LL))));

  Fill<float, int64_t>(-1e18, 1e18);
  Check(
      64, [&](size_t i) { return RoundTo(d_.type, A(i)); },
      [] {
        Pair wide;
        RegTensor<float> narrow;
        const MaskReg all = Reg::CreateMask<float>();
        Reg::LoadAlign(wide, PointerTo<int64_t>(1));
        Reg::Cast<float, int64_t, kNearest>(narrow, wide, all);
        Reg::StoreAlign(PointerTo<float>(0), narrow, all);
      });
}

TEST_F(RegPairs, KeepLowWordsInTheFirstRegister) {
  Fill<uint32_t>(0, 4e9);
  Check(
      64, [&](size_t i) { return A(2 * i); },
      [] {
        Pair wide;
        Reg::LoadAlign(wide, PointerTo<int64_t>(1));
        Reg::StoreAlign(PointerTo<uint32_t>(0), reinterpret_cast<RegTensor<uint32_t>&>(wide.reg[0]),
                        Reg::CreateMask<uint32_t>());
      });
}

template <class H>
class RegComplex : public RegBench {
 protected:
  using Number = std::complex<Real>;
  using Part = typename H::T::EleType;

  void Zeroing(Number (*expected)(Number a, Number b), auto call) {
    Fill<Part>(1, 3);
    for (size_t i = 0; i < H::kLanes; i += 3) bench_.Set(b_, 2 * i, -B(2 * i));
    const auto part = [&](size_t i) -> Real {
      const size_t first = i / 2 * 2;
      const Number result = expected({A(first), A(first + 1)}, {B(first), B(first + 1)});
      return i / 2 >= H::kActive ? 0 : i == first ? result.real() : result.imag();
    };
    Check(2 * H::kLanes, part, OnRegisters<typename H::T, H::kTrait>(H::kActive, call),
          sizeof(Part) == 2 ? 2e-2 : 3e-6);
  }
};
using ComplexHoldings = testing::Types<Holding<complex64, Reg::RegTraitNumOne>,
                                       Holding<complex32, Reg::RegTraitNumTwo>>;
TYPED_TEST_SUITE(RegComplex, ComplexHoldings);

TYPED_TEST(RegComplex, Arithmetic) {
  using Number = std::complex<Real>;
  this->Zeroing([](Number a, Number b) { return a - b; }, AICSIM_CALLING(Reg::Sub(d, a, b, m)));
  this->Zeroing([](Number a, Number b) { return a * b; }, AICSIM_CALLING(Reg::Mul(d, a, b, m)));
  this->Zeroing([](Number a, Number b) { return a / b; }, AICSIM_CALLING(Reg::Div(d, a, b, m)));
  this->Zeroing([](Number a, Number) { return a * Number(2, -1); },
                AICSIM_CALLING(Reg::Muls(d, a, typename TypeParam::T(2, -1), m)));
}

TEST_F(RegPairs, TheMagnitudeOfAComplexNumberIsReal) {
  Fill<float>(-3, 3);
  Check(
      64, [&](size_t i) { return std::hypot(A(2 * i), A(2 * i + 1)); },
      [] {
        RegTensor<complex64, Reg::RegTraitNumTwo> number;
        RegTensor<float> magnitude;
        Reg::LoadAlign(number, PointerTo<complex64>(1));
        Reg::Abs(magnitude, number, Reg::CreateMask<float>());
        Reg::StoreAlign(PointerTo<float>(0), magnitude, Reg::CreateMask<float>());
      },
      1e-6);
}

}  // namespace
}  // namespace aicsim::test
