// The C API on a vector core of 2201, against arithmetic on the host.
#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <span>

#include "sim/program/prelude.h"
#include "tests/support/test_device.h"

// After the prelude, as in a compiled source.
#include "c_api/asc_simd.h"

namespace aicsim {
namespace {

constexpr uint32_t kRegionBytes = 2048;
constexpr uint32_t kDst = 0, kA = kRegionBytes, kB = 2 * kRegionBytes;

template <class T>
T* Ub(uint32_t offset) {
  return reinterpret_cast<T*>(isa::WindowPointer(isa::Memory::kUb, offset));
}

// Three regions of UB as the host sees them.
struct Image {
  std::vector<uint8_t> bytes = std::vector<uint8_t>(size_t{3} * kRegionBytes);

  template <class T>
  T* At(uint32_t offset) {
    return reinterpret_cast<T*>(&bytes[offset]);
  }
  template <class T>
  double Value(uint32_t offset) {
    return static_cast<double>(
        static_cast<std::conditional_t<std::is_class_v<T>, float, T>>(*At<T>(offset)));
  }
  template <class T>
  void Fill(uint32_t region, const std::function<double(int)>& value) {
    for (uint32_t i = 0; i < kRegionBytes / sizeof(T); ++i)
      At<T>(region)[i] = static_cast<T>(value(i));
  }

  // `body` must leave its results ready for the copy out.
  Image After(const std::function<void()>& body) const {
    static test::TestDevice device;
    uint8_t* gm = device.Upload(bytes);
    device.RunVector([&] {
      asc_init();
      asc_copy_gm2ub_sync(Ub<void>(0), gm, bytes.size());
      body();
      asc_copy_ub2gm_sync(gm, Ub<void>(0), bytes.size());
    });
    return {test::TestDevice::Download(gm, bytes.size())};
  }
  Image AfterBarrier(const std::function<void()>& body) const {
    return After([&] {
      body();
      asc_sync();
    });
  }
};

double Mixed(int i) { return (i * 7 % 23 - 11) * 1.25; }
double Other(int i) { return i * 5 % 7 + 1; }
double Positive(int i) { return (i * 7 % 23 + 1) * 1.25; }

struct Strides {
  uint32_t block = 1;
  uint32_t repeat = 0;  // Zero for dense.

