// AscendC::Reg on elements of up to 32 bits, against plain loops.
#include <algorithm>

#include "kernels/api/ascendc/dump.h"
#include "kernels/api/ascendc/pipe.h"
#include "kernels/api/ascendc/queue.h"
#include "kernels/api/ascendc/transfer/api.h"
#include "tests/kernels/registers/reg_bench.h"

namespace aicsim::test {
namespace {

using AscendC::CMPMODE;
using AscendC::RoundMode;
using enum Reg::HighLowPart;
using enum Reg::MaskMergeMode;
using enum Reg::PostLiteral;
using Reg::LoadDist;
using Reg::MaskReg;
using Reg::RegTensor;
using Reg::StoreDist;

constexpr uint32_t kLanes = 64;
constexpr uint32_t kActive = 41;

class RegApi : public RegBench {
 protected:
  // Lanes past the mask become zero.
  template <class T = float>
  void Zeroing(const std::function<Real(Real d, Real a, Real b)>& expected, auto call,
               Real tolerance = 0) {
    Check(
        kLanes,
        [&](size_t i) { return i < kActive ? RoundTo(d_.type, expected(D(i), A(i), B(i))) : 0; },
        OnRegisters<T>(kActive, call), tolerance);
  }
};

#define EXPECT_LANES(T, call, value, ...)                             \
  {                                                                   \
    SCOPED_TRACE(#call);                                              \
    Zeroing<T>([]([[maybe_unused]] Real d, [[maybe_unused]] Real a,   \
                  [[maybe_unused]] Real b) -> Real { return value; }, \
               AICSIM_CALLING(Reg::call) __VA_OPT__(, ) __VA_ARGS__); \
  }

TEST_F(RegApi, FloatFunctionsTakeTheirOperandsInOrder) {
  Fill<float>(-4, 4);
  EXPECT_LANES(float, Add(d, a, b, m), a + b)
  EXPECT_LANES(float, Sub(d, a, b, m), a - b)
  EXPECT_LANES(float, Mul(d, a, b, m), a* b)
  EXPECT_LANES(float, Div(d, a, b, m), a / b)
  EXPECT_LANES(float, Max(d, a, b, m), std::max(a, b))
  EXPECT_LANES(float, Min(d, a, b, m), std::min(a, b))
  EXPECT_LANES(float, Prelu(d, a, b, m), a > 0 ? a : a * b)
  EXPECT_LANES(float, AbsSub(d, a, b, m), std::abs(a - b))
  EXPECT_LANES(float, MulAddDst(d, a, b, m), a* b + d)
  EXPECT_LANES(float, MulDstAdd(d, a, b, m), d* a + b)
  EXPECT_LANES(float, Axpy(d, a, 3.0F, m), 3 * a + d)
  EXPECT_LANES(float, Adds(d, a, 2, m), a + 2)
  EXPECT_LANES(float, Muls(d, a, 0.5, m), a / 2)
  EXPECT_LANES(float, Maxs(d, a, 1.0F, m), std::max<Real>(a, 1))
  EXPECT_LANES(float, Mins(d, a, 1.0F, m), std::min<Real>(a, 1))
  EXPECT_LANES(float, LeakyRelu(d, a, 0.25F, m), a > 0 ? a : a / 4)
  EXPECT_LANES(float, Abs(d, a, m), std::abs(a))
  EXPECT_LANES(float, Neg(d, a, m), -a)
  EXPECT_LANES(float, Relu(d, a, m), std::max<Real>(a, 0))
  EXPECT_LANES(float, Exp(d, a, m), std::exp(a), 1e-5)
  EXPECT_LANES(float, ExpSub(d, a, b, m), std::exp(a - b), 2e-3)
  Fill<float>(0.5, 9);
  EXPECT_LANES(float, Sqrt(d, a, m), std::sqrt(a))
  EXPECT_LANES(float, Ln(d, a, m), std::log(a), 1e-6)
  EXPECT_LANES(float, Log2(d, a, m), std::log2(a), 1e-6)
  EXPECT_LANES(float, Log10(d, a, m), std::log10(a), 1e-6)
}

TEST_F(RegApi, IntegerFunctions) {
  Fill<int32_t>(-9999, 9999);
  EXPECT_LANES(int32_t, And(d, a, b, m), int(a) & int(b))
  EXPECT_LANES(int32_t, Or(d, a, b, m), int(a) | int(b))
  EXPECT_LANES(int32_t, Xor(d, a, b, m), int(a) ^ int(b))
  EXPECT_LANES(int32_t, Not(d, a, m), -a - 1)
  EXPECT_LANES(int32_t, ShiftLefts(d, a, int16_t{3}, m), a * 8)
  EXPECT_LANES(int32_t, ShiftRights(d, a, int16_t{3}, m), std::floor(a / 8))
  Fill<uint8_t>(1, 255);
  Check(
      256, [](size_t) { return 0; },
      OnRegisters<uint8_t>(256, AICSIM_CALLING(Reg::ShiftLefts(d, a, int16_t{256}, m))));
}

TEST_F(RegApi, MergingKeepsInactiveLanes) {
  Fill<float>(-4, 4);
  Check(
      kActive, [&](size_t i) { return std::max(A(i), B(i)); },
      OnRegisters<float>(kActive, AICSIM_CALLING(Reg::Max<float, MERGING>(d, a, b, m))));
  Check(
      kActive, [&](size_t i) { return A(i); },
      OnRegisters<float>(kActive, AICSIM_CALLING(AscendC::MicroAPI::Copy(d, a, m))));
  Check(
      kActive, [](size_t) { return 7; },
      OnRegisters<float>(kActive, AICSIM_CALLING(Reg::Duplicate<float, MERGING>(d, 7, m))));
}

constexpr Reg::DivSpecificMode kExactDiv = {ZEROING, true,
                                            AscendC::DivAlgo::PRECISION_0ULP_FTZ_FALSE};
constexpr Reg::SqrtSpecificMode kExactSqrt = {ZEROING, true};

TEST_F(RegApi, OnlyTheirModesKeepSubnormals) {
  Fill<float>(4, 4);
  bench_.Fill(a_, 0x1p-140L, 0x1p-140L);
  const auto is = [](Real value) { return [=](size_t) { return value; }; };
  Check(kLanes, is(0), OnRegisters<float>(kLanes, AICSIM_CALLING(Reg::Div(d, a, b, m))));
  Check(kLanes, is(0x1p-142L),
        OnRegisters<float>(kLanes, AICSIM_CALLING(Reg::Div<float, &kExactDiv>(d, a, b, m))));
  Check(kLanes, is(0x1p-70L),
        OnRegisters<float>(kLanes, AICSIM_CALLING(Reg::Sqrt<float, &kExactSqrt>(d, a, m))));
}

TEST_F(RegApi, MasksChooseLanes) {
  Fill<float>(-4, 4);
  Check(
      kLanes, [&](size_t i) { return i < kActive && (A(i) < B(i)) != (A(i) >= 1) ? A(i) : B(i); },
      OnRegisters<float>(kActive, [](auto& d, auto& a, auto& b, MaskReg m) {
        MaskReg less;
        MaskReg large;
        Reg::Compare<float, CMPMODE::LT>(less, a, b, m);
        Reg::CompareScalar<float, CMPMODE::GE>(large, a, 1, m);
        Reg::Xor(less, less, large, m);
        Reg::Select(d, a, b, less);
      }));
}

TEST_F(RegApi, ReductionsAndShuffles) {
  Fill<int32_t>(-9999, 9999);
  const auto sum = [&](size_t first, size_t end) {
    Real total = 0;
    for (size_t i = first; i < std::min<size_t>(end, kActive); ++i) total += A(i);
    return total;
  };
  Check(
      kLanes, [&](size_t i) { return i == 0 ? sum(0, kLanes) : 0; },
      OnRegisters<int32_t>(kActive, AICSIM_CALLING(Reg::Reduce(d, a, m))));
  Check(
      kLanes, [&](size_t i) { return sum(8 * i, 8 * i + 8); },
      OnRegisters<int32_t>(kActive, AICSIM_CALLING(Reg::ReduceSumWithDataBlock(d, a, m))));
  Check(
      kLanes, [&](size_t i) { return i % 2 == 0 ? A(32 + i / 2) : B(32 + i / 2); },
      OnRegisters<int32_t>(0, AICSIM_CALLING(Reg::Interleave(a, d, a, b))));
  Check(
      kLanes, [&](size_t) { return A(kLanes - 1); },
      OnRegisters<int32_t>(kLanes, AICSIM_CALLING(Reg::Duplicate<int32_t, HIGHEST>(d, a, m))));
  Check(
      kLanes, [&](size_t i) { return A(kLanes - 1 - i); },
      OnRegisters<int32_t>(0, [](auto& d, auto& a, auto& b, MaskReg) {
        Reg::Arange<int32_t, Reg::IndexOrder::DECREASE_ORDER>(b, 0);
        Reg::Gather(d, a, reinterpret_cast<RegTensor<uint32_t>&>(b));
      }));
}

constexpr Reg::CastTrait kFloorToOdd = {Reg::RegLayout::ONE, Reg::SatMode::SAT, ZEROING,
                                        RoundMode::CAST_FLOOR};
constexpr Reg::CastTrait kEven = {Reg::RegLayout::ZERO, Reg::SatMode::UNKNOWN, ZEROING,
                                  RoundMode::UNKNOWN};

TEST_F(RegApi, ACastPlacesAndRoundsByItsTrait) {
  Fill<half, float>(-4, 4);
  Check(
      2 * kLanes,
      [&](size_t i) { return i % 2 == 0 ? 0 : RoundTo(d_.type, A(i / 2), RoundMode::CAST_FLOOR); },
      [] {
        RegTensor<float> wide;
        RegTensor<half> narrow;
        Reg::LoadAlign(wide, PointerTo<float>(1));
        Reg::Cast<half, float, kFloorToOdd>(narrow, wide, Reg::CreateMask<float>());
        Reg::StoreAlign(PointerTo<half>(0), narrow, Reg::CreateMask<half>());
      });
}

TEST_F(RegApi, PostUpdatesMoveTheKernelsPointers) {
  constexpr uint32_t kCount = 150;
  Fill<float, half>(-4, 4);
  auto* from = PointerTo<half>(1);
  auto* to = PointerTo<float>(0);
  Check(
      kCount, [&](size_t i) { return A(i); },
      [&] {
        for (uint32_t remaining = kCount; remaining != 0;) {
          const MaskReg mask = Reg::UpdateMask<float>(remaining);
          RegTensor<half> narrow;
          RegTensor<float> wide;
          Reg::DataCopy<half, POST_MODE_UPDATE, LoadDist::DIST_UNPACK_B16>(narrow, from, kLanes);
          Reg::Cast<float, half, kEven>(wide, narrow, mask);
          Reg::DataCopy<float, POST_MODE_UPDATE>(to, wide, kLanes, mask);
        }
      });
  EXPECT_EQ(registers::AddressOf(from), a_.address + 3 * kLanes * sizeof(half));
}

TEST_F(RegApi, AddressRegistersSumTheirTerms) {
  Fill<float>(-4, 4);
  Check(
      6 * kLanes, [&](size_t i) { return A(i / 192 * 8 + i / 64 % 3 * 200 + i % 64); },
      [] {
        for (uint16_t i = 0; i < 2; ++i) {
          for (uint16_t j = 0; j < 3; ++j) {
            RegTensor<float> value;
            Reg::LoadAlign(value, PointerTo<float>(1), Reg::CreateAddrReg<float>(i, 8, j, 200));
            Reg::StoreAlign(PointerTo<float>(0), value,
                            Reg::CreateAddrReg<float>(i, 192, j, kLanes), Reg::CreateMask<float>());
          }
        }
      });
}

template <LoadDist kLoad, StoreDist kStore = StoreDist::DIST_NORM>
void CopyWith() {
  RegTensor<uint16_t> value;
  Reg::LoadAlign<uint16_t, kLoad>(value, PointerTo<uint16_t>(1));
  Reg::StoreAlign<uint16_t, kStore>(PointerTo<uint16_t>(0), value, Reg::CreateMask<uint16_t>());
}

TEST_F(RegApi, ModesSpreadAndPack) {
  using enum LoadDist;
  Fill<uint16_t>(0, 65535);
  Check(128, [&](size_t) { return A(0); }, CopyWith<DIST_BRC_B16>);
  Check(128, [&](size_t i) { return A(i % 2); }, CopyWith<DIST_BRC_B32>);
  Check(128, [&](size_t i) { return A(i % 16); }, CopyWith<DIST_BLK>);
  Check(128, [&](size_t i) { return A(i / 16); }, CopyWith<DIST_E2B_B16>);
  Check(128, [&](size_t i) { return A(i / 2); }, CopyWith<DIST_US_B16>);
  Check(128, [&](size_t i) { return A(2 * i); }, CopyWith<DIST_DS_B16>);
  Check(64, [&](size_t i) { return A(2 * i); }, CopyWith<DIST_NORM, StoreDist::DIST_PACK_B32>);
  Check(2, [&](size_t i) { return A(i); }, CopyWith<DIST_NORM, StoreDist::DIST_FIRST_ELEMENT_B32>);
  Check(
      256, [&](size_t i) { return A(i ^ 1); },
      [] {
        RegTensor<uint16_t> even;
        RegTensor<uint16_t> odd;
        Reg::LoadAlign<uint16_t, DIST_DINTLV_B16>(even, odd, PointerTo<uint16_t>(1));
        Reg::StoreAlign<uint16_t, StoreDist::DIST_INTLV_B16>(PointerTo<uint16_t>(0), odd, even,
                                                             Reg::CreateMask<uint16_t>());
      });
}

TEST_F(RegApi, BlockStridesCountBlocksAndMayGoBack) {
  Fill<float>(-4, 4);
  Check(
      2 * kLanes, [&](size_t i) { return A(8 * (2 - i / 64 * 2 + i % 64 / 8 * 3) + i % 8); },
      [] {
        auto* from = PointerTo<float>(1) + 16;
        for (size_t i = 0; i < 2; ++i) {
          RegTensor<float> value;
          const MaskReg all = Reg::CreateMask<float>();
          Reg::LoadAlign<float, Reg::DataCopyMode::DATA_BLOCK_COPY, POST_MODE_UPDATE>(value, from,
                                                                                      3, -2, all);
          Reg::StoreAlign(PointerTo<float>(0) + i * kLanes, value, all);
        }
      });
}

TEST_F(RegApi, UnalignedAccessesStream) {
  Fill<float>(-4, 4);
  Check(
      5 + 3 * 37, [&](size_t i) { return i < 5 ? D(i) : A(i - 2); },
      [] {
        auto* from = PointerTo<float>(1) + 3;
        auto* to = PointerTo<float>(0) + 5;
        Reg::UnalignRegForLoad in;
        Reg::UnalignRegForStore out;
        Reg::LoadUnAlignPre(in, from);
        for (int i = 0; i < 3; ++i) {
          RegTensor<float> value;
          Reg::LoadUnAlign(value, in, from, 37);
          Reg::StoreUnAlign(to, value, out, 37);
        }
        Reg::StoreUnAlignPost(to, out, 0);
      });
  Check(
      21, [&](size_t i) { return i == 0 ? D(0) : B(i + 6); },
      [] {
        RegTensor<float> value;
        Reg::Load(value, PointerTo<float>(2) + 7);
        Reg::Store(PointerTo<float>(0) + 1, value, 20);
      });
}

void KeepPositives() {
  Reg::UnalignReg out;
  for (size_t i = 0; i < 3; ++i) {
    RegTensor<float> value;
    MaskReg positive;
    Reg::LoadAlign(value, PointerTo<float>(1) + i * kLanes);
    Reg::Compares<float, CMPMODE::GT>(positive, value, 0, Reg::CreateMask<float>());
    Reg::Squeeze<float, Reg::GatherMaskMode::STORE_REG>(value, value, positive);
    Reg::StoreUnAlign(PointerTo<float>(0), value, out);
  }
  Reg::StoreUnAlignPost(PointerTo<float>(0), out);
}

TEST_F(RegApi, SqueezeAppendsAndCountsInAr) {
  Fill<float>(-4, 4);
  std::vector<Real> kept = bench_.Values(a_, size_t{3} * kLanes);
  std::erase_if(kept, [](Real value) { return value <= 0; });
  for (size_t i = 0; i < kept.size(); ++i) bench_.Expect(d_, i, kept[i]);
  bench_.Check(d_, [&] {
    AscendC::ClearSpr<AscendC::SpecialPurposeReg::AR>();
    AscendC::VF_CALL<KeepPositives>();
    EXPECT_EQ(Reg::GetSpr<AscendC::SpecialPurposeReg::AR>(), kept.size() * sizeof(float));
  });
}

TEST_F(RegApi, AStoreAtArWithoutUpdateLeavesAr) {
  constexpr size_t kKept = 3;
  Fill<float>(-4, 4);
  for (size_t i = 0; i < 2 * kKept; ++i) bench_.Expect(d_, i, A(i / kKept * kLanes + i % kKept));
  bench_.Check(d_, [&] {
    AscendC::ClearSpr<AscendC::SpecialPurposeReg::AR>();
    __VEC_SCOPE__ {
      Reg::RegTensor<float> value;
      Reg::UnalignRegForStore out;
      const MaskReg kept = Reg::CreateMask<float, Reg::MaskPattern::VL3>();
      for (size_t i = 0; i < 2; ++i) {
        Reg::LoadAlign(value, PointerTo<float>(1) + i * kLanes);
        Reg::Squeeze<float, Reg::GatherMaskMode::STORE_REG>(value, value, kept);
        Reg::StoreUnAlign<float, Reg::PostLiteral::POST_MODE_NORMAL>(
            PointerTo<float>(0) + i * kKept, value, out);
      }
      Reg::StoreUnAlignPost(PointerTo<float>(0) + 2 * kKept, out);
    }
    EXPECT_EQ(Reg::GetSpr<AscendC::SpecialPurposeReg::AR>(), 0);
  });
}

TEST_F(RegApi, AMaskSurvivesUb) {
  Fill<float>(-4, 4);
  Check(
      kLanes, [&](size_t i) { return A(i) < B(i) ? A(i) : B(i); },
      OnRegisters<float>(kLanes, [](auto& d, auto& a, auto& b, MaskReg m) {
        auto* place = PointerTo<uint32_t>(3);
        Reg::Compare<float, CMPMODE::LT>(m, a, b, m);
        Reg::StoreAlign<uint32_t, POST_MODE_UPDATE>(place, m, 64);  // This step counts bytes.
        Reg::LocalMemBar<Reg::MemType::VEC_STORE, Reg::MemType::VEC_LOAD>();
        Reg::LoadAlign(m, place - 16);
        Reg::Select(d, a, b, m);
      }));
}

TEST_F(RegApi, AQueueOrdersAFunctionBetweenItsCopies) {
  using enum AscendC::TPosition;
  float* data = bench_.device().Upload(std::vector<float>(kLanes, 3));
  bench_.Run([&] {
    AscendC::TPipe pipe;
    AscendC::TQueBind<VECIN, VECOUT, 1> queue;
    AscendC::GlobalTensor<float> global;
    global.SetGlobalBuffer(data);
    pipe.InitBuffer(queue, 1, kLanes * sizeof(float));
    auto tile = queue.AllocTensor<float>();
    AscendC::DataCopy(tile, global, kLanes);
    queue.EnQue<VECIN, VECCALC>(tile);
    tile = queue.DeQue<VECIN, VECCALC, float>();
    __VEC_SCOPE__ {
      auto* place = reinterpret_cast<float*>(tile.GetPhyAddr());
      RegTensor<float> value;
      Reg::LoadAlign(value, place);
      Reg::Neg(value, value, Reg::CreateMask<float>());
      Reg::StoreAlign(place, value, Reg::CreateMask<float>());
    }
    queue.EnQue<VECCALC, VECOUT>(tile);
    tile = queue.DeQue<VECCALC, VECOUT, float>();
    AscendC::DataCopy(global, tile, kLanes);
    queue.FreeTensor(tile);
  });
  EXPECT_EQ(bench_.device().Download(data, kLanes), std::vector<float>(kLanes, -3));
}

TEST_F(RegApi, DumpsShowTheMiddleOfAFunction) {
  Fill<int32_t>(0, 9);
  testing::internal::CaptureStdout();
  Check(
      kLanes, [](size_t i) { return 2 * (5 + i); },
      [] {
        RegTensor<int32_t> value;
        const MaskReg all = Reg::CreateMask<int32_t>();
        asc_dump(value, 1, 2);
        Reg::Arange(value, 5);
        asc_dump_reg<int32_t>(value, 2, 3);
        Reg::Add(value, value, value, all);
        Reg::StoreAlign(PointerTo<int32_t>(0), value, all);
        asc_dump_ubuf(PointerTo<int32_t>(0), 3, 2);
      });
  const std::string printed = testing::internal::GetCapturedStdout();
  EXPECT_TRUE(Mentions(printed, "dump_size=2\n(not written in this vector function)"));
  EXPECT_TRUE(Mentions(printed, "desc=2, data_type=int32, position=REG, dump_size=3\n[5, 6, 7]"));
  EXPECT_TRUE(Mentions(printed, "position=UB, dump_size=2\n[10, 12]"));
}

}  // namespace
}  // namespace aicsim::test
