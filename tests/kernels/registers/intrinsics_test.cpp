// The register intrinsics, against plain loops.
#include <algorithm>

#include "kernels/api/intrinsics/register.h"
#include "tests/kernels/registers/reg_bench.h"

namespace aicsim::test {
namespace {

// As tile libraries wrap a register.
template <class Vector>
struct Wrapped {
  Vector held;
  operator Vector&() { return held; }
};

using RegisterIntrinsics = RegBench;

template <class T>
using VectorOf = registers::Vector<ascendc::ElementTypeOf<T>()>;

template <class T>
VectorOf<T> Loaded(uint32_t area) {
  VectorOf<T> vector;
  vlds(vector, PointerTo<T>(area), 0, NORM);
  return vector;
}

template <class Vector>
void Keep(Vector vector, int32_t number = 0) {
  vsts(vector, PointerTo<uint8_t>(0), number * CCE_VL, NORM_B8, pset_b8(PAT_ALL));
}

vector_bool First32(uint32_t count) { return plt_b32(count, POST_UPDATE); }

constexpr size_t kActive = 41;

// `call` sees the registers d, a and b and the mask m; `lane` the values d, a and b.
#define CHECK_LANES(T, call, lane, inactive, ...)                   \
  {                                                                 \
    SCOPED_TRACE(#call);                                            \
    Check(                                                          \
        64,                                                         \
        [&](size_t i) -> Real {                                     \
          [[maybe_unused]] const T d = D(i);                        \
          [[maybe_unused]] const T a = A(i);                        \
          [[maybe_unused]] const T b = B(i);                        \
          return i < kActive ? T(lane) : T(inactive);               \
        },                                                          \
        [] {                                                        \
          Wrapped<VectorOf<T>> d = {Loaded<T>(0)};                  \
          [[maybe_unused]] Wrapped<VectorOf<T>> a = {Loaded<T>(1)}; \
          [[maybe_unused]] const auto b = Loaded<T>(2);             \
          [[maybe_unused]] const vector_bool m = First32(kActive);  \
          call;                                                     \
          Keep(d);                                                  \
        } __VA_OPT__(, ) __VA_ARGS__);                              \
    bench_.Fill(d_, 1, 100);                                        \
  }

TEST_F(RegisterIntrinsics, ComputeOnFloats) {
  Fill<float>(-4, 4);
  CHECK_LANES(float, vadd(d, a, b, m), a + b, 0);
  CHECK_LANES(float, vsub(d, a, b, m, MODE_ZEROING), a - b, 0);
  CHECK_LANES(float, vmul(d, a, b, m, MODE_MERGING), a* b, d);
  CHECK_LANES(float, vdiv(d, a, b, m), a / b, 0);
  CHECK_LANES(float, vmax(d, a, b, m), std::max(a, b), 0);
  CHECK_LANES(float, vmin(d, a, b, m), std::min(a, b), 0);
  CHECK_LANES(float, vabsdif(d, a, b, m), std::abs(a - b), 0);
  CHECK_LANES(float, vprelu(d, a, b, m), a > 0 ? a : a * b, 0);
  CHECK_LANES(float, vmula(d, a, b, m), std::fma(a, b, d), 0);
  CHECK_LANES(float, vmadd(d, a, b, m), std::fma(d, a, b), 0);
  CHECK_LANES(float, vaxpy(d, a, 3, m), std::fma(a, 3.0f, d), 0);
  CHECK_LANES(float, vadds(d, a, 3, m), a + 3, 0);
  CHECK_LANES(float, vmuls(d, a, half(0.5f), m), a / 2, 0);
  CHECK_LANES(float, vmaxs(d, a, 1.5, m), std::max(a, 1.5f), 0);
  CHECK_LANES(float, vmins(d, a, -1, m), std::min(a, -1.0f), 0);
  CHECK_LANES(float, vlrelu(d, a, 0.25f, m), a > 0 ? a : a / 4, 0);
  CHECK_LANES(float, vabs(d, a, m), std::abs(a), 0);
  CHECK_LANES(float, vneg(d, a, m), -a, 0);
  CHECK_LANES(float, vrelu(d, a, m), std::max(a, 0.0f), 0);
  CHECK_LANES(float, vexp(d, a, m), std::exp(a), 0, 1e-5);
  CHECK_LANES(float, vexpdif(d, a, b, m, PART_EVEN), std::exp(a - b), 0, 1e-3);
  CHECK_LANES(float, vln(d, d, m), std::log(d), 0, 1e-6);
  CHECK_LANES(float, vsqrt(d, d, m), std::sqrt(d), 0, 1e-6);
  CHECK_LANES(float, vtrc(d, a, ROUND_F, m), std::floor(a), 0);
  CHECK_LANES(float, vtrc(d, a, ROUND_C, m, MODE_MERGING), std::ceil(a), d);
  CHECK_LANES(float, vsel(d, a, b, m), a, b);
  CHECK_LANES(float, vmov(d, a, m, MODE_MERGING), a, d);
  CHECK_LANES(float, vdup(d, 7, m, MODE_MERGING), 7, d);
  CHECK_LANES(float, vdup(d, a, m, POS_HIGHEST, MODE_ZEROING), A(63), 0);
  CHECK_LANES(float, (vbr(d, 2.5), vsel(d, d, a, m)), 2.5, a);
}

TEST_F(RegisterIntrinsics, ComputeOnIntegers) {
  Fill<int32_t>(-1000, 1000);
  for (size_t i = 0; i < 64; ++i) bench_.Set(b_, i, (i % 2 == 0 ? 1.0 : -1.0) * (i % 9 + 1));
  CHECK_LANES(int32_t, vand(d, a, b, m), a& b, 0);
  CHECK_LANES(int32_t, vor(d, a, b, m), a | b, 0);
  CHECK_LANES(int32_t, vxor(d, a, b, m), a ^ b, 0);
  CHECK_LANES(int32_t, vnot(d, a, m), ~a, 0);
  CHECK_LANES(int32_t, vshls(d, a, int16_t{3}, m), a * 8, 0);
  CHECK_LANES(int32_t, vshrs(d, a, 3, m), a >> 3, 0);
  CHECK_LANES(int32_t, (vabs(d, b, m), vshl(d, a, d, m)), a << std::abs(b), 0);
  CHECK_LANES(int32_t, (vabs(d, b, m), vshr(d, a, d, m)), a >> std::abs(b), 0);
  CHECK_LANES(int32_t, vmod(d, a, b, m), a - b * std::floor(1.0 * a / b), 0);
  CHECK_LANES(int32_t, (vci(d, -5), vsel(d, d, a, m)), i - 5, a);
  CHECK_LANES(int32_t, (vci(d, 5, DEC_ORDER), vsel(d, d, a, m)), 5 + 63 - i, a);
}

TEST_F(RegisterIntrinsics, CompareAndCombineMasks) {
  Fill<int32_t>(-2, 2);
#define CHECK_MASK(call, lane) \
  CHECK_LANES(int32_t, vector_bool p; call; vbr(d, 0); vdup(d, 1, p, MODE_MERGING), lane, 0)
#define CHECK_COMPARISON(suffix, op)             \
  CHECK_MASK(vcmp_##suffix(p, a, b, m), a op b); \
  CHECK_MASK(vcmps_##suffix(p, a, -1, m), a op - 1)
  CHECK_COMPARISON(eq, ==);
  CHECK_COMPARISON(ne, !=);
  CHECK_COMPARISON(lt, <);
  CHECK_COMPARISON(le, <=);
  CHECK_COMPARISON(gt, >);
  CHECK_COMPARISON(ge, >=);
  CHECK_MASK(pand(p, pset_b32(PAT_M3), pset_b32(PAT_H), m), i % 3 == 0 && i < 32);
  CHECK_MASK(por(p, pset_b32(PAT_M4), pset_b32(PAT_VL3), m), i % 4 == 0 || i < 3);
  CHECK_MASK(pxor(p, pset_b32(PAT_Q), pge_b32(PAT_VL8), m), i >= 8 && i < 16);
  CHECK_MASK(pnot(p, pset_b16(PAT_VL16), m), i >= 8);
  CHECK_MASK(pmov(p, pset_b32(PAT_M4), m), i % 4 == 0);
  CHECK_MASK(psel(p, pset_b32(PAT_M3), pset_b8(PAT_ALLF), m), i % 3 == 0);
  CHECK_MASK(punpack(p, pset_b16(PAT_VL32), LOWER), i < 32);
  CHECK_MASK(ppack(p, pset_b32(PAT_VL32), LOWER), i < 16);
  CHECK_MASK(vector_bool q;
             pintlv_b32(p, q, pset_b32(PAT_VL8), pset_b32(PAT_ALLF)), i < 16 && i % 2 == 0);
  CHECK_MASK(vector_bool q;
             pdintlv_b32(q, p, pset_b32(PAT_VL3), pset_b32(PAT_VL2)), i == 0 || i == 32);
}

TEST_F(RegisterIntrinsics, CarryAcrossWords) {
  Fill<uint32_t>(0, UINT32_MAX);
  const auto sum = [&](size_t i) { return static_cast<uint64_t>(A(i) + B(i)); };
  const auto product = [&](size_t i) {
    return static_cast<uint64_t>(A(i)) * static_cast<uint64_t>(B(i));
  };
  Check(
      256,
      [&](size_t i) -> Real {
        const size_t lane = i % 64;
        const uint64_t words[] = {sum(lane), sum(lane) + (sum(lane) >> 32), product(lane),
                                  product(lane) >> 32};
        return static_cast<uint32_t>(words[i / 64]);
      },
      [] {
        const vector_bool all = pset_b32(PAT_ALL);
        const vector_u32 a = Loaded<uint32_t>(1);
        const vector_u32 b = Loaded<uint32_t>(2);
        vector_bool carry;
        vector_u32 words[4];
        vaddc(carry, words[0], a, b, all);
        vaddcs(carry, words[1], a, b, carry, all);
        vmull(words[2], words[3], a, b, all);
        for (int i = 0; i < 4; ++i) Keep(words[i], i);
      });
}

TEST_F(RegisterIntrinsics, ConversionsTakeTheirTagsInAnyOrder) {
  Fill<int16_t, float>(-50000, 50000);
  Check(
      128,
      [&](size_t i) -> Real {
        return std::clamp<Real>(i % 2 == 0 ? std::floor(A(i / 2)) : std::round(B(i / 2)), INT16_MIN,
                                INT16_MAX);
      },
      [] {
        const vector_bool all = pset_b8(PAT_ALL);
        vector_s16 even;
        vector_s16 odd;
        vcvt(even, Loaded<float>(1), all, ROUND_F, RS_ENABLE, PART_EVEN, MODE_ZEROING);
        vcvt(odd, Loaded<float>(2), all, RS_ENABLE, RoundAType(),
             std::integral_constant<::Part, static_cast<::Part>(1)>());
        vor(even, even, odd, all);
        Keep(even);
      });
  Fill<int32_t, int8_t>(-128, 127);
  Check(
      64, [&](size_t i) { return A(4 * i + 2); },
      [] {
        vector_s32 wide;
        vcvt(wide, Loaded<int8_t>(1), pset_b8(PAT_ALL), PART_P2);
        Keep(wide);
      });
}

TEST_F(RegisterIntrinsics, Reduce) {
  Fill<int32_t>(-1000, 1000);
  const std::vector<Real> a = bench_.Values(a_, kActive);
  const auto most = std::ranges::max_element(a);
  const auto sum = [&](size_t first, size_t end) {
    Real total = 0;
    for (size_t i = first; i < std::min(end, kActive); ++i) total += a[i];
    return total;
  };
  CHECK_LANES(int32_t, vcadd(d, a, m), i == 0 ? sum(0, 64) : 0, 0);
  CHECK_LANES(int32_t, vcgadd(d, a, m), sum(8 * i, 8 * i + 8), 0);
  const Real winner[] = {*most, static_cast<Real>(most - a.begin())};
  CHECK_LANES(int32_t, vcmax(d, a, m), i < 2 ? winner[i] : 0, 0);
}

TEST_F(RegisterIntrinsics, HistogramsAddToTheirTarget) {
  Fill<uint16_t, uint8_t>(0, 255);
  const std::vector<Real> a = bench_.Values(a_, 256);
  Check(
      256,
      [&](size_t bin) -> Real {
        return D(bin % 128) + std::ranges::count_if(a, [&](Real value) {
                 return bin < 128 ? value == bin : value <= bin;
               });
      },
      [] {
        vector_u16 low = Loaded<uint16_t>(0);
        vector_u16 high = low;
        dhistv2(low, Loaded<uint8_t>(1), pset_b8(PAT_ALL), Bin_N0);
        chistv2(high, Loaded<uint8_t>(1), pset_b8(PAT_ALL), Bin_N1);
        Keep(low);
        Keep(high, 1);
      });
}

#define CHECK_LOAD(T, dist, element)                           \
  {                                                            \
    SCOPED_TRACE(#dist);                                       \
    Fill<T>(1, 200);                                           \
    Check(                                                     \
        256 / sizeof(T),                                       \
        [&](size_t i) -> Real {                                \
          const auto at = [&](size_t k) { return A(64 + k); }; \
          return element;                                      \
        },                                                     \
        [] {                                                   \
          VectorOf<T> d;                                       \
          vlds(d, PointerTo<T>(1), 64, dist);                  \
          Keep(d);                                             \
        });                                                    \
  }

TEST_F(RegisterIntrinsics, LoadsSpreadAsTheirTagSays) {
  CHECK_LOAD(uint8_t, BRC_B8, at(i * 0));
  CHECK_LOAD(uint16_t, BRC_B16, at(i * 0));
  CHECK_LOAD(uint32_t, BRC_B32, at(i * 0));
  CHECK_LOAD(uint8_t, US_B8, at(i / 2));
  CHECK_LOAD(uint16_t, US_B16, at(i / 2));
  CHECK_LOAD(uint8_t, DS_B8, at(i * 2));
  CHECK_LOAD(uint16_t, DS_B16, at(i * 2));
  CHECK_LOAD(uint8_t, UNPK_B8, i % 2 == 0 ? at(i / 2) : 0);
  CHECK_LOAD(uint16_t, UNPK_B16, i % 2 == 0 ? at(i / 2) : 0);
  CHECK_LOAD(uint32_t, UNPK_B32, i % 2 == 0 ? at(i / 2) : 0);
  CHECK_LOAD(uint8_t, UNPK4_B8, i % 4 == 0 ? at(i / 4) : 0);
  CHECK_LOAD(uint16_t, BLK, at(i % 16));
  CHECK_LOAD(uint16_t, E2B_B16, at(i / 16));
  CHECK_LOAD(uint32_t, E2B_B32, at(i / 8));
}

#define CHECK_STORE(T, dist, count, step)                                      \
  {                                                                            \
    SCOPED_TRACE(#dist);                                                       \
    Fill<T>(101, 200);                                                         \
    Check(                                                                     \
        count, [&](size_t i) { return A(i * (step)); },                        \
        [] { vsts(Loaded<T>(1), PointerTo<T>(0), 0, dist, pset_b8(PAT_H)); }); \
  }

TEST_F(RegisterIntrinsics, StoresGatherAsTheirTagSays) {
  CHECK_STORE(uint16_t, NORM_B16, 64, 1);
  CHECK_STORE(uint32_t, NORM_B32, 32, 1);
  CHECK_STORE(uint8_t, ONEPT_B8, 1, 1);
  CHECK_STORE(uint16_t, ONEPT_B16, 1, 1);
  CHECK_STORE(uint32_t, ONEPT_B32, 1, 1);
  CHECK_STORE(uint8_t, PK_B16, 64, 2);
  CHECK_STORE(uint16_t, PK_B32, 32, 2);
  CHECK_STORE(uint32_t, PK_B64, 16, 2);
  CHECK_STORE(uint8_t, PK4_B32, 32, 4);
}

TEST_F(RegisterIntrinsics, PairsSplitAndInterleave) {
  Fill<uint16_t>(0, 60000);
  Check(
      256, [&](size_t i) { return A(i ^ 1); },
      [] {
        vector_u16 even;
        vector_u16 odd;
        vlds(even, odd, PointerTo<uint16_t>(1), 0, DINTLV_B16);
        vsts(odd, even, PointerTo<uint16_t>(0), 0, INTLV_B16, pset_b16(PAT_ALL));
      });
  Check(
      256, [&](size_t i) { return i % 2 == 0 ? A(i / 2) : B(i / 2); },
      [] {
        vector_u16 low;
        vector_u16 high;
        vintlv(low, high, Loaded<uint16_t>(1), Loaded<uint16_t>(2));
        Keep(low);
        Keep(high, 1);
      });
}

TEST_F(RegisterIntrinsics, PostUpdateMovesThePointerAfterTheAccess) {
  Fill<float>(-9, 9);
  Check(
      150, [&](size_t i) { return A(i / 64 * 72 + i % 64); },
      [] {
        const float* from = PointerTo<float>(1);
        float* to = PointerTo<float>(0);
        for (uint32_t left = 150; left != 0;) {
          vector_f32 x;
          vlds(x, from, 72, NORM, POST_UPDATE);
          vsts(x, to, 64, NORM_B32, plt_b32(left, POST_UPDATE), POST_UPDATE);
        }
        EXPECT_EQ(to, PointerTo<float>(0) + 192);
      });
}

TEST_F(RegisterIntrinsics, BlocksTakeAStrideAndASignedOffset) {
  Fill<float>(-9, 9);
  Check(
      128, [&](size_t i) { return A(8 * (i / 16 * 3 + 2 - i / 8 % 2) + i % 8); },
      [] {
        float* to = PointerTo<float>(0) + 8;
        for (uint32_t offset = 1; offset <= 2; ++offset) {
          vector_f32 x;
          vsldb(x, PointerTo<float>(1), 3 << 16 | offset, pset_b32(PAT_ALL));
          vsstb(x, to, 2 << 16 | 0xffff, pset_b32(PAT_ALL), POST_UPDATE);
        }
      });
}

TEST_F(RegisterIntrinsics, GathersAndScattersFollowTheirIndices) {
  Fill<uint32_t>(0, 9999);
  for (size_t i = 0; i < 64; ++i) bench_.Set(b_, i, i * 5 % 64);
  CHECK_LANES(uint32_t, vgather2(d, PointerTo<uint32_t>(1), b, m), A(b), 0);
  CHECK_LANES(uint32_t, (vselr(d, a, b), vsel(d, d, a, m)), A(b), a);
  CHECK_LANES(uint32_t,
              (vshls(d, b, 5, m), vgatherb(d, PointerTo<uint32_t>(1), d), vsel(d, d, a, m)),
              A(8 * B(i / 8) + i % 8), a);
  Check(
      64, [&](size_t i) { return A(i * 13 % 64); }, [] {  // 5 * 13 is 1, modulo 64.
        vscatter(Loaded<uint32_t>(1), PointerTo<uint32_t>(0), Loaded<uint32_t>(2),
                 pset_b32(PAT_ALL));
      });
  d_.type = a_.type = ElementType::kU16;
  Check(
      64, [&](size_t i) { return A(B(i)); },
      [] {
        vector_u16 d;
        vgather2_bc(d, PointerTo<uint16_t>(1), Loaded<uint32_t>(2), pset_b32(PAT_ALL));
        vsts(d, PointerTo<uint16_t>(0), 0, PK_B32, pset_b32(PAT_ALL));
      });
}

TEST_F(RegisterIntrinsics, MasksGoThroughUbAtByteOffsets) {
  Fill<uint8_t>(0, 255);
  Check(
      16, [&](size_t i) { return A(48 + i); },
      [] {
        vector_bool mask;
        plds(mask, PointerTo<uint32_t>(1), 48, US);
        psts(mask, PointerTo<uint32_t>(0), 0, PK);
      });
}

TEST_F(RegisterIntrinsics, UnalignedStreamsStartAnywhere) {
  Fill<float>(-9, 9);
  Check(
      3 + 150, [&](size_t i) { return i < 3 ? D(i) : A(i + 2); },
      [] {
        const float* from = PointerTo<float>(1) + 5;
        float* to = PointerTo<float>(0) + 3;
        vector_align in;
        vector_align out;
        vldas(in, from);
        for (int i = 0; i < 3; ++i) {
          vector_f32 x;
          vldus(x, in, from, 50, POST_UPDATE);
          vstus(out, 50, x, to, POST_UPDATE);
        }
        vstas(out, to, 0, POST_UPDATE);
      });
}

TEST_F(RegisterIntrinsics, SqueezedStoresCountTheirBytes) {
  Fill<int32_t>(-9, 9);
  std::vector<Real> kept = bench_.Values(a_, 128);
  std::erase_if(kept, [](Real value) { return value <= 0; });
  bench_.Expect(d_, 256, 4.0 * kept.size());
  Check(
      kept.size(), [&](size_t i) { return kept[i]; },
      [] {
        vector_align out;
        sprclr(SPR_AR);
        for (int i = 0; i < 2; ++i) {
          vector_s32 x;
          vector_bool positive;
          vlds(x, PointerTo<int32_t>(1), 64 * i, NORM);
          vcmps_gt(positive, x, 0, pset_b32(PAT_ALL));
          vsqz(x, x, positive, MODE_STORED);
          vstur(out, x, PointerTo<int32_t>(0), POST_UPDATE);
        }
        vstar(out, PointerTo<int32_t>(0));
        sprsts(SPR_AR, PointerTo<int32_t>(0), 1024);
      });
}

TEST_F(RegisterIntrinsics, OnlyTheRightBarrierOrdersALoadAfterAStore) {
  Fill<float>(-9, 9);
  const auto findings = [&](auto ordering) {
    return bench_.Try([&] {
      __VEC_SCOPE__ {
        const vector_bool all = pset_b32(PAT_ALL);
        vector_f32 stored;
        vector_f32 loaded;
        vbr(stored, 1);
        vsts(stored, PointerTo<float>(0), 0, NORM_B32, all);
        mem_bar(ordering);
        vlds(loaded, PointerTo<float>(0), 0, NORM);
        vsts(loaded, PointerTo<float>(1), 0, NORM_B32, all);
      }
    });
  };
  EXPECT_EQ(findings(VST_VLD), "");
  EXPECT_EQ(findings(VV_ALL), "");
  EXPECT_TRUE(Mentions(findings(VLD_VST), "vlds"));
}

TEST_F(RegisterIntrinsics, ALoopMayStoreOverWhatItsEarlierRoundsRead) {
  Fill<float>(-9, 9);
  const auto findings = [&](int sum_registers) {
    return bench_.Try([&] {
      __VEC_SCOPE__ {
        const vector_bool all = pset_b32(PAT_ALL);
        vector_f32 x;
        vector_f32 y;
        vector_f32 sums[2];
        for (int row = 0; row < 2; ++row) {
          vlds(x, PointerTo<float>(1), 128 * row, NORM);
          vlds(y, PointerTo<float>(1), 128 * row + 64, NORM);
          vadd(sums[row % sum_registers], x, y, all);
          vsts(sums[row % sum_registers], PointerTo<float>(1), 64 * row, NORM_B32, all);
        }
      }
    });
  };
  EXPECT_EQ(findings(1), "");
  EXPECT_TRUE(Mentions(findings(2), "write after read"));
}

// A load has no mask, and here its upper half lies on what was just stored.
TEST_F(RegisterIntrinsics, LanesThatMaskOperationsDropAreNotRead) {
  Fill<float>(-9, 9);
  const auto findings = [&](void (*drop)(vector_bool&)) {
    return bench_.Try([&] {
      __VEC_SCOPE__ {
        vector_f32 ones;
        vector_f32 x;
        vector_bool positive;
        vbr(ones, 1);
        vsts(ones, PointerTo<float>(1), 32, NORM_B32, pset_b32(PAT_ALL));
        vlds(x, PointerTo<float>(1), 0, NORM);
        vcmps_gt(positive, x, 0, pset_b32(PAT_ALL));
        drop(positive);
        psts(positive, PointerTo<uint32_t>(0), 0, NORM);
      }
    });
  };
#define FINDINGS(...) findings([](vector_bool& p) { __VA_ARGS__; })
  EXPECT_EQ(FINDINGS(pand(p, p, pset_b8(PAT_H), pset_b8(PAT_ALL))), "");
  EXPECT_EQ(FINDINGS(pnot(p, p, pset_b8(PAT_H))), "");
  EXPECT_EQ(FINDINGS(punpack(p, p, LOWER)), "");
  EXPECT_EQ(FINDINGS(ppack(p, p, LOWER); pmov(p, p, pset_b8(PAT_VL64))), "");
  EXPECT_EQ(FINDINGS(vector_bool high; pintlv_b32(p, high, p, p)), "");
  EXPECT_TRUE(Mentions(FINDINGS(por(p, p, pset_b8(PAT_H), pset_b8(PAT_ALL))), "race"));
  EXPECT_TRUE(Mentions(FINDINGS(punpack(p, p, HIGHER)), "race"));
  EXPECT_TRUE(Mentions(FINDINGS(ppack(p, p, LOWER); pmov(p, p, pset_b8(PAT_H))), "race"));
  EXPECT_TRUE(Mentions(FINDINGS(vector_bool low; pintlv_b32(low, p, p, p)), "race"));
}

// Each side runs in a loop, so that a longer latency or another port shows in the time.
template <class T>
void ExpectTwins(const char* name, auto intrinsic, auto call) {
  SCOPED_TRACE(name);
  const auto run = [](auto operation) {
    UbBench bench(k3510);
    for (uint32_t area = 0; area < 3; ++area)
      bench.Fill({area * kAreaBytes, ascendc::kElementType<T>}, 1, 9);
    bench.Run([&] {
      __VEC_SCOPE__ {
        Reg::RegTensor<T> r[3];
        for (uint32_t i = 0; i < 3; ++i) Reg::LoadAlign(r[i], PointerTo<T>(i));
        const vector_bool most = pset_b8(PAT_M3);
        for (int i = 0; i < 20; ++i) operation(r[0], r[1], r[2], most);
        Reg::StoreAlign(PointerTo<T>(0), r[0], pset_b8(PAT_ALL));
      }
    });
    return std::pair(bench.Values({0, ElementType::kU8}, 1024), bench.vector_busy());
  };
  EXPECT_EQ(run(intrinsic), run(call));
}

TEST(RegisterTwins, AnIntrinsicAndItsCallGiveTheSameBytesAndTime) {
#define TWINS(T, intrinsic, ...) \
  ExpectTwins<T>(#intrinsic, AICSIM_CALLING(intrinsic), AICSIM_CALLING(Reg::__VA_ARGS__))
  TWINS(float, vadd(d, d, b, m), Add(d, d, b, m));
  TWINS(int16_t, vmuls(d, d, 3, m), Muls(d, d, int16_t{3}, m));
  TWINS(half, vdiv(d, a, d, m), Div(d, a, d, m));
  TWINS(half, vexp(d, a, m), Exp(d, a, m));
  TWINS(float, vmula(d, a, b, m), MulAddDst(d, a, b, m));
  TWINS(float, vmadd(d, a, b, m), MulDstAdd(d, a, b, m));
  TWINS(uint8_t, vshls(d, a, 2, m), ShiftLefts(d, a, int16_t{2}, m));
  TWINS(uint8_t, vshrs(d, a, 256, m), ShiftRights(d, a, int16_t{8}, m));
  TWINS(float, vsel(d, a, d, m), Select(d, a, d, m));
  TWINS(half, vcadd(d, a, m), Reduce<Reg::ReduceType::SUM>(d, a, m));
  TWINS(float, vcgmax(d, a, m), ReduceDataBlock<Reg::ReduceType::MAX>(d, a, m));
  TWINS(half, vdintlv(a, d, d, b), DeInterleave(a, d, d, b));
  TWINS(half, vdup(d, 2, m), Duplicate(d, half(2), m));
  TWINS(int32_t, vci(d, 7), Arange(d, 7));
  TWINS(float, vsqz(d, a, m), Squeeze(d, a, m));
  TWINS(uint32_t, vgather2(d, PointerTo<uint32_t>(2), a, m),
        Gather(d, PointerTo<uint32_t>(2), a, m));
  TWINS(half, vlds(d, PointerTo<half>(1), 0, UNPK_B16),
        LoadAlign<half, Reg::LoadDist::DIST_UNPACK_B16>(d, PointerTo<half>(1)));
}

}  // namespace
}  // namespace aicsim::test
