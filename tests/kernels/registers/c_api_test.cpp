// The C API's register calls, against plain loops.
#include <cmath>

#include "c_api/reg_compute/reg_convert.h"
#include "c_api/reg_compute/reg_load.h"
#include "c_api/reg_compute/reg_vector.h"
#include "tests/kernels/registers/reg_bench.h"

namespace aicsim::test {
namespace {

using RegisterCApi = RegBench;

TEST_F(RegisterCApi, ComputesUnderACount) {
  Fill<float>(-9, 9);
  const auto expected = [&](size_t i) { return A(i) < B(i) ? std::floor(A(i)) : std::abs(B(i)); };
  Check(100, expected, [] {
    float* a_at = PointerTo<float>(1);
    uint32_t remaining = 100;
    for (int32_t offset = 0; offset < 128; offset += 64) {
      const vector_bool mask = asc_update_mask_b32(remaining);
      vector_float a, b;
      vector_bool less;
      asc_loadalign_postupdate(a, a_at, 64);
      asc_loadalign(b, PointerTo<float>(2), offset);
      asc_lt(less, a, b, mask);
      asc_floor(a, a, mask);
      asc_abs(b, b, mask);
      asc_select(a, a, b, less);
      asc_storealign(PointerTo<float>(0), a, offset, mask);
    }
  });
}

TEST_F(RegisterCApi, NamesTheRoundingAndThePartOfAConversion) {
  Fill<int32_t, half>(-90, 90);
  const auto expected = [&](size_t i) { return i % 2 == 0 ? std::ceil(A(i)) : std::trunc(A(i)); };
  Check(128, expected, [] {
    vector_half source;
    vector_int32_t even, odd;
    asc_loadalign(source, PointerTo<half>(1));
    asc_half2int32_ru(even, source, asc_create_mask_b16(PAT_ALL));
    asc_half2int32_rz_v2(odd, source, asc_create_mask_b16(PAT_ALL));
    asc_storealign_intlv(PointerTo<int32_t>(0), even, odd);
  });
}

TEST_F(RegisterCApi, PicksTheFormOfALoadByWidth) {
  Fill<int16_t>(-90, 90);
  const auto expected = [&](size_t i) { return A(i / 2) * B(3); };
  Check(128, expected, [] {
    vector_int16_t doubled, factor;
    asc_loadalign_upsample(doubled, PointerTo<int16_t>(1));
    asc_loadalign_brc(factor, PointerTo<int16_t>(2), 3);
    asc_mul(doubled, doubled, factor, asc_create_mask_b16(PAT_ALL));
    asc_storealign(PointerTo<int16_t>(0), doubled, asc_create_mask_b16(PAT_ALL));
  });
}

TEST_F(RegisterCApi, LoadsAndStoresAtAnyElement) {
  Fill<float>(-9, 9);
  const auto expected = [&](size_t i) { return i < 3 ? D(i) : A(i + 2); };
  Check(24, expected, [] {
    vector_float data;
    asc_load(data, PointerTo<float>(1) + 5);
    asc_store(PointerTo<float>(0) + 3, data, 21);
  });
}

}  // namespace
}  // namespace aicsim::test