  uint32_t Offset(uint32_t i, uint32_t lanes, uint32_t size) const {
    if (repeat == 0) return i * size;
    const uint32_t within = i % lanes * size;
    return (i / lanes * repeat + within / 32 * block) * 32 + within % 32;
  }
};

struct Elementwise {
  const char* name;
  std::function<double(double a, double b, double old)> reference;
  std::function<void()> counted, synced, strided;
  double (*input)(int) = Mixed;
  double tolerance = 0;
  bool sync_waits = true;
};

constexpr uint32_t kCount = 150;

template <class To, class From>
void Check(const Elementwise& row) {
  SCOPED_TRACE(row.name);
  constexpr uint32_t kLanes = 256 / std::max(sizeof(To), sizeof(From));
  Image before;
  before.Fill<To>(kDst, [](int i) { return i % 3 + 2; });
  before.Fill<From>(kA, row.input);
  before.Fill<From>(kB, Other);
  const auto expect = [&](Image after, uint32_t count, Strides dst, Strides a, Strides b) {
    Image wanted = before;
    for (uint32_t i = 0; i < count; ++i) {
      const uint32_t at = dst.Offset(i, kLanes, sizeof(To));
      *wanted.At<To>(at) = static_cast<To>(row.reference(
          before.Value<From>(kA + a.Offset(i, kLanes, sizeof(From))),
          before.Value<From>(kB + b.Offset(i, kLanes, sizeof(From))), before.Value<To>(at)));
    }
    for (uint32_t at = 0; at < kRegionBytes; at += sizeof(To)) {
      ASSERT_NEAR(after.Value<To>(at), wanted.Value<To>(at),
                  row.tolerance * std::abs(wanted.Value<To>(at)))
          << "byte " << at << " of a run of " << count;
    }
  };
  expect(before.AfterBarrier(row.counted), kCount, {}, {}, {});
  expect(row.sync_waits ? before.After(row.synced) : before.AfterBarrier(row.synced), kCount, {},
         {}, {});
  expect(before.AfterBarrier(row.strided), 2 * kLanes, {2, 17}, {3, 25}, {1, 9});
}

#define ROW(To, From, name, operands, strides, reference, ...)                               \
  Check<To, From>({#name,                                                                    \
                   [](double a, [[maybe_unused]] double b,                                   \
                      [[maybe_unused]] double old) -> double { return (void)a, reference; }, \
                   [] { name(Ub<To>(kDst), LIST operands, kCount); },                        \
                   [] { name##_sync(Ub<To>(kDst), LIST operands, kCount); },                 \
                   [] { name(Ub<To>(kDst), LIST operands, 2, LIST strides); }, __VA_ARGS__})
#define LIST(...) __VA_ARGS__
#define UNARY(To, From, name, ...) ROW(To, From, name, (Ub<From>(kA)), (2, 3, 17, 25), __VA_ARGS__)
#define BINARY(To, From, name, ...) \
  ROW(To, From, name, (Ub<From>(kA), Ub<From>(kB)), (2, 3, 1, 17, 25, 9), __VA_ARGS__)
#define WITH_3(To, From, name, ...) \
  ROW(To, From, name, (Ub<From>(kA), 3), (2, 3, 17, 25), __VA_ARGS__)

TEST(CApi, Unary) {
  UNARY(half, half, asc_abs, std::abs(a));
  UNARY(float, float, asc_exp, std::exp(a), Mixed, 1e-6);
  UNARY(float, float, asc_log, std::log(a), Positive, 1e-6);
  UNARY(float, float, asc_sqrt, std::sqrt(a), Positive, 1e-6);
  UNARY(float, float, asc_rcp, 1 / a, Positive, 1e-2);
  UNARY(float, float, asc_rsqrt, 1 / std::sqrt(a), Positive, 1e-2, false);
  UNARY(int32_t, int32_t, asc_relu, std::max(a, 0.0));
  UNARY(int16_t, int16_t, asc_not, -1 - a);
  UNARY(int32_t, int32_t, asc_copy, a);
  ROW(bfloat16_t, bfloat16_t, asc_duplicate, (3.5F), (2, 17), 3.5);
}

TEST(CApi, Binary) {
  BINARY(float, float, asc_add, a + b);
  BINARY(half, half, asc_sub, a - b);
  BINARY(int32_t, int32_t, asc_mul, a* b);
  BINARY(float, float, asc_div, a / b, Mixed, 1e-6);
  BINARY(int16_t, int16_t, asc_max, std::max(a, b));
  BINARY(half, half, asc_min, std::min(a, b));
  BINARY(int16_t, int16_t, asc_and, int(a) & int(b));
  BINARY(int16_t, int16_t, asc_or, int(a) | int(b));
  BINARY(float, float, asc_fma, a* b + old);
  BINARY(float, half, asc_fma, a* b + old);
  BINARY(float, float, asc_mul_add, a* old + b);
  BINARY(half, half, asc_mul_add_relu, std::max(a * old + b, 0.0));
  BINARY(int8_t, half, asc_mul_cast_half2int8, std::rint(a * b));
  BINARY(uint8_t, half, asc_mul_cast_half2uint8, std::rint(a * b), Positive);
  BINARY(int16_t, int16_t, asc_add_relu, std::max(a + b, 0.0));
  BINARY(half, float, asc_add_relu, std::max(a + b, 0.0));
  BINARY(float, float, asc_sub_relu, std::max(a - b, 0.0));
  BINARY(int8_t, half, asc_sub_relu, std::rint(std::max(a - b, 0.0)), Mixed, 0, false);
  BINARY(int8_t, int16_t, asc_sub_relu, std::max(a - b, 0.0), Mixed, 0, false);
}

TEST(CApi, WithAScalar) {
  WITH_3(half, half, asc_add_scalar, a + 3);
  WITH_3(int16_t, int16_t, asc_sub_scalar, a - 3);
  WITH_3(half, half, asc_sub_scalar, a - 3);
  WITH_3(float, float, asc_mul_scalar, a * 3);
  WITH_3(int32_t, int32_t, asc_max_scalar, std::max(a, 3.0));
  WITH_3(float, float, asc_min_scalar, std::min(a, 3.0));
  WITH_3(float, float, asc_leakyrelu, a < 0 ? 3 * a : a);
  WITH_3(float, half, asc_axpy, 3 * a + old);
  WITH_3(uint16_t, uint16_t, asc_shiftleft, a * 8, Positive);
  WITH_3(uint32_t, uint32_t, asc_shiftright, std::floor(a / 8), Positive);
  WITH_3(int16_t, int16_t, asc_shiftright, std::floor(a / 8));
  WITH_3(int32_t, int32_t, asc_shiftright_round, std::floor(a / 8 + 0.5));
}

TEST(CApi, Conversions) {
  UNARY(int32_t, float, asc_float2int32_rn, std::rint(a));
  UNARY(int16_t, float, asc_float2int16_rna, std::round(a));
  UNARY(int64_t, float, asc_float2int64_rd, std::floor(a));
  UNARY(float, float, asc_float2float_ru, std::ceil(a));
  UNARY(int8_t, half, asc_half2int8_rz, std::trunc(a));
  UNARY(uint8_t, half, asc_half2uint8_ru, std::ceil(a), Positive);
  UNARY(int16_t, half, asc_half2int16_rd, std::floor(a));
  UNARY(int32_t, half, asc_half2int32_rna, std::round(a));
  UNARY(int32_t, bfloat16_t, asc_bfloat162int32_rn, std::rint(a));
  UNARY(half, float, asc_float2half, a);
  UNARY(bfloat16_t, float, asc_float2bfloat16_rz, a);
  UNARY(float, half, asc_half2float, a);
  UNARY(float, bfloat16_t, asc_bfloat162float, a);
  UNARY(half, int8_t, asc_int82half, a);
  UNARY(half, int16_t, asc_int162half_rn, a);
  UNARY(float, int32_t, asc_int322float, a);
  UNARY(int16_t, int32_t, asc_int322int16, a);
  UNARY(int32_t, int64_t, asc_int642int32, a);
}

TEST(CApi, FourBitsArePackedDensely) {
  Image image;
  image.Fill<half>(kA, [](int i) { return i % 15 - 7; });
  image = image.After([] {
    asc_half2int4_rn_sync(Ub<int4b_t>(kB), Ub<half>(kA), 384);
    asc_int42half_sync(Ub<half>(kDst), Ub<int4b_t>(kB), 384);
  });
  for (int i = 0; i < 384; ++i) {
    ASSERT_EQ(image.bytes[kB + i / 2] >> i % 2 * 4 & 15, (i % 15 - 7) & 15) << i;
    ASSERT_EQ(image.Value<half>(kDst + 2 * i), i % 15 - 7) << i;
  }
}

TEST(CApi, DequantisesByTheRegisterOrByATable) {
  Image image;
  image.Fill<int16_t>(kA, [](int i) { return i % 9 - 4; });
  for (uint64_t i = 0; i < 16; ++i) {
    image.At<uint64_t>(kB)[i] = std::bit_cast<uint32_t>(static_cast<float>(i + 1)) |
                                ((i - 8) & 511) << 37 | uint64_t{1} << 46;
  }
  image = image.After([] {
    asc_set_deq_scale(2.0F, -5, true);
    asc_deq_int162b8_l_sync(Ub<int8_t>(kDst), Ub<int16_t>(kA), 256);
    set_deqscale(uint64_t{kB / 32});
    asc_vdeq_int162b8_h_sync(Ub<int8_t>(kDst), Ub<int16_t>(kA), 256);
  });
  for (int i = 0; i < 256; ++i) {
    const int8_t* block = image.At<int8_t>(kDst + i / 16 * 32);
    ASSERT_EQ(block[i % 16], (i % 9 - 4) * 2 - 5) << i;
    ASSERT_EQ(block[16 + i % 16], (i % 9 - 4) * (i % 16 + 1) + i % 16 - 8) << i;
  }
}

TEST(CApi, Reductions) {
  using Span = std::span<const float>;
  using Results = std::vector<float>;
  static const auto sum = [](Span in) { return std::reduce(in.begin(), in.end()); };
  static const auto place = [](Span in, auto found) {
    return std::bit_cast<float>(int32_t(found - in.begin()));
  };
  struct Row {
    const char* name;
    size_t group;
    Results (*reference)(Span);
    void (*synced)(float*, float*, uint32_t);
    void (*strided)(float*, float*, uint8_t, uint16_t, uint16_t, uint16_t);
  };
  using std::ranges::max, std::ranges::max_element, std::ranges::min, std::ranges::min_element;
#define REDUCTION(name, group, ...) \
  {#name, group, [](Span in) { return Results{__VA_ARGS__}; }, name##_sync, name}
  const Row rows[] = {
      REDUCTION(asc_pair_reduce_sum, 2, sum(in)),
      REDUCTION(asc_datablock_reduce_sum, 8, sum(in)),
      REDUCTION(asc_datablock_reduce_max, 8, max(in)),
      REDUCTION(asc_datablock_reduce_min, 8, min(in)),
      REDUCTION(asc_repeat_reduce_sum, 64, sum(in)),
      REDUCTION(asc_repeat_reduce_max_value_index, 64, max(in), place(in, max_element(in))),
      REDUCTION(asc_repeat_reduce_min_index_value, 64, place(in, min_element(in)), min(in)),
      REDUCTION(asc_repeat_reduce_min_only_value, 64, min(in)),
      REDUCTION(asc_repeat_reduce_max_only_index, 64, place(in, max_element(in)))};
  Image before;
  before.Fill<float>(kA, [](int i) { return i * 37 % 521 - 200; });
  for (const Row& row : rows) {
    const auto expect = [&](Image after, std::initializer_list<size_t> repeats) {
      Results wanted;
      for (const size_t repeat : repeats) {
        for (size_t i = 0; i < 64; i += row.group)
          std::ranges::copy(row.reference({before.At<float>(kA) + repeat * 64 + i, row.group}),
                            std::back_inserter(wanted));
      }
      wanted.push_back(0);
      EXPECT_EQ(Results(after.At<float>(kDst), after.At<float>(kDst) + wanted.size()), wanted)
          << row.name;
    };
    expect(before.After([&] { row.synced(Ub<float>(kDst), Ub<float>(kA), 192); }), {0, 1, 2});
    expect(before.AfterBarrier([&] { row.strided(Ub<float>(kDst), Ub<float>(kA), 2, 1, 1, 16); }),
           {0, 2});
  }
  float value = 0;
  uint32_t index = 0;
  before.After([&] {
    asc_repeat_reduce_max_value_index_sync(Ub<float>(kDst), Ub<float>(kA), 64);
    asc_get_reduce_max_cnt(value, index);
  });
  const Span first(before.At<float>(kA), 64);
  EXPECT_EQ(value, max(first));
  EXPECT_EQ(index, max_element(first) - first.begin());
}

TEST(CApi, ComparisonsAndSelection) {
  Image before;
  before.Fill<float>(kA, [](int i) { return i % 9; });
  before.Fill<float>(kB, Other);
  const auto check = [&](const char* name, bool (*holds)(float, float),
                         const std::function<void()>& body) {
    Image after = before.After([&] {
      body();
      asc_select(Ub<float>(kDst + 256), Ub<float>(kA), Ub<float>(kB), 1, 1, 1, 1, 8, 8, 8);
      asc_sync();
    });
    for (int i = 0; i < 64; ++i) {
      const float a = before.At<float>(kA)[i], b = before.At<float>(kB)[i];
      ASSERT_EQ(after.bytes[i / 8] >> i % 8 & 1, holds(a, b)) << name << i;
      ASSERT_EQ(after.bytes[32 + i / 8] >> i % 8 & 1, holds(a, 4)) << name << i;
      ASSERT_EQ(after.At<float>(kDst + 256)[i], holds(a, b) ? a : b) << name << i;
    }
  };
#define COMPARISON(name, op)                                                               \
  check(                                                                                   \
      #name, [](float a, float b) { return a op b; },                                      \
      [] {                                                                                 \
        name##_sync(Ub<uint8_t>(kDst), Ub<float>(kA), Ub<float>(kB), 1, 1, 1, 1, 8, 8, 8); \
        name##_scalar_sync(Ub<uint8_t>(kDst + 32), Ub<float>(kA), 4, 1, 1, 1, 8, 8);       \
        name##_sync(Ub<float>(kA), Ub<float>(kB), 1, 1, 1, 1, 8, 8, 8);                    \
      })
  COMPARISON(asc_lt, <);
  COMPARISON(asc_le, <=);
  COMPARISON(asc_gt, >);
  COMPARISON(asc_ge, >=);
  COMPARISON(asc_eq, ==);
  COMPARISON(asc_ne, !=);
}

TEST(CApi, PicksAndSpreadsElements) {
  struct Row {
    const char* name;
    double (*second)(int);
    void (*call)(uint32_t* dst, uint32_t* a, uint32_t* b);
    uint32_t count;
    uint32_t (*source)(uint32_t);
  };
  const Row rows[] = {
      {"gather", [](int i) { return i * 3 % 500 * 4.0; },
       [](auto* dst, auto* a, auto* b) {
         asc_gather_sync(reinterpret_cast<float*>(dst), reinterpret_cast<float*>(a), b, 100);
       },
       100, [](uint32_t i) { return i * 3; }},
      {"gather_datablock", [](int i) { return i * 5 % 16 * 32.0; },
       [](auto* dst, auto* a, auto* b) { asc_gather_datablock_sync(dst, a, b, 8, 1, 2); }, 128,
       [](uint32_t i) { return i / 8 * 5 % 16 * 8 + i % 8; }},
      {"brcb", Other, [](auto* dst, auto* a, auto*) { asc_brcb_sync(dst, a, 1, 8, 2); }, 128,
       [](uint32_t i) { return i / 8; }},
      {"reduce", [](int) { return double{0x44444444}; },
       [](auto* dst, auto* a, auto* b) {
         asc_reduce_sync(dst, a, b, 64);
         EXPECT_EQ(asc_get_rsvd_count(), 16);
       },
       16, [](uint32_t i) { return 4 * i + 2; }},
      {"reduce by a pattern", Other,
       [](auto* dst, auto* a, auto* b) {
         asc_reduce(dst, a, b, 2, 1, 2, 16, 0);
         asc_sync();
       },
       64, [](uint32_t i) { return i / 32 * 128 + i % 32 * 2 + 1; }},
      {"squeeze", [](int) { return double{0x11111111}; },
       [](auto* dst, auto* a, auto* b) {
         asc_squeeze(dst, a, b, 1, 1, 1, 0, 8, 8, 0);
         asc_sync();
       },
       16, [](uint32_t i) { return 4 * i; }}};
  for (const Row& row : rows) {
    Image image;
    image.Fill<uint32_t>(kA, [](int i) { return 1000 + i; });
    image.Fill<uint32_t>(kB, row.second);
    image = image.After([&] { row.call(Ub<uint32_t>(kDst), Ub<uint32_t>(kA), Ub<uint32_t>(kB)); });
    for (uint32_t i = 0; i <= row.count; ++i)
      ASSERT_EQ(image.At<uint32_t>(kDst)[i], i < row.count ? 1000 + row.source(i) : 0)
          << row.name << " " << i;
  }
}

TEST(CApi, Transposes) {
  Image image;
  image.Fill<int16_t>(kA, [](int i) { return i; });
  image = image.After([] {
    asc_transpose_sync(Ub<int16_t>(kDst), Ub<int16_t>(kA));
    int16_t* rows[32];
    for (int i = 0; i < 32; ++i) rows[i] = Ub<int16_t>((i < 16 ? kB : kA) + i % 16 * 32);
    for (const ub_addr8_t name : {VA0, VA1, VA2, VA3}) asc_set_va_reg(name, rows + 8 * name);
    asc_transto5hd_b16_sync(VA0, VA2, 1, 0, 0);
  });
  for (int i = 0; i < 256; ++i) {
    ASSERT_EQ(image.At<int16_t>(kDst)[i], i % 16 * 16 + i / 16);
    ASSERT_EQ(image.At<int16_t>(kB)[i], i % 16 * 16 + i / 16);
  }
}

TEST(CApi, SortsAndMerges) {
  Image image;
  image.Fill<float>(kA, [](int i) { return i * 27 % 64; });
  image.Fill<uint32_t>(kB, [](int i) { return i; });
  image = image.After([] {
    float* lists[] = {Ub<float>(1024), Ub<float>(1024 + 256), nullptr, nullptr};
    asc_bitsort_sync(lists[0], Ub<float>(kA), Ub<uint32_t>(kB), 2);
    asc_mrgsort4_sync(Ub<float>(kDst), lists, 1, 32, 32, 0, 0, false, 0b11);
  });
  for (int i = 0; i < 64; ++i) {
    ASSERT_EQ(image.At<float>(kDst)[2 * i], 63 - i);
    ASSERT_EQ(image.At<uint32_t>(kDst)[2 * i + 1] * 27 % 64, 63 - i);
  }
}

TEST(CApi, CopiesWithGapsPaddingAndAtomics) {
  test::TestDevice device;
  std::vector<int32_t> values(64);
  std::iota(values.begin(), values.end(), 0);
  int32_t* in = device.Upload(values);
  const auto through = [&](const std::function<void(int32_t* ub, int32_t* out)>& body) {
    int32_t* out = device.Upload(std::vector<int32_t>(16, 5));
    device.RunVector([&] { body(Ub<int32_t>(64), out); });
    return test::TestDevice::Download(out, 16);
  };
  using Values = std::vector<int32_t>;
  EXPECT_EQ(through([&](int32_t* ub, int32_t* out) {
              asc_copy_gm2ub(ub, in, 2, 1, 2, 1);
              asc_sync_mte2(0);
              asc_copy_ub2ub(ub + 64, ub, 2, 1, 1, 3);
              asc_sync_notify(PIPE_V, PIPE_MTE3, EVENT_ID1);
              asc_sync_wait(PIPE_V, PIPE_MTE3, EVENT_ID1);
              asc_copy_ub2gm(out, ub + 64, 2, 1, 3, 0);
              asc_sync_mte3(0);
              asc_duplicate(ub + 64, 0, 64);
            }),
            (Values{0, 1, 2, 3, 4, 5, 6, 7, 24, 25, 26, 27, 28, 29, 30, 31}));
  EXPECT_EQ(through([&](int32_t* ub, int32_t* out) {
              asc_set_copy_pad_val(int32_t{-9});
              asc_copy_gm2ub_align(ub, in, 2, 20, 1, 2, 4, 0);
              asc_sync_mte2(0);
              asc_copy_ub2gm_align_sync(out, ub, 60);
            }),
            (Values{-9, 0, 1, 2, 3, 4, -9, -9, -9, 6, 7, 8, 9, 10, -9, 5}));

  const std::pair<void (*)(), Values> atomics[] = {
      {asc_set_atomic_add_int, {5, 6, 7, 8, 9, 10, 11, 12, 5, 5, 5, 5, 5, 5, 5, 5}},
      {asc_set_atomic_max_int, {5, 5, 5, 5, 5, 5, 6, 7, 5, 5, 5, 5, 5, 5, 5, 5}},
      {asc_set_atomic_min_int, {0, 1, 2, 3, 4, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5}}};
  for (const auto& [enable, wanted] : atomics) {
    EXPECT_EQ(through([&](int32_t* ub, int32_t* out) {
                asc_copy_gm2ub_sync(ub, in, 64);
                enable();
                asc_copy_ub2gm_sync(out, ub, 63);  // One block.
                asc_set_atomic_none();
              }),
              wanted);
  }
}

TEST(CApi, ACallThatDoesNotWaitLeavesARace) {
  test::TestDevice device;
  float* gm = device.Upload(std::vector<float>(64));
  void (*const calls[])(float*, float*, uint32_t) = {asc_sqrt, asc_rsqrt_sync};
  for (const auto call : calls) {
    const std::string findings =
        test::Summarize(device.FindingsOf(models::KernelType::kVector, [&] {
          asc_duplicate_sync(Ub<float>(256), 1, 64);
          call(Ub<float>(0), Ub<float>(256), 64);
          asc_copy_ub2gm(gm, Ub<float>(0), 256);
        }));
    EXPECT_NE(findings.find("error race"), std::string::npos) << findings;
  }
}

TEST(CApi, CountsBits) {
  test::TestDevice().RunVector([] {
    for (const uint64_t bits : {uint64_t{0x2f0}, uint64_t{7} << 61 | 3}) {
      EXPECT_EQ(asc_clz(bits), std::countl_zero(bits));
      EXPECT_EQ(asc_ffs(bits), std::countr_zero(bits));
      EXPECT_EQ(asc_ffz(bits), std::countr_one(bits));
      EXPECT_EQ(asc_popc(bits), std::popcount(bits));
      EXPECT_EQ(asc_zero_bits_cnt(bits), 64 - std::popcount(bits));
      EXPECT_EQ(asc_set_nthbit(bits, 40), bits | uint64_t{1} << 40);
      EXPECT_EQ(asc_clear_nthbit(asc_set_nthbit(bits, 40), 40), bits);
    }
  });
}

TEST(CApi, EachScopeOfArrivalOrdersItsCores) {
  test::TestDevice device;
  const auto exchange = [&](auto arrive, auto wait, int64_t partner_mask) {
    int32_t* gm = device.Upload(std::vector<int32_t>(size_t{8} * 128));
    device.Run(
        models::KernelType::kMix1To2,
        [&] {
          if (core::Target().core == isa::CoreKind::kCube) return;
          const int64_t me = asc_get_block_idx() * asc_get_sub_block_num() + asc_get_sub_block_id();
          asc_duplicate_sync(Ub<int32_t>(0), me + 1, 8);
          asc_copy_ub2gm(gm + me * 128, Ub<int32_t>(0), 32);
          arrive(PIPE_MTE3, 3);
          wait(PIPE_MTE2, 3);
          asc_copy_gm2ub_sync(Ub<int32_t>(32), gm + (me ^ partner_mask) * 128, 32);
          asc_copy_ub2gm(gm + (4 + me) * 128, Ub<int32_t>(32), 32);
        },
        2);
    for (int me = 0; me < 4; ++me)
      EXPECT_EQ(test::TestDevice::Download(gm + (4 + me) * 128, 1)[0], (me ^ partner_mask) + 1);
  };
  exchange(asc_sync_subblock_arrive, asc_sync_subblock_wait, 1);
  exchange(asc_sync_inter_arrive, asc_sync_inter_wait, 2);
}

}  // namespace
}  // namespace aicsim
